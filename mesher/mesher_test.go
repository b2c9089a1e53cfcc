package mesher

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

// randomBrick fills a grid with a brick and its halo: slabs of few blocks, which merge, under specks, which do not.
func randomBrick(rng *rand.Rand, g *hyper.Grid) hyper.Brick {
	var brick hyper.Brick
	for a := range brick {
		brick[a] = rng.Int32N(2e7) - 1e7
	}
	g.Region = brick.WithHalo()
	if rng.IntN(10) == 0 {
		axis := []int{hyper.X, hyper.Z, hyper.W}[rng.IntN(3)]
		g.Region.Max[axis] -= 1 + rng.Int64N(8)
	}
	size := g.Region.Size()
	block := func() hyper.Block { return []hyper.Block{0, 0, 1, 2, 3, 128, 255}[rng.IntN(7)] }
	g.Cells = g.Cells[:0]
	background := block()
	for range size[0] * size[1] * size[2] * size[3] {
		g.Cells = append(g.Cells, background)
	}
	for range rng.IntN(8) {
		var r hyper.Region
		for a := range size {
			p, q := rng.Int64N(size[a]+4)-2, rng.Int64N(size[a]+4)-2
			r.Min[a] = g.Region.Min[a] + max(0, min(p, q))
			r.Max[a] = g.Region.Min[a] + min(size[a], max(p, q)+1)
		}
		b := block()
		for c := range r.Cells() {
			g.Cells[g.Index(c)] = b
		}
	}
	for range rng.IntN(1 << rng.IntN(16)) {
		g.Cells[rng.IntN(len(g.Cells))] = block()
	}
	return brick
}

// unitFaces is a surface as a set: for each direction and cell, 0 or the block that shows.
type unitFaces [8 << 15]hyper.Block

func (u *unitFaces) cover(t *testing.T, boxes []hyper.Box) {
	clear(u[:])
	for _, b := range boxes {
		for c := range (hyper.Region{Min: b.First(), Max: b.Last().Add(hyper.Cell{1, 1, 1, 1})}).Cells() {
			at := &u[int64(b.Dir())<<15|c[0]|c[2]<<3|c[3]<<6|c[1]<<9]
			if *at != 0 || b.Block() == 0 {
				t.Fatalf("hyperface %v of direction %d is covered twice or by air", c, b.Dir())
			}
			*at = b.Block()
		}
	}
}

func TestGreedyEqualsNaive(t *testing.T) {
	bricks := 10_000
	if testing.Short() {
		bricks = 100
	}
	const shards = 4
	for shard := range uint64(shards) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, shard))
			var (
				m             Mesher
				g             hyper.Grid
				greedy, naive []hyper.Box
				got, want     = new(unitFaces), new(unitFaces)
				saved         int
			)
			for i := range bricks / shards {
				brick := randomBrick(rng, &g)
				greedy = m.Greedy(greedy[:0], &g, brick)
				naive = Naive(naive[:0], &g, brick)
				got.cover(t, greedy)
				want.cover(t, naive)
				if *got != *want {
					t.Fatalf("brick %d: the surfaces differ", i)
				}
				saved += len(naive) - len(greedy)
			}
			if saved <= 0 {
				t.Error("nothing was merged")
			}
		})
	}
}

func TestASlabIsOneBox(t *testing.T) {
	for axis := range 4 {
		brick := hyper.Brick{-1, -1, -1, -1}
		var g hyper.Grid
		g.Load(hyper.FuncSource{At: func(c hyper.Cell) hyper.Block {
			if c[axis] < 0 {
				return 7
			}
			return hyper.Air
		}}, brick.WithHalo())
		want := hyper.Region{Min: brick.Min()}
		want.Min[axis] = 0
		boxes := new(Mesher).Greedy(nil, &g, brick)
		if len(boxes) != 1 || boxes[0].In(brick) != want || boxes[0].Dir() != hyper.NewDir(axis, false) {
			t.Errorf("axis %d: got %x, want one box at %v", axis, boxes, want)
		}
	}
}

func TestOpaqueAgreesWithTheCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var (
		m Mesher
		g hyper.Grid
	)
	// These reach one column past the brick and its halo on every side.
	offsets := hyper.Region{Min: hyper.Cell{-1, 0, -1, -1}, Max: hyper.Cell{wide + 1, 1, wide + 1, wide + 1}}
	for i := range 60 {
		brick := randomBrick(rng, &g)
		m.Greedy(nil, &g, brick)
		for offset := range offsets.Cells() {
			var wantCells, wantAbove uint64
			for y := range int64(hyper.BrickHeight) {
				c := brick.Min().Add(offset).Step(hyper.Y, y)
				lacking := !g.Region.Contains(c)
				if lacking || g.At(c).Opaque() {
					wantCells |= 1 << y
				}
				if lacking || g.At(c.Step(hyper.Y, 1)).Opaque() {
					wantAbove |= 1 << y
				}
			}
			cells, above := m.Opaque(int(offset[hyper.X]), int(offset[hyper.Z]), int(offset[hyper.W]))
			if cells != wantCells || above != wantAbove {
				t.Fatalf("brick %d, column %v: got %x and %x, want %x and %x", i, offset, cells, above, wantCells, wantAbove)
			}
		}
	}
}
