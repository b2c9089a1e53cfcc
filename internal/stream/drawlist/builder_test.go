package drawlist

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}

type fixture struct {
	*cache.Stream
	view cache.View
}

func open(t *testing.T, src hyper.Source) *fixture {
	f := &fixture{Stream: cache.New(src, cache.Config{Workers: 2, Budget: 1 << 30})}
	t.Cleanup(f.Close)
	return f
}

func (f *fixture) at(t *testing.T, pose slice.Pose, radius float64) *cache.View {
	if f.Aim(cache.Goal{Pose: pose, Radius: radius}); f.Wait() != nil {
		t.Fatal(f.Err())
	}
	f.view.Update(f.Stream, pose, radius)
	return &f.view
}

// warren is rock, two bricks high, that is riddled with winding gaps.
var warren = hyper.FuncSource{Low: -64, High: 64, At: func(c hyper.Cell) hyper.Block {
	wave := func(a, b int64) float64 { return math.Sin(float64(a)/4.1 + 2*math.Sin(float64(b)/7.3)) }
	if c[1] < -60 || c[1] < 40 && wave(c[0], c[1])+wave(c[1], c[2])+wave(c[2], c[3])+wave(c[3], c[0]) < 1.3 {
		return terrain4d.Stone
	}
	return hyper.Air
}}

// The first hyperface along any ray in the picture must be in a polygon that survives culling.
func TestCullingKeepsAllThatRaysHit(t *testing.T) {
	rng, f, views := rand.New(rand.NewPCG(1, 1)), open(t, warren), 60
	if testing.Short() {
		views = 4
	}
	var s Builder
	drawn, unculled := 0, 0
	for i := 0; i < views; {
		eye := hyper.Cell{-3, rng.Int64N(150) - 56, 4, 1}.Centre().Add(hyper.Vec{rng.Float64(), 0.3, rng.Float64() * 4, rng.Float64() * 4})
		if warren.At(eye.Cell()).Opaque() {
			continue
		}
		i++
		view := f.at(t, slice.Pose{Eye: eye, Angles: hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}}, 20)
		var camera camera.Camera
		camera.Yaw, camera.Pitch, camera.Fov = 360*rng.Float64(), 180*rng.Float64()-90, 30+90*rng.Float64()
		unculled += s.Build(view, Request{Camera: camera, Aspect: 1.6, Culling: Frustum, Fog: 20}).Drawn()
		g, kept := s.Build(view, Request{Camera: camera, Aspect: 1.6, Fog: 20}), map[hyper.Region]bool{}
		drawn += g.Drawn()
		for _, b := range g.Polygons {
			for unit := range b.In(g.BrickOf(b, eye)).Hyperfaces(b.Dir().Axis()) {
				kept[unit] = true
			}
		}
		rays := camera.Rays(48, 30)
		for pixel := range 48 * 30 {
			ray := rays.Through(pixel%48, pixel/48).Unit()
			for at := range view.Cut.Ray(eye, ray) {
				if at.Distance*math.Hypot(ray[0], ray[2]) > 20 || at.Cell[hyper.Y] > 99 {
					break
				}
				if warren.At(at.Cell).Opaque() {
					unit, a := at.Cell.Region(), at.Face.Axis()
					if unit.Min[a] += 1 - int64(at.Face>>2); at.Face.Negative() {
						unit.Max[a]--
					}
					if !kept[unit] {
						t.Fatalf("%v, %+v: %v was culled", view.Pose, camera, unit)
					}
					break
				}
			}
		}
	}
	if drawn == 0 || 10*drawn > 9*unculled {
		t.Errorf("occlusion kept %d of %d polygons", drawn, unculled)
	}
}

func TestOnlyNewBricksAreFilteredAndNothingIsAllocated(t *testing.T) {
	f, pose := open(t, terrain4d.New(1)), slice.Pose{Eye: hyper.Cell{0, 100, 0, 0}.Centre(), Angles: compound}
	var s Builder
	s.All(f.at(t, pose, 48))
	first := s.Cutter.Filtered
	s.All(f.at(t, pose.Walk(slice.Vec{3, 0, 0}), 48))
	if more := s.Cutter.Filtered - first; more == 0 || more > first/8 {
		t.Errorf("the view has %d bricks, and three cells on %d were filtered", first, more)
	}

	poses := [2]slice.Pose{pose, pose.Turn(hyper.Angles{ZW: hyper.Radians(0.01)})}
	f.at(t, poses[1], 48)
	turn := func() {
		for _, p := range poses {
			f.view.Update(f.Stream, p, 48)
			s.Build(&f.view, Request{Camera: camera.Camera{Viewpoint: camera.Viewpoint{Pitch: -30}, Lens: camera.Lens{Fov: 70}}, Aspect: 1.7, Fog: 48})
		}
	}
	if turn(); testing.AllocsPerRun(10, turn) != 0 {
		t.Error("a turning frame allocates")
	}
}

func TestFilteringOnThreadsChangesNothing(t *testing.T) {
	// A chequerboard has the most boxes that a brick can.
	f := open(t, hyper.FuncSource{High: 64, At: func(c hyper.Cell) hyper.Block { return hyper.Block((c[0] + c[1] + c[2] + c[3]) & 1 * 2) }})
	view := f.at(t, slice.Pose{Angles: compound}, 24)
	one, many := Builder{}, Builder{Cutter: Cutter{Threads: 3}}
	if want := one.All(view).Polygons; !slices.Equal(many.All(view).Polygons, want) || len(many.Cutter.shards[2].kept) == 0 {
		t.Error("three threads give other polygons, or were not used")
	}
}

func TestSortingEqualsItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		var wanted [8]uint64
		for dir := range wanted {
			wanted[dir] = rng.Uint64() & rng.Uint64() & rng.Uint64()
		}
		boxes := make([]hyper.Box, 1+rng.IntN(40))
		for i := range boxes {
			low := rng.Int64N(64)
			boxes[i] = hyper.NewBox(hyper.Cell{1, low, 2, 3}, hyper.Cell{7, min(63, low+rng.Int64N(5)), 4, 5}, hyper.Dir(rng.IntN(8)), hyper.Block(1+rng.IntN(1<<rng.IntN(8))))
		}
		var got, want [2][48]hyper.Box
		wantW, wantF, wantWet := sortPortable(want[0][:], want[1][:], boxes, &wanted, 5<<SlotShift)
		for name, sort := range sorts {
			w, f, wet := sort(got[0][:], got[1][:], boxes, &wanted, 5<<SlotShift)
			if wet != wantWet || !slices.Equal(got[0][:w], want[0][:wantW]) || !slices.Equal(got[1][:f], want[1][:wantF]) {
				t.Fatalf("%s, %x: got %d walls and %d floors, want %d and %d", name, boxes, w, f, wantW, wantF)
			}
		}
	}
}

// sorts are the tuned ones that this processor can run.
var sorts = map[string]func(walls, floors, boxes []hyper.Box, wanted *[8]uint64, slot hyper.Box) (w, f int, wet bool){"the best": sortOpaque}
