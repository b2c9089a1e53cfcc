// Package datasettest has what the tests of the formats share.
package datasettest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// ReadEnds reads the first and the last chunk of each level that is small, and fails the test if one has the wrong size.
// It returns the first error.
func ReadEnds(t *testing.T, d *dataset.Dataset) (first error) {
	t.Helper()
	for _, level := range d.Levels {
		size, err := level.ChunkBytes(d.Type)
		if len(level.Shape) != len(d.Axes) || !d.Type.IsKnown() {
			t.Fatalf("the shape %v has %d axes and the type %v", level.Shape, len(d.Axes), d.Type)
		}
		if err != nil || size > 1<<20 || slices.ContainsFunc(level.Shape, func(side int) bool { return side < 1 }) {
			continue
		}
		last := make([]int, len(level.Shape))
		for axis, side := range level.Shape {
			last[axis] = (side - 1) / level.Chunk[axis]
		}
		for _, place := range [...][]int{make([]int, len(last)), last} {
			chunk, err := level.Read(t.Context(), place)
			if err == nil && chunk != nil && len(chunk) != size {
				t.Fatalf("a chunk has %d bytes, not %d", len(chunk), size)
			}
			first = cmp.Or(first, err)
		}
	}
	return first
}
