package volume

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/internal/source/dataset/nrrd"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

func sameNumbers(got, want *Array) error {
	if got.Shape != want.Shape || got.Rank != want.Rank {
		return fmt.Errorf("its shape is %v, not %v", got.Shape[:got.Rank], want.Shape[:want.Rank])
	}
	for index := range indicesOf(got.Shape) {
		one, other := got.number(got.bits(got.offsetOf(index))), want.number(want.bits(want.offsetOf(index)))
		if one.Compare(other) != 0 {
			return fmt.Errorf("%v is %v, not %v", index, one, other)
		}
	}
	return got.Err()
}

func indicesOf(shape [4]int) iter.Seq[[4]int] {
	return func(yield func([4]int) bool) {
		for n := range shape[0] * shape[1] * shape[2] * shape[3] {
			row := n / shape[3]
			if !yield([4]int{row / shape[2] / shape[1], row / shape[2] % shape[1], row % shape[2], n % shape[3]}) {
				return
			}
		}
	}
}

// metered is a dataset whose elements are a function of their index, and which counts how often each chunk is read.
type metered struct {
	dataset.Dataset
	mutex sync.Mutex
	reads map[[4]int]int
}

// digits gives each element of a small array a number of its own.
func digits(i [4]int) uint32 { return uint32(1 + i[0] + 100*i[1] + 10_000*i[2] + 1_000_000*i[3]) }

func newMetered(shape, chunk [4]int, order []int, value func([4]int) uint32) *metered {
	c := &metered{reads: map[[4]int]int{}}
	c.Type, c.Axes = dataset.Type{Kind: 'u', Size: 4, BigEndian: true}, make([]dataset.Axis, 4)
	level := dataset.Level{Shape: shape[:], Chunk: chunk[:], Order: order}
	strides := level.Strides(c.Type)
	level.Read = func(_ context.Context, place []int) ([]byte, error) {
		c.mutex.Lock()
		c.reads[[4]int(place)]++
		c.mutex.Unlock()
		data := make([]byte, 4*chunk[0]*chunk[1]*chunk[2]*chunk[3])
		for index := range indicesOf(chunk) {
			at := 0
			for i := range index {
				at += index[i] * strides[i]
				index[i] += place[i] * chunk[i]
			}
			binary.BigEndian.PutUint32(data[at:], value(index))
		}
		return data, nil
	}
	c.Levels = []dataset.Level{level}
	return c
}

func (c *metered) lazily(t *testing.T, budget int) *Array {
	t.Helper()
	a, err := pyramidOf(&c.Dataset, Choice{}, newCache(budget))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// scrambled returns an array of some shape, chunks and order, and a layout with flips and stretches.
func scrambled(rng *rand.Rand) (c *metered, chunk [4]int, l Layout) {
	var shape [4]int
	for i := range shape {
		shape[i], chunk[i] = 1+rng.IntN(14), 1+rng.IntN(6)
		l.Flipped[i], l.Spacing[i] = rng.IntN(2) == 0, []float64{1, 1, 2, 1.5, 2.5, 0.7, 1.333}[rng.IntN(7)]
	}
	l.Axes = [4]int(rng.Perm(4))
	// Some chunks are all one value.
	value := func(i [4]int) uint32 { return digits(i) * uint32(min(i[0]/chunk[0]%3, 1)) }
	return newMetered(shape, chunk, rng.Perm(4), value), chunk, l
}

func volumeOf(t *testing.T, a *Array, l Layout) *Volume {
	t.Helper()
	v, err := New(a, l, Survey{Values: config.Labels}, Style{Threshold: Above(0)})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestChunksGiveTheCellsThatTheWholeArrayDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		c, _, l := scrambled(rng)
		const budget = 4000
		lazy, whole := c.lazily(t, budget), c.lazily(t, budget)
		if err := cmp.Or(whole.readWhole(), sameNumbers(lazy, whole)); err != nil {
			t.Fatal(err)
		}
		var got, want hyper.Grid
		v := volumeOf(t, lazy, l)
		got.Load(painted{v}, v.Region)
		want.Load(painted{volumeOf(t, whole, l)}, v.Region)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("the cells of %v in %v differ", lazy.Shape, l)
		}
		held := 0
		for i := range lazy.chunks.slots {
			if kept := lazy.chunks.slots[i].Load(); kept != nil {
				held += len(kept.data) + upkeep
			}
		}
		if cache := lazy.chunks.cache; held != cache.held || held > budget && len(cache.queue) > 1 {
			t.Fatalf("the cache has %d bytes, and counts %d", held, cache.held)
		}
	}
}

func TestASectionIsWhereItSaysAndReadsOnlyItsOwnChunksOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	// The simple normals put many points just between two elements.
	normals := []hyper.Vec{{0, 0, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}, {-1, 0, 0, 0}, {0, 3, 0, -4}, {1, -2, 0.5, 3}, {-0.3, 0.1, -2, 0.9}}
	for round := range 300 {
		c, chunk, l := scrambled(rng)
		v := volumeOf(t, c.lazily(t, 1), l)
		through := v.Region.Size().Vec().Scale(0.5).Add(hyper.Vec{3: []float64{0, 1e-6, 0.25}[round%3]})
		cut := slice.Through(hyper.Point{}.Add(through), hyper.Facing(normals[round%len(normals)]))
		s, err := v.Resample(&cut, false)
		if err != nil {
			t.Fatal(err)
		}
		values, needed := valuesOf(t, s), map[[4]int]int{}
		read := maps.Clone(c.reads)
		whole := c.lazily(t, 1<<30)
		for point := range indicesOf([4]int{s.Size[0], s.Size[1], s.Size[2], 1}) {
			index, inside := nearestTo(t, v, s, [3]int(point[:3]))
			want := math.NaN()
			if inside {
				want = whole.value(whole.bits(whole.offsetOf(index)))
				needed[[4]int{index[0] / chunk[0], index[1] / chunk[1], index[2] / chunk[2], index[3] / chunk[3]}] = 1
			}
			if cmp.Compare(values[0], want) != 0 {
				t.Fatalf("round %d: %v is %v, not %v", round, point, values[0], want)
			}
			values = values[1:]
		}
		if !maps.Equal(read, needed) {
			t.Fatalf("round %d: it read %v for %v", round, read, needed)
		}
	}
}

// nearestTo returns the element that a section's matrix gives for a point, which must be where the lattice has that point.
func nearestTo(t *testing.T, v *Volume, s *Section, point [3]int) (index [4]int, inside bool) {
	inside = true
	inLattice := s.Cut.To4D(s.Point(point)).Sub(hyper.Point{})
	for i, row := range s.IndexToSource() {
		at := row[0]*float64(point[0]) + row[1]*float64(point[1]) + row[2]*float64(point[2]) + row[3]
		want := inLattice[v.Layout.Axes[i]] / v.Layout.Spacing[i]
		if v.Layout.Flipped[i] {
			want = float64(v.Array.Shape[i]) - want
		}
		if math.Abs(at+0.5-want) > 2e-6 {
			t.Fatalf("%v is at %v along axis %d, not %v", point, at, i, want-0.5)
		}
		index[i] = int(math.Floor(at + 0.5))
		inside = inside && index[i] >= 0 && index[i] < v.Array.Shape[i]
	}
	return index, inside
}

func TestOpeningALargeArrayReadsAFewChunksAndFindsASparseSubject(t *testing.T) {
	shape, chunk := [4]int{640, 640, 640, 200}, [4]int{16, 16, 16, 4}
	c := newMetered(shape, chunk, nil, func(i [4]int) uint32 {
		if i[0] < 100 && i[1] > 500 {
			return digits(i)
		}
		return 0
	})
	a, err := fromDataset(&c.Dataset, Choice{CacheBytes: 1 << 20}, smallArray, new(Array))
	if err != nil {
		t.Fatal(err)
	}
	survey := a.Survey(config.Guessed)
	if a.Sum() == "" || len(c.reads) > len(a.chunks.slots)/1000 || survey.High < 1e6 {
		t.Errorf("it read %d chunks, and found values up to %v", len(c.reads), survey.High)
	}
}

func TestACamerasNoiseIsNoLabelsHoweverLittleOfItIsSeen(t *testing.T) {
	noise := func(i [4]int) uint32 {
		return uint32(100 + 3*rand.New(rand.NewPCG(uint64(digits(i)), 1)).NormFloat64())
	}
	for _, small := range []int{0, smallArray} {
		c := newMetered([4]int{40, 40, 40, 4}, [4]int{20, 20, 10, 1}, nil, noise)
		a, _ := fromDataset(&c.Dataset, Choice{CacheBytes: 1 << 20}, small, new(Array))
		if a.IsChunked() != (small == 0) || a.Survey(config.Guessed).Values != config.Continuous {
			t.Errorf("with %d bytes read whole, it is taken for labels", small)
		}
	}
}

func TestAChunkThatCannotBeReadIsAnErrorOnceItIsNeeded(t *testing.T) {
	c := newMetered([4]int{4, 4, 4, 4}, [4]int{4, 4, 4, 1}, nil, digits)
	read, errDamaged := c.Levels[0].Read, errors.New("damaged")
	c.Levels[0].Read = func(ctx context.Context, place []int) ([]byte, error) {
		if place[3] == 0 {
			return nil, errDamaged
		}
		return read(ctx, place)
	}
	v := volumeOf(t, c.lazily(t, 1<<20), Upright)
	for layer, want := range slices.Backward([]error{errDamaged, nil}) {
		s, _ := v.Resample(new(slice.Through(hyper.Cell{3: int64(layer)}.Centre(), hyper.Angles{})), false)
		if err := s.WriteValues(io.Discard, false, func(int64) {}); !errors.Is(err, want) {
			t.Errorf("layer %d gives %v", layer, err)
		}
	}
}

func TestLabelsThatTouchDifferInColourHoweverManyThereAre(t *testing.T) {
	// Each tile's number is a multiple of a hundred from its neighbour's, and there are more than a census counts.
	for _, shape := range [][4]int{{20, 20, 20, 3}, {100, 100, 44, 10}} {
		tile := func(i [4]int) uint32 { return uint32(1 + i[3]/2*1_000_000 + i[2]/2*10_000 + i[1]/2*100 + i[0]/2) }
		a := newMetered(shape, shape, nil, tile).lazily(t, 1<<30)
		if err := a.readWhole(); err != nil {
			t.Fatal(err)
		}
		v, _ := New(a, Upright, a.Survey(config.Labels), Style{Threshold: Above(0)})
		var g hyper.Grid
		g.Load(painted{v}, v.Region)
		for c := range v.Region.Cells() {
			for axis := range c {
				next := c.Step(axis, 1)
				if c[axis]%2 == 0 || !v.Region.Contains(next) {
					continue
				}
				if apart := labelDistances()[g.At(c)-block.Label(0)][g.At(next)-block.Label(0)]; apart < 60*60 {
					t.Fatalf("in %v, the colours at %v and %v are %.0f apart", shape, c, next, math.Sqrt(float64(apart)))
				}
			}
		}
	}
}

func FuzzNRRD(f *testing.F) {
	const head = "NRRD0005\ntype: uint8\ndimension: 4\nsizes: 2 1 2 2\n"
	f.Add([]byte(head + "encoding: raw\nkinds: vector space space space\nspace: LPS\n" +
		"space directions: none (1,0,0) (0,2,0) (0,1,1)\n\n12345678"))
	f.Add([]byte(head + "encoding: ascii\nline skip: 1\nspacings: 1 nan 2 3\nlabels: \"t\" \"z\" \"y\" \"x\"\n\nx\n1 2 3 4,5 6 7 8"))
	f.Add([]byte(head + "encoding: hex\nbyte skip: 1\n\nx00 01 02 03 04 05 06 07"))
	f.Add(append([]byte(head+"encoding: gz\n\n"), packed([]byte("12345678"), 0)...))
	f.Fuzz(func(t *testing.T, file []byte) {
		// A file that named others would have the test read them.
		h, err := nrrd.ReadHeader(bytes.NewReader(file))
		if err != nil || h.Files != nil || slices.Max(h.Shape) > 32 || len(h.Shape) > 4 {
			return
		}
		a, err := openBytes(t, "a.nrrd", file)
		if err != nil {
			return
		}
		defer a.Close()
		if axes := slices.Sorted(slices.Values(a.Layout.Axes[:])); !slices.Equal(axes, Upright.Axes[:]) {
			t.Fatalf("its axes are %v", a.Layout.Axes)
		}
		s := a.Survey(config.Guessed)
		if v, err := New(a, a.Layout, s, s.Style(s.Threshold)); err == nil {
			v.At(v.Region.Max.Sub(hyper.Cell{1, 1, 1, 1}))
		}
	})
}
