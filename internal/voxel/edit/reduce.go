package edit

import "github.com/hypercut/hypercut/hyper"

// withReduced writes a brick's changes into its part of the next level's brick, which nothing shares yet. That may be nil,
// and stays so while it has no changes.
func (b *Brick) withReduced(part *Brick, key coarseKey) *Brick {
	if part == nil {
		return b
	}
	next := key.level + 1
	corner := next.Cell(key.level.Corner(key.brick.Min()))
	height := int(next.Size()[hyper.Y] / key.level.Size()[hyper.Y])
	const half = hyper.BrickSide / 2
	for i := range int64(half * half * half) {
		x, z, w := i%half, i/half%half, i/(half*half)
		var room [8]*column
		group := room[:0]
		for k := range int64(len(room)) {
			if at := part.index[columnOf(2*x+k&1, 2*z+k>>1&1, 2*w+k>>2)]; at != 0 {
				group = append(group, &part.columns[at-1])
			}
		}
		for y := 0; len(group) > 0 && y < hyper.BrickHeight/height; y++ {
			if block := vote(group, y*height, height); block != unchanged {
				b = b.with(corner.Add(hyper.Cell{x, int64(y), z, w}), block)
			}
		}
	}
	return b
}

// vote returns the change that a coarse cell shows, given those of its eight columns that have any, and its heights in them.
//
// Two cells that were built are enough, because a wall or a floor made by hand is one cell thick in w too. So what is long
// shows at every level, and what is small drops out. Digging must have taken half of the cell.
func vote(group []*column, bottom, height int) hyper.Block {
	built, dug := 0, 0
	highest := unchanged
	for y := bottom; y < bottom+height; y++ {
		for _, col := range group {
			switch col[y] {
			case unchanged:
			case hyper.Air:
				dug++
			default:
				built++
				highest = col[y]
			}
		}
	}
	switch {
	case built >= 2:
		return highest
	case dug >= 4*height:
		return hyper.Air
	}
	return unchanged
}

// with sets a cell of a brick that nothing shares yet, and that may be nil.
func (b *Brick) with(c hyper.Cell, block hyper.Block) *Brick {
	if b == nil {
		b = new(Brick)
	}
	at := &b.index[columnOf(c[hyper.X], c[hyper.Z], c[hyper.W])]
	if *at == 0 {
		b.columns = append(b.columns, untouched)
		*at = uint16(len(b.columns))
	}
	b.columns[*at-1][c[hyper.Y]&(hyper.BrickHeight-1)] = block
	return b
}
