package cache

import (
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var home = slice.Pose{
	Eye:    hyper.Cell{-1e9, 70, 40, -3}.Corner(),
	Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)},
}

func start(t *testing.T, src hyper.Source, budget int) *Stream {
	s := New(src, Config{Workers: 3, Budget: budget})
	t.Cleanup(s.Close)
	return s
}

func reach(t *testing.T, s *Stream, goal Goal) {
	t.Helper()
	s.Aim(goal)
	if s.Wait() != nil {
		t.Fatal(s.Err())
	}
}

func complete(s *Stream, pose slice.Pose, radius float64) float64 {
	var v View
	v.Update(s, pose, radius)
	return v.Complete
}

func TestAtRestTheBallIsFilled(t *testing.T) {
	s := start(t, terrain4d.New(1), 1<<30)
	reach(t, s, Goal{Pose: home, Ahead: home, Radius: 24, Eager: true})
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		turned := home.Turn(hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())})
		if got := complete(s, turned, 24); got != 24 {
			t.Fatalf("%v is complete to %v only", turned.Angles, got)
		}
	}
}

// gated is a flat world that counts the stacks asked of it, and makes each wait for a token.
type gated struct {
	tokens chan struct{}
	asked  chan Key
	fills  atomic.Int64
}

func newGated() *gated { return &gated{tokens: make(chan struct{}), asked: make(chan Key, 1<<16)} }

func (g *gated) Heights() (low, high int64) { return 0, 1 }

func (g *gated) Fill(columns []hyper.Column) {
	g.fills.Add(1)
	g.asked <- KeyOf(columns[0].Foot)
	<-g.tokens
	for _, col := range columns {
		clear(col.Cells)
	}
}

func TestTheCutAheadComesBeforeTheRim(t *testing.T) {
	src := newGated()
	close(src.tokens)
	s := New(src, Config{Workers: 1, Budget: 1 << 20})
	ahead := home.Turn(hyper.Angles{ZW: hyper.Radians(0.25)})
	s.Aim(Goal{Pose: home, Ahead: ahead, Radius: 112, Eager: true})
	var now, later Slab
	now.Set(home, 100, Extent{Layers: 3})
	later.Set(ahead, 64, Extent{Layers: 3})
	needed := func(slab *Slab) map[Key]bool {
		set := map[Key]bool{}
		for _, e := range slab.Entries {
			set[e.Key] = true
		}
		return set
	}
	rim, near := needed(&now), needed(&later)
	for len(near) > 0 {
		key := <-src.asked
		delete(near, key)
		delete(rim, key)
		if len(rim) == 0 {
			t.Errorf("the rim was done with %d near stacks of the cut ahead still to come", len(near))
			break
		}
	}
	s.Close()
}

func TestTheBudgetHoldsAndTheViewStays(t *testing.T) {
	const budget = 6 << 20
	s := start(t, terrain4d.New(1), budget)
	pose := home
	for range 6 {
		pose = pose.Travel(30 * hyper.Unit).Turn(hyper.Angles{XW: hyper.Radians(0.4)})
		reach(t, s, Goal{Pose: pose, Ahead: pose, Radius: 48, Eager: true})
		if stats := s.Stats(); stats.Bytes > budget*11/10 || stats.Bytes < budget/2 || complete(s, pose, 48) != 48 {
			t.Fatalf("%+v, complete to %v", stats, complete(s, pose, 48))
		}
	}
	if stats := s.Stats(); stats.Cached != s.stacks.count || stats.Cached != len(s.list) || stats.Built < 2*stats.Cached {
		t.Errorf("%+v, with %d in the map and %d in the list", stats, s.stacks.count, len(s.list))
	}
}

type void struct{}

func (void) Heights() (low, high int64) { return 0, 1 }

func (void) Fill([]hyper.Column) {}

func TestAFullCacheIsNotBuiltAgainAfterEverySmallMove(t *testing.T) {
	// It holds several shells, and not the whole ball.
	const budget, radius = 3 << 20, 96
	s := start(t, void{}, budget)
	pose := home
	reach(t, s, Goal{Pose: pose, Ahead: pose, Radius: radius, Eager: true})
	full := s.Stats()
	for range 4 {
		pose = pose.Turn(hyper.Angles{ZW: hyper.Radians(0.001)})
		reach(t, s, Goal{Pose: pose, Ahead: pose, Radius: radius, Eager: true})
	}
	if built := s.Stats().Built - full.Built; full.Bytes < budget/2 || built > full.Cached/20 {
		t.Errorf("with %+v, it builds %d more", full, built)
	}
}

func TestANewGoalCancelsTheBacklog(t *testing.T) {
	src := newGated()
	s := start(t, src, 1<<30)
	s.Aim(Goal{Pose: home, Radius: 1000})
	<-src.asked
	s.Aim(Goal{Pose: home, Radius: 1})
	close(src.tokens)
	if err := s.Wait(); err != nil || src.fills.Load() > 1000 {
		t.Errorf("%d of some 80,000 jobs ran: %v", src.fills.Load(), err)
	}
}

func TestClosingDropsTheBacklog(t *testing.T) {
	src := newGated()
	s := New(src, Config{Workers: 2, Budget: 1 << 30})
	s.Aim(Goal{Pose: home, Radius: 300})
	<-src.asked
	go func() {
		for closed := false; !closed; {
			s.mu.Lock()
			closed = s.closed
			s.mu.Unlock()
		}
		close(src.tokens)
	}()
	s.Close()
	if src.fills.Load() > 2 {
		t.Errorf("%d jobs ran", src.fills.Load())
	}
}

func TestAFailedJobIsReportedAndTheRestGoOn(t *testing.T) {
	bad := home.Walk(slice.Vec{20, 0, 0}).Eye.Cell().Step(hyper.Y, -70)
	s := start(t, hyper.FuncSource{High: 1, At: func(c hyper.Cell) hyper.Block {
		if c == bad {
			panic("no such cell")
		}
		return hyper.Air
	}}, 1<<30)
	s.Aim(Goal{Pose: home, Radius: 32})
	err := s.Wait()
	got := complete(s, home, 32)
	if err == nil || !strings.Contains(err.Error(), "no such cell") || got > 20 || got < 4 || s.Stats().Built < 80 {
		t.Errorf("%v; complete to %v with %+v", err, got, s.Stats())
	}
}

func TestAStackOfAirIsMadeWholeWhenACutNeedsMoreOfIt(t *testing.T) {
	terrain := terrain4d.New(1)
	s, whole := start(t, terrain, 1<<30), Builder{Source: terrain}
	var v View
	airs := 0
	for _, yw := range []float64{0.6, 0.3, -0.6, 0} {
		pose := home.Turn(hyper.Angles{YW: hyper.Radians(yw)})
		reach(t, s, Goal{Pose: pose, Radius: 12})
		if v.Update(s, pose, 12); v.Complete != 12 {
			t.Fatalf("at %v it is complete to %v", yw, v.Complete)
		}
		for i, stack := range v.Stacks {
			want := whole.BuildFrom(stack.Node, 0)
			if stack.From > 0 {
				airs++
			}
			if stack.High != want.High && v.Entries[i].Low < want.High {
				t.Fatalf("at %v, %v is met from %d and has boxes up to %d, not %d", yw, stack.Node, v.Entries[i].Low, stack.High, want.High)
			}
		}
	}
	if airs == 0 {
		t.Error("every stack was made whole")
	}
}
