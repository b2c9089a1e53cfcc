package render

import (
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func raining(shot scene.Shot, fall float64, clock int64) scene.Shot {
	shot.Time.Weather.Fall = fall
	shot.Time.Clock = clock
	return shot
}

func TestNothingFallsUnderARoof(t *testing.T) {
	room := []prop{
		{hyper.Cell{-5, 8, -5, -5}, hyper.Cell{6, 15, 6, 6}, terrain4d.Stone},
		{hyper.Cell{-4, 8, -4, -4}, hyper.Cell{5, 14, 5, 5}, hyper.Air},
	}
	for _, biome := range []terrain4d.Biome{terrain4d.Meadow, terrain4d.Tundra} {
		// What falls is all that moves, so two moments differ by it alone.
		falling := func(roofed bool, shot scene.Shot) int {
			props := append([]prop{}, room...)
			if !roofed {
				props[1].high[hyper.Y]++
			}
			e := openIn(t, plain(biome), stage(props...))
			f := shoot(t, e, raining(shot, 1, 0))
			if m := e.last.Air; m.Rain+m.Snow != 1 || (m.Snow == 1) != (biome == terrain4d.Tundra) {
				t.Errorf("in %v the weather is %+v", biome, m)
			}
			return f.count(f.changed(shoot(t, e, raining(shot, 1, 50))))
		}
		for i, yaw := range []float64{0, 100, 215}[:times(3, 1)] {
			shot := onStage(slice.Vec{float64(i), 2, -float64(i)}, yaw, 25-25*float64(i), 0.5)
			shot.Look.Cubes = i == 2
			if inside, control := falling(true, shot), falling(false, shot); inside != 0 || control < 300 {
				t.Errorf("in %v, %d pixels move under the roof, and %d without it", biome, inside, control)
			}
		}
	}
}

func TestRainGreysTheSkyDarkensTheGroundAndDimplesWater(t *testing.T) {
	slow(t)
	roof := prop{hyper.Cell{-99, 22, 4, -99}, hyper.Cell{99, 23, 99, 99}, terrain4d.Stone}
	sand := prop{hyper.Cell{-99, 7, -99, -99}, hyper.Cell{99, 8, 99, 99}, terrain4d.Sand}
	e, shot := open(t, stage(sand, roof)), towards(slice.Vec{1, 0.7, -1}.Unit(), 0.5)
	fair, foul := shoot(t, e, shot).mean(160, 90, 20), shoot(t, e, raining(shot, 1, 0)).mean(160, 90, 20)
	if fair.warmth() > 0.4 || foul.warmth() < 0.7 {
		t.Errorf("the sky is %.3f when fair and %.3f in rain", fair, foul)
	}
	shot = with(onStage(slice.Vec{0, 10, 0}, 0, -90, 0.5), shadows, 0)
	darkening := func(p slice.Vec) float64 {
		x, y := pixelOf(shot, p)
		return shoot(t, e, raining(shot, 0.2, 0)).mean(x, y, 6).level() / shoot(t, e, shot).mean(x, y, 6).level()
	}
	if open, covered := darkening(slice.Vec{0, 0, -6}), darkening(slice.Vec{0, 0, 10}); open > 0.9*covered {
		t.Errorf("rain leaves open sand %.2f as bright, and covered sand %.2f", open, covered)
	}

	// The eye is too low to see anything fall, and under snow the sky is the same.
	e, shot = open(t, stage(lake...)), raining(onStage(slice.Vec{20, 0.4, 0}, 0, -90, 0.5), 1, 0)
	cold := openIn(t, plain(terrain4d.Tundra), stage(lake...))
	ringed := 0
	for range 4 {
		shot.Camera.Pose = shot.Camera.Pose.Walk(slice.Vec{0.7, 0, 0})
		shot.Time.Clock += 9
		f, smooth := shoot(t, e, shot), shoot(t, cold, shot)
		ringed += f.count(func(x, y int) bool { return f.mean(x, y, 0)[0] > 1.3*smooth.mean(x, y, 0)[0] })
	}
	if all := 4 * shot.Output.Width * shot.Output.Height; ringed < all/100 || ringed > all/2 {
		t.Errorf("%d of %d pixels of a lake are in rings", ringed, all)
	}
}

func TestTheBowsStandAtTheirAngles(t *testing.T) {
	e := open(t, stage())
	shot := with(towards(slice.Vec{1, 0, 0}, 0.74), bloom, 0)
	opposite := shot.Time.Sun().Scale(-1)
	shot = sized(shot, 200, 520)
	shot.Camera.Yaw = math.Atan2(opposite[2], opposite[0]) * 180 / math.Pi
	shot.Camera.Pitch = 44
	shot.Camera.Fov = 26
	f, rays := shoot(t, e, raining(shot, 0.3, 0)), shot.Camera.Rays(shot.Output.Width, shot.Output.Height)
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
	for name, shot := range map[string]scene.Shot{"no rain": shot, "no sun": raining(shot, 1, 0)} {
		f := shoot(t, e, shot)
		redder := func(x, y int) bool { return y > 20 && f.mean(x, y, 0).warmth() > 1.3*f.mean(x, y-20, 0).warmth() }
		if f.count(redder) > 4000 {
			t.Errorf("there is a bow with %s", name)
		}
	}
}

func TestTheGroundIsShadedWhereACloudHidesTheSun(t *testing.T) {
	slow(t)
	e, seen := open(t, stage()), map[bool]int{}
	for i := range 14 {
		down := onStage(slice.Vec{0, 1, 0}, 0, -90, 0.35+0.02*float64(i))
		down.Time.Clock = int64(i) * 4100
		up := towards(down.Time.Sun(), down.Time.Hour)
		up.Time.Clock = down.Time.Clock
		ratio := func(shot scene.Shot) float64 {
			return shoot(t, e, with(shot, clouds, 1.3)).mean(160, 90, 0).level() / shoot(t, e, shot).mean(160, 90, 0).level()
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
	e, shot := open(t, stage()), towards(slice.Vec{0, 1, 0}, 0.95)
	var m scene.Meteor
	for m.Brightness < 0.7 {
		shot.Time.Clock += 5
		m = e.outdoors.Surroundings(&shot, world.Onlooker{Pose: shot.Camera.Pose}).Sky.Meteor
	}
	head := towards(m.Head, shot.Time.Hour)
	head.Time.Clock = shot.Time.Clock
	head.Camera.Fov = 20
	f, dark := shoot(t, e, with(head, aurora, 1)), shoot(t, e, head)
	if n := f.count(func(x, y int) bool { return f.mean(x, y, 0)[0] > dark.mean(x, y, 0)[0]+0.05 }); n < 20 || n > 400 {
		t.Errorf("the meteor lights %d pixels", n)
	}
}
