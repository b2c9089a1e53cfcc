package edit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// A history among many keeps only parts of bricks. One that keeps them whole is the judge.
func TestATrimmedHistoryUndoesAsAWholeOneDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, arena := range arenas {
		layers := [2]*Layer{New(sea, nil), New(sea, nil)}
		histories := [2][3]History{1: {{Share: 1 << 30}, {Share: 1 << 30}, {Share: 1 << 30}}}
		for step := range 400 {
			who, deed := rng.IntN(3), rng.IntN(10)
			e, _ := randomEdit(rng, arena)
			if deed < 4 {
				at := arena.Min.Add(hyper.Cell{rng.Int64N(3), rng.Int64N(3), rng.Int64N(3), 0})
				e = Set{[]hyper.Cell{at}, []hyper.Block{gold, wood}[deed%2]}
			}
			for i, l := range layers {
				switch h := &histories[i][who]; {
				case step == 0:
					do(t, h, l, Fill{arena, stone})
				case deed < 5:
					do(t, h, l, e)
				case deed < 8:
					h.Undo(l)
				default:
					h.Redo(l)
				}
			}
			if layers[0].Snapshot().Sum() != layers[1].Snapshot().Sum() {
				t.Fatalf("they differ after step %d", step)
			}
		}
	}
}

func TestAStepOfOneCellInAFullBrickKeepsLittle(t *testing.T) {
	l, brick, h := New(sea, nil), hyper.Brick{hyper.Y: 1}, History{Share: 1 << 20}
	apply(t, l, Fill{brick.Region(), stone})
	for i := range int64(300) {
		do(t, &h, l, Set{[]hyper.Cell{brick.Min().Add(hyper.Cell{i % 8, i / 8})}, gold})
	}
	if h.Final() != 0 {
		t.Errorf("%d of 300 steps did not fit in a megabyte", h.Final())
	}
}

func TestPatchesBringAReplicaToTheSameCellsAndARightGuessChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, arena := range arenas {
		server, shown, h := New(sea, nil), New(sea, nil), History{}
		replica := NewReplica(shown)
		server.Watch = func(swaps []Swap) {
			for _, s := range swaps {
				if err := replica.Patch(s.Patch(math.MaxInt)); err != nil {
					t.Fatal(err)
				}
			}
		}
		for number := 1; number < 40; number++ {
			e, _ := randomEdit(rng, arena)
			if err := replica.Guess(number, e); err != nil {
				t.Fatal(err)
			}
			version := shown.Version()
			switch number % 3 {
			case 0:
				do(t, &h, server, e)
			case 1:
				// It is refused, and something else happens.
				h.Undo(server)
			}
			replica.Show(number)
			if server.Snapshot().Sum() != shown.Snapshot().Sum() || number%3 == 0 && shown.Version() != version {
				t.Fatalf("after request %d it has other cells, or has made them again", number)
			}
		}
	}
}

func TestAPatchNamesItsCells(t *testing.T) {
	l, at := New(sea, nil), hyper.Cell{-3, 70, 13, -3_999_999_999}
	apply(t, l, Set{[]hyper.Cell{at}, gold})
	patch := Swap{Key: at.Brick(), To: l.Snapshot().At(at.Brick())}.Patch(1)
	if want := (Patch{-1, 1, 1, -500_000_000, 6 + 64*(5+8*5+64*1), int32(gold)}); !slices.Equal(patch, want) {
		t.Errorf("got %v, want %v", patch, want)
	}
	if cells := slices.Collect(patch.Cells()); !slices.Equal(cells, []hyper.Cell{at}) {
		t.Errorf("its cells are %v", cells)
	}
}

func TestUndoingTheSameBlockGivesTheCellBackToItsAuthor(t *testing.T) {
	l, brick := New(sea, nil), hyper.Brick{hyper.Y: 1}
	first, second := History{Share: 1 << 20}, History{Share: 1 << 20}
	do(t, &first, l, Fill{brick.Region(), stone})
	do(t, &second, l, Set{[]hyper.Cell{brick.Min()}, stone})
	second.Undo(l)
	if first.Undo(l); !l.Empty() {
		t.Error("the cell has stayed")
	}
}
