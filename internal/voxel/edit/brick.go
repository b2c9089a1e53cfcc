package edit

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// unchanged marks a cell that shows the world beneath.
const unchanged hyper.Block = 255

const columnsPerBrick = hyper.BrickSide * hyper.BrickSide * hyper.BrickSide

// author tells a layer's players apart, so that an undo knows its own cells even where another player has written the
// same block over them. The first player, saved cells and unchanged cells all have 0, so playing alone costs nothing.
type author uint16

type (
	column       = [hyper.BrickHeight]hyper.Block
	authorColumn = [hyper.BrickHeight]author
)

var untouched = column(slices.Repeat([]hyper.Block{unchanged}, hyper.BrickHeight))

// Brick is the changed cells of one brick; nil has none. It is never altered once made, so workers, the undo history and
// a save in progress can all share it.
type Brick struct {
	index   [columnsPerBrick]uint16 // A column's place in columns plus one, or 0.
	columns []column
	authors []authorColumn // It matches columns, or is nil if every author is 0. A save does not keep it.
}

func columnOf(x, z, w int64) int64 { return x&7 | z&7<<3 | w&7<<6 }

func (b *Brick) bytes() int {
	if b == nil {
		return 0
	}
	return 2*columnsPerBrick + (len(b.columns)+2*len(b.authors))*hyper.BrickHeight
}

// overlay writes the changed cells into a column of the world. The brick's lowest cells are at the height bottom.
func (b *Brick) overlay(col *hyper.Column, bottom int64) {
	at := b.index[columnOf(col.Foot[hyper.X], col.Foot[hyper.Z], col.Foot[hyper.W])]
	if at == 0 {
		return
	}
	for y, block := range &b.columns[at-1] {
		i := bottom + int64(y) - col.Foot[hyper.Y]
		if block != unchanged && i >= 0 && i < int64(len(col.Cells)) {
			col.Cells[i] = block
		}
	}
}

// paint gives a cell's new block, or false to leave it alone.
type paint func(hyper.Cell) (hyper.Block, bool)

// painted returns a copy with some of its cells changed, or nil if none is.
func (b *Brick) painted(part hyper.Region, paint paint, by author) (copied *Brick) {
	for c := range part.Cells() {
		block, ok := paint(c)
		if !ok {
			continue
		}
		if copied == nil {
			copied = b.copyFor(by)
		}
		place := copied.placeOf(columnOf(c[hyper.X], c[hyper.Z], c[hyper.W]))
		y := c[hyper.Y] & (hyper.BrickHeight - 1)
		copied.columns[place][y] = block
		if copied.authors != nil {
			copied.authors[place][y] = by
		}
	}
	return copied
}

// placeOf returns where a column is in a brick that nothing shares yet, and adds it if need be.
func (b *Brick) placeOf(column int64) uint16 {
	at := &b.index[column]
	if *at == 0 {
		b.columns = append(b.columns, untouched)
		if b.authors != nil {
			b.authors = append(b.authors, authorColumn{})
		}
		*at = uint16(len(b.columns))
	}
	return *at - 1
}

// copyFor returns a copy that an author can write in.
func (b *Brick) copyFor(by author) *Brick {
	copied := new(Brick)
	if b != nil {
		copied.index = b.index
		copied.columns = slices.Clone(b.columns)
		copied.authors = slices.Clone(b.authors)
	}
	if by != 0 && copied.authors == nil {
		copied.authors = make([]authorColumn, len(copied.columns))
	}
	return copied
}

// signedColumn is a column's cells, and who wrote each.
type signedColumn struct {
	blocks  column
	authors authorColumn
}

func (b *Brick) column(i int) signedColumn { return signedColumn{*b.blocks(i), *b.signatures(i)} }

func (b *Brick) blocks(i int) *column {
	if b == nil || b.index[i] == 0 {
		return &untouched
	}
	return &b.columns[b.index[i]-1]
}

var unsigned authorColumn

func (b *Brick) signatures(i int) *authorColumn {
	if b == nil || b.index[i] == 0 || b.authors == nil {
		return &unsigned
	}
	return &b.authors[b.index[i]-1]
}

// merged returns the brick with to's cells wherever it still has from's, in both block and author. If that changes
// nothing, it returns the brick itself.
func (b *Brick) merged(from, to *Brick) *Brick {
	if b == from {
		return to
	}
	result := new(Brick)
	changed, signed := false, false
	for i := range columnsPerBrick {
		col, old, wanted := b.column(i), from.column(i), to.column(i)
		if old != wanted {
			before := col
			for y := range hyper.BrickHeight {
				if col.blocks[y] == old.blocks[y] && col.authors[y] == old.authors[y] {
					col.blocks[y], col.authors[y] = wanted.blocks[y], wanted.authors[y]
				}
			}
			changed = changed || col != before
		}
		// An empty column is left out, so that the same cells always give the same sum and the same save.
		if col.blocks != untouched {
			result.columns = append(result.columns, col.blocks)
			result.authors = append(result.authors, col.authors)
			result.index[i] = uint16(len(result.columns))
			signed = signed || col.authors != authorColumn{}
		}
	}
	switch {
	case !changed:
		return b
	case len(result.columns) == 0:
		return nil
	case !signed:
		result.authors = nil
	}
	return result
}
