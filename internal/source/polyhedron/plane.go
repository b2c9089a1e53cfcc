package polyhedron

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// Plane is the points p at which Normal . p = Offset.
type Plane struct {
	Normal slice.Vec
	Offset float64
}

// Height returns how far a point is above the plane, in lengths of its normal.
func (pl Plane) Height(p slice.Vec) float64 { return pl.Normal.Dot(p) - pl.Offset }

// Split returns the parts of a convex polygon below the plane and above it. A part is nil unless it is thicker than a tolerance.
func (pl Plane) Split(polygon slice.Polygon, tolerance float64) (below, above slice.Polygon) {
	between := func(a, b slice.Vec, share float64) slice.Vec { return a.Add(b.Sub(a).Scale(share)) }
	return split(polygon, pl.Height, between, tolerance)
}

// split is [Plane.Split] in any number of dimensions. A polygon that lies in the plane counts as above it.
func split[P any](polygon []P, height func(P) float64, between func(a, b P, share float64) P, tolerance float64) (below, above []P) {
	heights := make([]float64, 0, 16)
	for _, corner := range polygon {
		heights = append(heights, snap(height(corner), tolerance))
	}
	if len(polygon) == 0 || slices.Min(heights) >= 0 {
		return nil, polygon
	}
	if slices.Max(heights) <= 0 {
		return polygon, nil
	}
	below, above = make([]P, 0, len(polygon)+1), make([]P, 0, len(polygon)+1)
	for i, corner := range polygon {
		next := (i + 1) % len(polygon)
		if heights[i] <= 0 {
			below = append(below, corner)
		}
		if heights[i] >= 0 {
			above = append(above, corner)
		}
		if heights[i]*heights[next] < 0 {
			crossing := between(corner, polygon[next], heights[i]/(heights[i]-heights[next]))
			below, above = append(below, crossing), append(above, crossing)
		}
	}
	return below, above
}

func snap(height, tolerance float64) float64 {
	if math.Abs(height) <= tolerance {
		return 0
	}
	return height
}

// chart is a plane with a unit normal, and two axes in it that turn counter-clockwise about that.
type chart struct {
	Plane
	u, v slice.Vec
}

func chartOf(pl Plane) chart {
	aside := slice.Vec{1, 0, 0}
	if math.Abs(pl.Normal[0]) > 0.5 {
		aside = slice.Vec{0, 1, 0}
	}
	u := pl.Normal.Cross(aside).Unit()
	return chart{pl, u, pl.Normal.Cross(u)}
}

func (c *chart) flatten(p slice.Vec) point { return point{p.Dot(c.u), p.Dot(c.v)} }

// lift returns a polygon of the chart in space, facing along the normal or against it.
func (c *chart) lift(polygon []point, against bool) slice.Polygon {
	lifted := make(slice.Polygon, len(polygon))
	for i, p := range polygon {
		lifted[i] = c.Normal.Scale(c.Offset).Add(c.u.Scale(p.x)).Add(c.v.Scale(p.y))
	}
	if against {
		slices.Reverse(lifted)
	}
	return lifted
}

// appendSegment adds a side that lies in the chart, unless it has no length there.
func (c *chart) appendSegment(segments []segment, side Side, change winding) []segment {
	from, to := c.flatten(side.From), c.flatten(side.To)
	length := math.Hypot(to.x-from.x, to.y-from.y)
	if length < 1e-12 {
		return segments
	}
	left := point{(from.y - to.y) / length, (to.x - from.x) / length}
	return append(segments, segment{from, to, line{left, left.dot(from)}, change})
}
