package edit

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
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
	// HistoryBytes is the most that one player keeps for undoing. Past it the oldest changes become final.
	HistoryBytes = 128 << 20
)

// Check says why a region cannot be changed at once, if it cannot.
func (l *Layer) Check(r hyper.Region) error {
	if l.bounded && r.Union(l.room) != l.room {
		return fmt.Errorf("cells can be changed within %d of the object only", Beside)
	}
	if err := CheckSize(r); err != nil {
		return err
	}
	if !l.bounded && (r.Min[hyper.Y] < Floor || r.Max[hyper.Y] > Ceiling) {
		return fmt.Errorf("cells can be changed from y = %d to %d only", Floor, Ceiling-1)
	}
	return nil
}

// CheckSize is the part of Check that is the same in every world.
func CheckSize(r hyper.Region) error {
	for a, n := range r.Size() {
		if min(r.Min[a], r.Max[a]) < -hyper.MaxCoord || max(r.Min[a], r.Max[a]) > hyper.MaxCoord+1 {
			return fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
		}
		if n < 0 {
			return fmt.Errorf("the region ends before it begins along %c", "xyzw"[a])
		}
	}
	switch cells, bricks := countsOf(r); {
	case cells > MaxCells:
		return fmt.Errorf("the region has %.10g cells, and the limit is %d", cells, MaxCells)
	case bricks > MaxBricks:
		return fmt.Errorf("the region is spread over %.0f bricks of 8 x 64 x 8 x 8 cells, and the limit is %d", bricks, MaxBricks)
	}
	return nil
}

// countsOf returns how many cells and bricks a region has.
func countsOf(r hyper.Region) (cells, bricks float64) {
	cells, bricks = 1, 1
	for a, n := range r.Size() {
		cells *= float64(max(n, 0))
		bricks *= float64(max(bricksOf(r).Size()[a], 0))
	}
	return cells, bricks
}

// storable reports whether a brick can hold a block: it is a built-in one, one of a world's own, or unchanged.
func storable(b hyper.Block) bool { return b >= block.FirstOwn || block.Table[b].Name != "" }

// checkBlock refuses what is not a block, since a save that held it could not be opened.
func checkBlock(b hyper.Block) error {
	if b == unchanged || !storable(b) {
		return fmt.Errorf("there is no block %d", b)
	}
	return nil
}

// inReach reports whether a brick is at a height where any world can have changes.
func inReach(key hyper.Brick) bool { return key[hyper.Y] >= lowest && key[hyper.Y] < highest }
