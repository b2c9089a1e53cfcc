//go:build ignore

package render

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/shaders"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// towards looks along a direction from above the stage, under a clear sky.
func towards(d slice.Vec, hour float64) shot.Spec {
	return with(onStage(slice.Vec{0, 3, 0}, math.Atan2(d[2], d[0])*180/math.Pi, math.Asin(d[1])*180/math.Pi, hour), shot.Clouds, 0)
}

func TestTheSkyThroughTheDay(t *testing.T) {
	e := open(t, stage())
	sky := func(d slice.Vec, hour float64) colour { return draw(t, e, towards(d.Unit(), hour)).mean(160, 90, 3) }
	north, west := slice.Vec{0, 1, -1}, slice.Vec{-1, 0.05, 0.3}
	noon, dusk, night := sky(north, 0.5), sky(west, 0.745), sky(north, 0)
	if noon.warmth() > 0.3 || sky(west, 0.5).warmth() > 1 || dusk.warmth() < 2 || night.level() > noon.level()/10 {
		t.Errorf("noon is %.3f, dusk %.3f and night %.3f", noon, dusk, night)
	}
	for hour, sign := range map[float64]float64{0.3: 1, 0.6: 1, 0.9: -1, 0.1: -1} {
		spec := towards(north.Unit(), hour)
		f := draw(t, e, towards(spec.Sun().Scale(sign), hour))
		if f.mean(160, 90, 0).level() < 8*f.mean(190, 90, 2).level() {
			t.Errorf("at %v there is no disc where the sun or moon should be", hour)
		}
	}
	stars := func(hour float64) int {
		spec := towards(north.Unit(), hour)
		spec.Width, spec.Height = 960, 540
		f := draw(t, e, spec)
		return f.count(func(x, y int) bool { return x > 4 && f.grey(x, y) > f.grey(x-4, y)+15 })
	}
	if stars(0) < 100 || stars(0.5) != 0 {
		t.Errorf("%d stars by night and %d by day", stars(0), stars(0.5))
	}
}

func TestCloudsDriftAndGoSlateAfterDark(t *testing.T) {
	e := open(t, stage())
	for hour, bright := range map[float64][2]float64{0.5: {150, 255}, 0: {30, 110}} {
		spec := towards(slice.Vec{1, 0.8, 0}.Unit(), hour)
		bare, cloudy := draw(t, e, spec), draw(t, e, with(spec, shot.Clouds, 1))
		sum := 0.0
		n := cloudy.count(func(x, y int) bool {
			is := cloudy.grey(x, y) > bare.grey(x, y)+12
			if is {
				sum += cloudy.grey(x, y)
			}
			return is
		})
		spec.Clock = 600
		if mean := sum / float64(n); n < 3000 || mean < bright[0] || mean > bright[1] || draw(t, e, with(spec, shot.Clouds, 1)).differences(cloudy) < n/2 {
			t.Errorf("at %v, %d pixels of cloud have brightness %.0f, or do not move", hour, n, mean)
		}
	}
}

func TestFarGroundMeltsIntoTheSky(t *testing.T) {
	for _, hour := range []float64{0.5, 0.74, 0} {
		spec := with(onStage(slice.Vec{0, 12, 0}, 150, -10, hour), shot.Bloom, 0)
		ground, none := draw(t, open(t, stage()), spec), draw(t, open(t, hyper.FuncSource{High: 1, At: func(hyper.Cell) hyper.Block { return 0 }}), spec)
		off := func(distance float64) float64 {
			p := slice.Vec{-0.866, 0, 0.5}.Scale(distance)
			x, y := pixelOf(spec, p)
			return math.Abs(ground.mean(x, y, 0).level()/none.mean(x, y, 0).level() - 1)
		}
		if off(47) > 0.03 || off(20) < 0.15 {
			t.Errorf("at %v the ground is %.2f off the sky at the rim, and %.2f nearby", hour, off(47), off(20))
		}
	}
}

func TestGradientsAreDitheredAndEdgesSmoothed(t *testing.T) {
	e, spec := open(t, stage(pillar)), towards(slice.Vec{0, 1, -1}.Unit(), 0.5)
	spec.Fov = 4
	// Undithered, so slow a gradient would be a few flat bands.
	f := draw(t, e, spec)
	if n := f.count(func(x, y int) bool { return x > 0 && f.RGBAAt(x, y) != f.RGBAAt(x-1, y) }); n < 320*180/5 {
		t.Errorf("only %d pixels differ from their neighbours", n)
	}

	spec = onStage(slice.Vec{-9, 4, 2}, 0, 30, 0.36)
	spec = with(with(with(with(spec, shot.Clouds, 0), shot.Bloom, 0), shot.AO, 0), shot.Shadows, 0)
	// A stair step is where an upright edge jumps sideways: a large change down a column. The control is the same
	// frame before it was smoothed.
	f = draw(t, e, spec)
	jagged := f.count(func(x, y int) bool {
		return y > 60 && y < 150 && math.Abs(math.Log(f.mean(x, y, 0).level()/f.mean(x, y-1, 0).level())) > 0.5
	})
	if smooth := f.count(func(x, y int) bool { return y > 60 && y < 150 && math.Abs(f.grey(x, y)-f.grey(x, y-1)) > 25 }); jagged < 10 || 2*smooth > jagged {
		t.Errorf("%d stair steps before anti-aliasing, and %d after", jagged, smooth)
	}
}

// lake is deep on one side of x = 0 and shallow on the other.
var lake = []prop{
	{hyper.Cell{-99, 7, -99, -99}, hyper.Cell{99, 8, 99, 99}, hyper.Water},
	{hyper.Cell{0, -40, -99, -99}, hyper.Cell{99, 8, 99, 99}, hyper.Water},
}

func TestALakeMirrorsSkyAndShoreAndDarkensWithDepth(t *testing.T) {
	e, spot := open(t, stage(lake...)), slice.Vec{20, 0, 0}
	at := func(e *Engine, height, hour float64) colour {
		spec := with(onStage(slice.Vec{8, height, 0}, 0, -20, hour), shot.Clouds, 0)
		spec.Pitch = -math.Atan2(height, 12) * 180 / math.Pi
		return draw(t, e, spec).on(spec, spot)
	}
	noon, dawn, steep := at(e, 1, 0.5), at(e, 1, 0.252), at(e, 30, 0.5)
	if noon.warmth() > 0.8 || dawn.warmth() < 1.5 || noon[0] < 3*steep[0] {
		t.Errorf("at a glance the lake is %.3f at noon and %.3f at dawn; from above, %.3f", noon, dawn, steep)
	}
	cliff := prop{hyper.Cell{26, 0, -99, -99}, hyper.Cell{99, 30, 99, 99}, terrain4d.Clay}
	if shore := at(open(t, stage(append(lake, cliff)...)), 1, 0.62); shore.warmth() < 2*at(e, 1, 0.62).warmth() {
		t.Errorf("under a red cliff the lake is %.3f", shore)
	}

	spec := with(onStage(slice.Vec{0, 20, 0}, 0, -90, 0.38), shot.Clouds, 0)
	f := draw(t, e, spec)
	if shallow, deep := f.on(spec, slice.Vec{-8, 0, 0}), f.on(spec, slice.Vec{8, 0, 0}); shallow.level() < 4*deep.level() || shallow.warmth() < 2*deep.warmth() {
		t.Errorf("shallow water is %.3f and deep water %.3f", shallow, deep)
	}

	spec = towards(slice.Vec{1, 0, 0}, 0.33)
	sun := spec.Sun()
	spec = towards(slice.Vec{sun[0], -sun[1], sun[2]}, spec.Hour)
	f, spec.Clock = draw(t, e, spec), 20
	if glint, moved := f.mean(160, 90, 8).level()/f.mean(260, 90, 8).level(), draw(t, e, spec).differences(f); glint < 3 || moved < 1000 {
		t.Errorf("the sun's glint is %.1f times the water beside it, and ripples move %d pixels", glint, moved)
	}
}

func TestUnderWaterRedGoesFirstAndSightCloses(t *testing.T) {
	spec := onStage(slice.Vec{4, -4, 0}, 0, 0, 0.62)
	spec.Pose.Angles, spec.Radius = hyper.Angles{ZW: compound.ZW}, 5
	wallAt := func(distance int64) colour {
		x := spec.Pose.Eye.Cell().Sub(origin)[hyper.X] + distance
		wall := prop{hyper.Cell{x, -40, -99, -99}, hyper.Cell{99, 8, 99, 99}, terrain4d.Snow}
		return draw(t, open(t, stage(append(lake, wall)...)), spec).mean(160, 92, 1)
	}
	near, middle, far, gone, none := wallAt(2), wallAt(12), wallAt(25), wallAt(36), wallAt(95)
	if middle.warmth() > near.warmth()/2 || far[1] < 1.1*none[1] || math.Abs(gone[1]/none[1]-1) > 0.01 {
		t.Errorf("a white wall is %.3f at 2 cells, %.3f at 12, %.3f at 25 and %.3f at 36; no wall is %.3f", near, middle, far, gone, none)
	}
}

func TestNoNaNOrBlackSpeckInAnyViewAtAnyHour(t *testing.T) {
	e := open(t, terrain)
	for i, view := range places.All {
		spec := small(hyper.Point{}, compound, 0, 0)
		spec.Scales = shot.Default().Scales
		view.Set(&spec)
		view.Find(terrain, &spec)
		spec = with(spec, shot.Godrays, float64(i%2))
		for step := range 4 + 4*one(i < 6) {
			f := draw(t, e, spec)
			bad := slices.IndexFunc(f.light, func(v float32) bool { return !(v >= 0 && v < 6e4) })
			specks := f.count(func(x, y int) bool { return f.mean(x, y, 0).level() < 1e-6 })
			if bad >= 0 || specks > 0 {
				t.Errorf("%s at %v on %v: %d black specks, and the first bad value at %d", view.Name, spec.Hour, spec.Pose.Angles, specks, bad)
			}
			// Sunrise and sunset exactly, the flat cut and straight up and down are where divisions go wrong.
			spec.Hour = []float64{0.25, 0.5, 0.75, 0, 0.7594, 0.2406, 0.61, 0.9}[(i+step)%8]
			spec.Pose = spec.Pose.Turn(hyper.Angles{ZW: hyper.Radians(0.2), XW: hyper.Radians(-0.1)})
			spec.Cubes, spec.Pitch = step == 3, []float64{-10, 90, -90, 0}[step%4]
			if step == 5 {
				spec.Pose = slice.Pose{Eye: spec.Pose.Eye.Cell().Corner()}
			}
		}
	}
}

func TestAPictureDoesNotDependOnEarlierOnes(t *testing.T) {
	spec := small(hyper.Point{}, compound, 0, 0)
	places.All[slices.Index(places.Names(), "cave")].Find(terrain, &spec)
	want, e := draw(t, open(t, terrain), spec), open(t, terrain)
	for i := range 4 {
		other := spec
		other.Pose, other.Hour, other.Quality = spec.Pose.Travel(hyper.Fixed(9-5*i)*hyper.Unit).Walk(slice.Vec{20, 0, 0}), 0.1, shot.Low
		draw(t, e, other)
	}
	if n := draw(t, e, spec).differences(want); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestShadersReloadAndABrokenOneChangesNothing(t *testing.T) {
	e, spec := open(t, stage()), towards(slice.Vec{1, 0, 0}, 0.5)
	before := draw(t, e, spec)
	use := func(old, new string) (err error) {
		files := maps.Clone(shaders.Embedded())
		files["sky.frag"] = strings.Replace(files["sky.frag"], old, new, 1)
		onGL(t, func() error { err = e.Renderer.UseShaders(files); return nil })
		return err
	}
	defer func() { _ = use("", "") }()
	if err := use("heavens(dir, 1.0)", "heavens(dir, 1.0"); err == nil || !strings.Contains(err.Error(), "sky.frag") || draw(t, e, spec).differences(before) != 0 {
		t.Errorf("a syntax error gave %v, or changed the picture", err)
	}
	if err := use("heavens(dir, 1.0)", "heavens(dir, 1.0).bgr"); err != nil || draw(t, e, spec).mean(160, 20, 1).warmth() < 1 {
		t.Errorf("a red sky gave %v, or did not show", err)
	}
}
