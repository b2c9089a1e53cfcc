package cache

import (
	"math"
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

// Ground says how high a coarse stack is solid, which is enough to tell what it hides and what it shades. It has a height
// for each corner of columns inside the stack, by w, z and x less 1: the least of the eight columns around that corner.
// Heights are in the stack's cells from its foot, and stop at the most that a byte holds.
type Ground [hyper.BrickSide - 1][hyper.BrickSide - 1][hyper.BrickSide - 1]uint8

// depths are by w, z and x: how many cells of each column are opaque, from the foot up.
type depths [hyper.BrickSide][hyper.BrickSide][hyper.BrickSide]int

// addDepths carries the columns that are solid so far on through the brick that was meshed last.
func (b *Builder) addDepths(layer int) {
	for w := range &b.depths {
		for z := range &b.depths[w] {
			for x := range &b.depths[w][z] {
				if depth := &b.depths[w][z][x]; layer == 0 || *depth == layer*hyper.BrickHeight {
					opaque, _ := b.mesher.Opaque(x, z, w)
					*depth = layer*hyper.BrickHeight + bits.TrailingZeros64(^opaque)
				}
			}
		}
	}
}

func (d *depths) ground() *Ground {
	g := new(Ground)
	for w := range g {
		for z := range &g[w] {
			lowest := func(x int) int { return min(d[w][z][x], d[w][z+1][x], d[w+1][z][x], d[w+1][z+1][x]) }
			before := lowest(0)
			for x := range &g[w][z] {
				after := lowest(x + 1)
				g[w][z][x] = uint8(min(before, after, math.MaxUint8))
				before = after
			}
		}
	}
	return g
}
