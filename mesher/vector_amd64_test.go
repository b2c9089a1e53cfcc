package mesher

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// The order counts too, since pictures and dumps must be the same on every machine.
func TestEveryInstructionSetGivesTheSameBoxes(t *testing.T) {
	avx2, avx512 := hasAVX2, hasAVX512
	defer func() { hasAVX2, hasAVX512 = avx2, avx512 }()
	rng := rand.New(rand.NewPCG(2, 2))
	var (
		meshers [3]Mesher
		boxes   [3][]hyper.Box
		g       hyper.Grid
	)
	for i := range 400 {
		brick := randomBrick(rng, &g)
		for set := range meshers {
			hasAVX2, hasAVX512 = avx2 && set >= 1, avx512 && set >= 2
			boxes[set] = meshers[set].Greedy(boxes[set][:0], &g, brick)
			if !slices.Equal(boxes[set], boxes[0]) {
				t.Fatalf("brick %d: with AVX2 %v and AVX-512 %v, the boxes are not the portable ones", i, hasAVX2, hasAVX512)
			}
		}
	}
}
