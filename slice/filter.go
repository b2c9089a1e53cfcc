package slice

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Filter picks out the boxes that one cut meets. It is all the CPU work that a new cut needs.
// It is safe for concurrent use.
//
// Along the normal a box reaches from low to high, both measured from its brick's corner, and it is met when
// low <= level < high. Both are sums of one term for each of the box's fields.
type Filter struct {
	cut    Cut
	vector vectorTerms
	// Each entry holds a term of low in its lower half and of high in its upper half.
	firstXZW, lastXZW [512]int64
	firstY, lastY     [64]int64
	axis              [4]int64
}

// vectorTerms is laid out for the assembly routines.
type vectorTerms struct {
	steps             [3][8]int32 // 0 to 7 times the normal's x, z and w
	axisLow, axisHigh [8]int32    // by a box's axis, with the constant terms folded in
	normal            [4]int32
	rising            uint32 // the bits of a packed cell along whose axes the normal is positive
}

// Filter prepares the cut for filtering, in about a microsecond.
func (c *Cut) Filter() *Filter {
	f := new(Filter)
	f.Reset(c)
	return f
}

// Reset points the filter at another cut without allocating.
func (f *Filter) Reset(c *Cut) {
	f.cut, f.vector.rising = *c, 0
	var first, last [4]int64
	var falls, rises int64
	for a, n := range c.normal {
		up, down := max(n, 0), min(n, 0)
		first[a], last[a] = up+down<<32, down+up<<32
		falls, rises = falls+down, rises+up
		f.vector.normal[a] = int32(n)
		if n > 0 {
			f.vector.rising |= uint32(hyper.NewBox(hyper.Cell{}.Step(a, fieldMax[a]), hyper.Cell{}, 0, 0))
		}
	}
	for a, n := range c.normal {
		low, high := falls+max(n, 0), rises+min(n, 0)
		f.axis[a] = low + high<<32
		f.vector.axisLow[a], f.vector.axisHigh[a] = int32(low), int32(high)
	}
	for i := range int64(512) {
		x, z, w := i&7, i>>3&7, i>>6
		f.firstXZW[i] = x*first[hyper.X] + z*first[hyper.Z] + w*first[hyper.W]
		f.lastXZW[i] = x*last[hyper.X] + z*last[hyper.Z] + w*last[hyper.W]
	}
	for y := range int64(64) {
		f.firstY[y], f.lastY[y] = y*first[hyper.Y], y*last[hyper.Y]
	}
	for i, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		for k := range f.vector.steps[i] {
			f.vector.steps[i][k] = int32(k) * f.vector.normal[a]
		}
	}
}

var fieldMax = hyper.Cell{hyper.BrickSide - 1, hyper.BrickHeight - 1, hyper.BrickSide - 1, hyper.BrickSide - 1}

// vectorWidth is the most boxes that a vector routine reads or writes at once.
const vectorWidth = 8

// Append adds to dst, in order, those of a brick's boxes that the cut meets.
// It uses AVX2 or NEON where the processor has it.
func (f *Filter) Append(dst []hyper.Box, brick hyper.Brick, boxes []hyper.Box) []hyper.Box {
	if !hasVector || len(boxes) < vectorWidth {
		return f.AppendScalar(dst, brick, boxes)
	}
	level, near := f.levelIn(brick)
	if !near {
		return dst
	}
	dst = slices.Grow(dst, len(boxes)+vectorWidth)
	kept := keepVector(&dst[:cap(dst)][len(dst)], &boxes[0], len(boxes), &f.vector, level)
	return dst[:len(dst)+kept]
}

// AppendScalar is [Filter.Append] in plain Go.
func (f *Filter) AppendScalar(dst []hyper.Box, brick hyper.Brick, boxes []hyper.Box) []hyper.Box {
	level, near := f.levelIn(brick)
	if !near {
		return dst
	}
	n := len(dst)
	dst = slices.Grow(dst, len(boxes))[:n+len(boxes)]
	// With this added, the lower half is negative when low <= level, and then borrows one from the upper half,
	// which is left not negative when level < high.
	bias := -int64(level) - 1 - int64(level)<<32
	for _, b := range boxes {
		t := bias + f.firstXZW[b&511] + f.firstY[b>>9&63] + f.lastXZW[b>>15&511] + f.lastY[b>>24&63] + f.axis[b>>30&3]
		dst[n] = b
		n += int(t >> 31 &^ (t >> 63) & 1)
	}
	return dst[:n]
}

// levelIn returns the cut's level from a brick's corner, if it is near enough for 32 bits to do.
func (f *Filter) levelIn(brick hyper.Brick) (level int32, near bool) {
	const reach = 2 * hyper.BrickHeight * NormalScale
	l := f.cut.Level(brick.Min())
	return int32(l), -reach < l && l < reach
}
