// Package boxfilter keeps the boxes that a cut meets, from a layout that makes that quick.
package boxfilter

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Mesh is a brick's boxes.
type Mesh struct {
	Brick hyper.Brick
	Boxes Packed
	// Kept is set by a filter, to how many of them it kept.
	Kept int
}

// Filter picks out the boxes that a cut meets, which is all the CPU work that a new cut needs.
// The zero Filter is ready; use one for each goroutine.
type Filter struct {
	cut slice.Cut
	// level is the cut's from the origin, and steps is what a brick along each axis takes from it.
	level         int64
	steps         hyper.Cell
	boxes, bounds reach
	heads         []visit
	list          groupList //nolint:unused,nolintlint // amd64 alone has one
}

// visit is a group to be tested, and the result.
type visit struct {
	group *group
	level int32
	met   uint16
	// kept is, for a head, how many boxes of the groups after it are met.
	kept uint16
}

const (
	// window is how many meshes go through each step together: enough for reads to start well ahead of their use,
	// and few enough for what was read to stay in the cache.
	window = 128
	// readAhead is how many groups ahead the assembly routines start a read. A list has that much room after its end.
	readAhead = 64
)

func (f *Filter) use(c *slice.Cut) {
	if f.cut != *c {
		f.cut = *c
		f.level = c.Level(hyper.Cell{})
		for a, size := range (hyper.Brick{1, 1, 1, 1}).Min() {
			f.steps[a] = c.Normal()[a] * size
		}
		f.boxes.set(c.Normal(), true)
		f.bounds.set(c.Normal(), false)
	}
}

// levelIn returns the cut's level from a brick's corner. Past any box's reach it stops, so that 32 bits will do.
func (f *Filter) levelIn(brick *hyper.Brick) int32 {
	const far = 2 * hyper.BrickHeight * slice.NormalScale
	level := f.level - f.steps[0]*int64(brick[0]) - f.steps[1]*int64(brick[1]) - f.steps[2]*int64(brick[2]) - f.steps[3]*int64(brick[3])
	return int32(min(max(level, -far), far))
}

// Append adds to dst, in order, the meshes' boxes that the cut meets. It uses AVX-512, AVX2 or NEON
// where the processor has it.
func (f *Filter) Append(dst []hyper.Box, c *slice.Cut, meshes []Mesh) []hyper.Box {
	f.use(c)
	for meshes := range slices.Chunk(meshes, window) {
		dst = f.keep(dst, meshes)
	}
	return dst
}

// keepByMarks appends some meshes' boxes that are met, and sets their counts.
func (f *Filter) keepByMarks(dst []hyper.Box, meshes []Mesh) []hyper.Box {
	f.heads = f.heads[:0]
	for i := range meshes {
		m := &meshes[i]
		level := f.levelIn(&m.Brick)
		for k := 0; k < len(m.Boxes); k += chapter {
			f.heads = append(f.heads, visit{group: &m.Boxes[k], level: level})
		}
	}
	f.heads = slices.Grow(f.heads, readAhead)
	f.bounds.mark(f.heads)
	groups := 0
	for i := range f.heads {
		groups += bits.OnesCount16(f.heads[i].met)
	}
	dst = slices.Grow(dst, groups*groupSize)
	f.boxes.keepByHeads(dst[len(dst):cap(dst)], f.heads)
	return dst[:len(dst)+countKept(meshes, f.heads)]
}

// countKept sets Kept for each mesh from its heads, and returns the sum.
func countKept(meshes []Mesh, heads []visit) (sum int) {
	for i := range meshes {
		own := (len(meshes[i].Boxes) + chapter - 1) / chapter
		kept := 0
		for k := range heads[:own] {
			kept += int(heads[k].kept)
		}
		heads = heads[own:]
		meshes[i].Kept = kept
		sum += kept
	}
	return sum
}

// keepByHeads copies to dst the boxes that are met in the groups that the heads mark, and sets each head's count of them.
func (r *reach) keepByHeads(dst []hyper.Box, heads []visit) {
	var room [groupSize + readAhead]visit
	for i := range heads {
		head := &heads[i]
		visits := room[:0]
		for met := head.met; met != 0; met &= met - 1 {
			// Only a group that exists has bounds that can be met.
			g := (*group)(unsafe.Add(unsafe.Pointer(head.group), (1+bits.TrailingZeros16(met))*GroupBytes))
			visits = append(visits, visit{group: g, level: head.level})
		}
		r.mark(visits)
		kept := 0
		for _, v := range visits {
			for met := v.met; met != 0; met &= met - 1 {
				dst[kept] = v.group.box(uint(bits.TrailingZeros16(met)))
				kept++
			}
		}
		head.kept = uint16(kept)
		dst = dst[kept:]
	}
}

// AppendScalar is the plain twin of [Filter.Append]: it tests every box, one at a time.
func (f *Filter) AppendScalar(dst []hyper.Box, c *slice.Cut, meshes []Mesh) []hyper.Box {
	f.use(c)
	for i := range meshes {
		m := &meshes[i]
		start := len(dst)
		level := f.levelIn(&m.Brick)
		for k := range m.Boxes {
			if k%chapter == 0 {
				continue
			}
			for met := f.boxes.met(&m.Boxes[k], level); met != 0; met &= met - 1 {
				dst = append(dst, m.Boxes[k].box(uint(bits.TrailingZeros16(met))))
			}
		}
		m.Kept = len(dst) - start
	}
	return dst
}
