package terrain4d

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func columnsAt(x, z, w, nx, nz, nw int64) hyper.Region {
	return hyper.Region{Min: hyper.Cell{x, -2, z, w}, Max: hyper.Cell{x + nx, Height + 2, z + nz, w + nw}}
}

func anywhere(rng *rand.Rand, reach int64) (x, z, w int64) {
	return rng.Int64N(2*reach) - reach, rng.Int64N(2*reach) - reach, rng.Int64N(2*reach) - reach
}

// A failure here means that saved worlds and published pictures would change. Make a new Version instead.
func TestVersion1IsPinned(t *testing.T) {
	for _, pin := range []struct {
		seed  uint32
		reach int64
		want  string
	}{
		{0, 2000, "cd36ef57"},
		{1, 2000, "c1b45dc4"},
		{4294967295, hyper.MaxCoord, "2ff1e781"},
	} {
		terrain, rng, sum := New(pin.seed), rand.New(rand.NewPCG(1, 1)), crc32.NewIEEE()
		var g hyper.Grid
		add := func(x, z, w, side int64) {
			g.Load(terrain, columnsAt(x, z, w, side, side, 3))
			sum.Write(unsafe.Slice((*byte)(unsafe.SliceData(g.Cells)), len(g.Cells)))
		}
		for range 400 {
			x, z, w := anywhere(rng, pin.reach)
			add(x, z, w, 8)
		}
		for kind := Arch; kind < kindCount; kind++ {
			for _, f := range terrain.Features(kind, columnsAt(pin.reach-900, 0, -400, 700, 700, 700))[:8] {
				add(f.Centre[hyper.X]-21, f.Centre[hyper.Z]-21, f.Centre[hyper.W], 43)
			}
		}
		if got := fmt.Sprintf("%08x", sum.Sum32()); got != pin.want {
			t.Errorf("seed %d: the cells hash to %s, not %s", pin.seed, got, pin.want)
		}
	}
}

func TestCellsDoNotDependOnHowTheyAreAskedFor(t *testing.T) {
	rng, warm := rand.New(rand.NewPCG(2, 2)), New(5)
	var whole hyper.Grid
	for i := range 40 {
		x, z, w := anywhere(rng, []int64{300, 3e9}[i%2])
		if kind := Kind(i % 8); kind < kindCount {
			c := warm.Features(kind, columnsAt(x, z, w, 800, 800, 100<<kind))[0].Centre
			x, z, w = c[hyper.X]-3, c[hyper.Z]-9, c[hyper.W]-5
		}
		whole.Load(warm, columnsAt(x, z, w, 21, 19, 11))
		// Scattered runs of cells, from a terrain with nothing cached.
		columns := make([]hyper.Column, 200)
		for k := range columns {
			foot := hyper.Cell{x + rng.Int64N(21), rng.Int64N(Height) - 2, z + rng.Int64N(19), w + rng.Int64N(11)}
			columns[k] = hyper.Column{Foot: foot, Cells: make([]hyper.Block, rng.Int64N(Height+2-foot[hyper.Y]))}
		}
		New(5).Fill(columns)
		for _, col := range columns {
			if !slices.Equal(col.Cells, whole.Cells[whole.Index(col.Foot):][:len(col.Cells)]) {
				t.Fatalf("the column at %v differs", col.Foot)
			}
		}
	}
}

func TestFeaturesStayWithinTheirReach(t *testing.T) {
	s := &sampler{seed: New(3).seed}
	for kind := range kindCount {
		features := s.appendKind(nil, kind, spot{}, spot{1200, 1200, 90 << kind})
		if len(features) == 0 {
			t.Fatalf("there is none of kind %d", kind)
		}
		for _, f := range features[:min(len(features), 60>>kind)] {
			centre, beyond := spotOf(&f.Centre), kinds[kind].reach+1
			for c := range (hyper.Region{Min: hyper.Cell{-beyond, 0, -beyond, -beyond}, Max: hyper.Cell{beyond + 1, 1, beyond + 1, beyond + 1}}).Cells() {
				at := spot{centre[0] + c[hyper.X], centre[1] + c[hyper.Z], centre[2] + c[hyper.W]}
				if f.reaches(at, at) {
					continue
				}
				var cells stack
				if f.stamp(&cells, &at); cells != (stack{}) {
					t.Fatalf("%+v draws at %v, so bricks there would clip it", f, c)
				}
			}
			if max(f.Reach[hyper.X], f.Reach[hyper.Z], f.Reach[hyper.W]) >= beyond {
				t.Fatalf("%+v reaches farther than its kind is looked for", f)
			}
		}
	}
}

func TestTheLandIsVaried(t *testing.T) {
	rng, terrain := rand.New(rand.NewPCG(3, 3)), New(1)
	const samples = 6000
	share := map[string]float64{}
	count := func(name string, is bool) {
		if is {
			share[name] += 1.0 / samples
		}
	}
	var g hyper.Grid
	for range samples {
		x, z, w := anywhere(rng, 1e5)
		ground, biome := terrain.Survey(x, z, w)
		aside, _ := terrain.Survey(x+3, z, w)
		g.Load(terrain, columnsAt(x, z, w, 1, 1, 1))
		cells := g.Cells[2:]
		count(biome.String(), ground > SeaLevel)
		count("lake", cells[SeaLevel-1] == hyper.Water)
		count("beach", ground > SeaLevel-1 && ground < SeaLevel+3 && cells[ground-1] == Sand)
		count("plain", ground > SeaLevel && ground < SeaLevel+20 && aside == ground)
		count("cliff", abs(aside-ground) > 7)
		count("snowy peak", ground > 115 && cells[ground-1] == Snow)
		count("cave", slices.Contains(cells[:min(ground-4, 48)], hyper.Air))
		count("overhang", ground > 92 && slices.Contains(cells[88:ground-1], hyper.Air))
		if cells[0] != Bedrock || g.Cells[0] != Bedrock || cells[Height] != hyper.Air {
			t.Fatalf("the column at %d, %d, %d has no floor or no sky", x, z, w)
		}
	}
	t.Log(share)
	least := map[string]float64{"lake": 0.1, "beach": 0.02, "plain": 0.05, "cliff": 0.01, "snowy peak": 0.01, "cave": 0.2, "overhang": 0.002}
	for b := range biomeCount {
		least[b.String()] = 0.02
	}
	for name, want := range least {
		if share[name] < want {
			t.Errorf("%s: %.1f%% of columns, want %.1f%%", name, 100*share[name], 100*want)
		}
	}
}

func TestTheLandIsAlikeAlongXZAndW(t *testing.T) {
	rng, terrain := rand.New(rand.NewPCG(4, 4)), New(2)
	var relief [3]float64
	for range 6000 {
		x, z, w := anywhere(rng, 1e5)
		here, _ := terrain.Survey(x, z, w)
		for a, step := range [3]spot{{12, 0, 0}, {0, 12, 0}, {0, 0, 12}} {
			there, _ := terrain.Survey(x+step[0], z+step[1], w+step[2])
			relief[a] += float64(abs(there - here))
		}
	}
	if low, high := slices.Min(relief[:]), slices.Max(relief[:]); low < 6000 || high > 1.08*low {
		t.Errorf("the relief along x, z and w is %v", relief)
	}
}

func TestCrownsSeldomFloat(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, kind := range []species{oak, birch, acacia} {
		f := feature{Feature: Feature{Centre: hyper.Cell{0, 60, 0, 0}}, variant: kind}
		wood, leaves := map[hyper.Cell]bool{}, map[hyper.Cell]float64{}
		for c := range (hyper.Region{Min: hyper.Cell{-7, 0, -7, -7}, Max: hyper.Cell{8, 1, 8, 8}}).Cells() {
			var cells stack
			f.stamp(&cells, new(spotOf(&c)))
			wood[c] = cells[60] != hyper.Air
			for _, b := range cells {
				if b == Leaves {
					leaves[c]++
				}
			}
		}
		var standing, floating float64
		for range 600 {
			angles := hyper.Angles{ZW: hyper.Radians(math.Asin(2*rng.Float64() - 1)), XW: hyper.Angle(rng.Uint32())}
			cut := slice.Pose{Angles: angles}.Travel(hyper.ToFixed(20*rng.Float64() - 10)).Cut()
			crown, trunk := 0.0, false
			for c, n := range leaves {
				if cut.Meets(c.Region()) {
					crown, trunk = crown+n, trunk || wood[c]
				}
			}
			if trunk {
				standing += crown
			} else {
				floating += crown
			}
		}
		share := floating / (standing + floating)
		if t.Logf("species %d: %.1f%% of the leaves seen are in a crown with no trunk", kind, 100*share); !(share < 0.1) {
			t.Fail()
		}
	}
}

func TestNoiseHasNoSeamsAndTheStatedSpread(t *testing.T) {
	rng, worst, squares := rand.New(rand.NewPCG(6, 6)), int64(0), 0.0
	const samples = 100_000
	for range samples {
		x, y, z, w := rng.Uint32()|uint32(-rng.IntN(2))&^63, rng.Uint32(), rng.Uint32(), rng.Uint32()
		v := noise(1, x, y, z, w)
		worst, squares = max(worst, abs(int64(noise(1, x+64, y, z, w)-v))), squares+float64(v)*float64(v)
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
			fast.x[i], fast.y[i], fast.z[i], fast.w[i], fast.seed[i] = point(), point(), point(), point(), rng.Uint32()
		}
		portable, n := fast, rng.IntN(lanes+1)
		fast.run(n)
		if portable.runPortable(n); !slices.Equal(fast.value[:n], portable.value[:n]) {
			t.Fatalf("noise: %v, want %v", fast.value[:n], portable.value[:n])
		}

		d := density{mixed: rng.Uint64() >> (64 - levels + 1), certain: column{rng.Uint64() & 15}}
		for l := range d.values {
			for i := range d.values[l] {
				d.values[l][i] = int16(rng.Uint32()) >> rng.IntN(16)
			}
		}
		var got, want column
		w := &weightTable[rng.IntN(pitch+1)][rng.IntN(pitch+1)][rng.IntN(pitch+1)]
		d.positive(&got, w)
		if d.positivePortable(&want, w); got != want {
			t.Fatalf("interpolation: %x, want %x", got, want)
		}

		var laid, plain stack
		layRock(&laid, &want, (*stack)(strata[1][:]), &open)
		if layRockPortable(&plain, &want, (*stack)(strata[1][:]), &open); laid != plain {
			t.Fatalf("rock: %v, want %v", laid, plain)
		}
	}
}
