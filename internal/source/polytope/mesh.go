package polytope

import (
	"slices"

	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/slice"
)

// mesh is a closed surface in a cut. Its faces share corners by number, so it stays closed wherever they are put.
type mesh struct {
	corners []slice.Vec
	faces   []meshFace
}

// meshFace is a loop of corners in which the cut meets a cell.
type meshFace struct {
	corners []int32
	cell    int32
}

// orient turns the faces so that neighbours run opposite ways along their edge, and each shell faces outward. A face's
// own normal would not do: a sliver has none to speak of.
func (m *mesh) orient() {
	type use struct {
		face   int
		rising bool
	}
	uses := make(map[[2]int32][]use, 2*len(m.corners))
	for i, face := range m.faces {
		for k, corner := range face.corners {
			ends := sideOf(face.corners, k)
			uses[ends] = append(uses[ends], use{i, corner == ends[0]})
		}
	}
	reached := make([]bool, len(m.faces))
	reversed := make([]bool, len(m.faces))
	for first := range m.faces {
		if reached[first] {
			continue
		}
		reached[first] = true
		shell := mesh{corners: m.corners}
		for waiting := []int{first}; len(waiting) > 0; waiting = waiting[1:] {
			face := m.faces[waiting[0]]
			if reversed[waiting[0]] {
				slices.Reverse(face.corners)
			}
			shell.faces = append(shell.faces, face)
			for k, corner := range face.corners {
				ends := sideOf(face.corners, k)
				for _, other := range uses[ends] {
					if !reached[other.face] {
						reached[other.face] = true
						reversed[other.face] = other.rising == (corner == ends[0])
						waiting = append(waiting, other.face)
					}
				}
			}
		}
		if shell.solid().Volume() < 0 {
			for _, face := range shell.faces {
				slices.Reverse(face.corners)
			}
		}
	}
}

// tidy drops the corners that repeat, or that only lie along an edge, and then the faces that are left with no area.
func (m *mesh) tidy() {
	for changed := true; changed; {
		changed = false
		for i := range m.faces {
			loop := slices.Compact(m.faces[i].corners)
			if len(loop) > 1 && loop[0] == loop[len(loop)-1] {
				loop = loop[1:]
			}
			m.faces[i].corners = loop
		}
		m.faces = slices.DeleteFunc(m.faces, func(f meshFace) bool { return len(f.corners) < 3 })
		facesAt := m.facesAt()
		for i, face := range m.faces {
			m.faces[i].corners = slices.DeleteFunc(face.corners, func(corner int32) bool { return facesAt[corner] < 3 })
			changed = changed || len(m.faces[i].corners) < len(face.corners)
		}
	}
}

// facesAt counts the faces at each corner.
func (m *mesh) facesAt() []int32 {
	counts := make([]int32, len(m.corners))
	for _, face := range m.faces {
		for _, corner := range face.corners {
			counts[corner]++
		}
	}
	return counts
}

// solid returns the faces. A corner has the same bits in each face that shares it.
func (m *mesh) solid() (s slice.Solid) {
	for _, face := range m.faces {
		polygon := make(slice.Polygon, len(face.corners))
		for k, corner := range face.corners {
			polygon[k] = m.corners[corner]
		}
		s = append(s, polygon)
	}
	return s
}

// pieces returns the faces with the numbers of their cells.
func (m *mesh) pieces() []polyhedron.Piece {
	pieces := make([]polyhedron.Piece, len(m.faces))
	for i, polygon := range m.solid() {
		pieces[i] = polyhedron.Piece{Corners: polygon, Number: m.faces[i].cell}
	}
	return pieces
}

// lines returns each edge of an oriented mesh once.
func (m *mesh) lines() (lines [][2]slice.Vec) {
	for _, face := range m.faces {
		for k, corner := range face.corners {
			if ends := sideOf(face.corners, k); corner == ends[0] {
				lines = append(lines, [2]slice.Vec{m.corners[ends[0]], m.corners[ends[1]]})
			}
		}
	}
	return lines
}

func (m *mesh) counts() Counts {
	counts := Counts{Faces: len(m.faces)}
	for _, face := range m.faces {
		counts.Edges += len(face.corners)
	}
	counts.Edges /= 2
	for _, faces := range m.facesAt() {
		if faces > 0 {
			counts.Corners++
		}
	}
	return counts
}
