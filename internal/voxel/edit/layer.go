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
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/traits"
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

// Layer is a world with changes. What only reads the cells is safe on any goroutine, and the rest belongs to one.
type Layer struct {
	base hyper.Source
	// own is the base's bounds, or if it is not bounded, its heights. An object can be changed within room.
	own, room hyper.Region
	bounded   bool

	mu     sync.RWMutex
	bricks Bricks
	extent hyper.Region // own, and the changed bricks

	undo, redo []step
	held       int // the bytes of undo
	changed    map[hyper.Brick]bool
	version    uint64
}

// New lays changes, which may be nil, over a world.
func New(base hyper.Source, bricks Bricks) *Layer {
	l := &Layer{bricks: Bricks{}, changed: map[hyper.Brick]bool{}}
	l.Rebase(base)
	l.swap(maps.Clone(step(bricks)))
	clear(l.changed)
	return l
}

// Rebase puts another world under the changes. No other goroutine may be using the layer.
func (l *Layer) Rebase(base hyper.Source) {
	l.base = base
	if l.own, l.bounded = traits.Bounds(base); !l.bounded {
		l.own.Min[hyper.Y], l.own.Max[hyper.Y] = base.Heights()
	}
	margin := hyper.Cell{Beside, Beside, Beside, Beside}
	l.extent, l.room = l.own, hyper.Region{Min: l.own.Min.Sub(margin), Max: l.own.Max.Add(margin)}
	for key := range l.bricks {
		l.extent = l.extent.Union(key.Region())
	}
	l.version++
}

// Heights implements [hyper.Source]. They grow when the player builds higher.
func (l *Layer) Heights() (low, high int64) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if low, high = l.extent.Min[hyper.Y], l.extent.Max[hyper.Y]; l.bounded {
		low--
	}
	return low, high
}

// Bounds implements [traits.Bounded].
func (l *Layer) Bounds() (hyper.Region, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.extent, l.bounded
}

// Blocks implements [traits.Coloured].
func (l *Layer) Blocks() *block.Palette { return traits.Blocks(l.base) }

// Fill implements [hyper.Source].
func (l *Layer) Fill(columns []hyper.Column) {
	l.base.Fill(columns)
	l.mu.RLock()
	defer l.mu.RUnlock()
	if len(l.bricks) == 0 {
		return
	}
	// Most columns are in the same stack of bricks as the one before.
	var room [highest - lowest]*Brick
	first, stack := max(l.extent.Min.Brick()[hyper.Y], lowest), room[:0]
	last := hyper.Brick{hyper.Y: lowest - 1}
	for i := range columns {
		col := &columns[i]
		key := col.Foot.Brick()
		if key[hyper.Y] = first; key != last {
			for last, stack = key, room[:0]; key.Min()[hyper.Y] < l.extent.Max[hyper.Y] && key[hyper.Y] < highest; key[hyper.Y]++ {
				stack = append(stack, l.bricks[key])
			}
		}
		for layer, b := range stack {
			if b != nil {
				b.overlay(col, (int64(first)+int64(layer))*hyper.BrickHeight)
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
func (l *Layer) Snapshot() Bricks {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return maps.Clone(l.bricks)
}

// Empty reports whether nothing has been changed.
func (l *Layer) Empty() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.bricks) == 0
}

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
