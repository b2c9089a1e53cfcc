package boxfilter

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Packed is a brick's boxes laid out for a [Filter]: in groups that lie close together, with
// bounds by which more than half of the groups are passed over unread.
//
// Every thirteenth element, from the first, is a head: it holds the bounds of the twelve after it as its shapes.
type Packed []group

// group is twelve boxes, field by field. It is one line of the processor's cache, and Go's allocator aligns it to one.
type group struct {
	shapes   [groupSize]uint32 // a box's lower half
	blocks   [groupSize]hyper.Block
	negative uint32 // a bit for each box
}

const (
	groupSize = 12
	chapter   = groupSize + 1
	// GroupBytes is the size of an element of a [Packed].
	GroupBytes = 5*groupSize + 4
	// lanes is how many shapes a vector routine works on. Those past a group's own count for nothing.
	lanes = 16
	// padding fills a group up. Its first cell is past its last along every axis, so no cut meets it.
	padding = 1<<15 - 1
)

var emptyGroup = func() (g group) {
	for i := range g.shapes {
		g.shapes[i] = padding
	}
	return g
}()

func (g *group) box(i uint) hyper.Box {
	return hyper.Box(g.shapes[i]) | hyper.Box(g.negative>>i&1)<<32 | hyper.Box(g.blocks[i])<<33
}

// Pack appends boxes to dst. They are reordered, in a way that depends on them alone.
func Pack(dst Packed, boxes []hyper.Box) Packed {
	groups := (len(boxes) + groupSize - 1) / groupSize
	start := len(dst)
	size := groups + (groups+groupSize-1)/groupSize
	dst = slices.Grow(dst, size)[:start+size]
	p := dst[start:]
	for i := range p {
		p[i] = emptyGroup
	}

	const placeShift = 56
	// This is a counting sort by place.
	var next [places + 1]uint32
	for i, b := range boxes {
		place := placeOf(b)
		next[int(place)+1]++
		// A box has room to spare for it.
		boxes[i] = b | hyper.Box(place)<<placeShift
	}
	for q := 1; q < len(next); q++ {
		next[q] += next[q-1]
	}
	for k, b := range boxes {
		q := uint8(b >> placeShift)
		boxes[k] = b & (1<<placeShift - 1)
		at := next[q]
		next[q]++
		g := &p[at/groupSize+at/(groupSize*groupSize)+1]
		i := at % groupSize
		g.shapes[i] = uint32(b)
		g.blocks[i] = b.Block()
		g.negative |= uint32(b>>32&1) << i
	}
	for i := range groups {
		head := i / groupSize * chapter
		p[head].shapes[i%groupSize] = p[head+1+i%groupSize].bounds(min(groupSize, len(boxes)-i*groupSize))
	}
	return dst
}

// bounds returns, as a shape with no direction, the cells whose closed region holds the group's first n boxes.
func (g *group) bounds(n int) uint32 {
	// A byte for each of x, z and w, with a bit for each coordinate that occurs.
	var firsts, lasts uint32
	lowest, highest := uint32(63), uint32(0)
	for _, s := range g.shapes[:n] {
		firsts |= firstBits[s>>30][s&511]
		lasts |= firstBits[hyper.Y][s>>15&511]
		lowest, highest = min(lowest, s>>9&63), max(highest, s>>24&63)
	}
	shape := lowest<<9 | highest<<24
	for axis := range 3 {
		first := uint32(bits.TrailingZeros8(uint8(firsts >> (8 * axis))))
		last := uint32(bits.Len8(uint8(lasts>>(8*axis))) - 1)
		shape |= first<<(3*axis) | last<<(15+3*axis)
	}
	return shape
}

// firstBits has the bits that bounds collects, by a box's axis and first cell. Along its own axis a box starts where the
// next cell does.
var firstBits = func() (t [4][512]uint32) {
	for own := range t {
		for cell := range t[own] {
			for i, axis := range [...]int{hyper.X, hyper.Z, hyper.W} {
				at := cell >> (3 * i) & 7
				if axis == own {
					at = min(at+1, 7)
				}
				t[own][cell] |= 1 << (8*i + at)
			}
		}
	}
	return t
}()

// All yields the boxes.
func (p Packed) All() iter.Seq[hyper.Box] {
	return func(yield func(hyper.Box) bool) {
		for i := range p {
			for k, shape := range p[i].shapes {
				if i%chapter != 0 && shape != padding && !yield(p[i].box(uint(k))) {
					return
				}
			}
		}
	}
}
