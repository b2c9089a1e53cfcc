package render

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// thorough is set for a developer who asks for checked shaders. Other runs take a share of the cases, at one quality.
var thorough = os.Getenv(checkShaders) != ""

// withChecks gives the rest of a test a renderer that checks its shaders.
func withChecks(t *testing.T) {
	t.Setenv(checkShaders, "1")
	withNewRenderer(t)
}

// tiny has odd sides, so that a pixel looks exactly along the axis of the view.
func tiny(shot scene.Shot) scene.Shot { return withRadius(sized(shot, 33, 19), 2) }

// faultIn draws a frame, and returns what is wrong with it.
func faultIn(t *testing.T, sight *resident.Sight, f *scene.Frame) (fault error) {
	t.Helper()
	onGL(t, func() error {
		fault = renderer.Draw(sight, f)
		return nil
	})
	return fault
}

// sweep draws frames, and reports each kind of fault once.
type sweep struct {
	t      *testing.T
	frames int
	seen   map[string]bool
}

func (s *sweep) shoot(name string, r *rig, shot scene.Shot) {
	sight, f := r.settle(s.t, shot, true)
	s.draw(name, sight, f)
}

func (s *sweep) draw(name string, sight *resident.Sight, f *scene.Frame) {
	s.frames++
	if err := faultIn(s.t, sight, f); err != nil && !s.seen[err.Error()] {
		s.seen[err.Error()] = true
		s.t.Errorf("%s, %+v at %v: %v", name, f.Camera, f.Look.Quality, err)
	}
}

// share returns all of some cases for a thorough run, and otherwise those at some places.
func share[T any](all []T, places ...int) []T {
	if thorough {
		return all
	}
	var some []T
	for _, i := range places {
		some = append(some, all[i])
	}
	return some
}

func TestNoShaderMeetsNaNOrDoesWhatIsUndefined(t *testing.T) {
	slow(t)
	withChecks(t)
	for _, quality := range share([]config.QualityLevel{config.High, config.Medium, config.Low}, 0) {
		look := scene.LookOf(config.Quality.With(config.Values{}, quality))
		for _, part := range sweepParts {
			t.Run(fmt.Sprintf("%v/%s", quality, part.name), func(t *testing.T) {
				s := &sweep{t: t, seen: map[string]bool{}}
				part.draw(s, look)
				t.Logf("%d frames", s.frames)
			})
		}
	}
}

var sweepParts = []struct {
	name string
	draw func(*sweep, scene.Look)
}{
	{"views", (*sweep).namedViews}, {"hours", (*sweep).hours}, {"object", (*sweep).cutsOfAnObject},
	{"terrain", (*sweep).cutsOfTerrain}, {"far", (*sweep).cutsOfFarLand},
}

func (s *sweep) namedViews(look scene.Look) {
	land := open(s.t, terrain)
	for _, v := range share(views, 14) {
		shot := v.lively()
		shot.Look = look
		s.shoot(v.name, land, tiny(shot))
		for _, variant := range share(variants(tiny(shot)), 1, 4) {
			s.shoot(v.name, land, variant)
		}
	}
}

// variants returns a shot as it is when it looks straight up and down, with perspective and without, and with the
// effects that are seldom on.
func variants(shot scene.Shot) []scene.Shot {
	var all []scene.Shot
	for _, span := range []float64{0, 24} {
		for _, pitch := range []float64{90, -90, 0} {
			other := shot
			other.Camera.Span = span
			other.Camera.Pitch = pitch
			all = append(all, other)
		}
	}
	if thorough {
		shot.Look.Wireframe = true
		all = append(all, with(shot, godrays, 4))
		shot.Output.Transparent = true
		all = append(all, shot)
	}
	return all
}

// quarterTurns returns every arrangement of the three angles in quarter turns. Their normals are the eight along the axes.
func quarterTurns() []hyper.Angles {
	var all []hyper.Angles
	for i := range 64 {
		turn := func(digit int) hyper.Angle { return hyper.Degrees(float64(90 * (i >> (2 * digit) & 3))) }
		all = append(all, hyper.Angles{ZW: turn(0), XW: turn(1), YW: turn(2)})
	}
	return all
}

// alongAxes draws a shot on the cuts along the axes, in sections and in cubes. The eye is on the lattice's planes, in
// the middle of a cell, or on some planes and not others.
func (s *sweep) alongAxes(name string, r *rig, shotOn func(hyper.Angles) scene.Shot) {
	rng := rand.New(rand.NewPCG(7, uint64(shotOn(hyper.Angles{}).Look.Quality)))
	for i, angles := range share(quarterTurns(), 0, 1, 2, 3, 4, 12, 16, 48) {
		for _, cubes := range share([]bool{false, true}, i%2) {
			shot := shotOn(angles)
			shot.Look.Cubes = cubes
			shot.Camera.Yaw = float64(90 * rng.IntN(4))
			corner := shot.Camera.Pose.Eye.Cell().Corner()
			var off hyper.Vec
			for a := range off {
				off[a] = float64(rng.IntN(2)) / 2
			}
			others := variants(shot)
			eyes := []hyper.Point{corner, corner.Cell().Centre(), corner.Add(off)}
			for _, other := range []scene.Shot{shot, others[rng.IntN(len(others))]} {
				other.Camera.Pose.Eye = eyes[(i+int(shot.Look.Quality))%len(eyes)]
				s.shoot(name, r, other)
			}
		}
	}
}

func (s *sweep) cutsOfTerrain(look scene.Look) {
	shot := views[14].lively()
	shot.Look = look
	s.alongAxes("terrain", open(s.t, terrain), func(angles hyper.Angles) scene.Shot {
		shot.Camera.Pose.Angles = angles
		return withRadius(tiny(shot), 1)
	})
}

func (s *sweep) cutsOfFarLand(look scene.Look) {
	shot := views[14].lively()
	shot.Look = look
	s.alongAxes("far land", open(s.t, terrain), func(angles hyper.Angles) scene.Shot {
		shot.Camera.Pose.Angles = angles
		far := withRadius(tiny(shot), 1)
		far.Look.Far = 48
		return far
	})
}

func (s *sweep) cutsOfAnObject(look scene.Look) {
	shot := tiny(small(hyper.Point{}, hyper.Angles{}, 0, 0))
	shot.Look = look
	tiger, shot := openShape(s.t, 8, inTiger, shot)
	s.alongAxes("an object", tiger, func(angles hyper.Angles) scene.Shot {
		shot.Camera.Pose.Angles = angles
		shot.Camera.Pose = tiger.subject.Frame(shot.Camera, shot.Output.Aspect())
		return shot
	})
}

// hours looks straight at the light and away from it, over a pond with a lamp, at the hours when the sky changes hands.
func (s *sweep) hours(look scene.Look) {
	pond := open(s.t, stage(
		prop{hyper.Cell{-9, 5, -9, -9}, hyper.Cell{0, 8, 9, 9}, hyper.Water},
		prop{hyper.Cell{3, 8, -9, -9}, hyper.Cell{4, 30, 9, 9}, terrain4d.Clay},
		prop{hyper.Cell{1, 8, 1, 0}, hyper.Cell{2, 9, 2, 1}, terrain4d.Glow},
	))
	dusk := 0.75 - math.Asin(scene.Dusk/scene.SunAxis()[2])/(2*math.Pi)
	for _, hour := range share([]float64{0, 0.25, 0.5, 0.75, dusk, 1 - dusk}, 3) {
		for _, fall := range share([]float64{0, 1}, 1) {
			// The eye is in the air, on the water's surface, and under it.
			for _, height := range share([]float64{2, 0, -1}, 0) {
				shot := tiny(onStage(slice.Vec{-2, height, 0}, 0, 0, hour))
				shot.Look = look
				shot.Time.Weather = scene.Weather{Pinned: true, Fall: fall}
				s.facingTheLight(fmt.Sprintf("hour %v, weather %v", hour, fall), pond, withRadius(shot, 1))
			}
		}
	}
}

func (s *sweep) facingTheLight(name string, r *rig, shot scene.Shot) {
	sight, f := r.settle(s.t, shot, true)
	for _, span := range []float64{0, 24} {
		for _, sense := range []float64{1, -1} {
			f.Camera.Span = span
			light := f.Light.Towards.Scale(sense)
			f.Camera.Yaw = math.Atan2(light[2], light[0]) * 180 / math.Pi
			f.Camera.Pitch = math.Asin(light[1]) * 180 / math.Pi
			// Rounding would leave the two a little apart.
			forward, _, _ := f.Camera.Axes()
			f.Light.Towards = forward.Scale(sense)
			s.draw(name, sight, f)
		}
	}
	// The fog is at the eye until the first stacks have come.
	fogged := *sight
	fogged.Fog = 0
	f.Camera = shot.Camera
	s.draw(name+", no view", &fogged, f)
}
