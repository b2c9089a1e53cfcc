package drawlist

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// flood finds what sight can reach, for occlusion culling.
//
// A line of sight is straight in the lattice too, so along each axis it only ever moves away from where it began.
// It also stays in the cut, and crosses from one part of a brick (see cache.Passages) to the next only between two
// open cells. A flood that keeps to those three rules reaches all that can be seen. It handles a part's 64 heights
// in one word, and needs no queue: taken outward from the source, a stack comes after all that can lead into it.
type flood struct {
	view *cache.View
	// source is where sight begins, in half bricks along a Key's axes and in cells along y. It may be far outside.
	source [3]int64
	height int64
	// fromSky lets sight in at the top of every stack, and fromBelow at the bottom.
	fromSky, fromBelow bool

	reached [][8]uint64 // by entry and layer: the heights reached in each part
	active  []bool      // by entry: whether any was
	// seen is by entry and layer: the heights at which sight is in the brick or at one of its sides.
	seen []uint64

	partLevel         [8]int32
	partLow, partHigh int32
}

// reset prepares for a view, in which nothing is reached yet.
func (f *flood) reset(v *cache.View) {
	n := len(v.Entries)
	f.view = v
	f.reached = slices.Grow(f.reached[:0], n*v.Layers)[:n*v.Layers]
	f.seen = slices.Grow(f.seen[:0], n*v.Layers)[:n*v.Layers]
	f.active = slices.Grow(f.active[:0], n)[:n]
	clear(f.seen)
	clear(f.active)

	normal := v.Cut.Normal()
	f.partLevel = [8]int32{}
	f.partLow = 0
	f.partHigh = 0
	for i, a := range cache.Axes {
		step := int32(normal[a]) * hyper.BrickSide / 2
		f.partLow, f.partHigh = f.partLow+min(step, 0), f.partHigh+max(step, 0)
		for part := range f.partLevel {
			f.partLevel[part] += step * int32(part>>i&1)
		}
	}
}

// startAt makes a cell the source.
func (f *flood) startAt(c hyper.Cell) {
	bottom := int64(f.view.Base) * hyper.BrickHeight
	f.source = [3]int64{c[hyper.X] >> 2, c[hyper.Z] >> 2, c[hyper.W] >> 2}
	f.height = c[hyper.Y] - bottom
	f.fromSky = f.height >= int64(f.view.Layers)*hyper.BrickHeight
	f.fromBelow = f.height < 0
}

// visit floods one entry. within[layer] masks the heights that sight may be at there.
func (f *flood) visit(at int, within []uint64) {
	v := f.view
	entry := &v.Entries[at]
	stack := v.Stacks[at]
	if stack == nil {
		return
	}
	// side[i][half] is -1 or 1 as the source is below or above that half of the stack along axis i, or 0.
	var side [3][2]int
	// before[i] is the entry from which sight may come along axis i, or -1.
	before := [3]int{-1, -1, -1}
	// nearest is the part that is nearest to the source.
	nearest := 0
	fromOutside := f.fromSky || f.fromBelow
	enterable := fromOutside
	holdsSource := true
	for i, k := range entry.Key {
		d := f.source[i] - 2*int64(k)
		side[i] = [2]int{sign(d), sign(d - 1)}
		if d > 0 {
			nearest |= 1 << i
		}
		if d>>1 != 0 {
			key := entry.Key
			key[i] += int32(sign(d))
			holdsSource = false
			before[i] = v.Find(key)
			if before[i] >= 0 && !f.active[before[i]] {
				before[i] = -1
			}
			enterable = enterable || before[i] >= 0
		}
	}
	if !enterable && !holdsSource {
		return
	}

	reached := f.reached[at*v.Layers:][:v.Layers]
	seen := f.seen[at*v.Layers:][:v.Layers]
	clear(reached)
	var some uint64
	for order := range 8 {
		part := order ^ nearest
		if level := entry.Level - f.partLevel[part]; level < f.partLow || level >= f.partHigh {
			continue
		}
		var entered uint64
		isSource := true
		for i, axis := range cache.Axes {
			half := part >> i & 1
			s := side[i][half]
			if s == 0 {
				continue
			}
			isSource = false
			from := at
			fromPart := part ^ 1<<i
			if (s < 0) == (half == 0) {
				from = before[i]
				if from < 0 {
					continue
				}
			}
			gate := stack.Meshes
			gatePart := part
			if s < 0 {
				gate = v.Stacks[from].Meshes
				gatePart = fromPart
			}
			source := f.reached[from*v.Layers:][:len(reached)]
			for layer := range reached {
				if arriving := source[layer][fromPart&7]; arriving != 0 {
					seen[layer] |= arriving
					reached[layer][part&7] |= arriving & gate[layer].Passages[gatePart&7][axis&3]
					entered |= reached[layer][part&7]
				}
			}
		}
		if isSource && !fromOutside {
			reached[f.height/hyper.BrickHeight][part&7] |= 1 << (f.height % hyper.BrickHeight)
		} else if entered == 0 && !fromOutside {
			continue
		}
		f.spread(reached, stack.Meshes, part&7)
		for layer := range reached {
			seen[layer] |= reached[layer][part&7]
			reached[layer][part&7] &= within[layer]
			some |= reached[layer][part&7]
		}
	}
	f.active[at] = some != 0
}

// spread carries sight up and down one part of a stack, away from the source's height.
func (f *flood) spread(reached [][8]uint64, meshes []cache.Mesh, part int) {
	var carry uint64
	if f.fromBelow {
		carry = 1
	}
	for layer := max(0, int(f.height>>6)); layer < len(reached); layer++ {
		r := reached[layer][part] | carry
		open := meshes[layer].Passages[part][hyper.Y] &^ below(f.height-int64(layer)*hyper.BrickHeight)
		// Adding runs a carry through each stretch of open cells.
		var sum uint64
		sum, carry = bits.Add64(r&open, open, 0)
		reached[layer][part] = r | (sum ^ open)
	}
	carry = 0
	if f.fromSky {
		carry = 1
	}
	for layer := int(min(int64(len(reached)-1), f.height>>6)); layer >= 0; layer-- {
		open := meshes[layer].Passages[part][hyper.Y] & below(f.height-int64(layer)*hyper.BrickHeight)
		r := reached[layer][part] | carry<<63&open
		for step := 1; step < 64; step *= 2 {
			r |= r >> step & open
			open &= open >> step
		}
		reached[layer][part] = r
		carry = r & 1
	}
}

// seenIn returns the heights of a brick whose boxes may be seen: a floor or ceiling is filed under the lower of its
// two cells, and sight may be in the upper.
func (f *flood) seenIn(at, layer int) uint64 {
	seen := f.seen[at*f.view.Layers:][:f.view.Layers]
	var above uint64
	if layer+1 < len(seen) {
		above = seen[layer+1]
	} else if f.fromSky {
		above = 1
	}
	return seen[layer] | seen[layer]>>1 | above<<63
}

// below returns the bits under y, which may be outside a word.
func below(y int64) uint64 { return 1<<uint64(max(y, 0)) - 1 }

func sign(d int64) int { return int(min(max(d, -1), 1)) }
