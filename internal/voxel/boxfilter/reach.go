package boxfilter

import "github.com/hypercut/hypercut/hyper"

// reach works out whether a cut meets a shape. Along the normal a shape reaches from low to high, both measured from
// its brick's corner, and it is met when low <= level < high. Each is a sum of one term for each of its fields.
type reach struct {
	// For the assembly routines.
	steps             [3][8]int32  // 0 to 7 times the normal's x, z and w
	fives             [3][32]int32 // the normal times a packed cell, by each five of its bits
	axisLow, axisHigh [8]int32     // by a shape's axis, with the constant terms folded in
	normal            [4]int32
	rising            uint32 // the bits of a packed cell along whose axes the normal is positive

	// For plain Go. Each entry holds a term of low in its lower half and of high in its upper half.
	firstXZW, lastXZW [512]int64
	firstY, lastY     [64]int64
	axis              [4]int64
}

var fieldMax = hyper.Cell{hyper.BrickSide - 1, hyper.BrickHeight - 1, hyper.BrickSide - 1, hyper.BrickSide - 1}

// set prepares for boxes, which are flat along their axis; or if not flat, for blocks of cells.
func (r *reach) set(normal [4]int64, flat bool) {
	r.rising = 0
	var first, last [4]int64
	var falls, rises int64
	for a, n := range normal {
		up, down := max(n, 0), min(n, 0)
		first[a], last[a] = up+down<<32, down+up<<32
		falls, rises = falls+down, rises+up
		r.normal[a] = int32(n)
		if n > 0 {
			r.rising |= uint32(hyper.NewBox(hyper.Cell{}.Step(a, fieldMax[a]), hyper.Cell{}, 0, 0))
		}
	}
	for a, n := range normal {
		low, high := falls, rises
		if flat {
			low, high = low+max(n, 0), high+min(n, 0)
		}
		r.axis[a] = low + high<<32
		r.axisLow[a] = int32(low)
		r.axisHigh[a] = int32(high)
	}
	for i := range int64(512) {
		x, z, w := i&7, i>>3&7, i>>6
		r.firstXZW[i] = x*first[hyper.X] + z*first[hyper.Z] + w*first[hyper.W]
		r.lastXZW[i] = x*last[hyper.X] + z*last[hyper.Z] + w*last[hyper.W]
	}
	for y := range int64(64) {
		r.firstY[y], r.lastY[y] = y*first[hyper.Y], y*last[hyper.Y]
	}
	for i, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		for k := range r.steps[i] {
			r.steps[i][k] = int32(k) * r.normal[a]
		}
	}
	for i := range r.fives {
		for k := range r.fives[i] {
			cell := k << (5 * i)
			r.fives[i][k] = r.steps[0][cell&7] + r.steps[1][cell>>3&7] + r.steps[2][cell>>6&7] + int32(cell>>9)*r.normal[hyper.Y]
		}
	}
}

// met returns a bit for each of a group's shapes that the cut meets.
func (r *reach) met(g *group, level int32) uint16 {
	// With this added, the lower half is negative when low <= level, and then borrows one from the upper half,
	// which is left not negative when level < high.
	bias := -int64(level) - 1 - int64(level)<<32
	var set int64
	for _, s := range &g.shapes {
		t := bias + r.firstXZW[s&511] + r.firstY[s>>9&63] + r.lastXZW[s>>15&511] + r.lastY[s>>24&63] + r.axis[s>>30]
		set = set>>1 | t>>16&^(t>>48)&(1<<15)
	}
	return uint16(set) >> (16 - groupSize)
}

func (r *reach) markPortable(visits []visit) {
	for i := range visits {
		visits[i].met = r.met(visits[i].group, visits[i].level)
	}
}
