package terrain4d

import (
	"fmt"
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

// Coarse returns the terrain as it looks from afar, in cells that are side cells long along x, z and w, and height cells
// high. It has forests, lakes, overhangs and landmarks, but no caves, and costs about as much for each column as the
// terrain itself. Unlike the terrain's, its cells may get better from release to release.
//
// It panics unless side is from 1 to 65536, and height is 1, 2 or 4.
func (t *Terrain) Coarse(side, height int64) hyper.Source {
	if side < 1 || side > 1<<16 || height < 1 || pitch%height != 0 {
		panic(fmt.Sprintf("terrain4d: there are no coarse cells of %d by %d", side, height))
	}
	return &coarse{t, side, height, bits.TrailingZeros64(uint64(height))}
}

// coarse sketches the column in the middle of each of its own.
type coarse struct {
	terrain      *Terrain
	side, height int64
	shift        int // the height's logarithm
}

func (c *coarse) Heights() (low, high int64) { return 0, Height / c.height }

func (c *coarse) Fill(columns []hyper.Column) {
	s := c.terrain.borrow()
	defer c.terrain.release(s)
	for len(columns) > 0 {
		n, low, high := leadingBatch(columns)
		s.nearby = c.appendStones(s, s.nearby[:0], *low.setMiddle(&low, c.side), *high.setMiddle(&high, c.side))
		for i := range columns[:n] {
			c.fillColumn(s, &columns[i])
		}
		columns = columns[n:]
	}
}

// appendStones adds the features other than trees that reach some columns, and are no smaller than a cell.
func (c *coarse) appendStones(s *sampler, dst []feature, low, high spot) []feature {
	for kind := Tree + 1; kind < kindCount; kind++ {
		if c.side <= 2*kinds[kind].reach {
			dst = s.appendKind(dst, kind, low, high)
		}
	}
	return dst
}

func (c *coarse) fillColumn(s *sampler, col *hyper.Column) {
	var at spot
	at[0], at[1], at[2] = col.Foot[hyper.X], col.Foot[hyper.Z], col.Foot[hyper.W]
	low, high := s.sketch(s.scratch[:], &at, c.side)
	cells := c.shrink(&s.scratch, low, high)
	y, rest := col.Foot[hyper.Y], col.Cells
	for ; y < 0 && len(rest) > 0; y++ {
		rest[0] = Bedrock
		rest = rest[1:]
	}
	if y >= 0 && y < int64(len(cells)) {
		rest = rest[copy(rest, cells[y:]):]
	}
	clear(rest)
}

// shrink makes a column's cells coarse in place, and returns them up to the air. All is rock below low, and air from high up.
func (c *coarse) shrink(cells *stack, low, high int64) []hyper.Block {
	first := max(low>>c.shift-1, 0)
	last := min(high>>c.shift+1, Height>>c.shift)
	// The rock below the lakes is much the same at any height.
	for y := int64(SeaLevel) >> c.shift; y < first; y++ {
		cells[y] = cells[y*c.height]
	}
	for y := first; y < last; y++ {
		top := (y+1)<<c.shift - 1
		middle := top - c.height/2
		switch {
		case cells[top] == hyper.Water:
			// However shallow it is, so that shores stay where they are.
			cells[y] = hyper.Water
		case cells[middle].Opaque():
			// A surface that rounds down to this cell keeps its cover.
			at := min(middle+c.height-1, Height-1)
			for !cells[at].Opaque() {
				at--
			}
			cells[y] = cells[at]
		default:
			cells[y] = hyper.Air
		}
	}
	return cells[:last]
}
