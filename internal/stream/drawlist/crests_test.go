package drawlist

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestBearingsAreWithinTheirError(t *testing.T) {
	for i := -4000; i <= 4000; i++ {
		angle := math.Pi * float64(i) / 4000
		sin, cos := math.Sincos(angle)
		if off := math.Remainder(bearingOf(37*cos, 37*sin)-perRadian*angle, sectors); math.Abs(off) > bearingError {
			t.Fatalf("at %.4f it is %.3f of a sector out", angle, off)
		}
	}
}

// hills is rolling land.
var hills = hyper.FuncSource{Low: 0, High: 64, At: func(c hyper.Cell) hyper.Block {
	if float64(c[hyper.Y]) < 24+7*waves[c[hyper.X]/2+128][c[hyper.Z]/2+128]+7*waves[c[hyper.Z]/3+128][c[hyper.W]/2+128] {
		return terrain4d.Stone
	}
	return hyper.Air
}}

const hillsRadius = 64

// amongHills returns a random view from just above the ground. Every other one leans.
func amongHills(t *testing.T, f *fixture, rng *rand.Rand, number int) (*cache.View, camera.Camera) {
	cell := hyper.Cell{rng.Int64N(8) - 4, 0, rng.Int64N(8) - 4, -2}
	for hills.At(cell).Opaque() {
		cell[hyper.Y]++
	}
	pose := slice.Pose{Eye: cell.Centre().Add(hyper.Vec{0.1, 2 * rng.Float64(), 0.2, -0.3}), Angles: compound}
	pose.Angles.ZW += hyper.Radians(0.2 * rng.Float64())
	pose.Angles.YW = hyper.Radians(float64(number%2) * (1.2*rng.Float64() - 0.6))
	var c camera.Camera
	c.Yaw, c.Pitch, c.Fov = 360*rng.Float64(), 30*rng.Float64()-15, 50
	return f.at(t, pose, hillsRadius), c
}

// firstHit returns where a ray first enters the hills, if that is within some distance.
func firstHit(cut *slice.Cut, from hyper.Point, ray slice.Vec, reach float64) (slice.Crossing, bool) {
	for at := range cut.Ray(from, ray) {
		if at.Distance > reach || at.Cell[hyper.Y] < 0 {
			break
		}
		if hills.At(at.Cell).Opaque() {
			return at, true
		}
	}
	return slice.Crossing{}, false
}

func unitsIn(g *Geometry, list List, eye hyper.Point) map[hyper.Region]bool {
	units := map[hyper.Region]bool{}
	for _, run := range []Range{list.Walls, list.Floors} {
		for _, b := range g.Polygons[run.First:][:run.Count] {
			for unit := range b.In(g.BrickOf(b, eye)).Hyperfaces(b.Dir().Axis()) {
				units[unit] = true
			}
		}
	}
	return units
}

func TestCrestsHideOnlyWhatIsBehindHills(t *testing.T) {
	rng, f := rand.New(rand.NewPCG(2, 2)), open(t, hills)
	var s Builder
	hiding := 0
	for i := range 16 {
		view, c := amongHills(t, f, rng, i)
		g := s.Build(view, Request{Camera: c, Aspect: 1.6, Fog: hillsRadius})
		kept, rays := unitsIn(g, g.Opaque, view.Pose.Eye), c.Rays(96, 60)
		for pixel := range 96 * 60 {
			at, ok := firstHit(&view.Cut, view.Pose.Eye, rays.Through(pixel%96, pixel/96), hillsRadius)
			if ok && !kept[at.Cell.Region().Side(at.Face)] {
				t.Fatalf("%v, %+v: %v was culled", view.Pose, c, at)
			}
		}
		forward, _, _ := c.Axes()
		if s.crests.hiddenBelow(60*forward[0], 60*forward[2]) > 0 {
			hiding++
		}
	}
	if hiding == 0 {
		t.Error("no hill stood above the eye")
	}
}

func TestWhatShadesASeenPointIsKept(t *testing.T) {
	rng, f := rand.New(rand.NewPCG(3, 3)), open(t, hills)
	var s Builder
	shaded := 0
	for i := range 16 {
		view, c := amongHills(t, f, rng, i)
		sun := slice.Vec{rng.NormFloat64(), 0.1 + 0.5*rng.Float64(), rng.NormFloat64()}.Unit()
		g := s.Build(view, Request{Camera: c, Aspect: 1.6, Fog: hillsRadius, Light: roughly(sun)})
		kept, rays := unitsIn(g, g.Casters[Cascades-1], view.Pose.Eye), c.Rays(48, 30)
		for pixel := range 48 * 30 {
			ray := rays.Through(pixel%48, pixel/48).Unit()
			seen, ok := firstHit(&view.Cut, view.Pose.Eye, ray, hillsRadius/2)
			if !ok {
				continue
			}
			// From the sun's side, the first thing in the way casts the shadow.
			const back = 24
			from := view.Pose.Walk(ray.Scale(seen.Distance - 0.01).Add(sun.Scale(back))).Eye
			caster, ok := firstHit(&view.Cut, from, sun.Scale(-1), back-1)
			if !ok || caster.Distance == 0 {
				continue
			}
			shaded++
			if !kept[caster.Cell.Region().Side(caster.Face)] {
				t.Fatalf("%v, %+v, sun %v: %v shades %v, and was culled", view.Pose, c, sun, caster, seen)
			}
		}
	}
	if shaded < 500 {
		t.Errorf("only %d points are in shade", shaded)
	}
}
