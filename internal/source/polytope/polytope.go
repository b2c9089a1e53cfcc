// Package polytope fills 4D polytopes with cells, and finds the exact sections of convex ones.
package polytope

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// Polytope is a closed surface of flat facets.
type Polytope struct {
	Corners []hyper.Vec
	Edges   [][2]int32
	// Own are the colours that its file gave, as blocks.
	Own []block.Info

	facets []facet
	// Convex ones are all that is behind every facet. Any other is filled by the even-odd rule, from its tetrahedra.
	convex     bool
	tetrahedra []tetrahedron
	grid       grid
}

// facet lies in normal . p = offset, and between low and high.
type facet struct {
	normal    hyper.Vec
	offset    float64
	low, high hyper.Vec
	block     hyper.Block
}

// probe is where a cell is sampled. It is a little off the centre, so that where centres lie exactly on facets, those
// on one side of a body count and those on the other do not.
var probe = hyper.Vec{0.501, 0.500618, 0.500271828, 0.500141421}

func boundsOf(points []hyper.Vec) (low, high hyper.Vec) {
	low, high = points[0], points[0]
	for _, p := range points {
		for a := range p {
			low[a], high[a] = min(low[a], p[a]), max(high[a], p[a])
		}
	}
	return low, high
}

// Fit centres the bounding box on the origin and makes its longest side that many cells. It returns the scale, and the
// region that holds the polytope's cells. Where one side of the box is a facet and the side opposite is not, it moves
// by up to half a cell to put that facet on a lattice plane: rounding all of it one way costs a 5-cell 2% of its volume.
func (p *Polytope) Fit(cells int) (scale float64, r hyper.Region, err error) {
	low, high := boundsOf(p.Corners)
	size, middle := high.Sub(low), low.Add(high).Scale(0.5)
	scale = float64(cells) / slices.Max(size[:])
	for a := range size {
		onSide := func(at float64) bool {
			return slices.ContainsFunc(p.facets, func(f facet) bool { return max(math.Abs(f.low[a]-at), math.Abs(f.high[a]-at)) < 1e-6*size[a] })
		}
		half := size[a] * scale / 2
		if onSide(high[a]) && !onSide(low[a]) {
			middle[a] += (half - math.Round(half)) / scale
		} else if onSide(low[a]) && !onSide(high[a]) {
			middle[a] -= (half - math.Round(half)) / scale
		}
	}
	move := func(v hyper.Vec) hyper.Vec { return v.Sub(middle).Scale(scale) }
	for i := range p.Corners {
		p.Corners[i] = move(p.Corners[i])
	}
	for i := range p.facets {
		f := &p.facets[i]
		f.offset, f.low, f.high = (f.offset-f.normal.Dot(middle))*scale, move(f.low), move(f.high)
	}
	for a := range size {
		r.Max[a] = int64(math.Ceil(max(move(high)[a], -move(low)[a], 0.5) - 1e-6))
		r.Min[a] = -r.Max[a]
	}
	if !p.IsConvex() {
		err = p.sort(r)
	}
	return scale, r, err
}

// mostConvex is the most facets that are tried one by one.
const mostConvex = 2640

// IsConvex reports whether it is, and has few enough facets for its exact section to be found.
func (p *Polytope) IsConvex() bool { return p.convex && len(p.facets) <= mostConvex }

// colour gives each facet that has no block one that its neighbours lack.
func (p *Polytope) colour() {
	const choices, neighbours = 16, 12
	for i := range p.facets {
		f := &p.facets[i]
		if f.block != hyper.Air {
			continue
		}
		// Any colours will do for so many.
		if f.block = block.Label(i % choices); len(p.facets) <= choices || len(p.facets) > mostConvex {
			continue
		}
		distance := func(g *facet) float64 { return g.low.Add(g.high).Sub(f.low).Sub(f.high).Len() }
		near := slices.Clone(p.facets[:i])
		slices.SortStableFunc(near, func(a, b facet) int { return cmp.Compare(math.Round(1e6*distance(&a)), math.Round(1e6*distance(&b))) })
		for k := i; slices.ContainsFunc(near[:min(i, neighbours)], func(g facet) bool { return g.block == f.block }); k++ {
			f.block = block.Label((k + 1) % choices)
		}
	}
}

// Paint fills the polytope's cells in some columns of air.
func (p *Polytope) Paint(columns []hyper.Column) {
	if p.IsConvex() {
		p.paintConvex(columns)
	} else {
		p.paintEvenOdd(columns)
	}
}

// core is the block inside, more than a cell from every facet.
const core = terrain4d.Snow
