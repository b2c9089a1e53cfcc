//go:build ignore

package render

import (
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func raining(spec shot.Spec, fall float64, clock int64) shot.Spec {
	spec.Weather.Value, spec.Clock = fall, clock
	return spec
}

func TestNothingFallsUnderARoof(t *testing.T) {
	room := []prop{{hyper.Cell{-5, 8, -5, -5}, hyper.Cell{6, 15, 6, 6}, terrain4d.Stone}, {hyper.Cell{-4, 8, -4, -4}, hyper.Cell{5, 14, 5, 5}, hyper.Air}}
	for _, biome := range []terrain4d.Biome{terrain4d.Meadow, terrain4d.Tundra} {
		// What falls is all that moves, so two moments differ by it alone.
		falling := func(roofed bool, spec shot.Spec) int {
			props := append([]prop{}, room...)
			if !roofed {
				props[1].high[hyper.Y]++
			}
			e := open(t, stage(props...))
			e.Life = life.New(1, plain(biome), e.World.Source())
			f := draw(t, e, raining(spec, 1, 0))
			if m := e.Last.Life; m.Rain+m.Snow != 1 || (m.Snow == 1) != (biome == terrain4d.Tundra) {
				t.Errorf("in %v the weather is %+v", biome, m.Weather)
			}
			return f.count(f.changed(draw(t, e, raining(spec, 1, 50))))
		}
		for i, yaw := range []float64{0, 100, 215} {
			spec := onStage(slice.Vec{float64(i), 2, -float64(i)}, yaw, 25-25*float64(i), 0.5)
			spec.Cubes = i == 2
			if inside, control := falling(true, spec), falling(false, spec); inside != 0 || control < 300 {
				t.Errorf("in %v, %d pixels move under the roof, and %d without it", biome, inside, control)
			}
		}
	}
}

func TestRainGreysTheSkyDarkensTheGroundAndDimplesWater(t *testing.T) {
	roof := prop{hyper.Cell{-99, 22, 4, -99}, hyper.Cell{99, 23, 99, 99}, terrain4d.Stone}
	sand := prop{hyper.Cell{-99, 7, -99, -99}, hyper.Cell{99, 8, 99, 99}, terrain4d.Sand}
	e, spec := open(t, stage(sand, roof)), towards(slice.Vec{1, 0.7, -1}.Unit(), 0.5)
	if fair, foul := draw(t, e, spec).mean(160, 90, 20), draw(t, e, raining(spec, 1, 0)).mean(160, 90, 20); fair.warmth() > 0.4 || foul.warmth() < 0.7 {
		t.Errorf("the sky is %.3f when fair and %.3f in rain", fair, foul)
	}
	spec = with(onStage(slice.Vec{0, 10, 0}, 0, -90, 0.5), shot.Shadows, 0)
	darkening := func(p slice.Vec) float64 {
		x, y := pixelOf(spec, p)
		return draw(t, e, raining(spec, 0.2, 0)).mean(x, y, 6).level() / draw(t, e, spec).mean(x, y, 6).level()
	}
	if open, covered := darkening(slice.Vec{0, 0, -6}), darkening(slice.Vec{0, 0, 10}); open > 0.9*covered {
		t.Errorf("rain leaves open sand %.2f as bright, and covered sand %.2f", open, covered)
	}

	// The eye is too low to see anything fall, and under snow the sky is the same.
	e, spec = open(t, stage(lake...)), raining(onStage(slice.Vec{20, 0.4, 0}, 0, -90, 0.5), 1, 0)
	cold, ringed := open(t, stage(lake...)), 0
	cold.Life = life.New(1, plain(terrain4d.Tundra), cold.World.Source())
	for range 4 {
		spec.Pose, spec.Clock = spec.Pose.Walk(slice.Vec{0.7, 0, 0}), spec.Clock+9
		f, smooth := draw(t, e, spec), draw(t, cold, spec)
		ringed += f.count(func(x, y int) bool { return f.mean(x, y, 0)[0] > 1.3*smooth.mean(x, y, 0)[0] })
	}
	if all := 4 * spec.Width * spec.Height; ringed < all/100 || ringed > all/2 {
		t.Errorf("%d of %d pixels of a lake are in rings", ringed, all)
	}
}

func TestTheBowsStandAtTheirAngles(t *testing.T) {
	e := open(t, stage())
	spec := with(towards(slice.Vec{1, 0, 0}, 0.74), shot.Bloom, 0)
	opposite := spec.Sun().Scale(-1)
	spec.Yaw, spec.Pitch, spec.Fov, spec.Width, spec.Height = math.Atan2(opposite[2], opposite[0])*180/math.Pi, 44, 26, 200, 520
	f, rays := draw(t, e, raining(spec, 0.3, 0)), spec.Camera().Rays(spec.Width, spec.Height)
	// Light by tenths of a degree from the point opposite the sun.
	var sums [900]colour
	var counts [900]float64
	f.count(func(x, y int) bool {
		bin := int(math.Acos(rays.Through(x, y).Unit().Dot(opposite)) * 1800 / math.Pi)
		for k, v := range f.mean(x, y, 0) {
			sums[bin][k] += v
		}
		counts[bin]++
		return false
	})
	peak := func(channel, from, to int) (angle, rise float64) {
		at := func(bin int) float64 { return sums[bin][channel] / counts[bin] }
		for bin := from; bin < to; bin++ {
			if above := at(bin) - at(from) - (at(to)-at(from))*float64(bin-from)/float64(to-from); above > rise {
				angle, rise = (float64(bin)+0.5)/10, above
			}
		}
		return angle, rise
	}
	red, strong := peak(0, 370, 460)
	blue, _ := peak(2, 370, 460)
	outerRed, faint := peak(0, 470, 560)
	outerBlue, _ := peak(2, 470, 560)
	t.Logf("red at %v and blue at %v; the second bow at %v and %v", red, blue, outerRed, outerBlue)
	if math.Abs(red-42.4) > 0.5 || math.Abs(blue-40.1) > 0.5 || outerBlue < outerRed+2 || faint > strong/2 || faint < strong/10 {
		t.Errorf("the second bow is %.2f of the first, or an angle is off", faint/strong)
	}
	for name, spec := range map[string]shot.Spec{"no rain": spec, "no sun": raining(spec, 1, 0)} {
		if f := draw(t, e, spec); f.count(func(x, y int) bool { return y > 20 && f.mean(x, y, 0).warmth() > 1.3*f.mean(x, y-20, 0).warmth() }) > 4000 {
			t.Errorf("there is a bow with %s", name)
		}
	}
}

func TestTheGroundIsShadedWhereACloudHidesTheSun(t *testing.T) {
	e, seen := open(t, stage()), map[bool]int{}
	for i := range 14 {
		down := onStage(slice.Vec{0, 1, 0}, 0, -90, 0.35+0.02*float64(i))
		down.Clock = int64(i) * 4100
		up := towards(down.Sun(), down.Hour)
		up.Clock = down.Clock
		ratio := func(spec shot.Spec) float64 {
			return draw(t, e, with(spec, shot.Clouds, 1.3)).mean(160, 90, 0).level() / draw(t, e, spec).mean(160, 90, 0).level()
		}
		sun, ground := ratio(up), ratio(down)
		if sun > 0.99 && ground < 0.95 || sun < 0.1 && ground > 0.7 {
			t.Errorf("the sun is %.2f as bright under clouds, and the ground %.2f", sun, ground)
		}
		if sun > 0.99 || sun < 0.1 {
			seen[sun > 0.5]++
		}
	}
	if len(seen) != 2 {
		t.Errorf("the sun was in and out %v", seen)
	}
}

func TestAMeteorCrossesTheNightSky(t *testing.T) {
	e, spec := open(t, stage()), towards(slice.Vec{0, 1, 0}, 0.95)
	var m scene.Meteor
	for ; m.Brightness < 0.7; spec.Clock += 5 {
		m = e.Life.At(life.Request{Clock: float64(spec.Clock+5) / shot.TicksPerSecond}, true).Meteor
	}
	head := towards(m.Head, spec.Hour)
	head.Clock, head.Fov = spec.Clock, 20
	f, dark := draw(t, e, with(head, shot.Aurora, 1)), draw(t, e, head)
	if n := f.count(func(x, y int) bool { return f.mean(x, y, 0)[0] > dark.mean(x, y, 0)[0]+0.05 }); n < 20 || n > 400 {
		t.Errorf("the meteor lights %d pixels", n)
	}
}
