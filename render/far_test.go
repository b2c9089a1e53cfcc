package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/terrain4d"
)

// withFar gives a shot a far view, at the quality whose levels are the cheapest to make.
func withFar(shot scene.Shot, distance float64) scene.Shot {
	shot.Look.Far = distance
	shot.Look.Quality = config.Low
	return shot
}

// randomLandCut returns an eye at some height, near the origin or billions of cells out. Some cuts lean, and some are flat.
func randomLandCut(rng *rand.Rand, i int, height int64) (hyper.Point, hyper.Angles) {
	reach := []int64{3000, 3e9}[i%2]
	along := func() int64 { return rng.Int64N(2*reach) - reach }
	eye := hyper.Cell{along(), height, along(), along()}.Centre()
	angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}
	switch i % 5 {
	case 1:
		angles.YW = hyper.Radians(0.3 * (rng.Float64() - 0.5))
	case 4:
		// The eye is on the walls of every level's stacks.
		for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
			eye[a] -= eye[a] % (4096 * hyper.Unit)
		}
		angles = hyper.Angles{XW: hyper.QuarterTurn * hyper.Angle(rng.IntN(2))}
	}
	return eye, angles
}

func TestNoPixelShowsSkyThroughFarLand(t *testing.T) {
	const far = 700
	rng, e := rand.New(rand.NewPCG(15, 15)), open(t, terrain)
	for i := range times(15, 3) {
		// From low down, lines of sight graze the seams.
		height := []int64{560, 200, 200}[i%3]
		eye, angles := randomLandCut(rng, i, height)
		shot := withFar(small(eye, angles, 360*rng.Float64(), -25-float64(height)/12), far)
		shot.Look.Cubes = i%7 == 2
		rays, cut := shot.Camera.Rays(shot.Output.Width, shot.Output.Height), shot.Camera.Pose.Cut()
		judged, holes := 0, 0
		for at, d := range distances(t, e, shot) {
			// It must meet land if it would be down to the bedrock within range.
			ray := cut.Lift(rays.Through(at%shot.Output.Width, at/shot.Output.Width))
			if float64(height)*ray.Len() < -ray[hyper.Y]*math.Hypot(0.97*far, float64(height)) {
				judged++
				if math.IsInf(float64(d), 1) {
					holes++
				}
			}
		}
		if holes > 0 || judged < 10000 {
			t.Errorf("%+v, cubes %v: %d of %d pixels show sky", shot.Camera, shot.Look.Cubes, holes, judged)
		}
	}
}

func TestNoPixelOfAMapShowsSky(t *testing.T) {
	e := open(t, terrain)
	e.world = resident.New(terrain, resident.Config{Workers: 2, Budget: 200 << 20, Ortho: true})
	t.Cleanup(e.world.Close)
	shot := withFar(withRadius(small(hyper.Cell{-900, 80, 40, 7}.Centre(), compound, 20, -30), 2), 500)
	shot.Camera.Span = 200
	for at, d := range distances(t, e, shot) {
		if math.IsInf(float64(d), 1) {
			t.Fatalf("pixel %d shows sky", at)
		}
	}
}

func TestEveryFarPixelLiesOnTheSurfaceOfALevel(t *testing.T) {
	rng, e := rand.New(rand.NewPCG(16, 16)), open(t, terrain)
	for i := range times(5, 2) {
		eye, angles := randomLandCut(rng, i, 190)
		shot := withFar(sized(small(eye, angles, 360*rng.Float64(), -30), 80, 45), 700)
		rays, cut := shot.Camera.Rays(shot.Output.Width, shot.Output.Height), shot.Camera.Pose.Cut()
		seen, bad := 0, 0
		for at, d := range distances(t, e, shot) {
			if math.IsInf(float64(d), 1) {
				continue
			}
			seen++
			ray := cut.Lift(rays.Through(at%shot.Output.Width, at/shot.Output.Width).Unit())
			if !entersALevel(eye.Add(ray.Scale(float64(d)-0.02)), eye.Add(ray.Scale(float64(d)+0.02))) {
				bad++
			}
		}
		if seen < 1500 || bad > seen/100 {
			t.Errorf("%+v: %d of %d depths are on no surface", shot.Camera, bad, seen)
		}
	}
}

// entersALevel reports whether one point is in the open and another in the ground, at one level or at two that adjoin.
func entersALevel(before, after hyper.Point) bool {
	isOpaque := func(p hyper.Point, level detail.Level) bool {
		return hyper.BlockAt(detail.Source(terrain, level), level.Cell(p.Cell())).Opaque()
	}
	for level := range detail.Level(6) {
		if isOpaque(after, level) && (!isOpaque(before, level) || level > 0 && !isOpaque(before, level-1)) {
			return true
		}
	}
	return false
}

func TestTheFarViewAgreesWithTheTrueCellsAndLeavesTheNearOnesAlone(t *testing.T) {
	e := open(t, terrain)
	shot := withRadius(small(over(-120, 90, -3, 50), compound, 70, -14), 26)
	truth := distances(t, e, shot)
	shot.Look.Far = shot.Look.Distance
	shot.Look.Distance = 128
	var sameKind, far, alike, changed int
	for at, got := range distances(t, e, shot) {
		want := truth[at]
		isSky := math.IsInf(float64(want), 1)
		if isSky == math.IsInf(float64(got), 1) {
			sameKind++
		}
		switch {
		case isSky:
		case want > 128:
			far++
			if max(got-want, want-got) <= 0.15*want {
				alike++
			}
		case got != want:
			changed++
		}
	}
	if sameKind < len(truth)*99/100 || far < 5000 || alike < far*88/100 || changed > 0 {
		t.Errorf("%d of %d agree on sky, %d of %d far depths are alike, and %d near changed", sameKind, len(truth), alike, far, changed)
	}
}

func TestTheSkylineHidesNoPixel(t *testing.T) {
	rng, e := rand.New(rand.NewPCG(17, 17)), open(t, terrain)
	culled, all := 0, 0
	for i := range times(8, 2) {
		eye, angles := randomLandCut(rng, 2*i, 0)
		angles.YW = 0
		at := eye.Cell()
		ground, _ := terrain.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		eye[hyper.Y] = hyper.Fixed(max(ground, terrain4d.SeaLevel)+22) * hyper.Unit
		shot := withFar(withRadius(sized(small(eye, angles, 360*rng.Float64(), 0), 960, 160), 2), 900)
		shot.Camera.Fov = 20
		with := shoot(t, e, shot)
		shot.Look.NoOcclusion = true
		without := shoot(t, e, shot)
		culled += with.drawn
		all += without.drawn
		if with.differences(without) > 0 {
			t.Errorf("%+v: %d pixels differ", shot.Camera, with.differences(without))
		}
	}
	if culled > all*90/100 {
		t.Errorf("%d of %d polygons are left", culled, all)
	}
}

// ocean is water 12 cells deep everywhere.
var ocean = layers(func(y int64) hyper.Block {
	switch {
	case y < terrain4d.SeaLevel-12:
		return terrain4d.Sand
	case y < terrain4d.SeaLevel:
		return hyper.Water
	}
	return hyper.Air
})

// layers is a world whose cells depend on their height alone.
type layers func(y int64) hyper.Block

func (layers) Heights() (low, high int64) { return 0, 64 }

func (l layers) Fill(columns []hyper.Column) {
	for _, col := range columns {
		for i := range col.Cells {
			col.Cells[i] = l(col.Foot[hyper.Y] + int64(i))
		}
	}
}

func TestWaterIsOneSheetAcrossTheLevels(t *testing.T) {
	shot := withFar(small(hyper.Cell{3, 450, -8, 1}.Centre(), compound, 200, -90), 900)
	shot.Look.Shadows, shot.Look.AO, shot.Look.Bloom = 0, 0, 0
	shot.Time.Hour = 0.3
	f := shoot(t, open(t, ocean), shot)
	steps := f.count(func(x, y int) bool { return x > 0 && math.Abs(f.grey(x, y)-f.grey(x-1, y)) > 4 })
	// Rounding may give a pixel to the top edge of a buried seam.
	if steps > 4 {
		t.Errorf("%d pixels differ from the one beside them", steps)
	}
}

// ridge is a plain with a long wall on it, 400 cells along x.
type ridge struct{}

func (ridge) Heights() (low, high int64) { return 0, 128 }

func (ridge) Fill(columns []hyper.Column) {
	for _, col := range columns {
		top := int64(16)
		if x := col.Foot[hyper.X]; x >= 384 && x < 448 {
			top = 112
		}
		layers(func(y int64) hyper.Block {
			if y < top {
				return terrain4d.Sand
			}
			return hyper.Air
		}).Fill([]hyper.Column{col})
	}
}

func TestAFarMountainCastsAShadow(t *testing.T) {
	e := open(t, ridge{})
	brightness := func(hour float64) float64 {
		shot := withFar(small(hyper.Cell{0, 200, 0, 0}.Centre(), hyper.Angles{ZW: hyper.Radians(0.45)}, 0, -29), 800)
		shot.Time.Hour = hour
		with := shoot(t, e, shot)
		shot.Look.Shadows = 0
		// The middle of the picture is on the plain, 50 cells before the wall.
		x, y := shot.Output.Width/2, shot.Output.Height/2
		return with.grey(x, y) / shoot(t, e, shot).grey(x, y)
	}
	// The sun rises along x, behind the wall.
	if morning, afternoon := brightness(0.32), brightness(0.68); morning > 0.85 || afternoon < 0.99 {
		t.Errorf("shadows leave %.2f of the light at its foot in the morning, and %.2f in the afternoon", morning, afternoon)
	}
}
