package polytope

import "slices"

// incidence says which parts of a polytope bound which. It holds no geometry, so it serves stars and compounds too.
type incidence struct {
	// faces list their vertices in order, and sides the edge that leaves each of those for the next.
	faces, sides [][]int32
	// cells list their faces, and cellsAt lists the cells that have each face. A cell has the number of its facet.
	cells, cellsAt [][]int32
}

// newIncidence links faces to their edges and their cells.
func newIncidence(edges [][2]int32, faces, cells [][]int32) incidence {
	numbers := make(map[[2]int32]int32, len(edges))
	for i, edge := range edges {
		numbers[edge] = int32(i)
	}
	in := incidence{faces: faces, cells: cells, sides: make([][]int32, len(faces)), cellsAt: make([][]int32, len(faces))}
	for i, face := range faces {
		in.sides[i] = make([]int32, len(face))
		for k := range face {
			in.sides[i][k] = numbers[sideOf(face, k)]
		}
	}
	for i, cell := range cells {
		for _, face := range cell {
			in.cellsAt[face] = append(in.cellsAt[face], int32(i))
		}
	}
	return in
}

// sideOf returns the ends of a polygon's kth side, with the lower number first.
func sideOf(polygon []int32, k int) [2]int32 {
	from, to := polygon[k], polygon[(k+1)%len(polygon)]
	return [2]int32{min(from, to), max(from, to)}
}

// edgesOf returns each side of some faces once.
func edgesOf(faces [][]int32) [][2]int32 {
	var keys []int64
	for _, face := range faces {
		for k := range face {
			ends := sideOf(face, k)
			keys = append(keys, int64(ends[0])<<32|int64(ends[1]))
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	edges := make([][2]int32, len(keys))
	for i, key := range keys {
		edges[i] = [2]int32{int32(key >> 32), int32(key)}
	}
	return edges
}

// isManifold reports whether each face joins two cells at most, and each edge of a cell two of its faces. Sections
// close if so.
func (in *incidence) isManifold(edges int) bool {
	if slices.ContainsFunc(in.cellsAt, func(cells []int32) bool { return len(cells) > 2 }) {
		return false
	}
	uses := make([]int32, edges)
	var met []int32
	for _, cell := range in.cells {
		met = met[:0]
		for _, face := range cell {
			for _, edge := range in.sides[face] {
				if uses[edge] == 0 {
					met = append(met, edge)
				}
				uses[edge]++
			}
		}
		for _, edge := range met {
			if uses[edge] != 2 {
				return false
			}
			uses[edge] = 0
		}
	}
	return true
}

// groups gives each cell the lowest number among the cells that it reaches through pairs of joined neighbours.
func (in *incidence) groups(joined func(a, b int32) bool) []int32 {
	group := slices.Repeat([]int32{-1}, len(in.cells))
	var waiting []int32
	for first := range int32(len(group)) {
		if group[first] >= 0 {
			continue
		}
		group[first] = first
		waiting = append(waiting[:0], first)
		for i := 0; i < len(waiting); i++ {
			for _, face := range in.cells[waiting[i]] {
				for _, other := range in.cellsAt[face] {
					if group[other] < 0 && joined(waiting[i], other) {
						group[other] = first
						waiting = append(waiting, other)
					}
				}
			}
		}
	}
	return group
}
