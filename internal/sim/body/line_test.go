package body

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestALineCannotSlipBetweenCellsThatShareOnlyAnEdge(t *testing.T) {
	for _, origin := range []hyper.Cell{{}, {-37, -65, -1001, -8}, {2e9, 63, -3e9, 1e9}} {
		// Each of these cells touches the origin's along a square, an edge or a corner.
		for _, other := range []hyper.Cell{{1, 0, 0, 1}, {-1, 0, 1, 0}, {0, -1, 0, -1}, {1, 0, -1, 1}, {1, 1, 1, 1}, {-1, -1, -1, -1}} {
			pair := NewSpace(world{origin, stoneWhere(func(c hyper.Cell) bool { return c != other && c != hyper.Cell{} })})
			from, to := origin.Centre(), origin.Add(other).Centre()
			share, hit := pair.FirstSolid(from, to)
			if !hit || share != 0.5 || pair.Open(to, from) {
				t.Errorf("from %v to the cell %v on, it gives %v and %v", origin, other, share, hit)
			}
			if !NewSpace(world{origin, stoneWhere(func(hyper.Cell) bool { return false })}).Open(from, to) {
				t.Errorf("from %v to the cell %v on, air is not open", origin, other)
			}
		}
	}
}
