package cache

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestRiseGivesTheHeightsThatACutMeets(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	met := 0
	for i := range 3000 {
		corner := hyper.Cell{-1e9, -64, 8e8, 24}
		pose := slice.Pose{Eye: corner.Add(hyper.Cell{rng.Int64N(17) - 4, rng.Int64N(64), rng.Int64N(17) - 4, rng.Int64N(17) - 4}).Corner()}
		pose.Angles = hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Angle(rng.Uint32())}
		if i%2 == 0 {
			// At eighths of a turn, a cut through a lattice point meets many more.
			pose.Angles = hyper.Angles{ZW: pose.Angles.ZW >> 29 << 29, XW: pose.Angles.XW >> 29 << 29, YW: pose.Angles.YW >> 29 << 29}
		}
		pose = pose.Travel(hyper.Fixed(i%3 - 1))
		cut := pose.Cut()
		rise := RiseOf(cut.Normal(), hyper.BrickSide)
		low, high := rise.Heights(cut.Level(corner))
		for y := range int64(64) {
			foot := corner.Step(hyper.Y, y)
			want := cut.Meets(hyper.Region{Min: foot, Max: foot.Add(hyper.Cell{8, 1, 8, 8})})
			if want != (low <= y && y < high) {
				t.Fatalf("%v: it gives %d to %d, but at %d Meets says %v", pose, low, high, y, want)
			}
			if want {
				met++
			}
		}
	}
	if met < 10000 {
		t.Errorf("only %d heights were met", met)
	}
}
