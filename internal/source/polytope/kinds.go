package polytope

import (
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// uniformSolids are told apart by their counts, and by the radius that they have when their edges are 1 long.
var uniformSolids = []struct {
	faces, vertices int
	radius          float64
	name            string
}{
	{6, 8, 0.8660, "cube"},
	{8, 6, 0.7071, "octahedron"},
	{12, 20, 1.4013, "dodecahedron"},
	{20, 12, 0.9511, "icosahedron"},
	{12, 12, 0.9511, "great dodecahedron"},
	{12, 12, 0.5878, "small stellated dodecahedron"},
	{20, 12, 0.5878, "great icosahedron"},
	{12, 20, 0.5352, "great stellated dodecahedron"},
	{8, 12, 1.1726, "truncated tetrahedron"},
	{14, 12, 1, "cuboctahedron"},
	{14, 24, 1.7788, "truncated cube"},
	{14, 24, 0.5794, "quasitruncated cube"},
	{14, 24, 1.5811, "truncated octahedron"},
	{26, 24, 1.3990, "rhombicuboctahedron"},
	{26, 48, 2.3176, "truncated cuboctahedron"},
	{38, 24, 1.3437, "snub cube"},
	{32, 30, 1.6180, "icosidodecahedron"},
	{32, 60, 2.9694, "truncated dodecahedron"},
	{32, 60, 2.4780, "truncated icosahedron"},
	{62, 60, 2.2330, "rhombicosidodecahedron"},
	{62, 120, 3.8024, "truncated icosidodecahedron"},
	{92, 60, 2.1558, "snub dodecahedron"},
}

var polygonNames = map[int]string{3: "triangular", 4: "four-sided", 5: "pentagonal", 6: "hexagonal", 8: "octagonal", 10: "decagonal"}

// Counts returns how many vertices, edges, faces and cells there are.
func (p *Polytope) Counts() [4]int {
	return [4]int{len(p.Corners), len(p.Edges), len(p.faces), len(p.cells)}
}

// Kind names the polyhedron that a cell is.
func (p *Polytope) Kind(cell int32) string {
	faces, vertices := len(p.cells[cell]), p.verticesOf(cell)
	if faces == 4 && len(vertices) == 4 {
		return "tetrahedron"
	}
	radius := p.uniformRadius(cell, vertices)
	for _, solid := range uniformSolids {
		if solid.faces == faces && solid.vertices == len(vertices) && math.Abs(solid.radius-radius) < 0.003 {
			return solid.name
		}
	}
	if sides := faces - 2; len(vertices) == 2*sides && p.isPrism(cell) {
		if name, named := polygonNames[sides]; named {
			return name + " prism"
		}
		return fmt.Sprintf("%d-sided prism", sides)
	}
	return fmt.Sprintf("polyhedron of %d faces", faces)
}

// FacetAt returns the facet that a lattice cell is in the skin of, and reports false if it is deeper than that.
func (p *Polytope) FacetAt(c hyper.Cell) (nearest int32, found bool) {
	// A cell that shows may be as deep as its longest diagonal.
	least, at := 2.0, c.Vec().Add(probe)
	for i := range p.facets {
		f := &p.facets[i]
		distance := math.Abs(f.normal.Dot(at) - f.offset)
		if distance < least && f.isNearColumn(&at) && at[hyper.Y] > f.low[hyper.Y]-1 && at[hyper.Y] < f.high[hyper.Y]+1 {
			nearest, least, found = int32(i), distance, true
		}
	}
	return nearest, found
}

// verticesOf returns the numbers of a cell's vertices.
func (p *Polytope) verticesOf(cell int32) (vertices []int32) {
	for _, face := range p.cells[cell] {
		vertices = append(vertices, p.faces[face]...)
	}
	slices.Sort(vertices)
	return slices.Compact(vertices)
}

func (p *Polytope) centreOf(vertices []int32) (centre hyper.Vec) {
	for _, vertex := range vertices {
		centre = centre.Add(p.Corners[vertex])
	}
	return centre.Scale(1 / float64(len(vertices)))
}

// uniformRadius returns a cell's radius over the length of its edges, or 0 unless it has just one of each.
func (p *Polytope) uniformRadius(cell int32, vertices []int32) float64 {
	centre := p.centreOf(vertices)
	var radii, lengths []float64
	for _, face := range p.cells[cell] {
		for k, vertex := range p.faces[face] {
			ends := sideOf(p.faces[face], k)
			radii = append(radii, p.Corners[vertex].Sub(centre).Len())
			lengths = append(lengths, p.Corners[ends[0]].Sub(p.Corners[ends[1]]).Len())
		}
	}
	const slack = 1.003
	if slices.Max(radii) > slack*slices.Min(radii) || slices.Max(lengths) >= slack*slices.Min(lengths) {
		return 0
	}
	return radii[0] / lengths[0]
}

// isPrism reports whether a cell has two ends, and four-sided faces between them.
func (p *Polytope) isPrism(cell int32) bool {
	sides := len(p.cells[cell]) - 2
	withSides := map[int]int{}
	for _, face := range p.cells[cell] {
		withSides[len(p.faces[face])]++
	}
	return withSides[4] == sides && withSides[sides] == 2 || sides == 4 && withSides[4] == 6
}
