package boxfilter

import (
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
)

// groupList is the groups whose bounds a cut meets. AVX-512 lists them with no branch, and a flat list can be read far ahead.
// It holds addresses, which keep no boxes alive.
type groupList struct {
	meshes [window + meshesAhead]listedMesh
	groups []uintptr
	levels []int32
	// kept has how many boxes are met in the groups before each.
	kept []int32
}

// listedMesh is the addresses of a mesh's boxes and of their end, the cut's level there, and how many groups are listed up to its last.
type listedMesh struct {
	start, end    uintptr
	level, listed int32
}

// meshesAhead is how many meshes ahead listAVX512 starts to read heads.
const meshesAhead = 8

// groupOffsets are how far each group is from its head.
var groupOffsets = func() (offsets [lanes]uintptr) {
	for i := range offsets {
		offsets[i] = uintptr(i+1) * GroupBytes
	}
	return offsets
}()

// keepByList is keepByMarks for AVX-512.
func (f *Filter) keepByList(dst []hyper.Box, meshes []Mesh) []hyper.Box {
	l := &f.list
	room := readAhead
	for i := range meshes {
		m, listed := &meshes[i], &l.meshes[i]
		listed.start = uintptr(unsafe.Pointer(unsafe.SliceData(m.Boxes)))
		listed.end = listed.start + uintptr(len(m.Boxes))*GroupBytes
		listed.level = f.levelIn(&m.Brick)
		room += len(m.Boxes)
	}
	clear(l.meshes[len(meshes):][:meshesAhead])
	if len(l.groups) < room {
		l.groups, l.levels, l.kept = make([]uintptr, 2*room), make([]int32, 2*room), make([]int32, 2*room)
	}
	listAVX512(l, len(meshes), &f.bounds, &groupOffsets)
	if groups := int(l.meshes[len(meshes)-1].listed); groups > 0 {
		dst = slices.Grow(dst, groups*groupSize+lanes)
		keepAVX512(&dst[:cap(dst)][len(dst)], l, groups, &f.boxes)
	}
	var kept int32
	for i := range meshes {
		soFar := l.kept[l.meshes[i].listed]
		meshes[i].Kept, kept = int(soFar-kept), soFar
	}
	return dst[:len(dst)+int(kept)]
}

//go:noescape
func listAVX512(list *groupList, n int, r *reach, offsets *[lanes]uintptr)

//go:noescape
func keepAVX512(dst *hyper.Box, list *groupList, n int, r *reach)
