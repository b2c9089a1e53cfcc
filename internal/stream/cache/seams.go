package cache

import (
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
)

// Seam is the walls of a stack's opaque cells on one side of it. Levels disagree a little on where the ground is, so without
// it a line of sight could slip under a coarse stack's surface, and see the sky through the land. Nearly all of it is buried.
type Seam struct {
	Mesh
	Dir hyper.Dir
}

// addSeams gives a stack a seam on each side of each brick that has opaque cells there.
func (b *Builder) addSeams(s *Stack) {
	b.seams = b.seams[:0]
	for _, axis := range Axes {
		if b.Style.Flat && axis == hyper.W {
			continue
		}
		for _, negative := range [...]bool{false, true} {
			side := b.sideOf(hyper.NewDir(axis, negative))
			for i := range s.Meshes {
				b.addSeam(&side, s.Meshes[i].Brick)
			}
		}
	}
	s.Seams = append(s.Seams, b.seams...)
	s.bytes += cap(s.Seams) * int(unsafe.Sizeof(Seam{}))
}

// side is the columns of the grid along one side of its stack.
type side struct {
	dir hyper.Dir
	// across are the axes along which they lie, and count how many there are along each.
	across  [2]int
	count   [2]int64
	columns [hyper.BrickSide][hyper.BrickSide][]hyper.Block
	// buried is a height, from the grid's foot, below which all of them are opaque and a good way down.
	buried int
}

func (b *Builder) sideOf(dir hyper.Dir) side {
	region := b.grid.Region
	size := region.Size()
	s := side{dir: dir, buried: int(size[hyper.Y])}
	n := 0
	for _, a := range Axes {
		if a != dir.Axis() {
			s.across[n], s.count[n] = a, min(size[a], hyper.BrickSide)
			n++
		}
	}
	corner := region.Min
	if !dir.Negative() {
		corner[dir.Axis()] += hyper.BrickSide - 1
	}
	for j := range s.count[1] {
		for i := range s.count[0] {
			cells := b.grid.Cells[b.grid.Index(corner.Step(s.across[0], i).Step(s.across[1], j)):][:size[hyper.Y]]
			s.columns[j][i] = cells
			depth := 0
			for depth < s.buried && cells[depth].Opaque() {
				depth++
			}
			s.buried = depth
		}
	}
	// The soil is not worth a box of its own in every column.
	s.buried = max(s.buried-1, 0)
	return s
}

// addSeam packs one brick's part of a side, unless that is empty.
func (b *Builder) addSeam(s *side, brick hyper.Brick) {
	bottom := int(brick.Min()[hyper.Y] - b.grid.Region.Min[hyper.Y])
	buried := min(max(s.buried-bottom, 0), hyper.BrickHeight)
	b.boxes = b.boxes[:0]
	if buried > 0 {
		block := s.columns[0][0][bottom+buried-1]
		b.boxes = append(b.boxes, hyper.NewBox(s.cell(0, 0, 0), s.cell(s.count[0]-1, s.count[1]-1, buried-1), s.dir, block))
	}
	for j := range s.count[1] {
		b.boxes = s.appendRow(b.boxes, j, bottom, buried)
	}
	if len(b.boxes) == 0 {
		return
	}
	// A hyperface is filed under the cell before it, which on a low side is in the brick before.
	if s.dir.Negative() {
		brick[s.dir.Axis()]--
	}
	seam := Seam{Mesh{Brick: brick}, s.dir}
	b.pack(&seam.Mesh, b.boxes)
	b.seams = append(b.seams, seam)
}

// cell returns where a hyperface of the side is filed in its brick.
func (s *side) cell(i, j int64, y int) (c hyper.Cell) {
	c[s.dir.Axis()] = hyper.BrickSide - 1
	c[s.across[0]], c[s.across[1]], c[hyper.Y] = i, j, int64(y)
	return c
}

// appendRow adds a box for each run of a block in one row of columns, from some height in a brick up. Columns that are
// alike share theirs.
func (s *side) appendRow(boxes []hyper.Box, j int64, bottom, from int) []hyper.Box {
	part := func(i int64) []hyper.Block { return s.columns[j][i][bottom:][:hyper.BrickHeight] }
	for first := int64(0); first < s.count[0]; {
		cells, last := part(first), first
		for last+1 < s.count[0] && slices.Equal(cells[from:], part(last + 1)[from:]) {
			last++
		}
		for y := from; y < len(cells); y++ {
			low := y
			for y+1 < len(cells) && cells[y+1] == cells[low] {
				y++
			}
			if cells[low].Opaque() {
				boxes = append(boxes, hyper.NewBox(s.cell(first, j, low), s.cell(last, j, y), s.dir, cells[low]))
			}
		}
		first = last + 1
	}
	return boxes
}
