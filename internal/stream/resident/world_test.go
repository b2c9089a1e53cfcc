package resident

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t *testing.T) (*World, Request) {
	w := New(terrain4d.New(1), Config{Workers: 2, Budget: 32 << 20})
	t.Cleanup(w.Close)
	pose := slice.Pose{Eye: hyper.Cell{-70, 50, 3e9, 5}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}}
	return w, Request{Pose: pose, Radius: 32, Lamps: true}
}

func checkNoHole(t *testing.T, s *Sight) {
	t.Helper()
	for i, e := range s.View.Entries {
		if s.View.Stacks[i] == nil && float64(e.Distance) < s.Fog {
			t.Fatalf("a stack %v away is missing inside the fog at %v", e.Distance, s.Fog)
		}
	}
}

func TestTheFogDrawsInAtOnceAndEasesOut(t *testing.T) {
	w, r := open(t)
	if _, err := w.Settle(r); err != nil {
		t.Fatal(err)
	}
	r.Pose = r.Pose.Travel(5000 * hyper.Unit)
	last := 0.0
	frames := 0
	for ; last < r.Radius; frames++ {
		s := w.Update(r, 1.0/60)
		checkNoHole(t, s)
		if s.View.Cut != r.Pose.Cut() || frames > 0 && (s.Fog < last || s.Fog > last+2) {
			t.Fatalf("frame %d: the fog went from %v to %v", frames, last, s.Fog)
		}
		last = s.Fog
		time.Sleep(time.Millisecond)
	}
	if frames < 15 {
		t.Errorf("it was out in %d frames", frames)
	}
}

func TestCubesSwapWholeAndCatchUp(t *testing.T) {
	w, r := open(t)
	r.Cubes = true
	asked, shown := map[slice.Cut]bool{}, map[slice.Cut]bool{}
	for len(shown) < 3 || w.shown.cut != r.Pose.Cut() {
		if len(shown) < 3 {
			r.Pose = r.Pose.Turn(hyper.Angles{ZW: hyper.Radians(0.01)})
		}
		asked[r.Pose.Cut()] = true
		s := w.Update(r, 1.0/60)
		checkNoHole(t, s)
		if s.Cubes {
			shown[w.shown.cut] = true
			if !asked[w.shown.cut] || s.View.Complete != r.Radius || s.Pose.Angles != w.shown.angles {
				t.Fatalf("cubes of %v are complete to %v", s.Pose, s.View.Complete)
			}
		}
		time.Sleep(time.Millisecond)
	}
	r.Cubes = false
	if s := w.Update(r, 1.0/60); s.Cubes || s.View.Cut != r.Pose.Cut() {
		t.Error("cross-sections do not come back at once")
	}
}
