// Package edit lays the players' changes over a world, cell by 4D cell. An [Edit] is plain data, a [Layer] applies it,
// and each player's [History] can undo it.
package edit

import (
	"maps"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/traits"
)

// Layer is a world with changes. What only reads the cells is safe on any goroutine, and the rest belongs to one.
type Layer struct {
	// Watch, if it is set, is shown each change before it is made.
	Watch func([]Swap)

	base hyper.Source
	// own is the base's bounds, or if it is not bounded, its heights. An object can be changed within room.
	own, room hyper.Region
	bounded   bool

	mu     sync.RWMutex
	bricks *Bricks
	extent hyper.Region // own, and the changed bricks
	// coarse has the bricks of other levels that have been worked out, until one within them changes.
	coarse map[coarseKey]*Brick

	changed map[hyper.Brick]bool
	version uint64
	// nextAuthor is given to the next History that uses the layer.
	nextAuthor author
}

// New lays changes, which may be nil, over a world.
func New(base hyper.Source, bricks *Bricks) *Layer {
	l := &Layer{bricks: bricks.clone(), coarse: map[coarseKey]*Brick{}, changed: map[hyper.Brick]bool{}}
	l.Rebase(base)
	return l
}

// Rebase puts another world under the changes. No other goroutine may be using the layer.
func (l *Layer) Rebase(base hyper.Source) {
	l.base = base
	l.own, l.bounded = traits.Bounds(base)
	if !l.bounded {
		l.own.Min[hyper.Y], l.own.Max[hyper.Y] = base.Heights()
	}
	margin := hyper.Cell{Beside, Beside, Beside, Beside}
	l.room = hyper.Region{Min: l.own.Min.Sub(margin), Max: l.own.Max.Add(margin)}
	l.measure()
	l.version++
}

// measure works the extent out afresh.
func (l *Layer) measure() { l.extent = l.bricks.extend(l.own) }

// commit puts each swap's new brick in place, all at once as readers see it.
func (l *Layer) commit(swaps []Swap) {
	if l.Watch != nil {
		l.Watch(swaps)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	removed := false
	for _, s := range swaps {
		l.changed[s.Key] = true
		l.bricks.set(s.Key, s.To)
		l.forgetCoarse(s.Key)
		if s.To == nil {
			removed = true
			continue
		}
		l.extent = l.extent.Union(s.Key.Region())
	}
	if removed {
		l.measure()
	}
	l.version++
}

// Heights implements [hyper.Source]. They grow when the player builds higher.
func (l *Layer) Heights() (low, high int64) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	low, high = l.extent.Min[hyper.Y], l.extent.Max[hyper.Y]
	if l.bounded {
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

// Ceiling implements [traits.Roofed].
func (l *Layer) Ceiling(r hyper.Region) int64 {
	ceiling := traits.Ceiling(l.base, r)
	l.mu.RLock()
	defer l.mu.RUnlock()
	r.Min[hyper.Y], r.Max[hyper.Y] = ceiling, l.extent.Max[hyper.Y]
	if l.bricks.Len() == 0 || ceiling >= r.Max[hyper.Y] {
		return ceiling
	}
	const widest = 4 * hyper.BrickSide
	if size := r.Size(); max(size[hyper.X], size[hyper.Z], size[hyper.W]) > widest {
		return r.Max[hyper.Y]
	}
	for number := range bricksOf(r).Cells() {
		if key := brickNumbered(number); l.bricks.At(key) != nil {
			ceiling = max(ceiling, key.Region().Max[hyper.Y])
		}
	}
	return ceiling
}

// Blocks implements [traits.Coloured].
func (l *Layer) Blocks() *block.Palette { return traits.Blocks(l.base) }

// Fill implements [hyper.Source].
func (l *Layer) Fill(columns []hyper.Column) {
	l.base.Fill(columns)
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.bricks.Len() == 0 {
		return
	}
	overlay(columns, l.extent, l.bricks.At)
}

// overlay writes the changed cells of some bricks, which lie within an extent, into columns of the world.
func overlay(columns []hyper.Column, extent hyper.Region, brickAt func(hyper.Brick) *Brick) {
	// Most columns are in the same stack of bricks as the one before.
	var room [highest - lowest]*Brick
	stack := room[:0]
	first := max(extent.Min.Brick()[hyper.Y], lowest)
	last := hyper.Brick{hyper.Y: lowest - 1}
	for i := range columns {
		col := &columns[i]
		key := col.Foot.Brick()
		key[hyper.Y] = first
		if key != last {
			last = key
			stack = stack[:0]
			for ; key.Min()[hyper.Y] < extent.Max[hyper.Y] && key[hyper.Y] < highest; key[hyper.Y]++ {
				stack = append(stack, brickAt(key))
			}
		}
		for layer, b := range stack {
			if b != nil {
				b.overlay(col, (int64(first)+int64(layer))*hyper.BrickHeight)
			}
		}
	}
}

// Snapshot returns the changes as they stand, unaffected by later ones.
func (l *Layer) Snapshot() *Bricks {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.bricks.clone()
}

// BricksIn returns the keys of the changed bricks that meet a region, in any order.
func (l *Layer) BricksIn(r hyper.Region) []hyper.Brick {
	r.Min = r.Min.Brick().Min()
	return l.bricks.within(r)
}

// Encoded is [Bricks.Encoded] for the changes as they stand.
func (l *Layer) Encoded(key hyper.Brick, encoder *Encoder) []byte {
	return l.bricks.Encoded(key, encoder)
}

// Empty reports whether nothing has been changed.
func (l *Layer) Empty() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.bricks.Len() == 0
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

// Placed yields the cells of a region that a player has filled with something other than air.
func (l *Layer) Placed(r hyper.Region) func(func(hyper.Cell) bool) {
	return func(yield func(hyper.Cell) bool) {
		for number := range bricksOf(r).Cells() {
			key := brickNumbered(number)
			b := l.bricks.At(key)
			for i := int64(0); b != nil && i < columnsPerBrick; i++ {
				for y := 0; b.index[i] != 0 && y < hyper.BrickHeight; y++ {
					block := b.columns[b.index[i]-1][y]
					if block == unchanged || block == hyper.Air {
						continue
					}
					c := key.Min().Add(hyper.Cell{i & 7, int64(y), i >> 3 & 7, i >> 6})
					if r.Contains(c) && !yield(c) {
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

// brickNumbered turns a cell of bricksOf into the brick's key.
func brickNumbered(n hyper.Cell) hyper.Brick {
	return hyper.Brick{int32(n[0]), int32(n[1]), int32(n[2]), int32(n[3])}
}
