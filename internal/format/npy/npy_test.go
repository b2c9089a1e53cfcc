package npy

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestRunsAreContiguousAndBounded(t *testing.T) {
	for _, size := range []hyper.Cell{{3, 4, 5, 6}, {1000, 100, 100, 100}, {2, 5, 1e4, 1e4}, {1, 1, 2, 5e8}} {
		done := int64(0)
		for run := range tiles(hyper.Region{Max: size}, runShape(size)) {
			c, n := run.Min, run.Size()
			cells := n[0] * n[1] * n[2] * n[3]
			if ((c[0]*size[1]+c[1])*size[2]+c[2])*size[3]+c[3] != done || cells > runBytes {
				t.Fatalf("%v: %v does not follow %d cells", size, run, done)
			}
			done += cells
		}
		if done != size[0]*size[1]*size[2]*size[3] {
			t.Errorf("%v: %d cells", size, done)
		}
	}
}
