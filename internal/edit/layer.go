// Package edit lays the player's changes over a world, cell by 4D cell, and can undo them.
package edit

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
)

// unchanged marks a cell that shows the world beneath.
const unchanged hyper.Block = 255

const columnsPerBrick = hyper.BrickSide * hyper.BrickSide * hyper.BrickSide

type column = [hyper.BrickHeight]hyper.Block

// Brick is the changed cells of one brick. It is never altered once made, so workers, the undo history and a save in
// progress can all share it.
type Brick struct {
	index   [columnsPerBrick]uint16 // a column's place in columns plus one, or 0
	columns []column
}

func columnOf(x, z, w int64) int64 { return x&7 | z&7<<3 | w&7<<6 }

func (b *Brick) bytes() int {
	if b == nil {
		return 0
	}
	return 2*columnsPerBrick + len(b.columns)*hyper.BrickHeight
}

// Bricks are all of a world's changes.
type Bricks map[hyper.Brick]*Brick

// Keys returns the bricks' names, in order.
func (b Bricks) Keys() []hyper.Brick {
	return slices.SortedFunc(maps.Keys(b), func(p, q hyper.Brick) int { return slices.Compare(p[:], q[:]) })
}

// Sum returns a SHA-256 of the changed cells, whatever the order that they were changed in.
func (b Bricks) Sum() string {
	hash := sha256.New()
	for _, key := range b.Keys() {
		for i, at := range &b[key].index {
			if at != 0 {
				// A hash takes whatever is written.
				_ = binary.Write(hash, binary.LittleEndian, append(key[:], int32(i)))
				_ = binary.Write(hash, binary.LittleEndian, &b[key].columns[at-1])
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Layer is a world with changes. Fill and Heights are safe on any goroutine, and the rest belongs to one.
type Layer struct {
	base hyper.Source

	mu     sync.RWMutex
	bricks Bricks
	top    int64 // above the highest changed brick

	undo, redo []step
	held       int // the bytes of undo
	changed    map[hyper.Brick]bool
	version    uint64
}

// New lays changes, which may be nil, over a world.
func New(base hyper.Source, bricks Bricks) *Layer {
	l := &Layer{base: base, bricks: Bricks{}, changed: map[hyper.Brick]bool{}}
	l.swap(maps.Clone(step(bricks)))
	clear(l.changed)
	return l
}

// Heights implements [hyper.Source]. They grow when the player builds higher.
func (l *Layer) Heights() (low, high int64) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	low, high = l.base.Heights()
	return low, max(high, l.top)
}

// Fill implements [hyper.Source].
func (l *Layer) Fill(columns []hyper.Column) {
	l.base.Fill(columns)
	l.mu.RLock()
	defer l.mu.RUnlock()
	if len(l.bricks) == 0 {
		return
	}
	// Most columns are in the same stack of bricks as the one before.
	var stack [Ceiling / hyper.BrickHeight]*Brick
	last := hyper.Brick{hyper.Y: -1}
	for i := range columns {
		col := &columns[i]
		key := col.Foot.Brick()
		if key[hyper.Y] = 0; key != last {
			last, stack = key, [len(stack)]*Brick{}
			for ; int64(key[hyper.Y])*hyper.BrickHeight < l.top; key[hyper.Y]++ {
				stack[key[hyper.Y]] = l.bricks[key]
			}
		}
		for layer, b := range &stack {
			if b != nil {
				b.overlay(col, int64(layer)*hyper.BrickHeight)
			}
		}
	}
}

func (b *Brick) overlay(col *hyper.Column, bottom int64) {
	at := b.index[columnOf(col.Foot[hyper.X], col.Foot[hyper.Z], col.Foot[hyper.W])]
	if at == 0 {
		return
	}
	for y, block := range &b.columns[at-1] {
		if i := bottom + int64(y) - col.Foot[hyper.Y]; block != unchanged && i >= 0 && i < int64(len(col.Cells)) {
			col.Cells[i] = block
		}
	}
}

// Snapshot returns the changes as they stand, unaffected by later ones.
func (l *Layer) Snapshot() Bricks { return maps.Clone(l.bricks) }

// Empty reports whether nothing has been changed.
func (l *Layer) Empty() bool { return len(l.bricks) == 0 }

// Version changes whenever a cell may have.
func (l *Layer) Version() uint64 { return l.version }

// TakeChanged returns the bricks whose cells may differ since the last call.
func (l *Layer) TakeChanged() []hyper.Brick {
	if len(l.changed) == 0 {
		return nil
	}
	defer clear(l.changed)
	return slices.Collect(maps.Keys(l.changed))
}

// Placed yields the cells of a region that the player has filled with something other than air.
func (l *Layer) Placed(r hyper.Region) func(func(hyper.Cell) bool) {
	return func(yield func(hyper.Cell) bool) {
		for key := range bricksOf(r).Cells() {
			brick := hyper.Brick{int32(key[0]), int32(key[1]), int32(key[2]), int32(key[3])}
			b := l.bricks[brick]
			for i := int64(0); b != nil && i < columnsPerBrick; i++ {
				for y := 0; b.index[i] != 0 && y < hyper.BrickHeight; y++ {
					block := b.columns[b.index[i]-1][y]
					if block == unchanged || block == hyper.Air {
						continue
					}
					if c := brick.Min().Add(hyper.Cell{i & 7, int64(y), i >> 3 & 7, i >> 6}); r.Contains(c) && !yield(c) {
						return
					}
				}
			}
		}
	}
}

// bricksOf returns the bricks that a region touches, as a region of their numbers.
func bricksOf(r hyper.Region) (bricks hyper.Region) {
	first, last := r.Min.Brick(), r.Max.Sub(hyper.Cell{1, 1, 1, 1}).Brick()
	for a := range first {
		bricks.Min[a], bricks.Max[a] = int64(first[a]), int64(last[a])+1
	}
	return bricks
}
