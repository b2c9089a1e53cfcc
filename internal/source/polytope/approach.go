package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
)

// Approach returns the normal of a cut that meets some part of the polytope first, as it moves along that normal. It takes
// a part with the most vertices, and of those the outermost, and then the one whose normal is nearest to w.
func (p *Polytope) Approach(kind config.Part) hyper.Vec {
	centre := meanOf(p.Corners)
	radius := p.Radius()
	// It is nearly w, and breaks ties in favour of positive components.
	preferred := hyper.Vec{1e-4, 1e-5, 1e-3, 1}
	var best []int32
	var bestRank [3]float64
	for _, part := range p.partsOf(kind) {
		inward := centre.Sub(p.centreOf(part))
		rank := [3]float64{float64(len(part)), math.Round(1e3 * inward.Len() / radius), inward.Dot(preferred)}
		if best == nil || slices.Compare(rank[:], bestRank[:]) > 0 {
			best, bestRank = part, rank
		}
	}

	inward := centre.Sub(p.centreOf(best))
	if inward.Len() > p.tolerance() && p.isMetFirst(best, inward.Unit(), kind) {
		return inward.Unit()
	}
	// In a shape with less symmetry, the facets at the part say which way it faces.
	var sum hyper.Vec
	for cell := range int32(len(p.cells)) {
		vertices := p.verticesOf(cell)
		if slices.ContainsFunc(best, func(vertex int32) bool { return !slices.Contains(vertices, vertex) }) {
			continue
		}
		f := &p.facets[cell]
		sum = sum.Add(f.normal.Scale(math.Copysign(1, f.normal.Dot(centre)-f.offset)))
	}
	if sum.Len() < 1e-6 {
		return hyper.Vec{hyper.W: 1}
	}
	return sum.Unit()
}

// partsOf returns the vertices of each part of a kind.
func (p *Polytope) partsOf(kind config.Part) (parts [][]int32) {
	switch kind {
	case config.Vertex:
		for _, edge := range p.Edges {
			parts = append(parts, []int32{edge[0]}, []int32{edge[1]})
		}
	case config.Edge:
		for i := range p.Edges {
			parts = append(parts, p.Edges[i][:])
		}
	case config.Face:
		parts = p.faces
	case config.Cell:
		for cell := range int32(len(p.cells)) {
			parts = append(parts, p.verticesOf(cell))
		}
	}
	return parts
}

// isMetFirst reports whether a cut with some normal meets all of a part at once, and a convex polytope's before all else.
func (p *Polytope) isMetFirst(part []int32, normal hyper.Vec, kind config.Part) bool {
	level := p.Corners[part[0]].Dot(normal)
	// This allows for a file's rounding.
	slack := 1e-4 * p.Radius()
	met := 0
	for i, v := range p.Corners {
		height := v.Dot(normal) - level
		if height < slack {
			met++
		}
		if math.Abs(height) >= slack && slices.Contains(part, int32(i)) {
			return false
		}
	}
	return met == len(part) || !p.convex && kind != config.Cell
}

// Layers returns the heights along a normal at which there are vertices, in rising order.
func (p *Polytope) Layers(normal hyper.Vec) []float64 {
	heights := make([]float64, len(p.Corners))
	for i, v := range p.Corners {
		heights[i] = v.Dot(normal)
	}
	return p.layersOf(heights)
}

// layerSpread returns how far a rounded normal or a rounded file may spread the heights of one layer.
func (p *Polytope) layerSpread() float64 { return 2*p.tolerance() + 4*p.rounding }

// layersOf sorts some heights, and returns the middle of each layer of them.
func (p *Polytope) layersOf(heights []float64) (layers []float64) {
	slices.Sort(heights)
	for len(heights) > 0 {
		count := 1
		for count < len(heights) && heights[count]-heights[0] <= p.layerSpread() {
			count++
		}
		layers = append(layers, (heights[0]+heights[count-1])/2)
		heights = heights[count:]
	}
	return layers
}
