// Package polytope fills 4D polytopes with cells, and finds the exact sections of convex ones.
package polytope

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Polytope is a closed surface of flat facets.
type Polytope struct {
	Corners []hyper.Vec
	Edges   [][2]int32
	// Own are the colours that its file gave, as blocks.
	Own []block.Info

	incidence
	facets []facet
	// flats gives each cell the first of the cells that are pieces of the same facet.
	flats []int32
	// convex is judged with the precision of the coordinates.
	convex bool
	// halfSpaces is set if it is filled as all that is behind every facet. Any other is filled by the even-odd rule, unless
	// it is solid.
	halfSpaces, solid bool
	// rounding is how far a coordinate may be off.
	rounding float64

	// These are set by Fit. The rest wait until they are needed, since a section needs no lattice cells.
	scale, radius float64
	colours       config.Colouring
	centres       func() []hyper.Vec
	signs         func() orientation
	prepare       func() error
	prepared      atomic.Bool
	grid          grid
	pockets       pockets
}

// Style is how a polytope is filled and coloured.
type Style struct {
	Fill    config.FillRule
	Colours config.Colouring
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
func (p *Polytope) Fit(cells int, style Style) (scale float64, r hyper.Region) {
	low, high := boundsOf(p.Corners)
	size := high.Sub(low)
	middle := low.Add(high).Scale(0.5)
	scale = float64(cells) / slices.Max(size[:])
	for a := range size {
		half := size[a] * scale / 2
		facetAtLow := p.hasFacetIn(a, low[a], 1e-6*size[a])
		facetAtHigh := p.hasFacetIn(a, high[a], 1e-6*size[a])
		if facetAtHigh && !facetAtLow {
			middle[a] += (half - math.Round(half)) / scale
		} else if facetAtLow && !facetAtHigh {
			middle[a] -= (half - math.Round(half)) / scale
		}
	}
	move := func(v hyper.Vec) hyper.Vec { return v.Sub(middle).Scale(scale) }
	for i := range p.Corners {
		p.Corners[i] = move(p.Corners[i])
		p.radius = max(p.radius, p.Corners[i].Len())
	}
	for i := range p.facets {
		f := &p.facets[i]
		f.offset = (f.offset - f.normal.Dot(middle)) * scale
		f.low, f.high = move(f.low), move(f.high)
	}
	for a := range size {
		r.Max[a] = int64(math.Ceil(max(move(high)[a], -move(low)[a], 0.5) - 1e-6))
		r.Min[a] = -r.Max[a]
	}
	p.scale = scale
	p.rounding *= scale
	p.dress(style, r)
	return scale, r
}

// dress gives a fitted polytope its style. A region holds its cells.
func (p *Polytope) dress(style Style, r hyper.Region) {
	p.colours = style.Colours
	if p.colours == config.ByKind {
		p.colourByKind()
	}
	// A surface that goes round a convex shape twice is filled as that shape.
	p.solid = style.Fill == config.SolidFill || p.halfSpaces
	p.centres = sync.OnceValue(func() (centres []hyper.Vec) {
		for cell := range int32(len(p.cells)) {
			centres = append(centres, p.centreOf(p.verticesOf(cell)))
		}
		return centres
	})
	p.signs = sync.OnceValue(func() orientation {
		if !p.solid {
			return nil
		}
		return p.orient()
	})
	p.prepare = sync.OnceValue(func() error {
		defer p.prepared.Store(true)
		if p.solid && slices.Max(new(r.Size())[:]) > MaxSolidSide {
			return errSolidSide
		}
		err := p.buildGrid(r)
		if err == nil && p.solid {
			p.pockets = p.findPockets(r)
		}
		return err
	})
}

// Err returns why the lattice cells that have been asked for could not be made, and were left as air.
func (p *Polytope) Err() error {
	if !p.prepared.Load() {
		return nil
	}
	return p.prepare()
}

// hasFacetIn reports whether a facet lies, to within some slack, in the hyperplane where an axis has a value.
func (p *Polytope) hasFacetIn(axis int, value, slack float64) bool {
	return slices.ContainsFunc(p.facets, func(f facet) bool {
		return max(math.Abs(f.low[axis]-value), math.Abs(f.high[axis]-value)) < slack
	})
}

// maxHalfSpaces is the most facets that are tried one by one.
const maxHalfSpaces = 2640

// IsConvex reports whether the polytope is convex, as far as the digits of its file can tell.
func (p *Polytope) IsConvex() bool { return p.convex }

// Radius returns how far a fitted polytope reaches from the origin.
func (p *Polytope) Radius() float64 { return p.radius }

// Paint fills the polytope's cells in some columns of air.
func (p *Polytope) Paint(columns []hyper.Column) {
	if p.halfSpaces {
		p.paintConvex(columns, 1)
	} else {
		p.paintCrossed(columns)
	}
}

// PaintSamples is Paint for columns that are some cells apart, each of which stands for those around it. It keeps the core
// from showing at their surface.
func (p *Polytope) PaintSamples(columns []hyper.Column, apart float64) {
	if p.halfSpaces {
		p.paintConvex(columns, apart+1)
		return
	}
	// A star's facets are listed only where they are, so its core takes the colour of what is over it.
	p.paintCrossed(columns)
	for _, col := range columns {
		for y := len(col.Cells) - 2; y >= 0; y-- {
			if col.Cells[y] == core && col.Cells[y+1] != hyper.Air {
				col.Cells[y] = col.Cells[y+1]
			}
		}
	}
}
