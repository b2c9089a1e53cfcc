package terrain4d

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

var coarseSizes = [][2]int64{{2, 2}, {4, 2}, {8, 4}, {16, 4}}

func wholeColumn(src hyper.Source, at spot) []hyper.Block {
	_, high := src.Heights()
	cells := make([]hyper.Block, high)
	src.Fill([]hyper.Column{{Foot: hyper.Cell{at[0], 0, at[1], at[2]}, Cells: cells}})
	return cells
}

// topOf returns the highest block of a column that is not air, and the height above it.
func topOf(cells []hyper.Block) (hyper.Block, int64) {
	for y, b := range slices.Backward(cells) {
		if b != hyper.Air {
			return b, int64(y) + 1
		}
	}
	return hyper.Air, 0
}

func TestCoarseLandLooksLikeTheTrueLandFromAbove(t *testing.T) {
	const columns = 12000
	for i, size := range coarseSizes {
		side, height := size[0], size[1]
		terrain, rng := New(uint32(i)), rand.New(rand.NewPCG(uint64(i), 5))
		coarse := terrain.Coarse(side, height)
		var trueShares, coarseShares [256]float64
		var errors []float64
		sameWater := 0
		for range columns {
			at := spot{rng.Int64N(4e6) - 2e6, rng.Int64N(4e6) - 2e6, rng.Int64N(4e6) - 2e6}
			got, gotTop := topOf(wholeColumn(coarse, at))
			want, wantTop := topOf(wholeColumn(terrain, *at.setMiddle(&at, side)))
			coarseShares[got] += 1.0 / columns
			trueShares[want] += 1.0 / columns
			errors = append(errors, float64(gotTop*height-wantTop))
			if (got == hyper.Water) == (want == hyper.Water) {
				sameWater++
			}
			if got == hyper.Water && gotTop*height != SeaLevel {
				t.Fatalf("side %d: a lake stands at %d", side, gotTop*height)
			}
		}
		for _, b := range []hyper.Block{hyper.Water, Grass, Snow, Leaves, Needles, Blossom, Amber} {
			if math.Abs(coarseShares[b]-trueShares[b]) > 0.3*trueShares[b] {
				t.Errorf("side %d: block %d covers %.3f, and truly %.3f", side, b, coarseShares[b], trueShares[b])
			}
		}
		slices.Sort(errors)
		low, middle, high := errors[columns/4], errors[columns/2], errors[3*columns/4]
		if math.Abs(middle) > 1 || high-low > 2*float64(height) || sameWater < columns*94/100 {
			t.Errorf("side %d: the quartiles of the error are %v, %v and %v, and %d agree on water", side, low, middle, high, sameWater)
		}
	}
}

func TestACoarseCellIsTheSameHoweverItIsAskedFor(t *testing.T) {
	rng, used := rand.New(rand.NewPCG(2, 2)), New(7)
	for i := range 40 {
		size := coarseSizes[i%len(coarseSizes)]
		corner := hyper.Cell{rng.Int64N(4e8) - 2e8, -3, rng.Int64N(40) - 20, -rng.Int64N(2e8)}
		var g hyper.Grid
		g.Load(used.Coarse(size[0], size[1]), hyper.Region{Min: corner, Max: corner.Add(hyper.Cell{19, 110, 9, 3})})
		fresh := New(7).Coarse(size[0], size[1])
		for range 200 {
			c := corner.Add(hyper.Cell{rng.Int64N(19), rng.Int64N(50), rng.Int64N(9), rng.Int64N(3)})
			if got := hyper.BlockAt(fresh, c); got != g.At(c) || c[hyper.Y] < 0 && got != Bedrock {
				t.Fatalf("size %v: cell %v is %d alone, and %d among others", size, c, got, g.At(c))
			}
		}
	}
}

func TestCoarseLandHasLandmarksAndOverhangsButNoCaves(t *testing.T) {
	terrain := New(11)
	landmark := terrain.Features(Landmark, hyper.Region{Max: hyper.Cell{500, 1, 500, 500}})[0].Centre
	for _, size := range coarseSizes {
		side, height := size[0], size[1]
		coarse := terrain.Coarse(side, height)
		var g hyper.Grid
		centre, reach := hyper.Cell{landmark[0] / side, 0, landmark[2] / side, landmark[3] / side}, 24/side+1
		around := hyper.Cell{reach, 0, reach, reach}
		g.Load(coarse, hyper.Region{Min: centre.Sub(around), Max: centre.Add(around).Step(hyper.Y, 96)})
		if !slices.Contains(g.Cells, Gold) {
			t.Errorf("side %d: the landmark at %v is gone", side, landmark)
		}

		overhangs := 0
		for x := range int64(6000) {
			cells := wholeColumn(coarse, spot{x * 37, -x * 11, x * 5})
			if slices.Contains(cells[:24/height], hyper.Air) {
				t.Fatalf("side %d: column %d has a cave", side, x)
			}
			if gap := slices.Index(cells, hyper.Air); slices.Contains(cells[gap:], Stone) {
				overhangs++
			}
		}
		if overhangs == 0 {
			t.Errorf("side %d: no rock hangs over air", side)
		}
	}
}
