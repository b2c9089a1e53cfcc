package terrain4d

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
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
		terrain := New(pin.seed)
		rng := rand.New(rand.NewPCG(1, 1))
		sum := crc32.NewIEEE()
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
	rng := rand.New(rand.NewPCG(2, 2))
	warm := New(5)
	var whole hyper.Grid
	places := 40
	if testing.Short() {
		places = 6
	}
	for i := range places {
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

func TestTheLandIsVaried(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	terrain := New(1)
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
	least := map[string]float64{
		"lake": 0.1, "beach": 0.02, "plain": 0.05, "cliff": 0.01, "snowy peak": 0.01, "cave": 0.2, "overhang": 0.002,
	}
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
	rng := rand.New(rand.NewPCG(4, 4))
	terrain := New(2)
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

// somewhere returns the corner of some columns. Most are at a feature.
func somewhere(terrain *Terrain, rng *rand.Rand, number int) (x, z, w int64) {
	x, z, w = anywhere(rng, []int64{300, 3e9}[number%2])
	if kind := Kind(number % 8); kind < kindCount {
		c := terrain.Features(kind, columnsAt(x, z, w, 800, 800, 100<<kind))[0].Centre
		return c[hyper.X] - rng.Int64N(12), c[hyper.Z] - rng.Int64N(12), c[hyper.W] - rng.Int64N(6)
	}
	return x, z, w
}

func TestSliversAreTheCellsOfWholeColumns(t *testing.T) {
	rng, terrain := rand.New(rand.NewPCG(3, 3)), New(5)
	var whole hyper.Grid
	for i := range 16 {
		x, z, w := somewhere(terrain, rng, i)
		whole.Load(terrain, columnsAt(x, z, w, 12, 12, 6))
		columns := make([]hyper.Column, 20000)
		for k := range columns {
			foot := hyper.Cell{x + rng.Int64N(12), rng.Int64N(Height-1) - 2, z + rng.Int64N(12), w + rng.Int64N(6)}
			columns[k] = hyper.Column{Foot: foot, Cells: slices.Repeat([]hyper.Block{Glow}, 1+k%sliver)}
		}
		terrain.Fill(columns)
		for _, col := range columns {
			if !slices.Equal(col.Cells, whole.Cells[whole.Index(col.Foot):][:len(col.Cells)]) {
				t.Fatalf("%d cells from %v differ", len(col.Cells), col.Foot)
			}
		}
	}
}

func TestLowColumnsAreTheStartOfWholeOnes(t *testing.T) {
	rng, terrain := rand.New(rand.NewPCG(6, 6)), New(5)
	var whole, low hyper.Grid
	for i := range 200 {
		x, z, w := anywhere(rng, 3e9)
		region := hyper.Region{Min: hyper.Cell{x, 0, z, w}, Max: hyper.Cell{x + 9, Height, z + 9, w + 5}}
		whole.Load(terrain, region)
		region.Max[hyper.Y] = []int64{63, 64, 65, 128, 129}[i%5]
		low.Load(terrain, region)
		for n, column := range slices.Collect(slices.Chunk(low.Cells, int(region.Max[hyper.Y]))) {
			if !slices.Equal(column, whole.Cells[n*Height:][:len(column)]) {
				t.Fatalf("column %d of %v differs", n, region)
			}
		}
	}
}

func TestAllIsAirFromTheCeilingUpAndLittleBelowIt(t *testing.T) {
	rng, terrain := rand.New(rand.NewPCG(4, 4)), New(7)
	const places = 48
	var g hyper.Grid
	var slack int64
	for i := range int64(places) {
		x, z, w := somewhere(terrain, rng, int(i))
		region := columnsAt(x, z, w, 1+i%9, 9, 1+i%5)
		g.Load(terrain, region)
		var top int64
		for c := range region.Cells() {
			if g.At(c) != hyper.Air {
				top = max(top, c[hyper.Y]+1)
			}
		}
		ceiling := Ceiling(terrain, region)
		if ceiling < top {
			t.Fatalf("%v reaches %d, and its ceiling is %d", region, top, ceiling)
		}
		slack += ceiling - top
	}
	if slack > 16*places {
		t.Errorf("a ceiling is %d cells too high on average", slack/places)
	}
}
