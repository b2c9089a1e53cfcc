package polytope

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/slice"
)

// Section is the polyhedron in which a cut meets a convex polytope, with no cells involved.
type Section struct {
	// Faces have their corners from the eye.
	Faces          slice.Solid
	Edges, Corners int
	// Blocks are those of the faces' facets.
	Blocks []hyper.Block
}

func (s Section) String() string {
	// Six digits are as many as a cut's normal has, but zeros in place of a whole number's last would look exact.
	volume := math.Round(s.Faces.Volume())
	if volume < 1e5 {
		volume, _ = strconv.ParseFloat(fmt.Sprintf("%.6g", s.Faces.Volume()), 64)
	}
	return fmt.Sprintf("%d faces, %d edges, %d corners, volume %s", len(s.Faces), s.Edges, s.Corners, parse.Plain(volume))
}

// side keeps what has normal . p <= offset.
type side struct {
	normal slice.Vec
	offset float64
	block  hyper.Block
}

// Section returns that of a convex polytope that has been fitted. A cut's normal is rounded to a millionth, so one that
// is meant to pass through corners just misses them: what is closer than 1/20,000 of the polytope is taken as one.
func (p *Polytope) Section(pose slice.Pose) (s Section) {
	cut, radius := pose.Cut(), 0.0
	for _, v := range p.Corners {
		radius = max(radius, v.Len())
	}
	eye, near := pose.Eye.Sub(hyper.Point{}), radius*1e-4
	// The work is done from the cut's point nearest the polytope's middle.
	origin := cut.Frame().N.Scale(eye.Dot(cut.Frame().N))
	var sides []side
	for _, f := range p.facets {
		normal, offset := cut.Project(f.normal), f.offset-f.normal.Dot(origin)
		if offset < -radius*normal.Len()-near {
			return s
		} else if offset < radius*normal.Len() && normal.Len() > 1e-5 {
			sides = append(sides, side{normal.Unit(), offset / normal.Len(), f.block})
		}
	}

	var (
		corners []slice.Vec
		faces   [][]int
		blocks  []hyper.Block
	)
	for _, own := range sides {
		var face []int
		for _, corner := range own.face(sides, radius, near/100) {
			number := slices.IndexFunc(corners, func(c slice.Vec) bool { return c.Sub(corner).Len() < near })
			if number < 0 {
				number, corners = len(corners), append(corners, corner)
			}
			if !slices.Contains(face, number) {
				face = append(face, number)
			}
		}
		// Where the cut holds a ridge, two facets give the same face.
		polygon := polygonOf(corners, face, slice.Vec{})
		if len(face) >= 3 && polygon.Area() > near*span(polygon) && !slices.ContainsFunc(faces, func(other []int) bool {
			return polygonOf(corners, other, slice.Vec{}).Normal().Unit().Dot(own.normal) > 1-1e-8
		}) {
			faces, blocks = append(faces, face), append(blocks, own.block)
		}
	}
	if len(faces) < 4 {
		return s
	}

	// A point that is on fewer than three faces lies along an edge.
	shared := make([]int, len(corners))
	for _, number := range slices.Concat(faces...) {
		if shared[number]++; shared[number] == 3 {
			s.Corners++
		}
	}
	for i, face := range faces {
		if face = slices.DeleteFunc(face, func(number int) bool { return shared[number] < 3 }); len(face) >= 3 {
			s.Faces, s.Edges = append(s.Faces, polygonOf(corners, face, cut.Project(eye))), s.Edges+len(face)
			s.Blocks = append(s.Blocks, blocks[i])
		}
	}
	s.Edges /= 2
	return s
}

func polygonOf(corners []slice.Vec, numbers []int, from slice.Vec) (p slice.Polygon) {
	for _, number := range numbers {
		p = append(p, corners[number].Sub(from))
	}
	return p
}

func span(p slice.Polygon) (longest float64) {
	for _, corner := range p {
		longest = max(longest, corner.Sub(p[0]).Len())
	}
	return longest
}

// face returns what all the sides leave of one's plane.
func (s side) face(all []side, radius, slack float64) slice.Polygon {
	across := s.normal.Cross(slice.Vec{1, 0, 0})
	if math.Abs(s.normal[0]) > 0.7 {
		across = s.normal.Cross(slice.Vec{0, 1, 0})
	}
	across = across.Unit().Scale(2 * radius)
	along, middle := s.normal.Cross(across), s.normal.Scale(s.offset)
	polygon, kept := slice.Polygon{middle.Add(across), middle.Add(along), middle.Sub(across), middle.Sub(along)}, slice.Polygon{}
	for _, other := range all {
		kept = kept[:0]
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			dp, dq := other.normal.Dot(p)-other.offset, other.normal.Dot(q)-other.offset
			if dp <= slack {
				kept = append(kept, p)
			}
			if dp < -slack && dq > slack || dp > slack && dq < -slack {
				kept = append(kept, p.Add(q.Sub(p).Scale(dp/(dp-dq))))
			}
		}
		if polygon, kept = kept, polygon; len(polygon) == 0 {
			break
		}
	}
	return polygon
}
