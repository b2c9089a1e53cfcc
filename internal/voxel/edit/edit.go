package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Edit is a change to a world: a [Fill], [Box], [Ball], [Set], [Paste], [Replace] or [Restore]. Each is plain data.
type Edit interface {
	// plan checks the edit and returns the swaps that make it, each from the layer's present brick. It alters nothing.
	plan(l *Layer, by author) ([]Swap, error)
	// region returns one that holds all that it may change.
	region() hyper.Region
}

// Apply makes an edit, whole or not at all, and returns the edit that takes it back: nil if nothing was touched. Its
// cells count as those of the layer's first player. Each player of several goes through a [History] instead.
func (l *Layer) Apply(e Edit) (undo Edit, err error) {
	back, err := l.apply(e, 0)
	if len(back.Swaps) == 0 {
		return nil, err
	}
	return back, nil
}

func (l *Layer) apply(e Edit, by author) (undo Restore, err error) {
	if e == nil {
		return Restore{}, errors.New("there is no edit")
	}
	swaps, err := e.plan(l, by)
	if err != nil {
		return Restore{}, err
	}
	return l.perform(swaps), nil
}

// perform commits planned swaps, and turns them into their own undoing.
func (l *Layer) perform(swaps []Swap) (undo Restore) {
	if len(swaps) > 0 {
		l.commit(swaps)
	}
	for i := range swaps {
		swaps[i].From, swaps[i].To = swaps[i].To, swaps[i].From
	}
	return Restore{swaps}
}

// planPaint plans the painting of a region.
func (l *Layer) planPaint(r hyper.Region, by author, paint paint) (swaps []Swap, err error) {
	if err := l.Check(r); err != nil {
		return nil, err
	}
	// A flat region has no cells, but its other sides could be too long to walk.
	if size := r.Size(); slices.Contains(size[:], 0) {
		return nil, nil
	}
	for number := range bricksOf(r).Cells() {
		key := brickNumbered(number)
		part := key.Region()
		for a := range part.Min {
			part.Min[a], part.Max[a] = max(part.Min[a], r.Min[a]), min(part.Max[a], r.Max[a])
		}
		old := l.bricks.At(key)
		if painted := old.painted(part, paint, by); painted != nil {
			swaps = append(swaps, Swap{Key: key, From: old, To: painted})
		}
	}
	return swaps, nil
}

// Fill sets every cell of a region.
type Fill struct {
	Region hyper.Region
	Block  hyper.Block
}

func (e Fill) region() hyper.Region { return e.Region }

func (e Fill) plan(l *Layer, by author) ([]Swap, error) {
	if err := checkBlock(e.Block); err != nil {
		return nil, err
	}
	return l.planPaint(e.Region, by, func(hyper.Cell) (hyper.Block, bool) { return e.Block, true })
}

// Box makes a region's outermost cells walls, on all eight sides, and the rest air.
type Box struct {
	Region hyper.Region
	Block  hyper.Block
}

func (e Box) region() hyper.Region { return e.Region }

func (e Box) plan(l *Layer, by author) ([]Swap, error) {
	if err := checkBlock(e.Block); err != nil {
		return nil, err
	}
	one := hyper.Cell{1, 1, 1, 1}
	inside := hyper.Region{Min: e.Region.Min.Add(one), Max: e.Region.Max.Sub(one)}
	return l.planPaint(e.Region, by, func(c hyper.Cell) (hyper.Block, bool) {
		if inside.Contains(c) {
			return hyper.Air, true
		}
		return e.Block, true
	})
}

// Ball sets the cells whose centres are within a radius of one cell's.
type Ball struct {
	Centre hyper.Cell
	Radius float64
	Block  hyper.Block
}

func (e Ball) region() hyper.Region {
	n := int64(e.Radius)
	return hyper.Region{Min: e.Centre.Sub(hyper.Cell{n, n, n, n}), Max: e.Centre.Add(hyper.Cell{n + 1, n + 1, n + 1, n + 1})}
}

func (e Ball) plan(l *Layer, by author) ([]Swap, error) {
	if err := checkBlock(e.Block); err != nil {
		return nil, err
	}
	if !(e.Radius >= 0 && e.Radius <= hyper.MaxCoord) {
		return nil, fmt.Errorf("a ball cannot have a radius of %g", e.Radius)
	}
	return l.planPaint(e.region(), by, func(c hyper.Cell) (hyper.Block, bool) {
		d := c.Sub(e.Centre)
		return e.Block, float64(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]+d[3]*d[3]) <= e.Radius*e.Radius
	})
}

// Set changes some cells that lie close together.
type Set struct {
	Cells []hyper.Cell
	Block hyper.Block
}

func (e Set) region() hyper.Region {
	if len(e.Cells) == 0 {
		return hyper.Region{}
	}
	first, last := e.Cells[0], e.Cells[0]
	for _, c := range e.Cells {
		for a := range c {
			first[a], last[a] = min(first[a], c[a]), max(last[a], c[a])
		}
	}
	return hyper.Region{Min: first, Max: last.Region().Max}
}

func (e Set) plan(l *Layer, by author) ([]Swap, error) {
	if err := checkBlock(e.Block); err != nil {
		return nil, err
	}
	if len(e.Cells) == 0 {
		return nil, nil
	}
	set := map[hyper.Cell]bool{}
	for _, c := range e.Cells {
		set[c] = true
	}
	return l.planPaint(e.region(), by, func(c hyper.Cell) (hyper.Block, bool) { return e.Block, set[c] })
}

// Replace turns the cells of a region that are one block to another.
type Replace struct {
	Region   hyper.Region
	From, To hyper.Block
}

func (e Replace) region() hyper.Region { return e.Region }

func (e Replace) plan(l *Layer, by author) ([]Swap, error) {
	if err := cmp.Or(checkBlock(e.To), l.Check(e.Region)); err != nil {
		return nil, err
	}
	var now hyper.Grid
	now.Load(l, e.Region)
	return l.planPaint(e.Region, by, func(c hyper.Cell) (hyper.Block, bool) { return e.To, now.At(c) == e.From })
}

// Paste writes a block of cells, air included, with its low corner at a cell.
type Paste struct {
	Size hyper.Cell
	// Cells is in the order of [hyper.Grid].
	Cells []hyper.Block
	At    hyper.Cell
}

func (e Paste) region() hyper.Region { return hyper.Region{Min: e.At, Max: e.At.Add(e.Size)} }

func (e Paste) plan(l *Layer, by author) ([]Swap, error) {
	grid := hyper.Grid{Region: e.region(), Cells: e.Cells}
	// This comes first, since it keeps the count from overflowing.
	if err := l.Check(grid.Region); err != nil {
		return nil, err
	}
	if count := e.Size[0] * e.Size[1] * e.Size[2] * e.Size[3]; count != int64(len(e.Cells)) {
		return nil, fmt.Errorf("%d cells were given to paste, and their size takes %d", len(e.Cells), count)
	}
	for _, b := range e.Cells {
		if err := checkBlock(b); err != nil {
			return nil, err
		}
	}
	return l.planPaint(grid.Region, by, func(c hyper.Cell) (hyper.Block, bool) { return grid.At(c), true })
}
