package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// withoutSlivers returns the section through the vertices that are within a tolerance of the cut, with the volume of
// the true one. It returns the true one if that is really another shape, as it can be where the cut grazes a facet.
func (c *cutter) withoutSlivers(exact mesh, tolerance, side float64) mesh {
	m := c.cutThroughVertices(tolerance, side)
	m.orient()
	if c.holdsCell(tolerance) {
		return m
	}
	solid := exact.solid()
	area := 0.0
	for _, face := range solid {
		area += face.Area()
	}
	want, got := solid.Volume(), m.solid().Volume()
	if math.Abs(got-want) > 16*tolerance*area || len(m.faces) > 0 && got <= 0 {
		return exact
	}
	if len(m.faces) > 0 {
		m.scale(math.Cbrt(want / got))
	}
	return m
}

// cutThroughVertices cuts just to one side of the vertices that are within a tolerance of the cut, and then draws the
// corners on each one's edges together at that vertex.
func (c *cutter) cutThroughVertices(tolerance, side float64) mesh {
	for i, h := range c.heights {
		c.above[i] = side*h > tolerance
	}
	m, edges := c.cut()
	cornerAt := map[int32]int32{}
	merged := make([]int32, len(edges))
	for i, edge := range edges {
		merged[i] = int32(i)
		for _, vertex := range c.Edges[edge] {
			if math.Abs(c.heights[vertex]) > tolerance {
				continue
			}
			if _, known := cornerAt[vertex]; !known {
				cornerAt[vertex] = int32(i)
			}
			merged[i] = cornerAt[vertex]
			m.corners[i] = c.place(vertex)
		}
	}
	for _, face := range m.faces {
		for k, corner := range face.corners {
			face.corners[k] = merged[corner]
		}
	}
	m.tidy()
	return m
}

// holdsCell reports whether a whole cell is within a tolerance of the cut.
func (c *cutter) holdsCell(tolerance float64) bool {
	isOff := func(vertex int32) bool { return math.Abs(c.heights[vertex]) > tolerance }
	leaves := func(face int32) bool { return slices.ContainsFunc(c.faces[face], isOff) }
	return slices.ContainsFunc(c.cells, func(cell []int32) bool { return !slices.ContainsFunc(cell, leaves) })
}

// scale resizes the mesh about its middle.
func (m *mesh) scale(by float64) {
	var sum slice.Vec
	count := 0.0
	for _, face := range m.faces {
		for _, corner := range face.corners {
			sum = sum.Add(m.corners[corner])
			count++
		}
	}
	middle := sum.Scale(1 / count)
	for i, corner := range m.corners {
		m.corners[i] = corner.Add(corner.Sub(middle).Scale(by - 1))
	}
}

// throughTies returns the cutter of a cut that has been moved by a hair, to pass exactly through the vertices that are within
// a tolerance of this one, or as many as it can. Moving the vertices instead would bend the cells. They count as below it,
// or as above it if the side is -1.
func (c *cutter) throughTies(tolerance, side float64) *cutter {
	var tied []hyper.Vec
	for i, h := range c.heights {
		if math.Abs(h) <= tolerance {
			tied = append(tied, c.Corners[i])
		}
	}
	if tied == nil {
		return c
	}
	f, span := c.frame, planeOf(tied)
	for _, axis := range span.axes {
		// An axis that is all rounding, or is between vertices that are close together, would turn it too far.
		if lean := f.N.Dot(axis); math.Abs(lean) < 1e-5 {
			f.N = f.N.Sub(axis.Scale(lean)).Unit()
		}
	}
	for _, axis := range [...]*hyper.Vec{&f.U, &f.Up, &f.V} {
		*axis = axis.Sub(f.N.Scale(axis.Dot(f.N)))
	}
	moved := c.newCutter(f, tied[0].Dot(f.N))
	for i, h := range moved.heights {
		if math.Abs(h) <= 1e-12*c.radius+min(4*c.rounding, tolerance) {
			moved.heights[i] = 0
		}
		moved.above[i] = side*moved.heights[i] > 0
	}
	return moved
}
