package edit

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

func coarseAt(l *Layer, level detail.Level, c hyper.Cell) hyper.Block {
	return hyper.BlockAt(l.Coarse(level), level.Cell(c))
}

func TestWhatIsLargeShowsAtEveryLevelAndWhatIsSmallDropsOut(t *testing.T) {
	for _, corner := range []hyper.Cell{{-1000, 130, -7, -3}, {3e9, 300, -3e9 + 1, 77}} {
		l := New(sea, nil)
		// The wall is one cell thick along z and w, as one built by hand would be.
		wall := hyper.Region{Min: corner, Max: corner.Add(hyper.Cell{2100, 9, 1, 1})}
		inWall, speck := corner.Add(hyper.Cell{1050, 4, 0, 0}), corner.Add(hyper.Cell{0, 40, 0, 0})
		pit := cube(corner.Add(hyper.Cell{-400, -100, 0, 0}), 40)
		apply(t, l, Fill{speck.Region(), wood})
		apply(t, l, Fill{pit, hyper.Air})
		undo := apply(t, l, Fill{wall, gold})
		for level := detail.Level(1); level < detail.Levels; level++ {
			if coarseAt(l, level, inWall) != gold || coarseAt(l, level, speck) != hyper.Water {
				t.Errorf("level %d has %d for the wall, and %d for the speck", level, coarseAt(l, level, inWall), coarseAt(l, level, speck))
			}
			inPit := coarseAt(l, level, pit.Min.Add(hyper.Cell{20, 20, 20, 20}))
			if level <= 4 && inPit != hyper.Air || level >= 7 && inPit != hyper.Water {
				t.Errorf("level %d has %d for the pit", level, inPit)
			}
		}
		apply(t, l, undo)
		for level := detail.Level(1); level < detail.Levels; level++ {
			if coarseAt(l, level, inWall) != hyper.Water {
				t.Errorf("level %d still has the wall", level)
			}
		}
	}
}

func TestLevelsDependOnTheCellsAloneAndLeaveBricksPacked(t *testing.T) {
	for seed, arena := range arenas {
		rng, used := rand.New(rand.NewPCG(9, uint64(seed))), New(sea, nil)
		for range 25 {
			e, _ := randomEdit(rng, arena)
			apply(t, used, e)
			saved := asSaved(t, used.Snapshot())
			fresh := New(sea, saved)
			for _, level := range []detail.Level{3, 1, 2, 7} {
				region := level.Region(arena)
				if !slices.Equal(cellsOf(used.Coarse(level), region), cellsOf(fresh.Coarse(level), region)) {
					t.Fatalf("after %+v, level %d differs from that of a world just opened", e, level)
				}
			}
			for place := range saved.packed.decoded.Range {
				t.Fatalf("brick %v was kept decoded", place)
			}
		}
	}
}
