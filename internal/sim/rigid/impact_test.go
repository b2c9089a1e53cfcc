package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
)

func elastic(s *State) { s.Bounce, s.Friction = 1, 0 }

func TestAnElasticBounceKeepsEnergyAndNoneGainsAny(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	lossy := 0
	for try := range 400 {
		s := NewSystem(floor)
		s.SetGravity(0)
		shape := shapeOf(t, Names[try%8], 1)
		if shape.name == Box {
			shape = shapeOf(t, Box, 2, 0.3, 1, 0.6)
		}
		bodies := []*Body{add(t, s, shape, hyper.Vec{0, 4}, turnedAtRandom(random), elastic, moving(hyper.Vec{0, -10}))}
		if try%3 == 0 {
			bodies = append(bodies, add(t, s, shapeOf(t, Names[try/8%8], 1), hyper.Vec{0.1, 2}, turnedAtRandom(random), elastic))
		}
		if try%5 == 0 {
			bodies[0].state.Friction = 0.5
		}
		before, after := bodies[0].Energy(), 0.0
		wait(s, 1)
		for _, b := range bodies {
			after += b.Energy()
		}
		if after > 1.01*before {
			t.Errorf("try %d: a %s gains %v times its energy", try, shape.name, after/before)
		}
		if try%5 != 0 && after < 0.9*before {
			lossy++
		}
	}
	if lossy > 8 {
		t.Errorf("%d of 320 lose more than a tenth", lossy)
	}
}

func TestABlowPassesDownARowOfBalls(t *testing.T) {
	way := vec{1, 0, -2, 3}.unit()
	for _, gap := range []float64{0, 0.01, 0.03, 0.1, 0.5} {
		s := NewSystem(floor)
		s.SetGravity(0)
		for i := range 4 {
			add(t, s, shapeOf(t, Ball, 1), way.scale(float64(3-i)*(1+gap)).add(vec{y: 9}).array(), elastic)
		}
		add(t, s, shapeOf(t, Ball, 1), way.scale(-3).add(vec{y: 9}).array(), elastic, moving(way.scale(5).array()))
		wait(s, 2)
		for i, b := range s.bodies {
			want := vec{}
			if i == 0 {
				want = way.scale(5)
			}
			if got := vecOf(b.state.Velocity); got.sub(want).length() > 0.01 {
				t.Errorf("with gaps of %v, ball %d ends at %v", gap, i, got)
			}
		}
	}
}

func TestASmallFastBallRollsAtThreeQuartersToo(t *testing.T) {
	s := NewSystem(floor)
	b := add(t, s, shapeOf(t, Ball, 0.1), hyper.Vec{0, 0.05}, moving(hyper.Vec{12, 0, 0, 16}))
	wait(s, 2)
	if got := b.State().Velocity.Len(); math.Abs(got-15) > 0.01 {
		t.Errorf("it ends at %v", got)
	}
}

// Their bounds meet long before they do, so each step must know whether what it remembers of their gap still holds.
func TestBodiesThatHaveLongMissedEachOtherStillMeet(t *testing.T) {
	s := NewSystem(floor)
	s.SetGravity(0)
	still := add(t, s, shapeOf(t, Ball, 1), hyper.Vec{0, 10})
	ball := add(t, s, shapeOf(t, Ball, 1), hyper.Vec{1, 11, 1, 1}, moving(hyper.Vec{-0.4, -0.4, -0.4, -0.4}))
	for range 2 * scene.TicksPerSecond {
		if s.Step(); placeOf(ball).Sub(placeOf(still)).Len() < 0.995 {
			t.Fatalf("they are at %v and %v", placeOf(ball), placeOf(still))
		}
	}
	if still.State().Velocity.Len() < 0.3 {
		t.Errorf("the one that is struck moves at %v", still.State().Velocity)
	}
}
