package edit

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// asSaved returns bricks as opening a save gives them.
func asSaved(t *testing.T, bricks *Bricks) *Bricks {
	packer := NewPacker(0)
	for _, key := range bricks.Keys() {
		if err := packer.Add(key, bricks.Encoded(key, &encoder)); err != nil {
			t.Fatal(err)
		}
	}
	if err := packer.Verify(); err != nil {
		t.Fatal(err)
	}
	return packer.Bricks()
}

func TestPackedBricksActAsDecodedOnes(t *testing.T) {
	for seed, arena := range arenas {
		rng := rand.New(rand.NewPCG(7, uint64(seed)))
		plain := New(sea, nil)
		for range 3 {
			e, _ := randomEdit(rng, arena)
			apply(t, plain, e)
		}
		lazy := New(sea, asSaved(t, plain.Snapshot()))
		// Each goes back to its own start, or to nothing at all.
		returns := map[*Layer][]*Bricks{plain: {plain.Snapshot(), nil}, lazy: {lazy.Snapshot(), nil}}
		histories := map[*Layer]*History{plain: {}, lazy: {}}
		for range 30 {
			e, _ := randomEdit(rng, arena)
			roll := rng.IntN(6)
			for l, h := range histories {
				switch roll {
				case 0, 1:
					do(t, h, l, l.ReturnTo(returns[l][roll]))
				case 2, 3:
					h.Undo(l)
				default:
					do(t, h, l, e)
				}
			}
			wantSameSave(t, lazy, plain)
			if lazy.extent != plain.extent || !slices.Equal(cellsOf(lazy, arena), cellsOf(plain, arena)) {
				t.Fatalf("arena %d: the cells differ, or the extents %v and %v", seed, lazy.extent, plain.extent)
			}
		}
	}
}

func TestOnlyTheBricksThatAreUsedAreDecoded(t *testing.T) {
	row := New(sea, nil)
	apply(t, row, Fill{hyper.Region{Min: hyper.Cell{-400, 9, 0, 0}, Max: hyper.Cell{400, 10, 1, 1}}, gold})
	saved := asSaved(t, row.Snapshot())
	l, cell := New(sea, saved), hyper.Cell{-3, 9, 0, 0}
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got := cellsOf(l, cell.Region()); got[0] != gold {
				t.Errorf("the cell is %d", got[0])
			}
		})
	}
	readers.Wait()
	apply(t, l, Fill{cell.Region(), stone})
	changed := l.Snapshot().ChangedSince(saved)
	apply(t, l, l.ReturnTo(saved))
	if l.Snapshot().Sum() != row.Snapshot().Sum() || !slices.Equal(changed, []hyper.Brick{cell.Brick()}) {
		t.Errorf("the sums differ, or other bricks changed: %v", changed)
	}
	decoded := 0
	for range saved.packed.decoded.Range {
		decoded++
	}
	if decoded != 1 {
		t.Errorf("%d bricks of %d were decoded", decoded, saved.Len())
	}
}

func TestAPackerRefusesKeysOutOfOrderOrOutOfReach(t *testing.T) {
	for _, second := range []hyper.Brick{{5, 0, 0, 0}, {5, 0, 0, -1}, {6, highest, 0, 0}} {
		packer := NewPacker(0)
		if packer.Add(hyper.Brick{5}, nil) != nil || packer.Add(second, nil) == nil {
			t.Errorf("%v was let follow brick 5", second)
		}
	}
}

func TestVerifyingFindsADamagedBrickAtEveryPlace(t *testing.T) {
	one := New(sea, nil)
	cell := hyper.Cell{1, 9, 1, 1}
	apply(t, one, Fill{cell.Region(), gold})
	sound := slices.Clone(one.Snapshot().Encoded(cell.Brick(), &encoder))
	for count := range int32(20) {
		for damaged := range count {
			packer := NewPacker(0)
			for x := range count {
				cells := sound
				if x == damaged {
					cells = sound[:len(sound)-1]
				}
				if err := packer.Add(hyper.Brick{x}, cells); err != nil {
					t.Fatal(err)
				}
			}
			if packer.Verify() == nil {
				t.Fatalf("brick %d of %d passed", damaged, count)
			}
		}
	}
}
