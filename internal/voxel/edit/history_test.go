package edit

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// written is a cell of the plain model: its block and its player. The zero value is an unchanged cell.
type written struct {
	block  hyper.Block
	player int
	is     bool
}

// plainWorld is the model that a Layer is tested against.
type plainWorld map[hyper.Cell]written

// plainStep holds, for each cell of an edit, what it left there and what was there before.
type plainStep map[hyper.Cell]struct{ left, before written }

func (w plainWorld) write(cells map[hyper.Cell]written) plainStep {
	step := plainStep{}
	for c, now := range cells {
		step[c] = struct{ left, before written }{now, w[c]}
		w[c] = now
	}
	return step
}

// takeBack restores the cells that are still as the last step of from left them, and puts that on to.
func (w plainWorld) takeBack(from, to *[]plainStep) bool {
	if len(*from) == 0 {
		return false
	}
	cells := map[hyper.Cell]written{}
	for c, change := range (*from)[len(*from)-1] {
		if change.left != change.before && w[c] == change.left {
			cells[c] = change.before
		}
	}
	*from = (*from)[:len(*from)-1]
	*to = append(*to, w.write(cells))
	return true
}

// layer makes a layer of the same cells in the simplest way.
func (w plainWorld) layer(t *testing.T) *Layer {
	byBlock := map[hyper.Block][]hyper.Cell{}
	for c, cell := range w {
		if cell.is {
			byBlock[cell.block] = append(byBlock[cell.block], c)
		}
	}
	l := New(sea, nil)
	for b, cells := range byBlock {
		apply(t, l, Set{cells, b})
	}
	return l
}

type player struct {
	History
	plainUndo, plainRedo []plainStep
}

func TestSeveralPlayersAgreeWithAPlainMap(t *testing.T) {
	games := 48
	if testing.Short() {
		games = 6
	}
	for seed := range games {
		rng := rand.New(rand.NewPCG(2, uint64(seed)))
		arena := arenas[seed%len(arenas)]
		players := make([]player, 1+seed%3)
		l, plain := New(sea, nil), plainWorld{}
		snapshot, plainSnapshot := l.Snapshot(), plainWorld{}
		shown := cellsOf(l, arena)
		for turn := range 120 {
			who := rng.IntN(len(players))
			p := &players[who]
			switch roll := rng.IntN(20); {
			case roll < 8:
				e, blocks := randomEdit(rng, arena)
				do(t, &p.History, l, e)
				cells := map[hyper.Cell]written{}
				for c, b := range blocks {
					cells[c] = written{b, who, true}
				}
				p.plainUndo = append(p.plainUndo, plain.write(cells))
				p.plainRedo = nil
			case roll < 14:
				if p.Undo(l) != plain.takeBack(&p.plainUndo, &p.plainRedo) {
					t.Fatalf("game %d, turn %d: they differ on whether there is anything to undo", seed, turn)
				}
			case roll < 18:
				if p.Redo(l) != plain.takeBack(&p.plainRedo, &p.plainUndo) {
					t.Fatalf("game %d, turn %d: they differ on whether there is anything to redo", seed, turn)
				}
			case roll < 19:
				snapshot, plainSnapshot = l.Snapshot(), maps.Clone(plain)
			case !maps.Equal(snapshot.loose, l.Snapshot().loose):
				do(t, &p.History, l, l.ReturnTo(snapshot))
				cells := map[hyper.Cell]written{}
				for c := range plain {
					cells[c] = plainSnapshot[c]
				}
				p.plainUndo = append(p.plainUndo, plain.write(cells))
				p.plainRedo = nil
			}

			now, changed := cellsOf(l, arena), l.TakeChanged()
			for i, c := range slices.Collect(arena.Cells()) {
				want := hyper.Water
				if plain[c].is {
					want = plain[c].block
				}
				if now[i] != want {
					t.Fatalf("game %d, turn %d: %v is %d, not %d", seed, turn, c, now[i], want)
				}
				if now[i] != shown[i] && !slices.Contains(changed, c.Brick()) {
					t.Fatalf("game %d, turn %d: %v changed, and its brick is not reported", seed, turn, c)
				}
			}
			shown = now
			if turn%10 == 0 {
				wantSameSave(t, l, plain.layer(t))
			}
		}
	}
}

func wantSameSave(t *testing.T, got, want *Layer) {
	t.Helper()
	a, b := got.Snapshot(), want.Snapshot()
	if a.Sum() != b.Sum() || !slices.Equal(a.Keys(), b.Keys()) || got.Empty() != want.Empty() {
		t.Fatalf("the sums differ, or the bricks: %v and %v", a.Keys(), b.Keys())
	}
	for _, key := range a.Keys() {
		if !slices.Equal(slices.Clone(encoder.Encode(a.At(key))), encoder.Encode(b.At(key))) {
			t.Fatalf("brick %v would be saved otherwise", key)
		}
	}
}

// encoder is shared because a compressor is slow to make.
var encoder Encoder

func TestUndoLeavesAnotherPlayersLaterCells(t *testing.T) {
	row := hyper.Region{Min: hyper.Cell{-4, 9, -1, -1}, Max: hyper.Cell{0, 10, 0, 0}}
	cell := func(i int64) hyper.Region { return row.Min.Step(hyper.X, i).Region() }
	l := New(sea, nil)
	want := func(when string, blocks ...hyper.Block) {
		t.Helper()
		if got := cellsOf(l, row); !slices.Equal(got, blocks) {
			t.Errorf("%s the row is %v, not %v", when, got, blocks)
		}
	}
	var ann, bob History
	do(t, &ann, l, Fill{cell(0).Union(cell(2)), stone})
	do(t, &bob, l, Fill{cell(1), gold})
	do(t, &bob, l, Fill{cell(2), stone}) // It is the same block, but it is Bob's now.
	do(t, &bob, l, Fill{cell(3), wood})
	ann.Undo(l)
	want("after Ann's undo", hyper.Water, gold, stone, wood)
	ann.Redo(l)
	want("after her redo", stone, gold, stone, wood)
	bob.Undo(l)
	want("after Bob's undo", stone, gold, stone, hyper.Water)
}

func TestAloneUndoAndRedoGiveBackTheVeryBricks(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	l := New(sea, nil)
	var h History
	states := []*Bricks{l.Snapshot()}
	for range 20 {
		e, _ := randomEdit(rng, arenas[0])
		do(t, &h, l, e)
		states = append(states, l.Snapshot())
	}
	for i := len(states) - 2; i >= 0; i-- {
		if !h.Undo(l) || !maps.Equal(l.Snapshot().loose, states[i].loose) {
			t.Fatalf("undoing back to step %d gave other bricks", i)
		}
	}
	if _, high := l.Heights(); h.Undo(l) || !l.Empty() || high != sea.High || h.held != 0 {
		t.Errorf("something is left: the height is %d, and %d bytes are held", high, h.held)
	}
	for i := 1; i < len(states); i++ {
		if !h.Redo(l) || !maps.Equal(l.Snapshot().loose, states[i].loose) {
			t.Fatalf("redoing step %d gave other bricks", i)
		}
	}
	for key, b := range l.Snapshot().loose {
		if b.authors != nil {
			t.Errorf("brick %v spends memory on authors", key)
		}
	}
}

func TestTheOldestEditsBecomeFinalPastTheLimit(t *testing.T) {
	l := New(sea, nil)
	brick := hyper.Brick{hyper.Y: 1}
	apply(t, l, Fill{brick.Region(), stone})
	// Each step keeps one full brick.
	kept := HistoryBytes / new(History).bytes(Restore{[]Swap{{To: l.Snapshot().At(brick)}}})
	var h History
	for i := range kept + 3 {
		do(t, &h, l, Fill{brick.Min().Step(hyper.Y, int64(min(i, 3))).Region(), gold})
	}
	undone := 0
	for h.Undo(l) {
		undone++
	}
	got := cellsOf(l, hyper.Region{Min: brick.Min(), Max: brick.Min().Add(hyper.Cell{1, 4, 1, 1})})
	if undone != kept || h.Final() != 3 || !slices.Equal(got, []hyper.Block{gold, gold, gold, stone}) {
		t.Errorf("%d edits were undone, not %d, which left %v", undone, kept, got)
	}
}

func TestAHistoryUndoesNothingOnAnotherLayer(t *testing.T) {
	e := Fill{arenas[0], gold}
	first, second := New(sea, nil), New(sea, nil)
	var h History
	do(t, &h, first, e)
	apply(t, second, e)
	if h.Undo(second) || second.Empty() {
		t.Error("it undid an edit that was not its own")
	}
	do(t, &h, second, Fill{arenas[1], gold})
	if !h.Undo(second) || h.Undo(second) {
		t.Error("it did not start afresh")
	}
}

func BenchmarkFillAndUndoAMillionCells(b *testing.B) {
	l := New(sea, nil)
	var h History
	b.ReportAllocs()
	for b.Loop() {
		do(b, &h, l, Fill{cube(hyper.Cell{-3, 40, -3, -3}, 32), gold})
		h.Undo(l)
	}
}
