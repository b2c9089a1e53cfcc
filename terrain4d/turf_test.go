package terrain4d

import (
	"math/rand/v2"
	"testing"
)

func TestTurfIsTheSurfaceOfEveryColumnAndDice(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	found := 0
	for range 100_000 {
		var p patch
		for part := range 3 {
			least, spread := rng.IntN(14000)-8000, 1+rng.IntN(1<<rng.IntN(12))
			for node := range p.climates[part] {
				p.climates[part][node] = int16(least + spread*rng.IntN(2))
			}
		}
		lowest := 40 + rng.Int64N(80)
		p.solid.certain.setBelow(lowest)
		p.ground = lowest + rng.Int64N(12)
		turf := p.findTurf()
		for ground := turf.low; ground < turf.high; ground++ {
			found++
			// The nodes' own columns have the extremes, and each field of these dice is at one of its ends.
			node, dice := rng.IntN(8), uint64(0)
			for _, field := range [...]uint64{255, 511 << 8, 7 << 20, 1023 << 24} {
				dice |= field * rng.Uint64N(2)
			}
			c := climate{int64(p.climates[0][node]), int64(p.climates[1][node]), int64(p.climates[2][node])}
			if cover, soil := c.surface(ground, dice); cover != turf.cover || soil != turf.soil {
				t.Fatalf("%+v at %d with dice %x has %d on %d, but the turf is %+v", c, ground, dice, cover, soil, turf)
			}
		}
	}
	if found < 50_000 {
		t.Errorf("only %d heights had turf", found)
	}
}

func TestOnlyAColumnWithNoGapIsWhole(t *testing.T) {
	for height := range int64(Height + 1) {
		var c column
		c.setBelow(height)
		if got := c.heightIfWhole(); got != height {
			t.Fatalf("got %d, want %d", got, height)
		}
		for gap := range height - 1 {
			broken := c
			broken[gap/64] &^= 1 << (gap % 64)
			if got := broken.heightIfWhole(); got != 0 {
				t.Fatalf("%d high with a gap at %d: got %d", height, gap, got)
			}
		}
	}
}
