package cache

import (
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
)

// GroupSide is the side of the lattice's hypercubes by which lamps are grouped.
const GroupSide = 8

// LampGroup is a stack's lamps of one block within one such hypercube.
type LampGroup struct {
	Block hyper.Block
	// Corner is the hypercube's lowest cell, and Bounds the least region that holds the lamps.
	Corner  hyper.Cell
	Bounds  hyper.Region
	Columns []LampColumn
}

// LampColumn is the lamps of a group that are above one another. All is counted from the group's corner.
type LampColumn struct {
	X, Z, W uint8
	Heights uint8 // a bit for each y
}

// lampCode packs a lamp so that sorting brings groups together, and columns within them. From the top it has the
// hypercube's y, a bit each for its w, z and x, the block, and three bits each for w, z, x and y in the hypercube.
type lampCode uint64

const (
	blockShift = 12
	cubeShift  = blockShift + 8
)

// encodeLamp takes an offset from the stack's lowest cell.
func encodeLamp(at hyper.Cell, b hyper.Block) lampCode {
	x, y, z, w := at[hyper.X], at[hyper.Y], at[hyper.Z], at[hyper.W]
	cube := y>>3<<3 | w>>3<<2 | z>>3<<1 | x>>3
	return lampCode(cube<<cubeShift | int64(b)<<blockShift | w&7<<9 | z&7<<6 | x&7<<3 | y&7)
}

// corner returns the offset of the lamp's hypercube from the stack's lowest cell.
func (c lampCode) corner() hyper.Cell {
	cube := int64(c >> cubeShift)
	return hyper.Cell{cube & 1 * GroupSide, cube >> 3 * GroupSide, cube >> 1 & 1 * GroupSide, cube >> 2 & 1 * GroupSide}
}

// addLamps adds the cell behind each of a box's hyperfaces.
func (b *Builder) addLamps(brick hyper.Brick, box hyper.Box) {
	axis := box.Dir().Axis()
	for face := range box.In(brick).Hyperfaces(axis) {
		lamp := face.Min
		if !box.Dir().Negative() {
			lamp = lamp.Step(axis, -1)
		}
		at := lamp.Sub(b.grid.Region.Min)
		inHalo := max(at[hyper.X], at[hyper.Z], at[hyper.W]) == hyper.BrickSide
		// The next stack has such a lamp too, and it would be flooded twice.
		if !inHalo || !b.isOpenAbove(lamp) {
			b.lamps = append(b.lamps, encodeLamp(at, box.Block()))
		}
	}
}

func (b *Builder) isOpenAbove(c hyper.Cell) bool {
	above := c.Step(hyper.Y, 1)
	return b.grid.Region.Contains(above) && !b.grid.At(above).Opaque()
}

// setLamps sorts lamps into groups. A lamp may be given several times.
func (s *Stack) setLamps(codes []lampCode, origin hyper.Cell) {
	slices.Sort(codes)
	for i, code := range codes {
		column := LampColumn{X: uint8(code >> 3 & 7), Z: uint8(code >> 6 & 7), W: uint8(code >> 9 & 7)}
		corner := origin.Add(code.corner())
		cell := corner.Add(hyper.Cell{int64(column.X), int64(code & 7), int64(column.Z), int64(column.W)})
		if i == 0 || code>>blockShift != codes[i-1]>>blockShift {
			s.Lamps = append(s.Lamps, LampGroup{Block: hyper.Block(code >> blockShift), Corner: corner, Bounds: cell.Region()})
		}
		group := &s.Lamps[len(s.Lamps)-1]
		if i == 0 || code>>3 != codes[i-1]>>3 {
			group.Columns = append(group.Columns, column)
		}
		group.Columns[len(group.Columns)-1].Heights |= 1 << (code & 7)
		group.Bounds = group.Bounds.Union(cell.Region())
	}
	s.countLamps()
}

func (s *Stack) countLamps() {
	s.bytes += cap(s.Lamps) * int(unsafe.Sizeof(LampGroup{}))
	for i := range s.Lamps {
		s.bytes += cap(s.Lamps[i].Columns) * int(unsafe.Sizeof(LampColumn{}))
	}
}
