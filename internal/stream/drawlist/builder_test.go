package drawlist

import (
	"math"
	"math/rand/v2"
	"reflect"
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
	f.Aim(cache.Goal{Pose: pose, Radius: radius})
	if f.Wait() != nil {
		t.Fatal(f.Err())
	}
	f.view.Update(f.Stream, pose, radius)
	return &f.view
}

// waves holds a wave for each pair of coordinates from -128 to 127, because sines at every cell would take seconds.
var waves = func() (t [256][256]float64) {
	for a := range t {
		for b := range t[a] {
			t[a][b] = math.Sin(float64(a-128)/4.1 + 2*math.Sin(float64(b-128)/7.3))
		}
	}
	return t
}()

// warren is rock, two bricks high, that is riddled with winding gaps.
var warren = hyper.FuncSource{Low: -64, High: 64, At: func(c hyper.Cell) hyper.Block {
	wave := func(a, b int64) float64 { return waves[a+128][b+128] }
	if c[1] < -60 || c[1] < 40 && wave(c[0], c[1])+wave(c[1], c[2])+wave(c[2], c[3])+wave(c[3], c[0]) < 1.3 {
		return terrain4d.Stone
	}
	return hyper.Air
}}

// The first hyperface along any ray in the picture must be in a polygon that survives culling.
func TestCullingKeepsAllThatRaysHit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	f := open(t, warren)
	views := 60
	if testing.Short() {
		views = 8
	}
	var s Builder
	drawn, unculled := 0, 0
	for i := 0; i < views; {
		eye := hyper.Cell{-3, rng.Int64N(150) - 56, 4, 1}.Centre().Add(hyper.Vec{rng.Float64(), 0.3, rng.Float64() * 4, rng.Float64() * 4})
		if i%2 == 1 {
			// On the corner of eight stacks, the cut passes beside the eye in any one of them.
			eye[hyper.X], eye[hyper.Z], eye[hyper.W] = 0, 8*hyper.Unit, -8*hyper.Unit
		}
		pose := slice.Pose{Eye: eye, Angles: hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}}
		if i%4 >= 2 {
			pose.Angles.YW = hyper.Angle(int32(rng.Uint32()) >> (i / 4 % 3))
		}
		if warren.At(cache.EyeCell(eye, new(pose.Cut()))).Opaque() {
			continue
		}
		i++
		view := f.at(t, pose, 20)
		var camera camera.Camera
		camera.Yaw = 360 * rng.Float64()
		camera.Pitch = 180*rng.Float64() - 90
		camera.Fov = 30 + 90*rng.Float64()
		unculled += s.Build(view, Request{Camera: camera, Aspect: 1.6, Culling: Frustum, Fog: 20}).Drawn()
		g := s.Build(view, Request{Camera: camera, Aspect: 1.6, Fog: 20})
		kept := map[hyper.Region]bool{}
		drawn += g.Drawn()
		for _, b := range g.Polygons {
			for unit := range b.In(g.BrickOf(b, eye)).Hyperfaces(b.Dir().Axis()) {
				kept[unit] = true
			}
		}
		rays := camera.Rays(48, 30)
		for pixel := range 48 * 30 {
			ray := rays.Through(pixel%48, pixel/48).Unit()
			along := view.Cut.Lift(ray)
			alongGround := math.Hypot(along[hyper.X], math.Hypot(along[hyper.Z], along[hyper.W]))
			for at := range view.Cut.Ray(eye, ray) {
				if at.Distance*alongGround > 20 || max(at.Cell[hyper.Y], -at.Cell[hyper.Y]) > 99 {
					break
				}
				if warren.At(at.Cell).Opaque() {
					unit := at.Cell.Region()
					a := at.Face.Axis()
					unit.Min[a] += 1 - int64(at.Face>>2)
					if at.Face.Negative() {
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

func TestThreadsChangeNoList(t *testing.T) {
	f := open(t, terrain4d.New(11))
	builders := [...]Builder{{Threads: 1}, {Threads: 2}, {Threads: 3}}
	const radius = 48
	for i := range 4 {
		pose := slice.Pose{Eye: hyper.Cell{-175, 90, 778, -756}.Centre(), Angles: compound}
		pose.Angles.YW = hyper.Radians(0.3 * float64(i%2))
		r := Request{Aspect: 1.7, Fog: radius, Light: slice.Vec{1, 2, -1}.Unit(), Cover: true, Sway: true, Lawn: true}
		r.Camera.Pitch, r.Camera.Fov = -30, 70
		view := f.at(t, pose, radius)
		if i >= 2 {
			far := cache.Far{Distance: 256, Fineness: 16}
			f.Aim(cache.Goal{Pose: pose, Radius: radius, Far: far})
			if err := f.Wait(); err != nil {
				t.Fatal(err)
			}
			r.Far, r.Relief, r.Fog = new(cache.FarView), true, far.Distance
			r.Far.Update(f.Stream, pose, radius, far, cache.Settled)
		}
		want := builders[0].Build(view, r)
		if opaque, _ := want.FarCounts(); want.Opaque.Count() == 0 || want.Casters[1].Count() == 0 || (opaque > 0) != (i >= 2) {
			t.Fatalf("view %d has too little to compare", i)
		}
		for k := 1; k < len(builders); k++ {
			if !reflect.DeepEqual(builders[k].Build(view, r), want) {
				t.Errorf("view %d has other lists with %d threads", i, k+1)
			}
		}
	}
}
