package edit

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/terrain4d"
)

const stone, gold, wood = terrain4d.Stone, terrain4d.Gold, terrain4d.Wood

// sea is all water, which no test places, so a cell that is water is unchanged.
var sea = hyper.FuncSource{High: 10, At: func(hyper.Cell) hyper.Block { return hyper.Water }}

func cube(low hyper.Cell, side int64) hyper.Region {
	return hyper.Region{Min: low, Max: low.Add(hyper.Cell{side, side, side, side})}
}

func cellsOf(src hyper.Source, r hyper.Region) []hyper.Block {
	var g hyper.Grid
	g.Load(src, r)
	return g.Cells
}

func apply(t testing.TB, l *Layer, e Edit) Edit {
	t.Helper()
	undo, err := l.Apply(e)
	if err != nil {
		t.Fatalf("%+v: %v", e, err)
	}
	return undo
}

func do(t testing.TB, h *History, l *Layer, e Edit) {
	t.Helper()
	if err := h.Do(l, e); err != nil {
		t.Fatalf("%+v: %v", e, err)
	}
}

// arenaSide is that of the cubes which randomEdit stays within.
const arenaSide = 6

// arenas each lie across a corner where sixteen bricks meet.
var arenas = []hyper.Region{
	cube(hyper.Cell{-3, 61, -3, -3}, arenaSide),
	cube(hyper.Cell{-3e9 - 2, 125, 3e9 - 4, -1e9 - 1}, arenaSide),
}

// randomEdit returns an edit within an arena, and the cells that it should write. It uses few blocks, so that players
// often write the same one.
func randomEdit(rng *rand.Rand, arena hyper.Region) (Edit, map[hyper.Cell]hyper.Block) {
	block := func() hyper.Block { return []hyper.Block{hyper.Air, stone, gold}[rng.IntN(3)] }
	var r hyper.Region
	for a := range r.Min {
		r.Min[a] = arena.Min[a] + rng.Int64N(arenaSide-2)
		r.Max[a] = r.Min[a] + 1 + rng.Int64N(arena.Max[a]-r.Min[a])
	}
	b := block()
	cells := map[hyper.Cell]hyper.Block{}
	switch rng.IntN(5) {
	case 0:
		for c := range r.Cells() {
			cells[c] = b
		}
		return Fill{r, b}, cells
	case 1:
		for c := range r.Cells() {
			cells[c] = hyper.Air
			for a := range c {
				if c[a] == r.Min[a] || c[a] == r.Max[a]-1 {
					cells[c] = b
				}
			}
		}
		return Box{r, b}, cells
	case 2:
		// Whole radii have cells exactly on the surface.
		ball := Ball{arena.Min.Add(hyper.Cell{2, 3, 2, 3}), float64(rng.IntN(6)) / 2, b}
		for c := range arena.Cells() {
			if c.Sub(ball.Centre).Vec().Len() <= ball.Radius {
				cells[c] = b
			}
		}
		return ball, cells
	case 3:
		set := Set{Block: b}
		for c := range r.Cells() {
			if c == r.Min || rng.IntN(4) == 0 {
				set.Cells = append(set.Cells, c)
				cells[c] = b
			}
		}
		slices.Reverse(set.Cells)
		return set, cells
	}
	paste := Paste{Size: r.Size(), At: r.Min}
	for c := range r.Cells() {
		cells[c] = block()
		paste.Cells = append(paste.Cells, cells[c])
	}
	return paste, cells
}

// sent returns an edit as another program would receive it.
func sent(t *testing.T, e Edit) Edit {
	t.Helper()
	var received List
	text, err := json.Marshal(List{e})
	if err = cmp.Or(err, json.Unmarshal(text, &received)); err != nil {
		t.Fatal(err)
	}
	return received[0]
}

func TestEveryKindOfEditGivesTheSameCellsAfterBeingSent(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	kinds := map[reflect.Type]bool{}
	for _, arena := range arenas {
		here, there := New(sea, nil), New(sea, nil)
		for range 12 {
			random, _ := randomEdit(rng, arena)
			for _, e := range []Edit{random, Replace{arena, gold, wood}} {
				kinds[reflect.TypeOf(e)] = true
				apply(t, there, sent(t, e))
				apply(t, here, e)
				if here.Snapshot().Sum() != there.Snapshot().Sum() {
					t.Fatalf("a %T gave other cells when it was sent", e)
				}
			}
		}
	}
	if _, err := json.Marshal(List{Restore{}}); err == nil {
		t.Error("an edit that has no limits can be sent")
	}
	if len(kinds) != 6 {
		t.Errorf("only %v were sent", kinds)
	}
}

func TestAMalformedEditIsRefusedAndChangesNothing(t *testing.T) {
	at := hyper.Cell{0, 5, 0, 0}
	brick := func() *Brick {
		l := New(sea, nil)
		apply(t, l, Fill{at.Region(), gold})
		return l.Snapshot().At(at.Brick())
	}()
	const most, least = math.MaxInt64, math.MinInt64
	for _, c := range []struct {
		edit Edit
		want string
	}{
		{nil, "no edit"},
		{Fill{hyper.Region{Min: at, Max: hyper.Cell{-2, 6, -2, 1}}, gold}, "ends before it begins along x"},
		{Fill{hyper.Region{Min: hyper.Cell{least, 5, 0, 0}, Max: hyper.Cell{most, 6, 1, 1}}, gold}, "world ends"},
		{Fill{cube(at, 67), gold}, "limit is 20000000"},
		{Fill{hyper.Region{Min: at, Max: hyper.Cell{1e6, 6, 1, 1}}, gold}, "bricks"},
		{Fill{cube(hyper.Cell{0, Floor - 1, 0, 0}, 2), gold}, "from y = 1"},
		{Fill{cube(hyper.Cell{0, Ceiling - 1, 0, 0}, 2), gold}, "to 511"},
		{Fill{at.Region(), unchanged}, "no block 255"},
		{Box{at.Region(), unchanged}, "no block 255"},
		{Ball{at, 1, unchanged}, "no block 255"},
		{Ball{at, math.NaN(), gold}, "radius"},
		{Ball{at, -1, gold}, "radius"},
		{Ball{at, math.Inf(1), gold}, "radius"},
		{Ball{hyper.Cell{most, 5, least, 0}, 2, gold}, "world ends"},
		{Set{[]hyper.Cell{at}, unchanged}, "no block 255"},
		{Set{[]hyper.Cell{at, {most, 5, 0, 0}}, gold}, "world ends"},
		{Set{[]hyper.Cell{at, {1e5, 5, 1e5, 0}}, gold}, "limit"},
		{Paste{hyper.Cell{2, 1, 1, 1}, []hyper.Block{gold}, at}, "takes 2"},
		{Paste{hyper.Cell{1, 1, 1, 1}, []hyper.Block{gold, gold}, at}, "takes 1"},
		{Paste{hyper.Cell{-1, 1, -1, 1}, []hyper.Block{gold}, at}, "ends before"},
		{Paste{hyper.Cell{1 << 31, 4, 1 << 31, 1}, nil, at}, "limit"},
		{Paste{hyper.Cell{2, 1, 1, 1}, []hyper.Block{gold, unchanged}, at}, "no block 255"},
		{Restore{[]Swap{{To: brick}, {Key: hyper.Brick{hyper.Y: highest}, To: brick}}}, "too high"},
		{Restore{[]Swap{{To: brick}, {To: brick}}}, "twice"},
	} {
		l := New(sea, nil)
		version := l.Version()
		undo, err := l.Apply(c.edit)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: want %q, got %v", c.edit, c.want, err)
		}
		if undo != nil || !l.Empty() || l.Version() != version {
			t.Errorf("%+v changed something", c.edit)
		}
	}
}

func TestAnyBlockThatIsAcceptedCanBeSaved(t *testing.T) {
	at := hyper.Cell{0, 5, 0, 0}
	var encoder Encoder
	accepted := 0
	for b := range 256 {
		l := New(sea, nil)
		if _, err := l.Apply(Fill{at.Region(), hyper.Block(b)}); err != nil {
			continue
		}
		accepted++
		if _, err := Decode(at.Brick(), encoder.Encode(l.Snapshot().At(at.Brick()))); err != nil {
			t.Errorf("block %d: %v", b, err)
		}
	}
	if accepted < 200 {
		t.Errorf("only %d blocks are accepted", accepted)
	}
}

func TestAnEditThatTouchesNothingHasNoUndo(t *testing.T) {
	l := New(sea, nil)
	version := l.Version()
	at := hyper.Cell{0, 64, 0, 0}
	flat := hyper.Region{Min: at, Max: hyper.Cell{1e9, 64, 1e9, 1e9}}
	for _, e := range []Edit{Fill{flat, gold}, Set{Block: gold}, Paste{At: at}, Restore{}, l.ReturnTo(nil)} {
		if undo := apply(t, l, e); undo != nil || l.Version() != version {
			t.Errorf("%+v has the undo %+v", e, undo)
		}
	}
}

func TestADamagedBrickIsRefused(t *testing.T) {
	l := New(sea, nil)
	at := hyper.Cell{0, 5, 0, 0}
	do(t, new(History), l, Fill{cube(at, 2), gold})
	data := l.Encoded(at.Brick(), new(Encoder))
	for n := range len(data) + 1 {
		if _, err := Decode(at.Brick(), data[:n]); (err == nil) != (n == len(data)) {
			t.Errorf("%d of its %d bytes give %v", n, len(data), err)
		}
	}
}

// object is a source with bounds.
type object struct {
	hyper.Source
	bounds hyper.Region
}

func (o object) Bounds() (hyper.Region, bool) { return o.bounds, true }

func TestAnObjectsBoundsFollowItsChanges(t *testing.T) {
	own := cube(hyper.Cell{-4, -4, -4, -4}, 8)
	l := New(object{sea, own}, nil)
	last := hyper.Cell{0, -4 - Beside, 3 + Beside, 0}
	for _, beyond := range []hyper.Cell{last.Step(hyper.Y, -1), last.Step(hyper.Z, 1)} {
		if _, err := l.Apply(Fill{beyond.Region(), gold}); err == nil {
			t.Errorf("%v can be changed", beyond)
		}
	}
	undo := apply(t, l, Fill{last.Region(), gold})
	bounds, _ := l.Bounds()
	low, _ := l.Heights()
	if !bounds.Contains(last) || low >= last[hyper.Y] || hyper.BlockAt(l, last) != gold {
		t.Errorf("the bounds are %v, from the height %d", bounds, low)
	}
	if placed := slices.Collect(l.Placed(cube(last.Sub(hyper.Cell{9, 9, 9, 9}), 20))); !slices.Equal(placed, []hyper.Cell{last}) {
		t.Errorf("%v are placed", placed)
	}
	apply(t, l, undo)
	if bounds, _ := l.Bounds(); bounds != own {
		t.Errorf("after the undo the bounds are %v", bounds)
	}
}
