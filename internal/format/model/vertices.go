package model

import "github.com/hypercut/hypercut/slice"

// vertexTable numbers the pairs of a corner and a normal in the order that they come. Only a corner on a crease has more than
// one normal, so the rest need no map.
type vertexTable struct {
	// first has the number of each corner's first pair plus one, or 0.
	first   []uint32
	normals []slice.Vec
	others  map[vertex]uint32
	count   uint32
}

type vertex struct {
	corner uint32
	normal slice.Vec
}

func newVertexTable(corners int) *vertexTable {
	return &vertexTable{first: make([]uint32, corners), others: map[vertex]uint32{}}
}

// number returns that of a pair. In one table either every normal is zero, or none is.
func (t *vertexTable) number(corner uint32, normal slice.Vec) (number uint32, isNew bool) {
	first, isFlat := t.first[corner], normal == slice.Vec{}
	if first > 0 && (isFlat || t.normals[first-1] == normal) {
		return first - 1, false
	}
	if number, known := t.others[vertex{corner, normal}]; known {
		return number, false
	}
	if first == 0 {
		t.first[corner] = t.count + 1
	} else {
		t.others[vertex{corner, normal}] = t.count
	}
	if !isFlat {
		t.normals = append(t.normals, normal)
	}
	t.count++
	return t.count - 1, true
}
