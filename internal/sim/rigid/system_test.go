package rigid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/terrain4d"
)

// origin is far out, and at negative coordinates, so that no test passes only near zero.
var origin = hyper.Cell{-999_999_998, 40, 1_000_000_003, -7}

// lattice gives the block at each cell from the origin.
type lattice func(hyper.Cell) hyper.Block

func (l lattice) Fill(columns []hyper.Column) {
	hyper.FuncSource{At: func(c hyper.Cell) hyper.Block { return l(c.Sub(origin)) }}.Fill(columns)
}

func (lattice) Heights() (low, high int64) { return 0, 1000 }

func solidWhere(isSolid func(hyper.Cell) bool) lattice {
	return func(c hyper.Cell) hyper.Block {
		if isSolid(c) {
			return terrain4d.Stone
		}
		return hyper.Air
	}
}

var floor = solidWhere(func(c hyper.Cell) bool { return c[hyper.Y] < 0 })

func shapeOf(t testing.TB, name string, sizes ...float64) Shape {
	t.Helper()
	shape, err := NewShape(name, sizes...)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

func add(t testing.TB, s *System, shape Shape, at hyper.Vec, changes ...func(*State)) *Body {
	t.Helper()
	state := State{Shape: shape, Material: Usual, Position: origin.Corner().Add(at), Rotor: Unturned}
	for _, change := range changes {
		change(&state)
	}
	b, err := s.Add(len(s.bodies)+1, state)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func placeOf(b *Body) hyper.Vec { return b.Position().Sub(origin.Corner()) }

func lowest(b *Body) float64 {
	low, _ := b.hull()
	return placeOf(b)[hyper.Y] + low.y
}

func wait(s *System, seconds float64) {
	for range int(seconds * scene.TicksPerSecond) {
		s.Step()
	}
}

func randomBivector(random *rand.Rand) (b Bivector) {
	for i := range b {
		b[i] = random.NormFloat64()
	}
	return b
}

func randomVec(random *rand.Rand) vec {
	return vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
}

func turnedAtRandom(random *rand.Rand) func(*State) {
	return func(s *State) { s.Rotor = Turned(randomBivector(random)) }
}

func moving(velocity hyper.Vec) func(*State) { return func(s *State) { s.Velocity = velocity } }

func TestATowerStandsAndSleeps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ gap, shift, twist float64 }{
		{0, 0, 0}, {0.001, 0, 0}, {0.05, 0, 0}, {0.3, 0, 0}, {0.02, 0.04, 0}, {0.02, 0.03, 0.3},
	} {
		s := NewSystem(floor)
		for i := range 8 {
			at := randomVec(random).scale(c.shift)
			at.y = 0.5 + float64(i) + c.gap*float64(i+1)
			twist := Bivector{1: random.NormFloat64(), 2: random.NormFloat64(), 5: random.NormFloat64()}
			add(t, s, shapeOf(t, Tesseract, 1), at.array(), func(s *State) { s.Rotor = Turned(twist.scaled(c.twist)) })
		}
		wait(s, 5)
		if top := placeOf(s.bodies[7]); s.Awake() > 0 || math.Abs(top[hyper.Y]-7.5) > 0.02 {
			t.Errorf("%+v: %d are awake, and the top is at %v", c, s.Awake(), top)
		}
	}
}

func TestEveryShapeComesToRestOnTheFloorAndOnABox(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	shapes := []Shape{shapeOf(t, Box, 3, 0.2, 0.2, 0.2), shapeOf(t, Box, 2, 0.1, 1, 3), shapeOf(t, Box, 0.1), shapeOf(t, Box, 4)}
	for _, name := range Names {
		shapes = append(shapes, shapeOf(t, name, 1))
	}
	for _, shape := range shapes {
		for _, ground := range []float64{0, 0, 1} {
			s := NewSystem(floor)
			if ground > 0 {
				add(t, s, shapeOf(t, Box, 8, 1, 8, 8), hyper.Vec{0, 0.5})
			}
			b := add(t, s, shape, hyper.Vec{0, ground + shape.Radius() + 0.3}, turnedAtRandom(random), func(s *State) { s.Drag = 0.05 })
			wait(s, 12)
			if height := lowest(b) - ground; s.Awake() > 0 || math.Abs(height) > 0.005 {
				t.Errorf("a %s of %v over %v: %d are awake, with an energy of %v, and it is %v up",
					shape.name, shape.Sizes(), ground, s.Awake(), b.Energy(), height)
			}
		}
	}
}

func TestAHeapOfAllShapesNeverGainsEnergy(t *testing.T) {
	for seed := range uint64(12) {
		checkHeap(t, rand.New(rand.NewPCG(3, seed)))
	}
}

func checkHeap(t *testing.T, random *rand.Rand) {
	s := NewSystem(solidWhere(func(c hyper.Cell) bool { return min(c[0], c[1], c[2], c[3]) < 0 || max(c[0], c[2], c[3]) > 1 }))
	for i := range 2 * len(Names) {
		at := vec{1, 1 + 2.2*float64(i), 1, 1}.plus(0.05, randomVec(random))
		add(t, s, shapeOf(t, Names[i%len(Names)], 0.9), at.array(), turnedAtRandom(random), func(s *State) { s.Drag = 0.03 })
	}
	energy := func() (sum float64) {
		for _, b := range s.bodies {
			sum += b.Energy() + b.mass*s.gravity*placeOf(b)[hyper.Y]
		}
		return sum
	}
	for second, least := 0, energy(); second < 20; second++ {
		wait(s, 1)
		if energy() > 1.002*least {
			t.Fatalf("after %d s the energy has risen from %v to %v", second, least, energy())
		}
		least = min(least, energy())
	}
	if s.Awake() > 0 {
		t.Errorf("%d are awake", s.Awake())
	}
	for i, a := range s.bodies {
		if low, _ := a.hull(); slices.Min(new(placeOf(a).Add(low.array()))[:]) < -0.02 {
			t.Errorf("a %s at %v is in the floor or a wall", a.Shape().name, placeOf(a))
		}
		// The lightest bear hundreds of times their own weight.
		for _, b := range s.bodies[:i] {
			if gap := separate(new(a.at(vec{})), new(b.at(vecOf(b.Position().Sub(a.Position())))), 1).gap; gap < -0.03 {
				t.Errorf("a %s is %v into a %s", a.Shape().name, -gap, b.Shape().name)
			}
		}
	}
}

func TestNothingFastPassesAThinWall(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for try := range 240 {
		axis, speed := try%4, []float64{200, 200, MaxSpeed}[try%3]
		s := NewSystem(solidWhere(func(c hyper.Cell) bool { return c[axis] == 0 }))
		s.SetGravity(0)
		name := []string{Ball, Ball, Tesseract, "duocylinder", "5-cell"}[try%5]
		at := randomVec(random).array()
		at[axis] = -3 - 4*random.Float64()
		way := unitAxes[axis].plus(0.25, randomVec(random)).unit()
		b := add(t, s, shapeOf(t, name, 0.1+random.Float64()), at, turnedAtRandom(random), moving(way.scale(speed).array()))
		for range 20 {
			s.Step()
			if _, high := b.hull(); placeOf(b)[axis] > 0 || name == Ball && placeOf(b)[axis]+high.x > speed/10_000 {
				t.Fatalf("a %s of %v at %v along %v is at %v", name, b.Shape().Sizes(), speed, way, placeOf(b))
			}
		}
	}
}

func TestAFastBallStrikesAThinBodyAndMissesWhatItOnlyPasses(t *testing.T) {
	for _, c := range []struct {
		aside float64
		hits  bool
	}{{0, true}, {1.2, true}, {1.28, false}} {
		s := NewSystem(floor)
		s.SetGravity(0)
		add(t, s, shapeOf(t, Box, 0.1, 2, 2, 2), hyper.Vec{0, 10})
		ball := add(t, s, shapeOf(t, Ball, 0.5), hyper.Vec{-5.1, 10, 0, c.aside}, moving(hyper.Vec{200}))
		wait(s, 0.2)
		if hits := ball.State().Velocity != (hyper.Vec{200}); hits != c.hits {
			t.Errorf("%v aside, it ends at %v", c.aside, ball.State().Velocity)
		}
	}
}

func TestWhatIsStruckHardDoesNotPassAWallEither(t *testing.T) {
	s := NewSystem(solidWhere(func(c hyper.Cell) bool { return c[hyper.W] == 0 }))
	s.SetGravity(0)
	struck := add(t, s, shapeOf(t, Ball, 0.3), hyper.Vec{hyper.W: -0.5})
	add(t, s, shapeOf(t, Ball, 2), hyper.Vec{0.4, 0, 0, -2}, moving(hyper.Vec{hyper.W: 400}))
	wait(s, 1)
	if at := placeOf(struck); at[hyper.W] > 0 {
		t.Errorf("it is at %v", at)
	}
}

func TestNothingSnagsOnSeams(t *testing.T) {
	// Holes and posts beside the way break the floor into many boxes.
	broken := solidWhere(func(c hyper.Cell) bool {
		isBeside := c[hyper.Z] != 0 && (c[hyper.X]+c[hyper.Z]+c[hyper.W])%3 == 0
		return c[hyper.Y] < 0 && !isBeside
	})
	for _, cells := range []lattice{floor, broken} {
		for _, name := range []string{Ball, Tesseract, "spherinder", "duocylinder"} {
			for _, speed := range []float64{0.5, 7, 60} {
				s, velocity := NewSystem(cells), hyper.Vec{speed * 0.8, 0, 0, speed * -0.6}
				b := add(t, s, shapeOf(t, name, 0.99), hyper.Vec{0.1, 0.495, 0.5}, moving(velocity), func(s *State) { s.Friction = 0 })
				wait(s, 4)
				if now := b.State(); now.Velocity.Sub(velocity).Len() > 0.002*speed || math.Abs(lowest(b)) > 0.002 {
					t.Errorf("a %s at %v ends at %v, %v up", name, velocity, now.Velocity, lowest(b))
				}
			}
		}
	}
}

func TestFrictionStopsABoxWhereCoulombSays(t *testing.T) {
	s, velocity := NewSystem(floor), hyper.Vec{3, 0, -4, 5}
	b := add(t, s, shapeOf(t, Box, 1, 0.5, 1, 1), hyper.Vec{0, 0.25}, moving(velocity))
	wait(s, 2)
	want := velocity.Scale(velocity.Len() / (2 * Usual.Friction * UsualGravity)).Add(hyper.Vec{0, 0.25})
	if got := placeOf(b); got.Sub(want).Len() > 0.03 {
		t.Errorf("it stops at %v, not %v", got, want)
	}
}

func TestABoxHoldsOnASlopeUpToItsAngleOfFriction(t *testing.T) {
	for _, c := range []struct {
		slope  float64
		slides bool
	}{{0.47, false}, {0.53, true}} {
		s, turn := NewSystem(floor), Turned(Bivector{4: math.Atan(c.slope)})
		add(t, s, shapeOf(t, Box, 8, 1, 8, 8), hyper.Vec{0, 10}, func(s *State) { s.Rotor, s.Fixed = turn, true })
		start := turn.Axes()[hyper.Y].Scale(0.75).Add(hyper.Vec{0, 10})
		b := add(t, s, shapeOf(t, Box, 1, 0.5, 1, 1), start, func(s *State) { s.Rotor = turn })
		wait(s, 2)
		if moved := placeOf(b).Sub(start).Len(); moved > 0.1 != c.slides {
			t.Errorf("on a slope of %v it moves %v", c.slope, moved)
		}
	}
}

func TestBodiesFloatAsArchimedesSays(t *testing.T) {
	lake := lattice(func(c hyper.Cell) hyper.Block {
		if c[hyper.Y] >= -6 && c[hyper.Y] < 0 {
			return hyper.Water
		}
		return floor(c.Step(hyper.Y, 6))
	})
	for density, want := range map[float64]float64{1: 0, 0.5: 0.125, 1.5: -0.125, 3: -5.75} {
		s := NewSystem(lake)
		raft := add(t, s, shapeOf(t, Box, 2, 0.5, 2, 2), hyper.Vec{0, 2}, func(s *State) {
			s.Density, s.Rotor = density, Turned(Bivector{0.3, 4: 0.2})
		})
		wait(s, 20)
		if got := placeOf(raft)[hyper.Y]; math.Abs(got-want) > 0.02 || s.Awake() > 0 || raft.axes[hyper.Y].y < 0.999 {
			t.Errorf("at density %v it is at %v, not %v; %d are awake; its top faces %v", density, got, want, s.Awake(), raft.axes[1])
		}
	}
}

func TestSleepersWakeWhenWhatBoreThemGoes(t *testing.T) {
	hasShelf := true
	s := NewSystem(solidWhere(func(c hyper.Cell) bool { return c[hyper.Y] < 0 || hasShelf && c[hyper.Y] == 3 }))
	low, high := add(t, s, shapeOf(t, Tesseract, 1), hyper.Vec{0, 4.5}), add(t, s, shapeOf(t, Tesseract, 1), hyper.Vec{0, 5.5})
	check := func(want float64) {
		t.Helper()
		wait(s, 4)
		if got := placeOf(high)[hyper.Y]; math.Abs(got-want) > 0.01 || s.Awake() > 0 {
			t.Fatalf("it is at %v, not %v, and %d are awake", got, want, s.Awake())
		}
	}
	check(5.5)
	hasShelf = false
	s.Disturb([]hyper.Brick{origin.Step(hyper.Y, 3).Brick()})
	check(1.5)
	s.Remove(low)
	check(0.5)
}

func TestABuriedBodyComesUp(t *testing.T) {
	s := NewSystem(floor)
	b := add(t, s, shapeOf(t, Tesseract, 1), hyper.Vec{0.3, -5.2})
	wait(s, 3)
	if math.Abs(lowest(b)) > 0.01 {
		t.Errorf("it is at %v", placeOf(b))
	}
}

func TestASlowDriftNeverSleeps(t *testing.T) {
	s := NewSystem(floor)
	s.SetGravity(0)
	b := add(t, s, shapeOf(t, Ball, 1), hyper.Vec{0, 9}, moving(hyper.Vec{hyper.W: 0.01}))
	wait(s, 10)
	if got := placeOf(b)[hyper.W]; math.Abs(got-0.1) > 1e-6 {
		t.Errorf("it has gone %v", got)
	}
}

func TestASpinTurnsTheFirstAxisOfItsPlaneTowardsTheSecond(t *testing.T) {
	for i, plane := range planes {
		for _, shape := range []Shape{shapeOf(t, Tesseract, 1), shapeOf(t, Box, 1, 2, 3, 4)} {
			s := NewSystem(floor)
			s.SetGravity(0)
			var spin Bivector
			spin[i] = math.Pi / 2
			b := add(t, s, shape, hyper.Vec{0, 9})
			s.Drive(b, hyper.Vec{}, spin)
			wait(s, 1)
			for _, rotor := range []Rotor{b.State().Rotor, Turned(spin)} {
				if got := vecOf(rotor.Axes()[plane[0]]); got.sub(unitAxes[plane[1]]).length() > 1e-4 {
					t.Errorf("in %v the first axis of a %s goes to %v", plane, shape.name, got)
				}
			}
		}
	}
}

func TestAWalkerPushesLightBodiesAndIsStoppedByHeavyOnes(t *testing.T) {
	for size, wantsThrough := range map[float64]bool{0.7: true, 3: false} {
		s := NewSystem(floor)
		b := add(t, s, shapeOf(t, Tesseract, size), hyper.Vec{3, size / 2})
		w, at := s.AddWalker(hyper.Vec{0.6, 1.8, 0.6, 0.1}, 1), origin.Corner().Add(hyper.Vec{0, 0.9})
		for range 300 {
			to := at.Add(hyper.Vec{0.02})
			w.Walk(at, to, Unturned.Axes())
			s.Step()
			shift, _ := w.Pushed()
			at = to.Add(hyper.Vec{shift[0]})
		}
		x := at.Sub(origin.Corner())[hyper.X]
		if x > 5 != wantsThrough || x+0.3 > placeOf(b)[hyper.X]-size/2+0.02 {
			t.Errorf("against a side of %v the walker gets to %v, and the body to %v", size, x, placeOf(b))
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	s := NewSystem(floor)
	s.NeverSleeps = true
	for i, name := range Names {
		add(t, s, shapeOf(t, name, 1), hyper.Vec{0.9 * float64(i), 0.6})
	}
	wait(s, 3)
	if n := testing.AllocsPerRun(50, s.Step); n > 0 {
		t.Errorf("it allocates %v times", n)
	}
}
