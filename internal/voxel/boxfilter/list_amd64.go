package boxfilter

import (
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
)

// groupList is the groups whose bounds a cut meets. The vector routines list them with no branch, and a flat list can be read far ahead.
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

// lanes is the most shapes that a routine works on at once. Those past a group's own count for nothing.
const lanes = 16

// meshesAhead is how many meshes ahead a listing starts to read heads.
const meshesAhead = 8

// groupOffsets are how far each group is from its head.
var groupOffsets = func() (offsets [lanes]uintptr) {
	for i := range offsets {
		offsets[i] = uintptr(i+1) * GroupBytes
	}
	return offsets
}()

// packOrders[m] is the permutation that moves the lanes marked in m to the front of a vector.
var packOrders = func() (orders [256][8]uint8) {
	for m := range orders {
		n := 0
		for i := range uint8(8) {
			if m>>i&1 != 0 {
				orders[m][n] = i
				n++
			}
		}
	}
	return orders
}()

// keepByList is keepByMarks for AVX2 and AVX-512.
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
	l.list(len(meshes), &f.bounds)
	if groups := int(l.meshes[len(meshes)-1].listed); groups > 0 {
		// A routine may write over a vector's worth after the last box.
		dst = slices.Grow(dst, groups*groupSize+lanes)
		l.keep(&dst[:cap(dst)][len(dst)], groups, &f.boxes)
	}
	var kept int32
	for i := range meshes {
		soFar := l.kept[l.meshes[i].listed]
		meshes[i].Kept, kept = int(soFar-kept), soFar
	}
	return dst[:len(dst)+int(kept)]
}

// list lists the groups of the first n meshes.
func (l *groupList) list(n int, bounds *reach) {
	if hasAVX512 {
		listAVX512(l, n, bounds, &groupOffsets)
	} else {
		listAVX2(l, n, bounds, &packOrders)
	}
}

// keep writes the boxes that are met in the first n groups, and counts them.
func (l *groupList) keep(dst *hyper.Box, n int, boxes *reach) {
	if hasAVX512 {
		keepAVX512(dst, l, n, boxes)
	} else {
		keepAVX2(dst, l, n, boxes, &packOrders)
	}
}

//go:noescape
func listAVX2(list *groupList, n int, r *reach, orders *[256][8]uint8)

//go:noescape
func keepAVX2(dst *hyper.Box, list *groupList, n int, r *reach, orders *[256][8]uint8)

//go:noescape
func listAVX512(list *groupList, n int, r *reach, offsets *[lanes]uintptr)

//go:noescape
func keepAVX512(dst *hyper.Box, list *groupList, n int, r *reach)
