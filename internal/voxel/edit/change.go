package edit

import (
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// The limits of building.
const (
	// Floor and Ceiling bound the heights that can be changed in a landscape. The bedrock below stays, so nobody falls
	// out of the world. An object can be built on as far as Beside from its bounds.
	Floor, Ceiling = 1, 512
	Beside         = 64
	// lowest and highest bound the bricks of any world's changes.
	lowest, highest = -20, 68
	// MaxCells and MaxBricks bound the region of one change.
	MaxCells, MaxBricks = 20_000_000, 20_000
	// HistoryBytes is the most that is kept for undoing. Past it the oldest changes become final.
	HistoryBytes = 128 << 20
)

// step is the other version of each brick that a change touched; nil where there is none.
type step map[hyper.Brick]*Brick

// Check says why a region cannot be changed at once, if it cannot.
func (l *Layer) Check(r hyper.Region) error {
	if l.bounded && r.Union(l.room) != l.room {
		return fmt.Errorf("cells can be changed within %d of the object only", Beside)
	}
	if err := CheckSize(r); err != nil || l.bounded || r.Min[hyper.Y] >= Floor && r.Max[hyper.Y] <= Ceiling {
		return err
	}
	return fmt.Errorf("cells can be changed from y = %d to %d only", Floor, Ceiling-1)
}

// CheckSize is the part of Check that is the same in every world.
func CheckSize(r hyper.Region) error {
	cells, bricks := 1.0, 1.0
	for a, n := range r.Size() {
		if r.Min[a] < -hyper.MaxCoord || r.Max[a] > hyper.MaxCoord+1 {
			return fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
		}
		cells, bricks = cells*float64(n), bricks*float64(bricksOf(r).Size()[a])
	}
	switch {
	case cells > MaxCells:
		return fmt.Errorf("the region has %.10g cells, and the limit is %d", cells, MaxCells)
	case bricks > MaxBricks:
		return fmt.Errorf("the region is spread over %.0f bricks of 8 x 64 x 8 x 8 cells, and the limit is %d", bricks, MaxBricks)
	}
	return nil
}

// Paint gives a cell's new block, or false to leave it alone.
type Paint func(hyper.Cell) (hyper.Block, bool)

// Apply changes cells of a region as one step of the history.
func (l *Layer) Apply(r hyper.Region, paint Paint) error {
	if err := l.Check(r); err != nil {
		return err
	}
	s := step{}
	for key := range bricksOf(r).Cells() {
		brick := hyper.Brick{int32(key[0]), int32(key[1]), int32(key[2]), int32(key[3])}
		part := brick.Region()
		for a := range part.Min {
			part.Min[a], part.Max[a] = max(part.Min[a], r.Min[a]), min(part.Max[a], r.Max[a])
		}
		if b := l.bricks[brick].painted(part, paint); b != nil {
			s[brick] = b
		}
	}
	l.record(s)
	return nil
}

var untouched = column(slices.Repeat([]hyper.Block{unchanged}, hyper.BrickHeight))

// painted returns a copy with some of its cells changed, or nil if none is.
func (b *Brick) painted(part hyper.Region, paint Paint) (copied *Brick) {
	for c := range part.Cells() {
		block, ok := paint(c)
		if !ok {
			continue
		}
		if copied == nil {
			if copied = new(Brick); b != nil {
				copied.index, copied.columns = b.index, slices.Clone(b.columns)
			}
		}
		at := &copied.index[columnOf(c[hyper.X], c[hyper.Z], c[hyper.W])]
		if *at == 0 {
			copied.columns = append(copied.columns, untouched)
			*at = uint16(len(copied.columns))
		}
		copied.columns[*at-1][c[hyper.Y]&(hyper.BrickHeight-1)] = block
	}
	return copied
}

// Replace makes the changes those of a snapshot, as one step of the history.
func (l *Layer) Replace(bricks Bricks) {
	s := step{}
	for _, side := range [...]Bricks{bricks, l.bricks} {
		for key := range side {
			if bricks[key] != l.bricks[key] {
				s[key] = bricks[key]
			}
		}
	}
	l.record(s)
}

func (l *Layer) record(s step) {
	if len(s) == 0 {
		return
	}
	l.swap(s)
	l.undo, l.redo, l.held = append(l.undo, s), nil, l.held+s.bytes()
	for l.held > HistoryBytes && len(l.undo) > 1 {
		l.held -= l.undo[0].bytes()
		l.undo[0], l.undo = nil, l.undo[1:]
	}
}

func (s step) bytes() (n int) {
	const overhead = 256
	for _, b := range s {
		n += b.bytes() + overhead
	}
	return n
}

// swap exchanges the step's bricks with the layer's, which turns it into its own undoing.
func (l *Layer) swap(s step) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lowered := false
	for key, b := range s {
		if s[key], l.changed[key] = l.bricks[key], true; b == nil {
			delete(l.bricks, key)
			lowered = true
		} else {
			l.bricks[key], l.extent = b, l.extent.Union(key.Region())
		}
	}
	if lowered {
		l.extent = l.own
		for key := range l.bricks {
			l.extent = l.extent.Union(key.Region())
		}
	}
	l.version++
}

// Undo takes the last change back, and reports whether there was one.
func (l *Layer) Undo() bool {
	n := len(l.undo)
	if n == 0 {
		return false
	}
	s := l.undo[n-1]
	l.held -= s.bytes()
	l.swap(s)
	l.undo, l.redo = slices.Delete(l.undo, n-1, n), append(l.redo, s)
	return true
}

// Redo makes the last undone change again, and reports whether there was one.
func (l *Layer) Redo() bool {
	n := len(l.redo)
	if n == 0 {
		return false
	}
	s := l.redo[n-1]
	l.swap(s)
	l.redo, l.undo, l.held = slices.Delete(l.redo, n-1, n), append(l.undo, s), l.held+s.bytes()
	return true
}
