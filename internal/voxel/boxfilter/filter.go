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
	cut           slice.Cut
	boxes, bounds reach
	heads, groups []visit
}

// visit is a group to be tested, and the result.
type visit struct {
	group *group
	level int32
	met   uint16
	mesh  uint16 // within the window
}

const (
	// window is how many meshes go through each step together: enough for reads to start well ahead of their use,
	// and few enough for what was read to stay in the cache.
	window = 48
	// readAhead is how many visits ahead the assembly routines start a read. A list has that much room after its end.
	readAhead = 24
)

func (f *Filter) use(c *slice.Cut) {
	if f.cut != *c {
		f.cut = *c
		f.boxes.set(c.Normal(), true)
		f.bounds.set(c.Normal(), false)
	}
}

// levelIn returns the cut's level from a brick's corner. Past any box's reach it stops, so that 32 bits will do.
func (f *Filter) levelIn(brick hyper.Brick) int32 {
	const far = 2 * hyper.BrickHeight * slice.NormalScale
	return int32(min(max(f.cut.Level(brick.Min()), -far), far))
}

// Append adds to dst, in order, the meshes' boxes that the cut meets. It uses AVX-512, AVX2 or NEON
// where the processor has it.
func (f *Filter) Append(dst []hyper.Box, c *slice.Cut, meshes []Mesh) []hyper.Box {
	f.use(c)
	for meshes := range slices.Chunk(meshes, window) {
		f.heads = f.heads[:0]
		for i := range meshes {
			m := &meshes[i]
			m.Kept = 0
			level := f.levelIn(m.Brick)
			for k := 0; k < len(m.Boxes); k += chapter {
				f.heads = append(f.heads, visit{group: &m.Boxes[k], level: level, mesh: uint16(i)})
			}
		}
		f.heads = slices.Grow(f.heads, readAhead)
		f.bounds.mark(f.heads)

		f.listGroups()
		f.boxes.mark(f.groups)

		n := len(dst) + countMet(meshes, f.groups)
		dst = slices.Grow(dst, n-len(dst)+groupSize)
		copyMet(dst[len(dst):cap(dst)], f.groups)
		dst = dst[:n]
	}
	return dst
}

// listGroups lists the groups whose bounds are marked in the heads.
func (f *Filter) listGroups() {
	groups := slices.Grow(f.groups[:0], len(f.heads)*groupSize+readAhead)
	for _, head := range f.heads {
		for met := head.met; met != 0; met &= met - 1 {
			// Only a group that exists has bounds that can be met.
			g := (*group)(unsafe.Add(unsafe.Pointer(head.group), (1+bits.TrailingZeros16(met))*GroupBytes))
			groups = append(groups, visit{group: g, level: head.level, mesh: head.mesh})
		}
	}
	f.groups = groups
}

// countMet sets Kept for each mesh that has a visit, and returns the sum.
func countMet(meshes []Mesh, visits []visit) (total int) {
	// The running count stays in a register until the mesh changes.
	kept := 0
	mesh := uint16(0)
	for i := range visits {
		if visits[i].mesh != mesh {
			meshes[mesh].Kept = kept
			total += kept
			kept = 0
			mesh = visits[i].mesh
		}
		kept += bits.OnesCount16(visits[i].met)
	}
	meshes[mesh].Kept = kept
	return total + kept
}

func copyMetPortable(dst []hyper.Box, visits []visit) {
	n := 0
	for _, v := range visits {
		for met := v.met; met != 0; met &= met - 1 {
			dst[n] = v.group.box(uint(bits.TrailingZeros16(met)))
			n++
		}
	}
}

// AppendScalar is the plain twin of [Filter.Append]: it tests every box, one at a time.
func (f *Filter) AppendScalar(dst []hyper.Box, c *slice.Cut, meshes []Mesh) []hyper.Box {
	f.use(c)
	for i := range meshes {
		m := &meshes[i]
		start := len(dst)
		level := f.levelIn(m.Brick)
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
