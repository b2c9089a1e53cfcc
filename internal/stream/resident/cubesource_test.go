package resident

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestLeaningCubesHoldAllTheWorldsHeightsFarFromTheOrigin(t *testing.T) {
	const radius = 4000
	rng := rand.New(rand.NewPCG(3, 4))
	far := func() int64 { return rng.Int64N(7e9) - 3.5e9 }
	for range 200 {
		lean := (0.05 + 1.4*rng.Float64()) * float64(1-2*rng.IntN(2))
		pose := slice.Pose{
			Eye:    hyper.Cell{far(), rng.Int64N(terrain4d.Height), far(), far()}.Centre(),
			Angles: hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Radians(lean)},
		}
		cut := pose.Cut()
		low, high := Cubes(terrain4d.New(1), pose, radius).Heights()
		cube := pose.InCubes(&cut).Eye.Cell()
		heightOf := func(y int64) int64 {
			cube[hyper.Y] = y
			return cut.CubeCell(cube)[hyper.Y]
		}
		bottom, top := heightOf(low), heightOf(high)
		if bottom >= 0 || bottom < -6 || top < terrain4d.Height || top > terrain4d.Height+6 {
			t.Fatalf("%v: the cubes hold the heights from %d to %d", pose, bottom, top)
		}
	}
}
