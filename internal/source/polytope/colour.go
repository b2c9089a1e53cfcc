package polytope

import (
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// core is the block inside, more than a cell from every facet.
const core = terrain4d.Snow

// palette turns a file's colours into blocks.
type palette struct {
	blocks []block.Info
	linear []hyper.Vec
}

// blockOf returns a block of a colour, and adds it if it is new. Once there is no room for more, it returns the nearest.
func (p *palette) blockOf(colour block.RGB) hyper.Block {
	parts := colour.Linear()
	linear := hyper.Vec{parts[0], parts[1], parts[2]}
	nearest, least := 0, math.Inf(1)
	for i, other := range p.linear {
		distance := other.Sub(linear).Len()
		if distance < least {
			nearest, least = i, distance
		}
	}
	if least > 0 && len(p.blocks) < block.MaxOwn {
		nearest = len(p.blocks)
		p.blocks = append(p.blocks, block.Plain(fmt.Sprintf("colour-%06x", colour), colour))
		p.linear = append(p.linear, linear)
	}
	return hyper.Block(block.FirstOwn + nearest)
}

// colourFacets gives each facet that has no block one that its neighbours lack.
func (p *Polytope) colourFacets() {
	const choices, neighbours = 16, 12
	for i := range p.facets {
		f := &p.facets[i]
		if f.block != hyper.Air {
			continue
		}
		f.block = block.Label(i % choices)
		// A few facets all differ already, and for very many any colours will do.
		if len(p.facets) <= choices || len(p.facets) > maxHalfSpaces {
			continue
		}
		near := f.nearest(p.facets[:i], neighbours)
		hasSameBlock := func(n neighbour) bool { return n.block == f.block }
		for next := i + 1; slices.ContainsFunc(near, hasSameBlock); next++ {
			f.block = block.Label(next % choices)
		}
	}
}

// colourByKind gives the cells of each kind one block, in the order in which the kinds first come.
func (p *Polytope) colourByKind() {
	blocks := map[string]hyper.Block{}
	for cell := range p.facets {
		kind := p.Kind(int32(cell))
		if _, known := blocks[kind]; !known {
			blocks[kind] = block.Label(len(blocks))
		}
		p.facets[cell].block = blocks[kind]
	}
}

// cellLayers numbers each facet by how far along a normal its centre is. Colours that go by that have a section's symmetry,
// and a facet keeps its own from one depth to the next.
func (p *Polytope) cellLayers(normal hyper.Vec) []int {
	heights := make([]float64, len(p.cells))
	for cell, centre := range p.centres() {
		heights[cell] = centre.Dot(normal)
	}
	layers := p.layersOf(slices.Clone(heights))
	numbers := make([]int, len(heights))
	for cell, height := range heights {
		numbers[cell], _ = slices.BinarySearch(layers, height-p.layerSpread()/2)
	}
	return numbers
}

// Layer returns the number of a cell's, and reports false unless the section is coloured by those.
func (s *Section) Layer(cell int32) (int, bool) {
	if s.layers == nil {
		return 0, false
	}
	return s.layers[cell], true
}

// Block returns that of a cell in the section, or for [polyhedron.Cap] that of the inside.
func (s *Section) Block(cell int32) hyper.Block {
	switch {
	case cell == polyhedron.Cap:
		return core
	case s.layers != nil:
		return block.Label(s.layers[cell])
	}
	return s.of.facets[cell].block
}

// neighbour is another facet as one sees it. Its distance is rounded, so that equal ones are ties.
type neighbour struct {
	distance float64
	block    hyper.Block
}

// nearest returns up to a count of the others, nearest first. The earlier one wins a tie.
func (f *facet) nearest(others []facet, count int) []neighbour {
	near := make([]neighbour, 0, count+1)
	// Most are turned away by the square of their distance, which is cheaper.
	limit := math.Inf(1)
	for i := range others {
		g := &others[i]
		along := func(a int) float64 { return g.low[a] + g.high[a] - f.low[a] - f.high[a] }
		x, y, z, w := along(0), along(1), along(2), along(3)
		if x*x+y*y+z*z+w*w > limit {
			continue
		}
		distance := math.Round(1e6 * hyper.Vec{x, y, z, w}.Len())
		at := len(near)
		for at > 0 && near[at-1].distance > distance {
			at--
		}
		near = slices.Insert(near, at, neighbour{distance, g.block})
		if len(near) > count {
			near = near[:count]
			farthest := near[count-1].distance * 1.001e-6
			limit = farthest * farthest
		}
	}
	return near
}

// colourOf reads words as three numbers up to 255, or up to 1. It returns false if they are no colour.
func colourOf(words []string) (block.RGB, bool) {
	if len(words) < 3 {
		return 0, false
	}
	var c [3]float64
	scale := 1.0
	for i := range c {
		v, err := parse.Number(words[i], 0, 255)
		if err != nil {
			return 0, false
		}
		c[i] = v
		if v > 1 {
			scale = 1.0 / 255
		}
	}
	return block.FromSRGB([3]float64{c[0] * scale, c[1] * scale, c[2] * scale}), true
}
