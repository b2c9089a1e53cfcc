package cache

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// speckled is a stack of three bricks: rock, random specks of air and water in rock, and air.
func speckled(rng *rand.Rand) hyper.FuncSource {
	salt := rng.Uint64()
	rarity := uint64(2 + rng.IntN(12))
	return hyper.FuncSource{Low: -64, High: 128, At: func(c hyper.Cell) hyper.Block {
		h := (salt + uint64(c[0]+31*c[1]+4099*c[2]+524287*c[3])) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0x9e3779b97f4a7c15 >> 32
		switch {
		case c[hyper.Y] >= 64:
			return hyper.Air
		case c[hyper.Y] > 0 && h%rarity == 0:
			return hyper.Block(h >> 20 & 1)
		}
		return 2 + hyper.Block(h>>20&1)
	}}
}

func TestPassagesEqualTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var grid hyper.Grid
	for i := range 24 {
		flat := i%4 == 0
		builder := Builder{Source: speckled(rng), Style: Style{Flat: flat}}
		key := Key{rng.Int32N(2e7) - 1e7, -1, rng.Int32N(2e7) - 1e7}
		grid.Load(builder.Source, key.Region(-1, 3, flat))
		isOpen := func(c hyper.Cell) bool { return grid.Region.Contains(c) && !grid.At(c).Opaque() }
		for _, m := range builder.BuildFrom(Node{Key: key}, 0).Meshes {
			var want Passages
			for c := range m.Brick.Region().Cells() {
				if !isOpen(c) {
					continue
				}
				in := c.Sub(m.Brick.Min())
				for axis := range 4 {
					if (axis == hyper.Y || in[axis]%4 == 3) && isOpen(c.Step(axis, 1)) {
						want[in[hyper.X]/4|in[hyper.Z]/4<<1|in[hyper.W]/4<<2][axis] |= 1 << in[hyper.Y]
					}
				}
			}
			if flat && m.Brick[hyper.Y] == 1 {
				// Empty bricks share one value, which is open in the layers that a flat one lacks too.
				want = allOpen
			}
			if *m.Passages != want {
				t.Fatalf("stack %d, brick %v: got %x, want %x", i, m.Brick, *m.Passages, want)
			}
		}
	}
}
