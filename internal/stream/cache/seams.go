package cache

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// Seam is the walls of a stack's opaque cells on one side of it. Levels disagree a little on where the ground is, so without
// it a line of sight could slip under a coarse stack's surface, and see the sky through the land. Nearly all of it is buried.
type Seam struct {
	Mesh
	Dir hyper.Dir
}

func (s *Stack) setSeams(seams []Seam) {
	s.Seams = append(s.Seams, seams...)
	s.bytes += cap(s.Seams) * int(unsafe.Sizeof(Seam{}))
}

// addSeams adds one for each side of the brick that was meshed last, if it has opaque cells there.
func (b *Builder) addSeams(brick hyper.Brick, level detail.Level, layers int) {
	for _, axis := range Axes {
		if b.Style.Flat && axis == hyper.W {
			continue
		}
		for _, negative := range [...]bool{false, true} {
			s := side{darkDepth: hyper.BrickHeight}
			// Coarser levels than these are far from any cave, and may stand well above the ground beside them.
			if level == 1 || level == 2 {
				s.darkDepth = 5
			}
			b.loadSide(&s, brick, hyper.NewDir(axis, negative))
			b.boxes = s.appendBoxes(b.boxes[:0])
			if len(b.boxes) == 0 {
				continue
			}
			seam := Seam{Mesh{Brick: brick}, s.dir}
			if negative {
				// A hyperface is filed under the cell before it, which on a low side is in the brick before.
				seam.Brick[axis]--
			}
			b.pack(&seam.Mesh, layers+len(b.seams))
			b.seams = append(b.seams, seam)
		}
	}
}

// side is the columns along one side of a brick.
type side struct {
	dir hyper.Dir
	// across are the axes along which they lie, and rows is how many there are along the second.
	across [2]int
	rows   int
	opaque [hyper.BrickSide][hyper.BrickSide]uint64
	// A column's cells begin in cells at the sum of its strides.
	cells   []hyper.Block
	strides [2]int
	// What is darkDepth under the lowest ground can be seen only from a cave, which should end in the dark and not at a
	// sunlit wall.
	darkDepth int
}

func (b *Builder) loadSide(s *side, brick hyper.Brick, dir hyper.Dir) {
	s.dir = dir
	s.across = [...][2]int{hyper.X: {hyper.Z, hyper.W}, hyper.Z: {hyper.X, hyper.W}, hyper.W: {hyper.X, hyper.Z}}[dir.Axis()]
	s.rows = int(min(b.grid.Region.Size()[s.across[1]], hyper.BrickSide))
	var at [4]int
	if !dir.Negative() {
		at[dir.Axis()] = hyper.BrickSide - 1
	}
	corner := brick.Min().Step(dir.Axis(), int64(at[dir.Axis()]))
	first := b.grid.Index(corner)
	s.cells = b.grid.Cells[first:]
	for i, a := range s.across {
		s.strides[i] = b.grid.Index(corner.Step(a, 1)) - first
	}
	for j := range s.rows {
		for i := range hyper.BrickSide {
			at[s.across[0]], at[s.across[1]] = i, j
			s.opaque[j][i], _ = b.mesher.Opaque(at[hyper.X], at[hyper.Z], at[hyper.W])
		}
	}
}

func (s *side) column(i, j int) []hyper.Block {
	return s.cells[i*s.strides[0]+j*s.strides[1]:][:hyper.BrickHeight]
}

// cell returns where a hyperface of the side is filed in its brick.
func (s *side) cell(i, j, y int) (c hyper.Cell) {
	c[s.dir.Axis()] = hyper.BrickSide - 1
	c[s.across[0]], c[s.across[1]], c[hyper.Y] = int64(i), int64(j), int64(y)
	return c
}

// appendBoxes adds a box or two for all that is under the side's lowest ground, whatever its blocks, and the rest row by row.
func (s *side) appendBoxes(boxes []hyper.Box) []hyper.Box {
	all, some := ^uint64(0), uint64(0)
	for j := range s.rows {
		for _, opaque := range &s.opaque[j] {
			all, some = all&opaque, some|opaque
		}
	}
	// The last cell of the lowest ground is its cover.
	buried := max(bits.TrailingZeros64(^all)-1, 0)
	dark := max(buried-s.darkDepth, 0)
	whole := func(low, high int, b hyper.Block) hyper.Box {
		return hyper.NewBox(s.cell(0, 0, low), s.cell(hyper.BrickSide-1, s.rows-1, high-1), s.dir, b)
	}
	if dark > 0 {
		boxes = append(boxes, whole(0, dark, block.Black))
	}
	if buried > dark {
		boxes = append(boxes, whole(dark, buried, s.column(0, 0)[buried-1]))
	}
	for j := 0; j < s.rows && some != 0; j++ {
		boxes = s.appendRow(boxes, j, buried, bits.Len64(some))
	}
	return boxes
}

// appendRow adds a box for each run of a block in one row of columns, between two heights. Columns that are alike share theirs.
func (s *side) appendRow(boxes []hyper.Box, j, low, high int) []hyper.Box {
	opaque := &s.opaque[j]
	for first := 0; first < hyper.BrickSide; {
		cells, last := s.column(first, j), first
		for last+1 < hyper.BrickSide && opaque[last+1] == opaque[first] && slices.Equal(cells[low:high], s.column(last+1, j)[low:high]) {
			last++
		}
		for left := opaque[first] >> low << low; left != 0; {
			from := bits.TrailingZeros64(left)
			to := from
			for to+1 < high && cells[to+1] == cells[from] {
				to++
			}
			boxes = append(boxes, hyper.NewBox(s.cell(first, j, from), s.cell(last, j, to), s.dir, cells[from]))
			left = left >> (to + 1) << (to + 1)
		}
		first = last + 1
	}
	return boxes
}
