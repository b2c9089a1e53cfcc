package drawlist

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestARoughLightIsNearTheTrueOneAndSeldomChanges(t *testing.T) {
	const frames, perFrame = 4000, 2 * math.Pi / (20 * 60 * 60)
	var last slice.Vec
	changes := 0
	for i := range frames {
		sin, cos := math.Sincos(0.3 + perFrame*float64(i))
		sun := slice.Vec{cos, 0.8 * sin, -0.6 * sin}
		rough := roughly(sun)
		if off := rough.Sub(sun).Len(); off > lightError {
			t.Fatalf("%v is rounded by %g", sun, off)
		}
		if rough != last {
			last = rough
			changes++
		}
	}
	if changes > frames/5 {
		t.Errorf("it changes in %d of %d frames", changes, frames)
	}
}

func TestWhatFacesTheTrueLightFacesTheRoughOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	cut := slice.Pose{Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-0.3)}}.Cut()
	for range 1000 {
		// It grazes the walls that face along x.
		sun := slice.Vec{lightError * rng.NormFloat64(), 1, 0}.Add(cut.Project(hyper.Vec{1}).Cross(slice.Vec{0, rng.Float64(), 0})).Unit()
		facing := lightFacing(cut.Lift(roughly(sun)))
		for axis, v := range cut.Lift(sun) {
			if dir := hyper.NewDir(axis, v < 0); facing>>dir&1 == 0 {
				t.Fatalf("%v is left out, with the sun at %v", dir, sun)
			}
		}
	}
}
