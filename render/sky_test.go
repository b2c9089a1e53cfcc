package render

import (
	"math"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// towards looks along a direction from above the stage, under a clear sky.
func towards(d slice.Vec, hour float64) scene.Shot {
	return with(onStage(slice.Vec{0, 3, 0}, math.Atan2(d[2], d[0])*180/math.Pi, math.Asin(d[1])*180/math.Pi, hour), clouds, 0)
}

func TestTheSkyThroughTheDay(t *testing.T) {
	e := open(t, stage())
	sky := func(d slice.Vec, hour float64) colour { return shoot(t, e, towards(d.Unit(), hour)).mean(160, 90, 3) }
	north, west := slice.Vec{0, 1, -1}, slice.Vec{-1, 0.05, 0.3}
	noon, dusk, night := sky(north, 0.5), sky(west, 0.745), sky(north, 0)
	if noon.warmth() > 0.3 || sky(west, 0.5).warmth() > 1 || dusk.warmth() < 2 || night.level() > noon.level()/10 {
		t.Errorf("noon is %.3f, dusk %.3f and night %.3f", noon, dusk, night)
	}
	for hour, sign := range map[float64]float64{0.3: 1, 0.6: 1, 0.9: -1, 0.1: -1} {
		shot := towards(north.Unit(), hour)
		f := shoot(t, e, towards(shot.Time.Sun().Scale(sign), hour))
		if f.mean(160, 90, 0).level() < 8*f.mean(190, 90, 2).level() {
			t.Errorf("at %v there is no disc where the sun or moon should be", hour)
		}
	}
	stars := func(hour float64) int {
		shot := towards(north.Unit(), hour)
		shot = sized(shot, 960, 540)
		f := shoot(t, e, shot)
		return f.count(func(x, y int) bool { return x > 4 && f.grey(x, y) > f.grey(x-4, y)+15 })
	}
	if stars(0) < 100 || stars(0.5) != 0 {
		t.Errorf("%d stars by night and %d by day", stars(0), stars(0.5))
	}
}

func TestCloudsDriftAndGoSlateAfterDark(t *testing.T) {
	e := open(t, stage())
	for hour, bright := range map[float64][2]float64{0.5: {150, 255}, 0: {30, 110}} {
		shot := towards(slice.Vec{1, 0.8, 0}.Unit(), hour)
		bare, cloudy := shoot(t, e, shot), shoot(t, e, with(shot, clouds, 1))
		sum := 0.0
		n := cloudy.count(func(x, y int) bool {
			is := cloudy.grey(x, y) > bare.grey(x, y)+12
			if is {
				sum += cloudy.grey(x, y)
			}
			return is
		})
		shot.Time.Clock = 600
		moved := shoot(t, e, with(shot, clouds, 1)).differences(cloudy)
		if mean := sum / float64(n); n < 3000 || mean < bright[0] || mean > bright[1] || moved < n/2 {
			t.Errorf("at %v, %d pixels of cloud have brightness %.0f, or do not move", hour, n, mean)
		}
	}
}

func TestFarGroundMeltsIntoTheSky(t *testing.T) {
	slow(t)
	for _, hour := range []float64{0.5, 0.74, 0} {
		shot := with(onStage(slice.Vec{0, 12, 0}, 150, -10, hour), bloom, 0)
		empty := hyper.FuncSource{High: 1, At: func(hyper.Cell) hyper.Block { return hyper.Air }}
		ground, none := shoot(t, open(t, stage()), shot), shoot(t, open(t, empty), shot)
		off := func(distance float64) float64 {
			p := slice.Vec{-0.866, 0, 0.5}.Scale(distance)
			x, y := pixelOf(shot, p)
			return math.Abs(ground.mean(x, y, 0).level()/none.mean(x, y, 0).level() - 1)
		}
		if off(47) > 0.03 || off(20) < 0.15 {
			t.Errorf("at %v the ground is %.2f off the sky at the rim, and %.2f nearby", hour, off(47), off(20))
		}
	}
}

func TestGradientsAreDitheredAndEdgesSmoothed(t *testing.T) {
	e, shot := open(t, stage(pillar)), towards(slice.Vec{0, 1, -1}.Unit(), 0.5)
	shot.Camera.Fov = 4
	// Undithered, so slow a gradient would be a few flat bands.
	f := shoot(t, e, shot)
	if n := f.count(func(x, y int) bool { return x > 0 && f.RGBAAt(x, y) != f.RGBAAt(x-1, y) }); n < 320*180/5 {
		t.Errorf("only %d pixels differ from their neighbours", n)
	}

	shot = onStage(slice.Vec{-9, 4, 2}, 0, 30, 0.36)
	shot = with(with(with(with(shot, clouds, 0), bloom, 0), ao, 0), shadows, 0)
	// A stair step is where an upright edge jumps sideways: a large change down a column.
	steps := func(f frame) int {
		return f.count(func(x, y int) bool { return y > 60 && y < 150 && math.Abs(f.grey(x, y)-f.grey(x, y-1)) > 25 })
	}
	// The control is one sample of a supersampled picture, which is not smoothed.
	control := shot
	control.Output.Samples = 2
	if jagged, smooth := steps(shoot(t, e, control)), steps(shoot(t, e, shot)); jagged < 10 || 3*smooth > 2*jagged {
		t.Errorf("%d stair steps without anti-aliasing, and %d with it", jagged, smooth)
	}
}

// lake is deep on one side of x = 0 and shallow on the other.
var lake = []prop{
	{hyper.Cell{-99, 7, -99, -99}, hyper.Cell{99, 8, 99, 99}, hyper.Water},
	{hyper.Cell{0, -40, -99, -99}, hyper.Cell{99, 8, 99, 99}, hyper.Water},
}

func TestALakeMirrorsSkyAndShoreAndDarkensWithDepth(t *testing.T) {
	e, spot := open(t, stage(lake...)), slice.Vec{20, 0, 0}
	at := func(e *rig, height, hour float64) colour {
		shot := with(onStage(slice.Vec{8, height, 0}, 0, -20, hour), clouds, 0)
		shot.Camera.Pitch = -math.Atan2(height, 12) * 180 / math.Pi
		return shoot(t, e, shot).on(shot, spot)
	}
	noon, dawn, steep := at(e, 1, 0.5), at(e, 1, 0.252), at(e, 30, 0.5)
	if noon.warmth() > 0.8 || dawn.warmth() < 1.5 || noon[0] < 3*steep[0] {
		t.Errorf("at a glance the lake is %.3f at noon and %.3f at dawn; from above, %.3f", noon, dawn, steep)
	}
	cliff := prop{hyper.Cell{26, 0, -99, -99}, hyper.Cell{99, 30, 99, 99}, terrain4d.Clay}
	if shore := at(open(t, stage(append(lake, cliff)...)), 1, 0.62); shore.warmth() < 2*at(e, 1, 0.62).warmth() {
		t.Errorf("under a red cliff the lake is %.3f", shore)
	}

	shot := with(onStage(slice.Vec{0, 20, 0}, 0, -90, 0.38), clouds, 0)
	f := shoot(t, e, shot)
	shallow, deep := f.on(shot, slice.Vec{-8, 0, 0}), f.on(shot, slice.Vec{8, 0, 0})
	if shallow.level() < 4*deep.level() || shallow.warmth() < 2*deep.warmth() {
		t.Errorf("shallow water is %.3f and deep water %.3f", shallow, deep)
	}

	shot = towards(slice.Vec{1, 0, 0}, 0.33)
	sun := shot.Time.Sun()
	shot = towards(slice.Vec{sun[0], -sun[1], sun[2]}, shot.Time.Hour)
	f = shoot(t, e, shot)
	shot.Time.Clock = 20
	glint := f.mean(160, 90, 8).level() / f.mean(260, 90, 8).level()
	if moved := shoot(t, e, shot).differences(f); glint < 3 || moved < 1000 {
		t.Errorf("the sun's glint is %.1f times the water beside it, and ripples move %d pixels", glint, moved)
	}
}

func TestUnderWaterRedGoesFirstAndSightCloses(t *testing.T) {
	slow(t)
	shot := onStage(slice.Vec{4, -4, 0}, 0, 0, 0.62)
	shot = withRadius(shot, 5)
	shot.Camera.Pose.Angles = hyper.Angles{ZW: compound.ZW}
	wallAt := func(distance int64) colour {
		x := shot.Camera.Pose.Eye.Cell().Sub(origin)[hyper.X] + distance
		wall := prop{hyper.Cell{x, -40, -99, -99}, hyper.Cell{99, 8, 99, 99}, terrain4d.Snow}
		return shoot(t, open(t, stage(append(lake, wall)...)), shot).mean(160, 92, 1)
	}
	near, middle, far, gone, none := wallAt(2), wallAt(12), wallAt(25), wallAt(36), wallAt(95)
	if middle.warmth() > near.warmth()/2 || far[1] < 1.1*none[1] || math.Abs(gone[1]/none[1]-1) > 0.01 {
		t.Errorf("a white wall is %.3f at 2 cells, %.3f at 12, %.3f at 25 and %.3f at 36; no wall is %.3f", near, middle, far, gone, none)
	}
}

func TestNoNaNOrBlackSpeckInAnyViewAtAnyHour(t *testing.T) {
	e := open(t, terrain)
	for i, view := range views {
		if testing.Short() && i != 2 {
			continue
		}
		shot := view.lively()
		shot = with(shot, godrays, float64(i%2))
		for step := range times(4+4*one(i < 6), 3) {
			f := shoot(t, e, shot)
			bad := slices.IndexFunc(f.light, func(v float32) bool { return !(v >= 0 && v < 6e4) })
			specks := f.count(func(x, y int) bool { return f.mean(x, y, 0).level() < 1e-6 })
			if bad >= 0 || specks > 0 {
				t.Errorf("%s at %v on %v: %d black specks, and the first bad value at %d",
					view.name, shot.Time.Hour, shot.Camera.Pose.Angles, specks, bad)
			}
			// Sunrise and sunset exactly, the flat cut and straight up and down are where divisions go wrong.
			shot.Time.Hour = []float64{0.25, 0.5, 0.75, 0, 0.7594, 0.2406, 0.61, 0.9}[(i+step)%8]
			shot.Camera.Pose = shot.Camera.Pose.Turn(hyper.Angles{ZW: hyper.Radians(0.2), XW: hyper.Radians(-0.1)})
			shot.Look.Cubes = step == 3
			shot.Camera.Pitch = []float64{-10, 90, -90, 0}[step%4]
			if step == 5 {
				shot.Camera.Pose = slice.Pose{Eye: shot.Camera.Pose.Eye.Cell().Corner()}
			}
		}
	}
}

func TestAPictureDoesNotDependOnEarlierOnes(t *testing.T) {
	slow(t)
	shot := caveView.lifeless()
	want, e := shoot(t, open(t, terrain), shot), open(t, terrain)
	for i := range 4 {
		other := atQuality(shot, config.Low)
		other.Camera.Pose = shot.Camera.Pose.Travel(hyper.Fixed(9-5*i) * hyper.Unit).Walk(slice.Vec{20, 0, 0})
		other.Time.Hour = 0.1
		shoot(t, e, other)
	}
	if n := shoot(t, e, shot).differences(want); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}
