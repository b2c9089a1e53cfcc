package cache

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/internal/voxel/detail"
)

func TestTheIndexIsAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	var x index
	want := map[Node]*Stack{}
	places := []int32{-1 << 28, -17, -16, -9, -8, -1, 0, 7, 8, 16, 1<<28 + 8}
	place := func() int32 { return places[rng.IntN(len(places))] }
	for range 100000 {
		node := Node{Key{place(), place(), place()}, detail.Level(rng.IntN(2))}
		if stack, known := want[node]; x.get(node) != stack || x.knows(node) != known || x.count != len(want) {
			t.Fatalf("at %v it has %p and %d in all, not %p and %d", node, x.get(node), x.count, stack, len(want))
		}
		if rng.IntN(2) == 0 {
			want[node] = []*Stack{nil, {}}[rng.IntN(2)]
			x.set(node, want[node])
		} else {
			delete(want, node)
			x.remove(node)
		}
	}
	for node := range want {
		x.remove(node)
	}
	if len(x.tiles) > 0 {
		t.Errorf("%d empty tiles are kept", len(x.tiles))
	}
}
