package solid

import (
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/contour"
)

// Grid is cells that are worked out one by one. They are numbered with y fastest, then x, z and w, and come in runs.
type Grid struct {
	Region hyper.Region
	// Runs has them all, unless they are worked out as they are needed. Then it is empty, and Formula numbers the grid.
	Runs    []Run
	Formula int
	// HasValues is set if the runs have values too.
	HasValues bool

	// These are nil unless the runs are worked out as they are needed.
	fetch   func(formula, run int) *Run
	fetched []atomic.Pointer[Run]

	makeField sync.Once
	smooth    contour.Field
}

// RunLength is how many cells a run has, unless it is the last.
const RunLength = 128

// Run is some cells of a grid that follow each other.
type Run struct {
	// Air is outside the shape.
	Blocks []hyper.Block
	// Values are negative inside it. Where there are values, the cells outside have blocks too.
	Values []float32
}

// Count returns how many cells the grid has.
func (g *Grid) Count() int {
	size := g.Region.Size()
	return int(size[0] * size[1] * size[2] * size[3])
}

// RunCount returns how many runs the grid has.
func (g *Grid) RunCount() int { return (g.Count() + RunLength - 1) / RunLength }

// CellOf returns the cell that has a number.
func (g *Grid) CellOf(number int) hyper.Cell {
	c, size, rest := g.Region.Min, g.Region.Size(), int64(number)
	for _, a := range [...]int{hyper.Y, hyper.X, hyper.Z, hyper.W} {
		c[a] += rest % size[a]
		rest /= size[a]
	}
	return c
}

// Connect tells the shape's grids that have no runs how to get one, and reports whether there are any. Fetch may be called
// from several goroutines at once.
func (n *Node) Connect(fetch func(formula, run int) *Run) bool {
	// A formula that is used twice came from its process as two grids.
	grids := map[int]*Grid{}
	var visit func(*Node)
	visit = func(n *Node) {
		if g := n.Grid; g != nil && len(g.Runs) == 0 {
			if grids[g.Formula] == nil {
				g.fetch, g.fetched = fetch, make([]atomic.Pointer[Run], g.RunCount())
				grids[g.Formula] = g
			}
			n.Grid = grids[g.Formula]
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(n)
	return len(grids) > 0
}

// runOf returns the run that has the cell with a number.
func (g *Grid) runOf(number int) *Run {
	if g.fetch == nil {
		return &g.Runs[number/RunLength]
	}
	slot := &g.fetched[number/RunLength]
	if slot.Load() == nil {
		slot.Store(g.fetch(g.Formula, number/RunLength))
	}
	return slot.Load()
}

// numberOf returns that of a cell of the region.
func (g *Grid) numberOf(c *hyper.Cell) int {
	var number int64
	for _, a := range [...]int{hyper.W, hyper.Z, hyper.X, hyper.Y} {
		number = number*(g.Region.Max[a]-g.Region.Min[a]) + c[a] - g.Region.Min[a]
	}
	return int(number)
}

// block returns that of the cell with a number.
func (g *Grid) block(number int) hyper.Block {
	if g.value(number) < 0 {
		return g.runOf(number).Blocks[number%RunLength]
	}
	return hyper.Air
}

// value returns one that is negative if the cell with a number is solid.
func (g *Grid) value(number int) float64 {
	switch run := g.runOf(number); {
	case g.HasValues:
		return float64(run.Values[number%RunLength])
	case run.Blocks[number%RunLength] == hyper.Air:
		return 1
	}
	return -1
}

// field returns the grid as a smooth shape.
func (g *Grid) field() contour.Field {
	g.makeField.Do(func() {
		samples := &contour.Samples{
			Number: g.value, Elements: g.Region, Spacing: hyper.Vec{1, 1, 1, 1}, Blur: 1,
			Solid: func(number float64) bool { return number < 0 }, Ends: []float64{0},
			Colour: func(_ float64, nearest int) hyper.Block { return g.block(nearest) },
		}
		for a := range samples.Strides {
			samples.Strides[a] = g.numberOf(new(g.Region.Min.Step(a, 1)))
		}
		if g.HasValues {
			samples.Blur = 0.5
		}
		g.smooth = contour.Within(samples, contour.BoxOf(g.Region))
	})
	return g.smooth
}
