package polytope

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// orientation says which way round each cell has each of its faces, as 1 or -1, so that all edges and all faces cancel.
// Then the surface winds a whole number of times about each point.
type orientation [][]int8

// orient returns the orientation in which each closed piece holds a positive volume. It is nil if there is none: if
// the surface has only one side, or more than two cells meet at a face.
func (p *Polytope) orient() orientation {
	if !p.isManifold(len(p.Edges)) {
		return nil
	}
	signs := make(orientation, len(p.cells))
	for cell := range p.cells {
		signs[cell] = p.orientCell(p.cells[cell])
		if signs[cell] == nil {
			return nil
		}
	}
	sides := make([][]use, len(p.cells))
	for cell, faces := range p.cells {
		for k, face := range faces {
			sides[cell] = append(sides[cell], use{face, signs[cell][k]})
		}
	}
	turns, pieces := cancel(sides)
	if turns == nil {
		return nil
	}
	volumes := make([]float64, len(p.cells))
	for cell := range p.cells {
		for corners, face := range p.tetrahedra(cell) {
			volumes[pieces[cell]] += float64(turns[cell]*signs[cell][face]) * determinant(corners)
		}
	}
	for cell := range signs {
		if turns[cell] < 0 != (volumes[pieces[cell]] < 0) {
			for k := range signs[cell] {
				signs[cell][k] *= -1
			}
		}
	}
	return signs
}

// orientCell returns the signs with which a cell's faces run opposite ways along each edge, or nil.
func (p *Polytope) orientCell(faces []int32) []int8 {
	sides := make([][]use, len(faces))
	for i, face := range faces {
		for k, edge := range p.sides[face] {
			sides[i] = append(sides[i], use{edge, p.sense(face, k)})
		}
	}
	signs, _ := cancel(sides)
	return signs
}

// sense returns 1 if a face's kth side runs as its edge does, and otherwise -1.
func (p *Polytope) sense(face int32, k int) int8 {
	if p.faces[face][k] == p.Edges[p.sides[face][k]][0] {
		return 1
	}
	return -1
}

// use is a face's use of an edge, or a cell's of a face.
type use struct {
	side int32
	sign int8
}

// cancel returns a sign for each of some parts, with which the two uses of each side are opposite, or nil if there are no
// such signs. It also gives each part the first of those that it is joined to.
func cancel(uses [][]use) (signs []int8, pieces []int) {
	type user struct {
		part int
		sign int8
	}
	users := map[int32][]user{}
	for part := range uses {
		for _, u := range uses[part] {
			users[u.side] = append(users[u.side], user{part, u.sign})
		}
	}
	signs, pieces = make([]int8, len(uses)), make([]int, len(uses))
	for first := range uses {
		if signs[first] != 0 {
			continue
		}
		signs[first] = 1
		for waiting := []int{first}; len(waiting) > 0; waiting = waiting[1:] {
			part := waiting[0]
			pieces[part] = first
			for _, u := range uses[part] {
				pair := users[u.side]
				other := pair[len(pair)-1-slices.Index(pair, user{part, u.sign})]
				wanted := -signs[part] * u.sign * other.sign
				if signs[other.part] == -wanted {
					return nil, nil
				}
				if signs[other.part] == 0 {
					signs[other.part] = wanted
					waiting = append(waiting, other.part)
				}
			}
		}
	}
	return signs, pieces
}

// determinant returns 24 times the signed volume between the origin and a tetrahedron.
func determinant(rows [4]hyper.Vec) (sum float64) {
	sign := 1.0
	for i, row := range rows {
		var minor []slice.Vec
		for k, other := range rows {
			if k != i {
				minor = append(minor, slice.Vec(other[1:]))
			}
		}
		sum += sign * row[0] * minor[0].Dot(minor[1].Cross(minor[2]))
		sign = -sign
	}
	return sum
}
