package polytope

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// core is the block inside, more than a cell from every facet.
const core = terrain4d.Snow

// ownBlock returns a block of a colour, and adds it if it is new. Once there is no room for more, it returns the nearest.
func (p *Polytope) ownBlock(colour block.RGB) hyper.Block {
	nearest, least := 0, math.Inf(1)
	for i, info := range p.Own {
		a, b := info.Light.Linear(), colour.Linear()
		distance := hyper.Vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]}.Len()
		if distance < least {
			nearest, least = i, distance
		}
	}
	if least > 0 && len(p.Own) < block.MaxOwn {
		nearest = len(p.Own)
		p.Own = append(p.Own, block.Plain(fmt.Sprintf("colour-%06x", colour), colour))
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
		if len(p.facets) <= choices || len(p.facets) > maxConvex {
			continue
		}
		// Distances are rounded, so that equal ones are ties.
		distance := func(g *facet) float64 { return math.Round(1e6 * g.low.Add(g.high).Sub(f.low).Sub(f.high).Len()) }
		near := slices.Clone(p.facets[:i])
		slices.SortStableFunc(near, func(a, b facet) int { return cmp.Compare(distance(&a), distance(&b)) })
		near = near[:min(i, neighbours)]
		hasSameBlock := func(g facet) bool { return g.block == f.block }
		for next := i + 1; slices.ContainsFunc(near, hasSameBlock); next++ {
			f.block = block.Label(next % choices)
		}
	}
}
