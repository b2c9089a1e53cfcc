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
	// Faces have their corners measured from the eye.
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

// Section returns the section of a convex polytope that has been fitted.
//
// A cut is rounded to a millionth, so one that is meant to pass through vertices just misses them, and its section has
// slivers. Vertices that are so near are taken to be on it, which gives the faces that a textbook shows.
func (p *Polytope) Section(pose slice.Pose) Section {
	cut := pose.Cut()
	count := len(p.Corners)
	c := cutter{Polytope: p, heights: make([]float64, count), places: make([]slice.Vec, count), above: make([]bool, count)}
	normal := cut.Frame().N
	middleHeight := cut.Distance(hyper.Point{})
	for i, v := range p.Corners {
		c.heights[i] = v.Dot(normal) + middleHeight
		c.places[i] = cut.Project(v)
		c.above[i] = c.heights[i] > 0
	}
	m, _ := c.cut()
	m.tidy()
	m.orient()
	tolerance := 3e-6*p.Radius() + 1e-6
	if slices.ContainsFunc(c.heights, func(h float64) bool { return math.Abs(h) <= tolerance }) {
		m = c.withoutSlivers(m, tolerance, highSide(cut.Normal()))
	}
	s := Section{Faces: m.solid(cut.To3D(pose.Eye))}
	for _, face := range m.faces {
		s.Blocks = append(s.Blocks, p.facets[face.cell].block)
		s.Edges += len(face.corners)
	}
	s.Edges /= 2
	for _, faces := range m.facesAt() {
		if faces > 0 {
			s.Corners++
		}
	}
	return s
}

// highSide returns 1 if a tie moves a cut along its normal, and -1 if against it, by the second law of package slice.
func highSide(normal [4]int64) float64 {
	first := slices.IndexFunc(normal[:], func(n int64) bool { return n != 0 })
	return math.Copysign(1, float64(normal[first]))
}

// withoutSlivers returns the section through the vertices that are within a tolerance of the cut, with the volume of
// the true one. It returns the true one if that is really another shape, as it can be where the cut grazes a facet.
func (c *cutter) withoutSlivers(exact mesh, tolerance, side float64) mesh {
	// A cut that only touches the polytope shows what it touches, from either side.
	if !slices.ContainsFunc(c.heights, func(h float64) bool { return side*h > tolerance }) {
		side = -side
	}
	m := c.cutThroughVertices(tolerance, side)
	if c.holdsCell(tolerance) {
		return m
	}
	solid := exact.solid(slice.Vec{})
	area := 0.0
	for _, face := range solid {
		area += face.Area()
	}
	want, got := solid.Volume(), m.solid(slice.Vec{}).Volume()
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
			m.corners[i] = c.places[vertex]
		}
	}
	for _, face := range m.faces {
		for k, corner := range face.corners {
			face.corners[k] = merged[corner]
		}
	}
	m.tidy()
	m.orient()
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
