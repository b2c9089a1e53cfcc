package hyper

// A brick is BrickSide cells along x, z and w and BrickHeight along y, so that a column is one machine word.
const (
	BrickSide   = 8
	BrickHeight = 64
)

// Brick names one brick of the lattice. It owns the hyperfaces between each of its cells and the next along every
// axis, so meshing it takes one layer of halo on the high sides and no neighbour's result.
type Brick [4]int32

// Brick returns the brick that holds c.
func (c Cell) Brick() Brick {
	return Brick{int32(c[X] >> 3), int32(c[Y] >> 6), int32(c[Z] >> 3), int32(c[W] >> 3)}
}

// Min returns the brick's lowest cell.
func (b Brick) Min() Cell {
	return Cell{int64(b[X]) * BrickSide, int64(b[Y]) * BrickHeight, int64(b[Z]) * BrickSide, int64(b[W]) * BrickSide}
}

// Region returns the brick's own cells.
func (b Brick) Region() Region {
	return Region{b.Min(), b.Min().Add(Cell{BrickSide, BrickHeight, BrickSide, BrickSide})}
}

// WithHalo returns the cells that decide the brick's surface.
func (b Brick) WithHalo() Region {
	return Region{b.Min(), b.Region().Max.Add(Cell{1, 1, 1, 1})}
}
