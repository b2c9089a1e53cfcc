package boxfilter

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// mostListed is how many heads' groups are listed at a time.
const mostListed = 256

// groupList is the groups whose bounds a cut meets. AVX-512 lists them with no branch, and a flat list can be read far ahead.
type groupList struct {
	// groups are addresses, which keep no boxes alive.
	groups [mostListed*groupSize + readAhead]uintptr //nolint:unused // the assembly uses it
	levels [mostListed * groupSize]int32             //nolint:unused // and this
	// kept has how many boxes are met in the groups before each.
	kept [mostListed*groupSize + 1]int32
}

// groupOffsets are how far each group is from its head.
var groupOffsets = func() (offsets [groupSize]uintptr) {
	for i := range offsets {
		offsets[i] = uintptr(i+1) * GroupBytes
	}
	return offsets
}()

// keepByList is keepByMarks for AVX-512.
func (f *Filter) keepByList(dst []hyper.Box) []hyper.Box {
	if f.list == nil {
		f.list = new(groupList)
	}
	for heads := range slices.Chunk(f.heads, mostListed) {
		// In place of its marks, each head gets how many groups are listed up to its last.
		listAVX512(f.list, &heads[0], len(heads), &f.bounds, &groupOffsets)
		groups := int(heads[len(heads)-1].met)
		if groups > 0 {
			dst = slices.Grow(dst, (groups+1)*groupSize)
			keepAVX512(&dst[:cap(dst)][len(dst)], f.list, groups, &f.boxes)
		}
		var kept int32
		for i := range heads {
			soFar := f.list.kept[heads[i].met]
			heads[i].kept, kept = uint16(soFar-kept), soFar
		}
		dst = dst[:len(dst)+int(kept)]
	}
	return dst
}

//go:noescape
func listAVX512(list *groupList, heads *visit, n int, r *reach, offsets *[groupSize]uintptr)

//go:noescape
func keepAVX512(dst *hyper.Box, list *groupList, n int, r *reach)
