package drawlist

import (
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

func TestWhatShadesThePictureIsInTheShadingFrustum(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	direction := func() slice.Vec { return slice.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}.Unit() }
	const tries, margin = 4000, 2
	outside := 0
	for i := range tries {
		r := Request{Aspect: 0.5 + 2*rng.Float64(), Light: direction()}
		r.Camera.Yaw, r.Camera.Pitch, r.Camera.Fov = 360*rng.Float64(), 180*rng.Float64()-90, 30+90*rng.Float64()
		turn := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Angle(rng.Uint32() * uint32(i%2))}
		cut := slice.Pose{Angles: turn}.Cut()
		planes := r.shadingFrustum(&cut, margin)
		// It asks of a stack that has the point on one of its edges.
		holds := func(p slice.Vec) bool {
			at := cut.Lift(p)
			middle := offsetOf(at)
			for a := range middle {
				middle[a] += float64(2*rng.IntN(2)-1) * hyper.BrickSide / 2
			}
			low, high := planes.clip(&middle, at[hyper.Y], at[hyper.Y])
			return low <= high
		}
		// The picture's corners are the likeliest to be left out.
		forward, right, up := r.Camera.Axes()
		sx, sy := r.Camera.Spread(r.Aspect)
		ray := forward.Add(right.Scale(sx * float64(i&2-1))).Add(up.Scale(sy * float64(i>>1&2-1)))
		receiver := ray.Scale(100 * rng.Float64()).Add(direction().Scale(margin))
		if caster := receiver.Add(r.Light.Scale(200 * rng.Float64() * float64(i%3))); !holds(caster) {
			t.Fatalf("with %+v and the light at %v, %v is left out", r.Camera, r.Light, caster)
		}
		if !holds(direction().Scale(200)) {
			outside++
		}
	}
	if outside < tries/2 {
		t.Errorf("only %d of %d points in any direction are left out", outside, tries)
	}
}
