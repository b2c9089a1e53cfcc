package terrain4d

import "math"

// one is the unit of noise values and of the shares made from them: 3500 reads as 0.35.
const one = 10000

// spot is a column of the world: its x, z and w.
type spot [3]int64

func mix(h uint64) uint64 {
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

func hash(seed uint64, x, z, w int64) uint64 {
	return mix(seed + uint64(x)*0x9e3779b97f4a7c15 + uint64(z)*0x165667b19e3779f9 + uint64(w)*0x85ebca77c2b2ae63)
}

// ramp eases from 0 at low to one at high.
func ramp(low, high, v int64) int64 {
	t := min(max((v-low)*one/(high-low), 0), one)
	return t * t * (3*one - 2*t) / (one * one)
}

// isqrt is exact: IEEE square roots are correctly rounded everywhere.
func isqrt(v int64) int64 { return int64(math.Sqrt(float64(v))) }

// isPositive is 1 if v is above zero, and otherwise 0.
func isPositive(v int64) uint64 { return uint64(-v) >> 63 }

func abs(v int64) int64 { return max(v, -v) }

// floorDiv rounds down, for b > 0.
func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
