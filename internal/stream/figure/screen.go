package figure

import (
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/slice"
)

// Screen takes what is seen from the eye to one panel of a picture. A point becomes its pixel, from the picture's top left,
// and a number that grows with its depth. Planes stay planes, and lines of sight become parallel.
type Screen struct {
	forward, right, up slice.Vec
	ortho              bool
	// middle is the panel's, and focal the pixels for each unit across at depth 1.
	middleX, middleY, focal float64
	// distance is about that of what is looked at, which sets the scale of depths.
	distance float64
	// bounds hold what is in the panel.
	bounds []polyhedron.Plane
}

// Screen returns that of one of the figure's panels.
func (f *Figure) Screen(shot *scene.Shot, panel int) *Screen {
	width, height := float64(shot.Output.Width/len(f.Panels)), float64(shot.Output.Height)
	spreadX, spreadY := shot.Camera.Spread(width / height)
	s := &Screen{
		ortho: shot.Camera.Ortho(), middleX: width * (float64(panel) + 0.5), middleY: height / 2, focal: height / 2 / spreadY,
		distance: f.Panels[panel].Offset.Len() + 1,
	}
	s.forward, s.right, s.up = shot.Camera.Axes()
	for _, side := range [...]slice.Vec{s.right.Scale(1 / spreadX), s.up.Scale(1 / spreadY)} {
		for _, outward := range [...]slice.Vec{side, side.Scale(-1)} {
			if s.ortho {
				s.bounds = append(s.bounds, polyhedron.Plane{Normal: outward, Offset: 1})
			} else {
				s.bounds = append(s.bounds, polyhedron.Plane{Normal: outward.Sub(s.forward)})
			}
		}
	}
	if !s.ortho {
		s.bounds = append(s.bounds, polyhedron.Plane{Normal: s.forward.Scale(-1), Offset: -1e-3 * s.distance})
	}
	return s
}

func (s *Screen) point(p slice.Vec) slice.Vec {
	scale, depth := s.focal, p.Dot(s.forward)*s.focal
	if !s.ortho {
		scale /= p.Dot(s.forward)
		depth = -s.distance * scale
	}
	return slice.Vec{s.middleX + scale*p.Dot(s.right), s.middleY - scale*p.Dot(s.up), depth}
}

// Face returns what the panel shows of a face, or nil.
func (s *Screen) Face(panel *scene.Panel, face *scene.Face) slice.Polygon {
	polygon := make(slice.Polygon, len(face.Corners))
	for i, corner := range face.Corners {
		polygon[i] = panel.Place(corner)
	}
	for _, plane := range s.bounds {
		polygon, _ = plane.Split(polygon, 0)
	}
	for i, corner := range polygon {
		polygon[i] = s.point(corner)
	}
	return polygon
}

// Line returns what the panel shows of a line, and reports false if that is nothing.
func (s *Screen) Line(line *scene.Line) (from, to slice.Vec, shows bool) {
	first, last := polyhedron.Within(s.bounds, line.From, line.To)
	way := line.To.Sub(line.From)
	return s.point(line.From.Add(way.Scale(first))), s.point(line.From.Add(way.Scale(last))), first < last
}
