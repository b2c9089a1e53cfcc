package terrain4d

import (
	"math/bits"
)

// column has a bit for each cell from y = 0 to Height.
type column [Height / 64]uint64

// setBelow sets the cells up to a height, and clears the rest.
func (c *column) setBelow(height int64) {
	for i := range c {
		c[i] = 1<<max(height-int64(i)*64, 0) - 1
	}
}

// count returns 1 if a cell is set, and 0 if it is not or is under the column.
func (c *column) count(y int64) int64 {
	if y < 0 {
		return 0
	}
	return int64(c[y>>6] >> (y & 63) & 1)
}

func (c *column) has(y int64) bool { return c.count(y) != 0 }

// hasAll reports whether some cells from y up are all set, and in one word.
func (c *column) hasAll(y, count int64) bool {
	return ^(c[y>>6]>>(y&63))&(1<<(count&63)-1) == 0
}

// top returns the height above the highest set bit.
func (c *column) top() int64 {
	for i := len(c) - 1; i > 0; i-- {
		if c[i] != 0 {
			return int64(i*64 + bits.Len64(c[i]))
		}
	}
	return int64(bits.Len64(c[0]))
}

// intersect keeps the cells that another column has too, and reports whether there are any.
func (c *column) intersect(other *column) bool {
	low, middle, high := c[0]&other[0], c[1]&other[1], c[2]&other[2]
	c[0], c[1], c[2] = low, middle, high
	return low|middle|high != 0
}

// heightIfWhole returns how many cells are set if they are one run from the foot, and otherwise 0.
func (c *column) heightIfWhole() int64 {
	// Adding one clears such a run.
	low, carry := bits.Add64(c[0], 1, 0)
	middle, carry := bits.Add64(c[1], 0, carry)
	if c[0]&low|c[1]&middle|c[2]&(c[2]+carry) != 0 {
		return 0
	}
	return int64(bits.OnesCount64(c[0]) + bits.OnesCount64(c[1]) + bits.OnesCount64(c[2]))
}

// run returns the first run of set cells at or above y. Its low end is Height if there is none.
func (c *column) run(y int64) (low, high int64) {
	low = c.next(y, 0)
	return low, c.next(low, ^uint64(0))
}

// next returns the first cell at or above y whose bit differs from flip's.
func (c *column) next(y int64, flip uint64) int64 {
	for ; y < Height; y = y&^63 + 64 {
		if rest := (c[y>>6] ^ flip) >> (y & 63); rest != 0 {
			return y + int64(bits.TrailingZeros64(rest))
		}
	}
	return Height
}
