package edit

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Patch is the cells in which one version of a brick differs from the one before. It has the brick's key, and then for each cell its
// index and its new block. An index is y + 64 (x + 8 z + 64 w) within the brick, and the block 255 shows the world beneath again.
type Patch []int32

const keyLength = len(hyper.Brick{})

// Key returns that of the patch's brick.
func (p Patch) Key() hyper.Brick { return hyper.Brick(p[:keyLength]) }

// IsEmpty reports whether it has no cells.
func (p Patch) IsEmpty() bool { return len(p) == keyLength }

// Cells yields those that it changes.
func (p Patch) Cells() iter.Seq[hyper.Cell] {
	return func(yield func(hyper.Cell) bool) {
		for cell := range slices.Chunk(p[keyLength:], 2) {
			i := int64(cell[0])
			if !yield(p.Key().Min().Add(hyper.Cell{i >> 6 & 7, i & 63, i >> 9 & 7, i >> 12})) {
				return
			}
		}
	}
}

// Patch returns what a swap changes, or nil if that is more than some cells.
func (s Swap) Patch(mostCells int) Patch {
	patch := Patch(slices.Clone(s.Key[:]))
	for i := range columnsPerBrick {
		from, to := s.From.blocks(i), s.To.blocks(i)
		if from == to || *from == *to {
			continue
		}
		for y, block := range to {
			if block != from[y] {
				patch = append(patch, int32(i*hyper.BrickHeight+y), int32(block))
			}
		}
		if (len(patch)-keyLength)/2 > mostCells {
			return nil
		}
	}
	return patch
}

var errPatch = errors.New("a patch of cells is damaged")

func (p Patch) check() error {
	if len(p) < keyLength || len(p)%2 != 0 || !inReach(p.Key()) {
		return errPatch
	}
	for cell := range slices.Chunk(p[keyLength:], 2) {
		index, block := cell[0], cell[1]
		if index < 0 || index >= columnsPerBrick*hyper.BrickHeight || block < 0 || block > math.MaxUint8 || !storable(hyper.Block(block)) {
			return errPatch
		}
	}
	return nil
}

// patched returns a copy of a brick that has no authors, with a patch's cells.
func (b *Brick) patched(p Patch) *Brick {
	copied, clears := b.copyFor(0), false
	for cell := range slices.Chunk(p[keyLength:], 2) {
		block := hyper.Block(cell[1])
		copied.columns[copied.placeOf(int64(cell[0]/hyper.BrickHeight))][cell[0]%hyper.BrickHeight] = block
		clears = clears || block == unchanged
	}
	if !clears {
		return copied
	}
	return copied.only(func(i int) bool { return *copied.blocks(i) != untouched })
}

// only returns a brick with some of the columns of another, or nil if that leaves none.
func (b *Brick) only(isKept func(column int) bool) *Brick {
	if b == nil {
		return nil
	}
	kept := new(Brick)
	for i, at := range &b.index {
		if at == 0 || !isKept(i) {
			continue
		}
		kept.columns = append(kept.columns, b.columns[at-1])
		if b.authors != nil {
			kept.authors = append(kept.authors, b.authors[at-1])
		}
		kept.index[i] = uint16(len(kept.columns))
	}
	if len(kept.columns) == 0 {
		return nil
	}
	return kept
}
