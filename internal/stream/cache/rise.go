package cache

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Rise finds the heights at which a cut meets an upright prism: one that is equally wide along x, z and w.
type Rise struct {
	// Across its foot, the normal's product with a point runs from low to high.
	low, high int64
	// perLevel is the height gained for each step of the level, or 0 in a level cut.
	perLevel float64
}

// RiseOf returns that for a cut's normal, and prisms of some side.
func RiseOf(normal [4]int64, side int64) (r Rise) {
	for _, a := range Axes {
		r.low += min(normal[a], 0) * side
		r.high += max(normal[a], 0) * side
	}
	if normal[hyper.Y] != 0 {
		r.perLevel = 1 / float64(normal[hyper.Y])
	}
	return r
}

// Heights returns the cells that the cut meets, from low up to high, given its level from the prism's low corner. They count
// from that corner, and may be far outside the prism.
func (r *Rise) Heights(level int64) (low, high int64) {
	const far = 1 << 60
	if r.perLevel == 0 {
		if level < r.low || level >= r.high {
			return 0, 0
		}
		return -far, far
	}
	// The half keeps these off whole numbers by far more than their rounding.
	from, to := (float64(level-r.high)+0.5)*r.perLevel, (float64(level-r.low)+0.5)*r.perLevel
	if r.perLevel < 0 {
		from, to = to, from
	}
	return int64(math.Floor(from)), int64(math.Floor(to)) + 1
}

// Below returns the bits of a word that are under y, which may be outside it.
func Below(y int64) uint64 { return 1<<uint64(max(y, 0)) - 1 }

// Between returns a bit for each height of one of a stack's bricks that is from low up to high, above the stack's foot.
func Between(low, high int64, layer int) uint64 {
	foot := int64(layer) * hyper.BrickHeight
	return Below(high-foot) &^ Below(low-foot)
}

// LayersOf returns the first brick of a stack that some of its heights are in, and the one after the last.
func LayersOf(low, high int64) (first, end int) {
	if low >= high {
		return 0, 0
	}
	return int(uint64(low) / hyper.BrickHeight), int(uint64(high-1)/hyper.BrickHeight) + 1
}
