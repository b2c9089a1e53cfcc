package resident

import (
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var smallFar = cache.Far{Distance: 300, Fineness: 40}

// restAt plays until the workers have nothing more to do, and all of the view shows.
func restAt(t *testing.T, w *World, r Request) *Sight {
	t.Helper()
	for {
		s := w.Update(r, 0.1)
		if w.Err() != nil {
			t.Fatal(w.Err())
		}
		if s.IsComplete(r) && w.Stats().Idle {
			return s
		}
		time.Sleep(time.Millisecond)
	}
}

func TestEveryTurnFindsTheHorizonAndWithRoomTheGroundUnderfoot(t *testing.T) {
	turns := []hyper.Angles{{ZW: hyper.Degrees(90)}, {XW: hyper.Degrees(-63)}, {ZW: hyper.Degrees(31), YW: hyper.Degrees(8)}}
	for budget, least := range map[int]float64{1 << 20: 0, 200 << 20: 16} {
		_, r := open(t)
		r.Far = smallFar
		w := New(terrain4d.New(1), Config{Workers: 2, Budget: budget})
		t.Cleanup(w.Close)
		restAt(t, w, r)
		// With the workers gone, only what was cached can show.
		w.sections.Close()
		for _, turn := range turns {
			turned := r
			turned.Pose = r.Pose.Turn(turn)
			if s := w.Update(turned, 1); s.Fog != smallFar.Distance || s.Detail < least || s.View.Cut != turned.Pose.Cut() {
				t.Errorf("with %d bytes, turned by %v, the land ends at %v and the true cells at %v", budget, turn, s.Fog, s.Detail)
			}
		}
	}
}

// gated is the terrain, whose true cells come only once a channel is closed.
type gated struct {
	*terrain4d.Terrain
	open chan struct{}
}

func (g gated) Fill(columns []hyper.Column) {
	// The frame itself asks for the one cell at the eye.
	if len(columns) > 1 {
		<-g.open
	}
	g.Terrain.Fill(columns)
}

func (g gated) Coarse(level detail.Level) hyper.Source { return detail.Source(g.Terrain, level) }

func TestTheHorizonComesBeforeAnyTrueCell(t *testing.T) {
	_, r := open(t)
	r.Far, r.Lamps = smallFar, false
	source := gated{terrain4d.New(1), make(chan struct{})}
	w := New(source, Config{Workers: 1, Budget: 32 << 20})
	t.Cleanup(w.Close)
	s := w.Update(r, 0)
	for tries := 0; s.Fog < smallFar.Distance && tries < 100; tries++ {
		s = w.Update(r, 0.1)
	}
	if s.Fog != smallFar.Distance || s.Detail != 0 {
		t.Errorf("the land ends at %v, and the true cells at %v", s.Fog, s.Detail)
	}
	close(source.open)
	restAt(t, w, r)
}

func TestAFarEditShowsInTheNextSight(t *testing.T) {
	for _, cubes := range []bool{false, true} {
		_, r := open(t)
		r.Far, r.Cubes = smallFar, cubes
		layer := edit.New(terrain4d.New(1), nil)
		w := New(layer, Config{Workers: 2, Budget: 32 << 20})
		t.Cleanup(w.Close)
		hasBall := func(s *Sight) bool {
			for _, patches := range s.Far.Patches[2:] {
				for _, p := range patches {
					for box := range p.Stack.Meshes[len(p.Stack.Meshes)-1].Boxes.All() {
						if box.Block() == terrain4d.Crystal {
							return true
						}
					}
				}
			}
			return false
		}
		if hasBall(restAt(t, w, r)) {
			t.Fatal("it is there before it is built")
		}
		cut := r.Pose.Cut()
		centre := r.Pose.Eye.Add(cut.Frame().U.Scale(220)).Cell()
		centre[hyper.Y] = 170
		if _, err := layer.Apply(edit.Ball{Centre: centre, Radius: 14, Block: terrain4d.Crystal}); err != nil {
			t.Fatal(err)
		}
		w.Invalidate(layer.TakeChanged())
		if s := w.Update(r, 0); !hasBall(s) || !s.IsComplete(r) {
			t.Errorf("in cubes %v: the ball shows: %v; the true cells reach %v", cubes, hasBall(s), s.Detail)
		}
	}
}

func TestAWalkerNeverOutrunsThePlan(t *testing.T) {
	w, r := open(t)
	r.Far = cache.Far{Distance: 512, Fineness: 40}
	restAt(t, w, r)
	for step := range 150 {
		r.Pose = r.Pose.Walk(slice.Vec{0.3, 0, -0.2})
		if s := w.Update(r, 1.0/60); !s.IsComplete(r) {
			t.Fatalf("at step %d the land ends at %v, and the true cells at %v", step, s.Fog, s.Detail)
		}
		// This stands for workers that keep up. It also waits for the rest, so it is not done at every step.
		if step%15 == 14 {
			restAt(t, w, r)
		}
	}
}
