package hyper

// Dir is the outward normal of a hyperface: an axis, plus 4 if it points down that axis.
type Dir uint8

// NewDir returns the direction up or down an axis.
func NewDir(axis int, negative bool) Dir {
	if negative {
		return Dir(axis + 4)
	}
	return Dir(axis)
}

// Axis returns the axis that the direction runs along.
func (d Dir) Axis() int { return int(d & 3) }

// Negative reports whether the direction points down its axis.
func (d Dir) Negative() bool { return d&4 != 0 }

// Box is a piece of a brick's surface: a 3D box of hyperfaces with one direction and one block. It lies between the
// brick's cells First to Last and the cells after them along its direction's axis. It knows nothing of any cut.
//
//	bits  0-14  First: x, z, w (3 each), y (6)
//	bits 15-29  Last, likewise
//	bits 30-32  Dir
//	bits 33-40  Block
//	bits 41-63  zero; a renderer may keep the brick's number here
type Box uint64

// NewBox packs a box. first and last are inclusive, relative to the brick, and equal along dir's axis.
func NewBox(first, last Cell, dir Dir, block Block) Box {
	return packCell(first) | packCell(last)<<15 | Box(dir)<<30 | Box(block)<<33
}

func packCell(c Cell) Box { return Box(c[X] | c[Z]<<3 | c[W]<<6 | c[Y]<<9) }

func unpackCell(b Box) Cell {
	return Cell{X: int64(b & 7), Z: int64(b >> 3 & 7), W: int64(b >> 6 & 7), Y: int64(b >> 9 & 63)}
}

// First returns the lowest cell, relative to the brick.
func (b Box) First() Cell { return unpackCell(b) }

// Last returns the highest cell, relative to the brick.
func (b Box) Last() Cell { return unpackCell(b >> 15) }

// Dir returns the outward normal.
func (b Box) Dir() Dir { return Dir(b >> 30 & 7) }

// Block returns the block whose surface this is.
func (b Box) Block() Block { return Block(b >> 33) }

// In returns where the box lies, given its brick: a region that is flat along the direction's axis.
func (b Box) In(brick Brick) Region {
	at := brick.Min()
	return Region{at.Add(b.First()).Step(b.Dir().Axis(), 1), at.Add(b.Last()).Add(Cell{1, 1, 1, 1})}
}
