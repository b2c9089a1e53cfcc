package surface

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// openEdges counts the edges that are not run as often one way as the other. A T-junction leaves three.
func openEdges(s *Surface) (open int) {
	runs := map[[2]uint32]int{}
	for t := range s.All() {
		for i, from := range t {
			runs[[2]uint32{from, t[(i+1)%3]}]++
		}
	}
	for edge, n := range runs {
		if runs[[2]uint32{edge[1], edge[0]}] != n {
			open++
		}
	}
	return open
}

// cuts returns some through a cell: compound ones, tilted ones, and ones that lie on lattice planes and corners.
func cuts(rng *rand.Rand, at hyper.Cell) (poses []slice.Pose) {
	random := func() hyper.Angle { return hyper.Angle(rng.Uint32()) }
	onCorners := []hyper.Angles{{}, {ZW: hyper.Degrees(45)}, hyper.Facing(hyper.Vec{1, 0, 1, 1}), hyper.Facing(hyper.Vec{1, 1, 1, 1})}
	for _, angles := range onCorners {
		poses = append(poses, slice.Pose{Eye: at.Corner(), Angles: angles})
	}
	randomCuts := 8
	if testing.Short() {
		randomCuts = 2
	}
	for i := range randomCuts {
		eye := at.Corner().Add(hyper.Vec{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()})
		poses = append(poses, slice.Pose{Eye: eye, Angles: hyper.Angles{ZW: random(), XW: random(), YW: random() * hyper.Angle(i%2)}})
	}
	return poses
}

func TestAnExportIsClosedAndHoldsItsCellsSections(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	terrain := terrain4d.New(3)
	for _, at := range []hyper.Cell{{-3, 0, 9, -40}, {1e9, 0, -2e9, 3e9}} {
		at[hyper.Y], _ = terrain.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		var piece hyper.Grid
		piece.Load(terrain, hyper.Region{Min: at.Sub(hyper.Cell{7, 7, 7, 7}), Max: at.Add(hyper.Cell{7, 7, 7, 7})})
		// Scattered holes give cells that touch only at edges and corners.
		for range 3000 {
			piece.Cells[rng.IntN(len(piece.Cells))] = hyper.Block(rng.IntN(4))
		}
		src := hyper.FuncSource{High: 192, At: func(c hyper.Cell) hyper.Block {
			if piece.Region.Contains(c) {
				return piece.At(c)
			}
			return hyper.Air
		}}
		for _, pose := range cuts(rng, at) {
			cut := pose.Cut()
			want := 0.0
			for c := range piece.Region.Cells() {
				if piece.At(c).Opaque() && cut.Meets(c.Region()) {
					want += cut.Solid(c.Region(), pose.Eye).Volume()
				}
			}
			build := func(b Bounds) float64 {
				s, err := Build(t.Context(), src, b, Layout{OriginApart: true}, func(int64) {})
				if errors.Is(err, errEmpty) {
					return 0
				}
				if err != nil {
					t.Fatal(err)
				}
				if open := openEdges(s); open > 0 {
					t.Errorf("%v: %d open edges", pose, open)
				}
				return s.Volume()
			}
			// The parts on either side of a plane add up to the whole, so their caps are right too.
			whole := build(Around(pose, 16, -16, 16))
			eye := cut.To3D(pose.Eye)
			parts := 0.0
			for i := range 8 {
				low := eye.Sub(slice.Vec{float64(i & 1), float64(i >> 1 & 1), float64(i >> 2)}.Scale(16))
				parts += build(Box(cut, low, low.Add(slice.Vec{16, 16, 16})))
			}
			if want < 100 || math.Abs(whole/want-1) > 1e-4 || math.Abs(parts/want-1) > 1e-4 {
				t.Errorf("%v: the sections hold %v, the export %v, and its eight parts %v", pose, want, whole, parts)
			}
		}
	}
}

func TestEndlessRockIsCappedAtTheRadiusAndTheFloor(t *testing.T) {
	rock := hyper.FuncSource{Low: -3, High: 9, At: func(hyper.Cell) hyper.Block { return terrain4d.Stone }}
	for _, pose := range cuts(rand.New(rand.NewPCG(1, 1)), hyper.Cell{-50, 0, 7, 1}) {
		if pose.Angles.YW != 0 {
			continue
		}
		s, err := Build(t.Context(), rock, Around(pose, 20, -99, 99), Layout{}, func(int64) {})
		if err != nil {
			t.Fatalf("%v: %v", pose, err)
		}
		if openEdges(s) > 0 || math.Abs(s.Volume()/(math.Pi*400*12)-1) > 2e-4 {
			t.Fatalf("%v: it has %d open edges and volume %v", pose, openEdges(s), s.Volume())
		}
		s.Triangles[terrain4d.Stone] = s.Triangles[terrain4d.Stone][1:]
		if openEdges(s) != 3 {
			t.Error("a missing triangle goes unseen")
		}
	}
}
