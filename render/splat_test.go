package render

import (
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// floorCuts are those in which floors that are drawn as points are tested. In two, the cut all but lies in the sides of boxes.
var floorCuts = map[string]struct {
	angles hyper.Angles
	w      hyper.Fixed
}{
	"compound":       {compound, hyper.Unit / 2},
	"slanted":        {hyper.Angles{ZW: -compound.ZW, XW: compound.XW, YW: compound.XW / 2}, hyper.Unit / 2},
	"flat, on a tie": {},
	"flat, below it": {w: -1},
}

// offStage returns a shot whose cut goes through the stage's origin, but for w.
func offStage(angles hyper.Angles, w hyper.Fixed, from slice.Vec, pitch, hour float64) scene.Shot {
	pose := slice.Pose{Eye: stagePose.Eye, Angles: angles}
	pose.Eye[hyper.W] = origin.Corner()[hyper.W] + w
	shot := small(pose.Walk(from).Eye, angles, 0, pitch)
	shot.Time.Hour = hour
	return shot
}

// atHeight follows a line of the lattice from a point to some height.
func atHeight(from, along hyper.Vec, height float64) hyper.Vec {
	return from.Add(along.Scale((height - from[hyper.Y]) / along[hyper.Y]))
}

func TestAFarSlabsShadowFallsWhereGeometrySays(t *testing.T) {
	const half, top, ground = 13, 40, 8
	e := open(t, stage(prop{hyper.Cell{-half, top - 1, -half, -half}, hyper.Cell{half, top, half, half}, terrain4d.Stone}))
	// outside returns how far a point is beside the slab.
	outside := func(p hyper.Vec) float64 {
		return max(math.Abs(p[hyper.X]), math.Abs(p[hyper.Z]), math.Abs(p[hyper.W])) - half
	}
	for name, c := range floorCuts {
		// From so high, all the ground is in the last cascade.
		shot := withRadius(sized(offStage(c.angles, c.w, slice.Vec{0, 100, 0}, -90, 0.36), 160, 160), 8)
		lit, control := shoot(t, e, shot), shoot(t, e, with(shot, shadows, 0))
		cut, eye, rays := shot.Camera.Pose.Cut(), shot.Camera.Pose.Eye.Sub(origin.Corner()), shot.Camera.Rays(160, 160)
		light, shaded := cut.Lift(lightOf(shot)), 0
		wrong := lit.count(func(x, y int) bool {
			sight := cut.Lift(rays.Through(x, y))
			seen := atHeight(eye, sight, ground)
			beside := outside(atHeight(seen, light, top-0.5))
			if math.Abs(beside) < 2.5 || outside(seen) < 3 || outside(atHeight(eye, sight, top)) < 2 {
				return false
			}
			share := lit.mean(x, y, 0).level() / control.mean(x, y, 0).level()
			if beside > 0 {
				return share < 0.98
			}
			shaded++
			return share > 0.8
		})
		if wrong > 0 || shaded < 200 {
			t.Errorf("%s: %d pixels are wrong, and %d should be in shade", name, wrong, shaded)
		}
	}
}

func TestARoofKeepsTheSkyOutInEveryKindOfCut(t *testing.T) {
	for name, c := range floorCuts {
		shot := with(withRadius(offStage(c.angles, c.w, slice.Vec{0, 3, 0}, -60, 0.5), 3), shadows, 0)
		outdoors := shoot(t, open(t, stage()), shot).mean(160, 90, 1).level()
		roofed := shoot(t, open(t, stage(prop{hyper.Cell{-99, 36, -99, -99}, hyper.Cell{99, 37, 99, 99}, terrain4d.Stone})), shot)
		if n := roofed.count(func(x, y int) bool { return roofed.mean(x, y, 0).level() > outdoors/15 }); n > 0 {
			t.Errorf("%s: %d pixels under a roof have the sky's light", name, n)
		}
	}
}
