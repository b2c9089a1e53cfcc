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

// Packer holds the working memory for packing. The zero value is ready.
type Packer struct {
	places []uint8
	sorted []hyper.Box
}

// Pack appends boxes to dst, reordered in a way that depends on them alone. It also returns a bit for each height at which any has
// a cell.
func (k *Packer) Pack(dst Packed, boxes []hyper.Box) (_ Packed, heights uint64) {
	if len(boxes) == 0 {
		return dst, 0
	}
	for boxes := range slices.Chunk(k.sort(boxes), groupSize*groupSize) {
		start, size := len(dst), 1+(len(boxes)+groupSize-1)/groupSize
		dst = slices.Grow(dst, size)[:start+size]
		head, groups := &dst[start], dst[start+1:]
		*head, groups[len(groups)-1] = emptyGroup, emptyGroup
		for i := range groups {
			own := boxes[i*groupSize : min((i+1)*groupSize, len(boxes))]
			groups[i].set(own)
			bounds, used := boundsOf(own)
			head.shapes[i] = bounds
			heights |= used
		}
	}
	return dst, heights
}

// sort is a counting sort by place. Its result is good until the next call.
func (k *Packer) sort(boxes []hyper.Box) []hyper.Box {
	k.places = slices.Grow(k.places[:0], len(boxes))
	k.sorted = slices.Grow(k.sorted[:0], len(boxes))
	own, sorted := k.places[:len(boxes)], k.sorted[:len(boxes)]
	var next [places]uint32
	for i, b := range boxes {
		place := placeOf(b)
		own[i] = place
		next[place]++
	}
	var before uint32
	for place, count := range &next {
		next[place] = before
		before += count
	}
	for i, place := range own {
		sorted[next[place]] = boxes[i]
		next[place]++
	}
	return sorted
}

// set makes some boxes the group's first.
func (g *group) set(boxes []hyper.Box) {
	var negative uint32
	for i := min(len(boxes), groupSize) - 1; i >= 0; i-- {
		b := boxes[i]
		g.shapes[i] = uint32(b)
		g.blocks[i] = b.Block()
		negative = 2*negative + uint32(b>>32&1)
	}
	g.negative = negative
}

// boundsOf returns, as a shape with no direction, the cells whose closed region holds some boxes; and the heights of theirs.
func boundsOf(boxes []hyper.Box) (shape uint32, heights uint64) {
	// A byte for each of x, z and w, with a bit for each coordinate that occurs.
	var firsts, lasts uint32
	for _, b := range boxes {
		firsts |= firstBits[uint32(b)>>30][b&511]
		lasts |= firstBits[hyper.Y][b>>15&511]
		heights |= Heights(b)
	}
	shape = uint32(bits.TrailingZeros64(heights)<<9 | (bits.Len64(heights)-1)<<24)
	for axis := range 3 {
		first := uint32(bits.TrailingZeros8(uint8(firsts >> (8 * axis))))
		last := uint32(bits.Len8(uint8(lasts>>(8*axis))) - 1)
		shape |= first<<(3*axis) | last<<(15+3*axis)
	}
	return shape, heights
}

// Heights returns a bit for each y from a box's first cell to its last.
func Heights(b hyper.Box) uint64 { return 2<<(b>>24&63) - 1<<(b>>9&63) }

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
