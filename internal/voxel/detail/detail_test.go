package detail

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestEveryLevelHasTheSameCut(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var pose slice.Pose
		pose.Eye, pose.Angles = testenv.RandomPose(rng)
		level := Level(rng.IntN(Levels))
		own := level.Pose(pose)
		cut, ownCut := pose.Cut(), own.Cut()
		// A point of the true cut, as far out as the level is drawn.
		offset := cut.Lift(slice.Vec{rng.NormFloat64() * 64 * level.Side(), rng.NormFloat64() * 100, rng.NormFloat64() * 64 * level.Side()})
		for a, size := range level.Size() {
			offset[a] /= float64(size)
		}
		if off := ownCut.Distance(own.Eye.Add(offset)); math.Abs(off) > 0.02 {
			t.Fatalf("level %d, %+v: a point of the cut is %g cells off the level's", level, pose, off)
		}
	}
}

func TestAFlatCutOnACellsWallStaysOnItsSide(t *testing.T) {
	for _, w := range []hyper.Fixed{0, -1, 1, 64*hyper.Unit - 1, -64 * hyper.Unit} {
		for _, turn := range []hyper.Angle{0, hyper.Degrees(180)} {
			pose := slice.Pose{Eye: hyper.Point{hyper.W: w}, Angles: hyper.Angles{ZW: turn}}
			cell := hyper.Point{hyper.W: w}.Cell()
			for level := range Level(Levels) {
				if cut := level.Pose(pose).Cut(); !cut.Meets(level.Cell(cell).Region()) {
					t.Errorf("at w = %v, turned by %v, level %d misses the eye's cell", w, turn, level)
				}
			}
		}
	}
}

func TestASampledLevelKeepsAThinFloorWithinItsHeights(t *testing.T) {
	for floor := int64(-9); floor < 9; floor++ {
		src := hyper.FuncSource{Low: floor - 1, High: floor + 1, At: func(c hyper.Cell) hyper.Block {
			if c[hyper.Y] == floor && c[hyper.X] < 0 {
				return terrain4d.Gold
			}
			return hyper.Air
		}}
		for level := range Level(Levels) {
			coarse := Source(src, level)
			at := level.Cell(hyper.Cell{-1, floor, 7, -7})
			if hyper.BlockAt(coarse, at) != terrain4d.Gold {
				t.Errorf("level %d has lost the floor at %d", level, floor)
			}
			for _, beside := range []hyper.Cell{at.Step(hyper.X, 1), at.Step(hyper.Y, 1), at.Step(hyper.Y, -1)} {
				if hyper.BlockAt(coarse, beside) != hyper.Air {
					t.Errorf("level %d has spread the floor at %d to %v", level, floor, beside)
				}
			}
			if low, high := coarse.Heights(); low >= at[hyper.Y] || high < at[hyper.Y]+1 {
				t.Errorf("level %d has the floor in cell %d, and heights from %d to %d", level, at[hyper.Y], low, high)
			}
		}
	}
}
