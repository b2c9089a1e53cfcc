package svg

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/slice"
)

// These are in pixels. Depths are on about the same scale.
const (
	// thinnest is the least width of a part that is kept.
	thinnest = 1e-3
	// clearance is how far behind a face something must be to be hidden by it. A face's own edges are not.
	clearance = 0.02
)

// shade is all that one face hides: what is below each of some planes. Everything here is in a screen's coordinates.
type shade struct {
	planes []polyhedron.Plane
	box    box
	area   float64
}

// box bounds some points.
type box struct{ low, high slice.Vec }

func boxOf(points ...slice.Vec) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		for a := range p {
			b.low[a], b.high[a] = min(b.low[a], p[a]), max(b.high[a], p[a])
		}
	}
	return b
}

// mayHide reports whether the shade's face may be in front of something in a box.
func (s *shade) mayHide(b *box) bool {
	return s.box.low[0] < b.high[0] && s.box.high[0] > b.low[0] && s.box.low[1] < b.high[1] && s.box.high[1] > b.low[1] &&
		s.box.low[2] < b.high[2]
}

// shades are those of all the faces, largest first, since those leave least for the rest.
type shades []shade

func shadesOf(faces []slice.Polygon) (all shades) {
	for _, face := range faces {
		normal := face.Normal()
		if math.Abs(normal[2]) < thinnest {
			continue
		}
		turn := math.Copysign(1, normal[2])
		towardsEye := normal.Unit().Scale(-turn)
		s := shade{box: boxOf(face...), area: math.Abs(normal[2])}
		s.planes = []polyhedron.Plane{{Normal: towardsEye, Offset: towardsEye.Dot(face[0]) - clearance}}
		for i, corner := range face {
			way := face[(i+1)%len(face)].Sub(corner)
			if outward := (slice.Vec{way[1], -way[0], 0}).Scale(turn); outward.Len() > thinnest {
				outward = outward.Unit()
				// Neighbours overlap a little, so that nothing shows between them.
				s.planes = append(s.planes, polyhedron.Plane{Normal: outward, Offset: outward.Dot(corner) + 2*thinnest})
			}
		}
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b shade) int { return cmp.Compare(b.area, a.area) })
	return all
}

// visible returns the convex parts of a face that nothing hides.
func (all shades) visible(face slice.Polygon) []slice.Polygon {
	parts, bounds := []slice.Polygon{face}, boxOf(face...)
	for i := 0; i < len(all) && len(parts) > 0; i++ {
		if !all[i].mayHide(&bounds) {
			continue
		}
		var kept []slice.Polygon
		for _, part := range parts {
			kept = all[i].appendOutside(kept, part)
		}
		parts = kept
	}
	// A face that turns away along an edge is left with a hair there, within the clearance.
	const hair = 0.1
	return slices.DeleteFunc(parts, func(part slice.Polygon) bool {
		bounds := boxOf(part...)
		return math.Abs(part.Normal()[2]) < hair*math.Hypot(bounds.high[0]-bounds.low[0], bounds.high[1]-bounds.low[1])
	})
}

// appendOutside adds the parts of a polygon that the shade does not hide. If that is all of it, it stays whole.
func (s *shade) appendOutside(parts []slice.Polygon, polygon slice.Polygon) []slice.Polygon {
	before, rest := len(parts), polygon
	for _, plane := range s.planes {
		var outside slice.Polygon
		rest, outside = plane.Split(rest, thinnest)
		if rest == nil {
			return append(parts[:before], polygon)
		}
		if outside != nil {
			parts = append(parts, outside)
		}
	}
	return parts
}

// hidden returns in order the stretches of a line that are hidden, as shares of the way along it.
func (all shades) hidden(from, to slice.Vec) (merged [][2]float64) {
	bounds := boxOf(from, to)
	var stretches [][2]float64
	for i := range all {
		if !all[i].mayHide(&bounds) {
			continue
		}
		if first, last := polyhedron.Within(all[i].planes, from, to); first < last {
			stretches = append(stretches, [2]float64{first, last})
		}
	}
	slices.SortFunc(stretches, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	for _, s := range stretches {
		if end := len(merged) - 1; end >= 0 && s[0] <= merged[end][1] {
			merged[end][1] = max(merged[end][1], s[1])
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}
