package terrain4d

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// A leaning cut asks for a cell or two of each column. Most of those are plainly air or plainly rock, and are not worth
// painting the whole column for.

// sliver is the most cells that are looked at one by one.
const sliver = 4

// coverDepth is how far under the open air the rock may have a cover.
const coverDepth = 3

// plainCells says which heights are plain in all of a patch's columns.
type plainCells struct {
	known bool
	// In rock there is nothing else but caves.
	rock column
	// stone is the rock that is that in every column, and has no cave.
	stone column
}

func (p *patch) findPlainCells() {
	c := &p.plain
	c.known = true
	solid := &p.solid.certain
	for i := range c.rock {
		var above uint64
		if i+1 < len(solid) {
			above = solid[i+1]
		}
		// Solid spans are longer than the cover is deep, so the cells between these two are solid too.
		c.rock[i] = solid[i] & (solid[i]>>coverDepth | above<<(64-coverDepth))
	}
	c.rock[0] &^= 1<<bedrockDepth - 1
	for _, f := range p.features {
		low, high := f.heights()
		var under, upTo column
		under.setBelow(low)
		upTo.setBelow(high)
		for i := range c.rock {
			c.rock[i] &= under[i] | ^upTo[i]
		}
	}
	// Strata are lowered by up to fold. Where no node is dry country, no column is.
	var slate, plain column
	slate.setBelow(slateTop)
	plain.setBelow(Height)
	if slices.Max(p.climates[0][:]) > aridWarmth && slices.Min(p.climates[1][:]) < aridMoisture {
		plain.setBelow(SeaLevel - fold)
	}
	for i := range c.stone {
		c.stone[i] = c.rock[i] & plain[i] &^ (slate[i] | p.hollow.certain[i] | cellsOf(uint16(p.hollow.mixed>>(16*i))))
	}
}

// paintSliver writes a few cells from a height under the patch's ground, if they are plain, and reports whether they are.
func (s *sampler) paintSliver(cells []hyper.Block, y int64, at *spot) bool {
	p, count := &s.patch, int64(len(cells))
	if !p.plain.known {
		p.findPlainCells()
	}
	switch {
	case p.plain.stone.hasAll(y, count):
		// This has no loop, whose end a processor could not foresee.
		cells[0], cells[(count-1)/2], cells[count/2], cells[count-1] = Stone, Stone, Stone, Stone
	case p.plain.rock.hasAll(y, count):
		return s.paintRock(cells, y, at)
	default:
		return false
	}
	return true
}

// paintRock is paintSliver for cells that are rock or cave. They are not plain if crystals may grow there.
func (s *sampler) paintRock(cells []hyper.Block, y int64, at *spot) bool {
	p := &s.patch
	w := p.weights(at)
	rock := climate{warm: int64(w.blend(&p.climates[0]) >> 6), wet: int64(w.blend(&p.climates[1]) >> 6)}.rock()
	for i := range int64(len(cells)) {
		cells[i] = rock[y+i]
		if p.hollow.isPositiveAt(y+i, w) {
			if p.crystals {
				return false
			}
			cells[i] = hyper.Air
		}
	}
	return true
}
