package polytope

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// segment joins two corners. It is where the cut meets a face of a cell.
type segment struct {
	ends [2]int32
	cell int32
}

// cutter cuts a polytope by its incidences: an edge with an end on each side of the cut gives a corner, a face gives
// segments, and a cell gives loops of them. No computed point is compared with another to see whether they are one.
type cutter struct {
	*Polytope
	frame hyper.Frame
	// Each vertex has a height over the cut, and a side.
	heights []float64
	above   []bool
}

// newCutter returns one for the cut that is at some level along a frame's normal.
func (p *Polytope) newCutter(frame hyper.Frame, level float64) *cutter {
	c := &cutter{Polytope: p, frame: frame, heights: make([]float64, len(p.Corners)), above: make([]bool, len(p.Corners))}
	for i := range p.Corners {
		c.heights[i] = p.Corners[i].Dot(frame.N) - level
		c.above[i] = c.heights[i] > 0
	}
	return c
}

func (c *cutter) project(v hyper.Vec) slice.Vec {
	return slice.Vec{v.Dot(c.frame.U), v.Dot(c.frame.Up), v.Dot(c.frame.V)}
}

// place returns the point of the cut that is nearest a vertex.
func (c *cutter) place(vertex int32) slice.Vec { return c.project(c.Corners[vertex]) }

// crossing returns where the cut meets an edge that has an end on each side.
func (c *cutter) crossing(edge [2]int32) slice.Vec {
	a, b := edge[0], edge[1]
	from := c.place(a)
	return from.Add(c.place(b).Sub(from).Scale(c.heights[a] / (c.heights[a] - c.heights[b])))
}

// cut returns the section, whose faces are not yet oriented, and the edge that each of its corners is on.
func (c *cutter) cut() (m mesh, edges []int32) {
	cornerOn := make([]int32, len(c.Edges))
	for i, edge := range c.Edges {
		cornerOn[i] = -1
		if c.above[edge[0]] == c.above[edge[1]] {
			continue
		}
		cornerOn[i] = int32(len(m.corners))
		m.corners = append(m.corners, c.crossing(edge))
		edges = append(edges, int32(i))
	}
	m.faces = loopsOf(c.segments(cornerOn, m.corners), len(m.corners))
	return m, edges
}

// segments returns where the cut meets each face, once for each of the face's two cells.
func (c *cutter) segments(cornerOn []int32, corners []slice.Vec) (segments []segment) {
	var met []int32
	for face, cells := range c.cellsAt {
		met = met[:0]
		for _, edge := range c.sides[face] {
			if cornerOn[edge] >= 0 {
				met = append(met, cornerOn[edge])
			}
		}
		if len(met) == 0 || !c.isRidge(int32(face)) {
			continue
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
