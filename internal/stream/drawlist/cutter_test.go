package drawlist

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestOnlyNewBricksAreFilteredAndNothingIsAllocated(t *testing.T) {
	f := open(t, terrain4d.New(1))
	pose := slice.Pose{Eye: hyper.Cell{0, 100, 0, 0}.Centre(), Angles: compound}
	var s Builder
	s.All(f.at(t, pose, 48))
	first := s.Cutter.Filtered
	s.All(f.at(t, pose.Walk(slice.Vec{3, 0, 0}), 48))
	if more := s.Cutter.Filtered - first; more == 0 || more > first/8 {
		t.Errorf("the view has %d bricks, and three cells on %d were filtered", first, more)
	}

	poses := [2]slice.Pose{pose, pose.Turn(hyper.Angles{ZW: hyper.Radians(0.01)})}
	f.at(t, poses[1], 48)
	request := Request{Aspect: 1.7, Fog: 48}
	request.Camera = camera.Camera{Viewpoint: camera.Viewpoint{Pitch: -30}, Lens: camera.Lens{Fov: 70}}
	turn := func() {
		for _, p := range poses {
			f.view.Update(f.Stream, p, 48)
			s.Build(&f.view, request)
		}
	}
	turn()
	if testing.AllocsPerRun(10, turn) != 0 {
		t.Error("a turning frame allocates")
	}

	// The request changes a little, or Build would return at once.
	look := func() {
		for _, yaw := range [...]float64{0, 0.01} {
			request.Camera.Yaw = yaw
			f.view.Update(f.Stream, poses[1], 48)
			s.Build(&f.view, request)
		}
	}
	look()
	before := s.Cutter.Filtered
	if testing.AllocsPerRun(10, look) != 0 || s.Cutter.Filtered != before {
		t.Errorf("frames of a still player allocate, or filter %d bricks again", s.Cutter.Filtered-before)
	}
}

func TestFilteringOnThreadsChangesNothing(t *testing.T) {
	// A chequerboard has the most boxes that a brick can.
	f := open(t, hyper.FuncSource{High: 64, At: func(c hyper.Cell) hyper.Block { return hyper.Block((c[0] + c[1] + c[2] + c[3]) & 1 * 2) }})
	view := f.at(t, slice.Pose{Angles: compound}, 24)
	want := new(Builder).All(view).Polygons
	// The second thread takes a share only if it gets a processor in time.
	for range 200 {
		two := Builder{Threads: 2}
		if !slices.Equal(two.All(view).Polygons, want) {
			t.Fatal("two threads give other polygons")
		}
		if len(two.Cutter.shards[1].kept) > 0 || runtime.GOMAXPROCS(0) == 1 {
			return
		}
	}
	t.Error("the second thread was never used")
}

// Under the race detector this fails if cutting writes to anything that the view shares.
func TestTwoCuttersShareAView(t *testing.T) {
	f := open(t, terrain4d.New(1))
	view := f.at(t, slice.Pose{Eye: hyper.Cell{-3e9, 100, -70, 5}.Centre(), Angles: compound}, 32)
	want := slices.Clone(new(Builder).All(view).Polygons)
	if len(want) == 0 {
		t.Fatal("the view is empty")
	}

	var both sync.WaitGroup
	for i := range 2 {
		both.Go(func() {
			b := Builder{Cutter: Cutter{Scalar: i == 1}}
			b.All(view)
			first := b.Cutter.Filtered
			for range 10 {
				b.Build(view, Request{Culling: None, Fog: 16})
				if !slices.Equal(b.All(view).Polygons, want) || b.Cutter.Filtered != first {
					t.Errorf("cutter %d gives other polygons, or has filtered %d bricks of %d", i, b.Cutter.Filtered, first)
					return
				}
			}
		})
	}
	both.Wait()
}

// Cube mode shows one cache after another through the same flat cut, and an edit replaces stacks under a still cut.
func TestANewStackInAnOldPlaceIsFilteredAnew(t *testing.T) {
	pose := slice.Pose{Eye: hyper.Cell{-9, 100, -70, 5}.Centre(), Angles: compound}
	var (
		used   Builder
		before []hyper.Box
	)
	for seed := range uint32(3) {
		view := open(t, terrain4d.New(seed)).at(t, pose, 16)
		want := new(Builder).All(view).Polygons
		if !slices.Equal(used.All(view).Polygons, want) || slices.Equal(want, before) {
			t.Fatalf("seed %d shows the polygons of another", seed)
		}
		before = want
	}
}

func TestALongWalkIsForgotten(t *testing.T) {
	var c Cutter
	cut := slice.Pose{Angles: compound}.Cut()
	stack := cache.Stack{Meshes: []cache.Mesh{{Heights: 1}}, High: 1, Count: 1000}
	view := cache.View{Stacks: []*cache.Stack{&stack}, Outlines: []cache.Outline{{High: 1}}}
	view.Entries = []cache.Entry{{High: 1}}
	// Three million bricks pass by, none of which has a box that the cut meets.
	for range 3000 {
		stack.ID++
		c.Begin(&cut)
		c.NeedAll(&view)
		c.Run()
		if len(c.results) == 0 || len(c.results) > 1_100_000 {
			t.Fatalf("it holds %d results", len(c.results))
		}
	}
}

func TestTheStackTableEqualsAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	var table stackTable
	for round := range 14 {
		table.clear()
		known := map[uint64]resultID{}
		for next := range resultID(2 << round) {
			id := 1 + rng.Uint64N(1<<round)<<(round%3*20)
			want, had := known[id]
			if !had {
				want = next
				known[id] = next
			}
			if got, added := table.findOrAdd(id, next); got != want || added == had {
				t.Fatalf("ID %d: got %d and added is %v, want %d", id, got, added, want)
			}
		}
	}
}
