package polytope

import (
	"cmp"
	"slices"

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

// segment joins two corners. It is where the cut meets a face of a cell.
type segment struct {
	ends [2]int32
	cell int32
}

// cutter cuts a polytope by its incidences: an edge with an end on each side of the cut gives a corner, a face gives
// segments, and a cell gives loops of them. No computed point is compared with another to see whether they are one.
type cutter struct {
	*Polytope
	// Each vertex has a height over the cut, a place in it, and a side.
	heights []float64
	places  []slice.Vec
	above   []bool
}

// cut returns the section, whose faces are not yet oriented, and the edge that each of its corners is on.
func (c *cutter) cut() (m mesh, edges []int32) {
	cornerOn := make([]int32, len(c.Edges))
	for i, edge := range c.Edges {
		a, b := edge[0], edge[1]
		cornerOn[i] = -1
		if c.above[a] == c.above[b] {
			continue
		}
		cornerOn[i] = int32(len(m.corners))
		share := c.heights[a] / (c.heights[a] - c.heights[b])
		m.corners = append(m.corners, c.places[a].Add(c.places[b].Sub(c.places[a]).Scale(share)))
		edges = append(edges, int32(i))
	}
	m.faces = loopsOf(c.segments(cornerOn, m.corners), len(m.corners))
	return m, edges
}

// segments returns where the cut meets each face, once for each of the face's two cells.
func (c *cutter) segments(cornerOn []int32, corners []slice.Vec) (segments []segment) {
	var met []int32
	for face, cells := range c.cellsAt {
		if len(cells) == 0 || c.flats[cells[0]] == c.flats[cells[1]] {
			continue
		}
		met = met[:0]
		for _, edge := range c.sides[face] {
			if cornerOn[edge] >= 0 {
				met = append(met, cornerOn[edge])
			}
		}
		if len(met) > 2 {
			sortAlongLine(met, corners)
		}
		for i := 0; i < len(met); i += 2 {
			for _, cell := range cells {
				segments = append(segments, segment{[2]int32{met[i], met[i+1]}, c.flats[cell]})
			}
		}
	}
	return segments
}

// sortAlongLine sorts the corners on a face that is not convex, so that each pair of them spans a part inside it.
func sortAlongLine(numbers []int32, corners []slice.Vec) {
	var along slice.Vec
	for _, number := range numbers {
		way := corners[number].Sub(corners[numbers[0]])
		if way.Dot(way) > along.Dot(along) {
			along = way
		}
	}
	slices.SortStableFunc(numbers, func(a, b int32) int { return cmp.Compare(corners[a].Dot(along), corners[b].Dot(along)) })
}

// loopsOf joins each cell's segments end to end.
func loopsOf(segments []segment, corners int) (faces []meshFace) {
	slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(a.cell, b.cell) })
	// neighbours lists the corners that the cell in hand joins to each corner.
	neighbours := make([][]int32, corners)
	for len(segments) > 0 {
		cell := segments[0].cell
		count := 0
		for ; count < len(segments) && segments[count].cell == cell; count++ {
			a, b := segments[count].ends[0], segments[count].ends[1]
			neighbours[a] = append(neighbours[a], b)
			neighbours[b] = append(neighbours[b], a)
		}
		for _, s := range segments[:count] {
			loop := takeLoop(neighbours, s.ends[0])
			if len(loop) >= 3 {
				faces = append(faces, meshFace{loop, cell})
			}
		}
		segments = segments[count:]
	}
	return faces
}

// takeLoop walks from a corner until it is back, and removes the segments that it follows.
func takeLoop(neighbours [][]int32, at int32) (loop []int32) {
	for len(neighbours[at]) > 0 {
		loop = append(loop, at)
		last := len(neighbours[at]) - 1
		next := neighbours[at][last]
		neighbours[at] = neighbours[at][:last]
		back := slices.Index(neighbours[next], at)
		neighbours[next] = slices.Delete(neighbours[next], back, back+1)
		at = next
	}
	return loop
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
		if shell.solid(slice.Vec{}).Volume() < 0 {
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

// solid returns the faces, measured from a point. A corner has the same bits in each face that shares it.
func (m *mesh) solid(from slice.Vec) (s slice.Solid) {
	for _, face := range m.faces {
		polygon := make(slice.Polygon, len(face.corners))
		for k, corner := range face.corners {
			polygon[k] = m.corners[corner].Sub(from)
		}
		s = append(s, polygon)
	}
	return s
}
