package terrain4d

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNoiseHasNoSeamsAndTheStatedSpread(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	worst := int64(0)
	squares := 0.0
	const samples = 100_000
	for range samples {
		x, y, z, w := rng.Uint32()|uint32(-rng.IntN(2))&^63, rng.Uint32(), rng.Uint32(), rng.Uint32()
		v := noise(1, x, y, z, w)
		worst = max(worst, abs(int64(noise(1, x+64, y, z, w)-v)))
		squares += float64(v) * float64(v)
	}
	if deviation := math.Sqrt(squares/samples) / one; worst > one/50 || math.Abs(deviation-0.3) > 0.02 {
		t.Errorf("a thousandth of a wavelength changes the noise by up to %d, and its deviation is %.3f", worst, deviation)
	}
}

func TestVectorRoutinesEqualThePortableOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range 3000 {
		var fast noiseBatch
		for i := range lanes {
			// Some fractions tie, and some coordinates are about to wrap.
			point := func() uint32 { return rng.Uint32()&^(0x3fff*uint32(i&1)) | 0xffff0000*uint32(rng.IntN(9)/8) }
			fast.x[i] = point()
			fast.y[i] = point()
			fast.z[i] = point()
			fast.w[i] = point()
			fast.seed[i] = rng.Uint32()
		}
		portable := fast
		n := rng.IntN(lanes + 1)
		fast.run(n)
		portable.runPortable(n)
		if !slices.Equal(fast.value[:n], portable.value[:n]) {
			t.Fatalf("noise: %v, want %v", fast.value[:n], portable.value[:n])
		}

		var p patch
		for _, d := range []*density{&p.solid, &p.hollow} {
			d.mixed, d.certain = rng.Uint64()>>(64-levels+1), column{rng.Uint64() & 15}
			for l := range d.values {
				for i := range d.values[l] {
					d.values[l][i] = int16(rng.Uint32()) >> rng.IntN(16)
				}
			}
		}
		copy(p.climates[:], p.hollow.values[9:])
		var got, want sample
		number := rng.UintN(patchSide * patchSide * patchSide)
		w := &weightTable[number]
		p.sample(&got, w)
		p.samplePortable(&want, w)
		if got != want {
			t.Fatalf("interpolation: %x, want %x", got, want)
		}

		var all samples
		all.load(&p)
		all.solid.get(&got.solid, &p.solid, number)
		all.hollow.get(&got.hollow, &p.hollow, number)
		if got.solid != want.solid || got.hollow != want.hollow || all.climate(number) != want.climate() {
			t.Fatalf("a whole patch: %x, want %x", got, want)
		}
		var low, high blends
		low.setPortable(&p.solid.values[0])
		high.setPortable(&p.solid.values[1])
		var marked, plainly [patchColumns]uint64
		markSpan(&marked, &low, &high, 60)
		markSpanPortable(&plainly, &low, &high, 60)
		if low[number] != -w.blend(&p.solid.values[0]) || marked != plainly {
			t.Fatalf("a span: %d and %x, want %d and %x", low[number], marked, -w.blend(&p.solid.values[0]), plainly)
		}

		var laid, plain stack
		words := 1 + rng.IntN(len(want.solid))
		clear(want.solid[words:])
		clear(want.hollow[min(words, 2):])
		layRock(laid[:64*words], &want.solid, (*stack)(strata[1][:]))
		layRockPortable(plain[:64*words], &want.solid, (*stack)(strata[1][:]))
		carve(laid[:64*words], &want.hollow)
		carvePortable(plain[:64*words], &want.hollow)
		if laid != plain {
			t.Fatalf("rock: %v, want %v", laid, plain)
		}
	}
}
