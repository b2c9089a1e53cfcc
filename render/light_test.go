package render

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var pillar = prop{hyper.Cell{-1, 8, -1, -1}, hyper.Cell{2, 20, 2, 2}, terrain4d.Snow}

// lightOf returns the direction of the sun or the moon.
func lightOf(shot scene.Shot) slice.Vec {
	outdoors := world.NewOutdoors(seed, plain(terrain4d.Meadow), stage())
	defer outdoors.Close()
	return outdoors.Surroundings(&shot, world.Onlooker{Pose: shot.Camera.Pose}).Light.Towards
}

// shadowOf returns where the shadow of a point on the pillar's axis falls.
func shadowOf(shot scene.Shot, height float64) slice.Vec {
	light := lightOf(shot)
	return slice.Vec{0, height, 0}.Sub(light.Scale(height / light[1]))
}

func TestAPillarsShadowFallsWhereGeometrySays(t *testing.T) {
	e := open(t, stage(pillar))
	for name, c := range map[string]struct {
		hour, most float64
		cubes      bool
	}{"morning": {0.36, 0.6, false}, "evening in cubes": {0.66, 0.6, true}, "moon": {0.88, 0.8, false}} {
		shot := onStage(slice.Vec{0, 30, 0.1}, 0, -90, c.hour)
		shot = sized(shot, 360, 360)
		shot.Look.Cubes = c.cubes
		shot.Camera.Fov = 90
		lit, control := shoot(t, e, shot), shoot(t, e, with(shot, shadows, 0))
		share := func(p slice.Vec) float64 { return lit.on(shot, p).level() / control.on(shot, p).level() }
		inside, beyond := shadowOf(shot, 11), shadowOf(shot, 14.5)
		if share(inside) > c.most || math.Abs(share(beyond)-1) > 0.01 || math.Abs(share(inside.Scale(-1))-1) > 0.01 {
			t.Errorf("%s: light is %.2f of the control's in the shadow, %.2f past its tip and %.2f opposite",
				name, share(inside), share(beyond), share(inside.Scale(-1)))
		}
		if c.hour < 0.75 && lit.on(shot, inside).warmth() > 0.9*control.on(shot, inside).warmth() {
			t.Errorf("%s: the shadow is not cooler than the light", name)
		}
	}
}

func TestACasterBehindTheCameraCastsASoftSteadyShadow(t *testing.T) {
	slow(t)
	e, shot := open(t, stage(pillar)), onStage(slice.Vec{}, 0, 0, 0.36)
	target := shadowOf(shot, 9)
	shot = onStage(shadowOf(shot, 6).Add(slice.Vec{0, 3, 0}), 204, -40, shot.Time.Hour)
	across := target.Cross(slice.Vec{0, 1, 0}).Unit()
	// edge returns how many cells wide the shadow's edge is, and where its middle is.
	edge := func(shot scene.Shot) (width, middle float64) {
		shot = sized(shot, 960, 540)
		lit, control := shoot(t, e, shot), shoot(t, e, with(shot, shadows, 0))
		share := func(d float64) float64 {
			p := target.Add(across.Scale(d))
			return lit.on(shot, p).level() / control.on(shot, p).level()
		}
		dark := share(0)
		if dark > 0.6 {
			t.Fatalf("the ground is %.2f as bright as with no shadows", dark)
		}
		for d := 0.0; d < 3.2; d += 0.005 {
			s := (share(d) - dark) / (1 - dark)
			middle += 0.005 * (1 - s)
			if s > 0.05 && s < 0.95 {
				width += 0.005
			}
		}
		return width, middle
	}
	width, middle := edge(shot)
	shot.Camera.Pose = shot.Camera.Pose.Walk(slice.Vec{0.113, 0.05, 0.217})
	if _, moved := edge(shot); width < 0.08 || math.Abs(moved-middle) > 0.006 {
		t.Errorf("the edge is %.3f cells wide, and moved from %.3f to %.3f with the camera", width, middle, moved)
	}
}

func TestWallsThatFaceTheSunHaveNoAcne(t *testing.T) {
	// A convex block casts no shadow on itself, nor on the ground on its sunny side.
	e := open(t, stage(prop{hyper.Cell{-70, 8, -99, -99}, hyper.Cell{-6, 50, 99, 99}, terrain4d.Snow}))
	for _, hour := range []float64{0.27, 0.33, 0.42, 0.47} {
		shot := onStage(slice.Vec{9, 6, 0}, 150, 0, hour)
		shot.Look.Distance = 5 * config.RadiusUnit
		lit, control := shoot(t, e, shot), shoot(t, e, with(shot, shadows, 0))
		// The rows between hold the crease where they meet, which a soft shadow's filter does darken.
		if n := lit.count(func(x, y int) bool { return (y < 108 || y > 160) && lit.grey(x, y) < control.grey(x, y)-3 }); n > 0 {
			t.Errorf("at %v, %d pixels are darker with shadows", hour, n)
		}
	}
}

func TestAmbientOcclusionDarkensCornersOnly(t *testing.T) {
	e, shot := open(t, stage(pillar)), onStage(slice.Vec{-9, 5, 0}, 0, -30, 0.36)
	on, off := shoot(t, e, shot), shoot(t, e, with(shot, ao, 0))
	cut, foot := shot.Camera.Pose.Cut(), slice.Vec{}
	for at := range cut.Ray(stagePose.Eye, slice.Vec{-1, 0, 0}) {
		foot[0] = -at.Distance - 0.2
		if at.Cell[hyper.X] < origin[hyper.X]-1 {
			break
		}
	}
	share := func(p slice.Vec) float64 { return on.on(shot, p).level() / off.on(shot, p).level() }
	if away := (slice.Vec{-4.5, 0, 4}); share(foot) > 0.85 || share(away) < 0.99 {
		t.Errorf("light is %.2f of the control's at the pillar's foot, and %.2f in the open", share(foot), share(away))
	}
}

func roof(block hyper.Block) prop {
	return prop{hyper.Cell{-99, 16, -99, -99}, hyper.Cell{99, 26, 99, 99}, block}
}

func TestSkyLightLeavesCavesDarkAndWoodsDim(t *testing.T) {
	shot := with(onStage(slice.Vec{-5, 3, 0}, 0, -30, 0.5), shadows, 0)
	ground := func(props ...prop) (light, shown float64) {
		f := shoot(t, open(t, stage(props...)), shot)
		return f.on(shot, slice.Vec{}).level(), f.grey(160, 90)
	}
	outside, _ := ground()
	cave, shown := ground(roof(terrain4d.Stone))
	wood, _ := ground(roof(terrain4d.Leaves))
	if cave > outside/20 || wood < outside/2 || wood > 0.95*outside || shown < 25 {
		t.Errorf("the ground has %.3f outside, %.3f under leaves and %.3f under rock, shown as %.0f", outside, wood, cave, shown)
	}
	thick := prop{hyper.Cell{-99, 16, -99, -99}, hyper.Cell{99, 40, 99, 99}, terrain4d.Stone}
	bare, _ := ground(thick)
	if underBush, _ := ground(thick, prop{hyper.Cell{-2, 40, -2, -2}, hyper.Cell{3, 42, 3, 3}, terrain4d.Leaves}); underBush > 1.5*bare {
		t.Errorf("a bush on a cave's roof raises its light from %.3f to %.3f", bare, underBush)
	}
}

func TestAKeptHeightMapGivesTheSamePictureAsANewOne(t *testing.T) {
	shot, bare := onStage(slice.Vec{-5, 3, 0}, 0, -30, 0.5), open(t, stage())
	roofed, later := open(t, stage(roof(terrain4d.Stone))), shot
	later.Time.Advance(1)
	shoot(t, roofed, shot)
	drew := false
	renderer.OnPass = func(name string, _ time.Duration) { drew = drew || name == "sky-light" }
	kept := shoot(t, roofed, later)
	renderer.OnPass = nil
	outside := shoot(t, bare, later)
	anew := shoot(t, roofed, later)
	if n := kept.differences(anew); drew || n > 0 || outside.mean(160, 90, 1).level() < 10*anew.mean(160, 90, 1).level() {
		t.Errorf("the map was drawn again: %v; %d pixels differ; the ground outside has %v", drew, n, outside.mean(160, 90, 1))
	}
}

func lampAt(c hyper.Cell) prop { return prop{c, c.Add(hyper.Cell{1, 1, 1, 1}), terrain4d.Glow} }

func TestALampOffTheCutLightsItUnlessAWallIsBetween(t *testing.T) {
	slow(t)
	lamp := lampAt(hyper.Cell{0, 8, 0, 2})
	// A shell around the lamp, with the cells beside it left open.
	shell := []prop{
		{hyper.Cell{-2, 7, -2, 1}, hyper.Cell{3, 11, 3, 5}, terrain4d.Snow},
		{hyper.Cell{-1, 8, -1, 2}, hyper.Cell{2, 10, 2, 4}, hyper.Air},
		lamp,
	}
	for name, angles := range map[string]hyper.Angles{"flat": {}, "turned": {ZW: hyper.Radians(0.08), XW: hyper.Radians(-0.06)}} {
		for _, cubes := range []bool{false, true} {
			shot := onStage(slice.Vec{0, 7, 0}, 0, -90, 0)
			shot.Camera.Pose.Angles = angles
			shot.Look.Cubes = cubes
			shot = with(with(shot, ao, 0), shadows, 0)
			dark, lit := shoot(t, open(t, stage()), shot), shoot(t, open(t, stage(lamp)), shot)
			walled := shoot(t, open(t, stage(shell...)), shot)
			gain := func(f frame, x int) float64 { return f.mean(x, 90, 2).level() - dark.mean(x, 90, 2).level() }
			warm := lit.mean(160, 90, 2).warmth() >= 3*dark.mean(160, 90, 2).warmth()
			if gain(lit, 160) < 0.2 || !warm || math.Abs(gain(walled, 160)) > 0.005 {
				t.Errorf("%s, cubes %v: the lamp adds %.3f, and %.3f through a wall", name, cubes, gain(lit, 160), gain(walled, 160))
			}
			// It fades smoothly: a cell is 18 pixels here, and no step between pixels shows one.
			for x := 175; x < 315; x++ {
				// As a share of the control's, so that the ground's own pattern cancels.
				share := func(x int) float64 { return gain(lit, x) / dark.mean(x, 90, 2).level() }
				if step := share(x-1) - share(x); math.Abs(step) > 0.02*share(160) {
					t.Fatalf("%s, cubes %v: the light steps by %.3f at pixel %d", name, cubes, step, x)
				}
			}
			if gain(lit, 315) > gain(lit, 160)/4 {
				t.Errorf("%s: the light does not fade", name)
			}
		}
	}
}

func TestBloomSpreadsAroundALamp(t *testing.T) {
	// High up, against the night sky, where the lamp has nothing to light.
	e, shot := open(t, stage(lampAt(hyper.Cell{0, 30, 0, 0}))), with(onStage(slice.Vec{-8, 20, 0}, 0, 17, 0), clouds, 0)
	on, off := shoot(t, e, shot), shoot(t, e, with(shot, bloom, 0))
	gain := func(x int) float64 { return on.grey(x, 90) - off.grey(x, 90) }
	if gain(178) < 6 || gain(195) < 1 || gain(195) >= gain(178) || math.Abs(gain(300)) > 4 {
		t.Errorf("bloom adds %.0f beside the lamp, %.0f farther out and %.0f far away", gain(178), gain(195), gain(300))
	}
}

func TestGodraysAreOffByDefaultAndFollowTheShadows(t *testing.T) {
	// Towards a low sun, from the shadow of the pillar.
	e, shot := open(t, stage(pillar)), onStage(slice.Vec{}, 0, 0, 0.3)
	shot = with(onStage(shadowOf(shot, 6).Add(slice.Vec{0, 2, 0}), 10, 10, shot.Time.Hour), bloom, 0)
	plain, off, on := shoot(t, e, shot), shoot(t, e, with(shot, godrays, 0)), shoot(t, e, with(shot, godrays, 1))
	gain := func(x, y int) float64 { return on.grey(x, y) - off.grey(x, y) }
	if plain.differences(off) != 0 || gain(215, 80) < 4 || gain(160, 100) > gain(215, 80)/2 {
		t.Errorf("shafts add %.1f through sunlit air and %.1f through shadow", gain(215, 80), gain(160, 100))
	}
}

func TestAScaleOfZeroRemovesItsPass(t *testing.T) {
	slow(t)
	e, shot := open(t, stage(pillar)), onStage(slice.Vec{-9, 5, 0}, 0, -30, 0.36)
	ran := func(shot scene.Shot) map[string]bool {
		names := map[string]bool{}
		sight, asked := e.settle(t, shot, true)
		onGL(t, func() error {
			renderer.OnPass = func(name string, _ time.Duration) { names[name] = true }
			defer func() { renderer.OnPass = nil }()
			return renderer.Draw(sight, asked)
		})
		return names
	}
	low := shot
	low.Look = scene.LookOf(config.Shadows.With(config.Quality.With(config.Values{}, config.Low), 0))
	low = withRadius(low, 3)
	for name, effect := range map[string]effect{"shadows": shadows, "bloom": bloom, "ao": ao, "godrays": godrays} {
		if !ran(with(low, effect, 1))[name] || ran(with(shot, effect, 0))[name] || ran(low)[name] {
			t.Errorf("the %s pass does not follow its scale and the quality", name)
		}
	}
}

func TestTheSunStaysOutOfASealedRoomAtEveryQuality(t *testing.T) {
	walls := prop{hyper.Cell{-7, 8, -7, -7}, hyper.Cell{8, 15, 8, 8}, terrain4d.Stone}
	inside := prop{hyper.Cell{-6, 8, -6, -6}, hyper.Cell{7, 14, 7, 7}, hyper.Air}
	room, outdoors := open(t, stage(walls, inside)), open(t, stage())
	for _, quality := range []config.QualityLevel{config.Low, config.Medium, config.High} {
		for _, hour := range []float64{0.3, 0.5, 0.68} {
			shot := atQuality(onStage(slice.Vec{-4, 3, 0}, 0, -50, hour), quality)
			inside, outside := brightest(shoot(t, room, shot)), brightest(shoot(t, outdoors, shot))
			// Some of the sky's light leaks through so thin a wall.
			if inside > outside/3 {
				t.Errorf("at quality %v and hour %v it has %.3f inside and %.3f outside", quality, hour, inside, outside)
			}
		}
	}
}

// closedHall returns the stage under a thin roof, with thin walls some cells from its middle.
func closedHall(reach int64) hyper.Source {
	walls := prop{hyper.Cell{-reach - 1, 8, -reach - 1, -reach - 1}, hyper.Cell{reach + 2, 21, reach + 2, reach + 2}, terrain4d.Stone}
	inside := prop{hyper.Cell{-reach, 8, -reach, -reach}, hyper.Cell{reach + 1, 20, reach + 1, reach + 1}, hyper.Air}
	return stage(walls, inside)
}

func TestTheSunStaysOffTheFarWallsOfAHallAtLowQuality(t *testing.T) {
	hall := open(t, closedHall(40))
	for _, yaw := range []float64{0, 90, 180, 270} {
		shot := withRadius(onStage(slice.Vec{0, 3, 0}, yaw, 0, 0.35), 8)
		low := brightest(shoot(t, hall, atQuality(shot, config.Low)))
		high := brightest(shoot(t, hall, atQuality(shot, config.High)))
		if low > 1.3*high {
			t.Errorf("towards %v it has %.3f, and %.3f with true shadows", yaw, low, high)
		}
	}
}

func TestTheSunStaysOutFromUnderALeaningWallAtLowQuality(t *testing.T) {
	hall := open(t, closedHall(16))
	for _, yaw := range []float64{0, 90, 180, 270} {
		shot := offStage(hyper.Angles{ZW: compound.ZW, XW: compound.XW, YW: hyper.Radians(0.5)}, 0, slice.Vec{0, 3, 0}, 0, 0.5)
		shot.Camera.Yaw = yaw
		shot = withRadius(shot, 8)
		low, high := shoot(t, hall, atQuality(shot, config.Low)), brightest(shoot(t, hall, atQuality(shot, config.High)))
		sunlit := 0
		for pixel := range slices.Chunk(low.light, 4) {
			if brightest(frame{light: pixel}) > 1.5*high {
				sunlit++
			}
		}
		// The height map is too coarse for the seams themselves.
		if pixels := len(low.light) / 4; sunlit > pixels/1000 {
			t.Errorf("towards %v, %d of %d pixels are sunlit", yaw, sunlit, pixels)
		}
	}
}

func TestACreatureInASealedRoomIsOutOfTheSunAtLowQuality(t *testing.T) {
	hall, shot := open(t, closedHall(6)), onStage(slice.Vec{-2, 5, 0}, 0, -56, 0.5)
	// It sees only the creature's back.
	shot.Camera.Fov = 8
	box := scene.Part{Corner: stagePose.Eye.Sub(shot.Camera.Pose.Eye).Sub(hyper.Vec{1, 0, 1, 1}), Colour: [3]float64{1, 1, 1}}
	for axis := range box.Edges {
		box.Edges[axis][axis] = 2
	}
	backAt := func(quality config.QualityLevel) (level float64) {
		sight, asked := hall.settle(t, atQuality(shot, quality), true)
		asked.Life.Bodies = []scene.Part{box}
		onGL(t, func() error {
			err := renderer.Draw(sight, asked)
			level = brightest(frame{light: renderer.pipeline.Light()})
			return err
		})
		return level
	}
	if low, high := backAt(config.Low), backAt(config.High); low > 1.3*high {
		t.Errorf("it has %.3f, and %.3f with true shadows", low, high)
	}
}

func TestNoSunShowsAlongTheFarSeamsOfAHall(t *testing.T) {
	// Its walls are in the last cascade.
	hall := open(t, closedHall(60))
	for _, yaw := range []float64{0, 90, 180, 270} {
		shot := withRadius(onStage(slice.Vec{0, 3, 0}, yaw, 0, 0.5), 12)
		shot.Camera.Fov = 20
		picture := shoot(t, hall, shot)
		wall := picture.mean(160, 80, 10).level()
		if level := brightest(picture); level > 4*wall {
			t.Errorf("towards %v it has %.3f, and %.3f on the wall", yaw, level, wall)
		}
	}
}

func brightest(f frame) (level float64) {
	for pixel := range slices.Chunk(f.light, 4) {
		level = max(level, colour{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])}.level())
	}
	return level
}
