package drawlist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestSortingEqualsItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		var wanted [8]uint64
		for dir := range wanted {
			wanted[dir] = rng.Uint64() & rng.Uint64() & rng.Uint64()
		}
		boxes := make([]hyper.Box, 1+rng.IntN(40))
		for i := range boxes {
			low := rng.Int64N(64)
			high := min(63, low+rng.Int64N(5))
			dir := hyper.Dir(rng.IntN(8))
			block := hyper.Block(1 + rng.IntN(1<<rng.IntN(8)))
			boxes[i] = hyper.NewBox(hyper.Cell{1, low, 2, 3}, hyper.Cell{7, high, 4, 5}, dir, block)
		}
		var got, want [2][48]hyper.Box
		wantW, wantF, wantWet := sortPortable(want[0][:], want[1][:], boxes, &wanted, 5<<SlotShift)
		for name, sort := range sorts {
			w, f, wet := sort(got[0][:], got[1][:], boxes, &wanted, 5<<SlotShift)
			if wet != wantWet || !slices.Equal(got[0][:w], want[0][:wantW]) || !slices.Equal(got[1][:f], want[1][:wantF]) {
				t.Fatalf("%s, %x: got %d walls and %d floors, want %d and %d", name, boxes, w, f, wantW, wantF)
			}
		}
	}
}

// sorts are the tuned ones that this processor can run.
var sorts = map[string]sortFunc{"the best": sortOpaque}

type sortFunc func(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool)
