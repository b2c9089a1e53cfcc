package render

import (
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestAWallStaysShutHoweverNearTheEyeComes(t *testing.T) {
	// The wall is on a brick's edge, so its polygons belong to the brick before the eye's.
	src := stage(prop{hyper.Cell{-3, 8, -99, -99}, hyper.Cell{0, 40, 99, 99}, terrain4d.Clay})
	e := open(t, src)
	for _, gap := range []float64{0.16, 0.1, 0.03, 1e-4} {
		shot := small(origin.Corner().Add(hyper.Vec{gap, 9.3, 0.4, 0.7}), compound, 130, -15)
		shot = withRadius(sized(shot, 64, 36), 2)
		if wrong, hits := wrongDepths(t, e, shot); wrong > 2 || hits < 1500 {
			t.Errorf("from %v cells, %d of %d depths are wrong", gap, wrong, hits)
		}
	}
}

func TestWaterStaysShutHoweverNearTheEyeComes(t *testing.T) {
	e := open(t, stage(lake...))
	from := func(height float64) float64 {
		shot := onStage(slice.Vec{-20, height, 0}, 0, -90, 0.38)
		return shoot(t, e, shot).mean(160, 90, 40).warmth()
	}
	// Snow is nearly white, but blue through the water.
	if above, touching := from(0.3), from(0.001); math.Abs(touching/above-1) > 0.1 {
		t.Errorf("the bed's warmth is %.2f from just above the water, and %.2f from its surface", above, touching)
	}
}

func TestACasterNearerTheLightThanTheShadowMapStillCasts(t *testing.T) {
	// The maps are fitted to a small patch of ground, far below a roof.
	shade := func(props ...prop) float64 {
		e, shot := open(t, stage(props...)), onStage(slice.Vec{0, 3, 0}, 0, -90, 0.5)
		e.subject = camera.Subject{Centre: stagePose.Eye, Radius: 2}
		return shoot(t, e, shot).mean(160, 90, 5).level()
	}
	roof := prop{hyper.Cell{-60, 50, -60, -60}, hyper.Cell{60, 51, 60, 60}, terrain4d.Stone}
	if open, covered := shade(), shade(roof); covered > 0.8*open {
		t.Errorf("the ground has %.3f in the open, and %.3f under the roof", open, covered)
	}
}
