package polytope

import (
	"cmp"
	"math"
	"slices"
	"testing"
)

func TestTheNearestFacetsAreThoseThatASortFinds(t *testing.T) {
	facets := Regular(600).facets
	for i := 0; i < len(facets); i += 7 {
		f := &facets[i]
		var want []neighbour
		for _, g := range facets[:i] {
			want = append(want, neighbour{math.Round(1e6 * g.low.Add(g.high).Sub(f.low).Sub(f.high).Len()), g.block})
		}
		slices.SortStableFunc(want, func(a, b neighbour) int { return cmp.Compare(a.distance, b.distance) })
		got := f.nearest(facets[:i], 12)
		if !slices.Equal(got, want[:min(i, 12)]) {
			t.Fatalf("facet %d is nearest to %v", i, got)
		}
	}
}
