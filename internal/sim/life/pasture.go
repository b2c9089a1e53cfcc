package life

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// pasture is the floors and ceilings of a home's columns.
type pasture struct {
	grid hyper.Grid
	// A floor is NaN where nothing can stand.
	floor, ceiling [homeSide * homeSide * homeSide]float64
}

// climb is how far above or below its middle a home's ground is looked for, and headroom how far above that.
const climb, headroom = 3, 6

// load reads the cells of a home, whose ground is at some height in its middle.
func (p *pasture) load(src hyper.Source, middle hyper.Cell, height int64) {
	const half = homeSide / 2
	const tall = 2*climb + 1 + headroom
	bottom := height - climb - 1
	low := middle.Add(hyper.Cell{-half, bottom, -half, -half})
	p.grid.Load(src, hyper.Region{Min: low, Max: low.Add(hyper.Cell{homeSide, tall, homeSide, homeSide})})
	for i := range p.floor {
		cells := p.grid.Cells[i*tall:][:tall]
		floor := slices.IndexFunc(cells, func(b hyper.Block) bool { return !b.Opaque() })
		ceiling := max(floor, 0)
		for ceiling < tall && cells[ceiling] == hyper.Air {
			ceiling++
		}
		p.floor[i] = float64(bottom + int64(floor))
		p.ceiling[i] = float64(bottom + int64(ceiling))
		if floor <= 0 || ceiling == floor || block.IsLeafy(cells[floor-1]) {
			p.floor[i] = math.NaN()
		}
	}
}

// under returns the lowest and highest floor and the lowest ceiling within a radius of a place.
func (p *pasture) under(at groundVec, radius float64) (low, high, ceiling float64) {
	low, high, ceiling = math.Inf(1), math.Inf(-1), math.Inf(1)
	at = at.Add(groundVec{homeSide / 2, homeSide / 2, homeSide / 2})
	gap := func(axis, i int) float64 { return max(float64(i)-at[axis], at[axis]-float64(i+1), 0) }
	for w := int(at[2] - radius); w <= int(at[2]+radius); w++ {
		for z := int(at[1] - radius); z <= int(at[1]+radius); z++ {
			for x := int(at[0] - radius); x <= int(at[0]+radius); x++ {
				g := groundVec{gap(0, x), gap(1, z), gap(2, w)}
				if g.Dot(g) < radius*radius {
					i := (w*homeSide+z)*homeSide + x
					low, high = min(low, p.floor[i]), max(high, p.floor[i])
					ceiling = min(ceiling, p.ceiling[i])
				}
			}
		}
	}
	return low, high, ceiling
}
