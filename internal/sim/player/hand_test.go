package player

import (
	"fmt"
	"math"
	"regexp"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/slice"
)

// amongToys returns a player who stands far out on a compound cut, and looks along its x axis.
func amongToys(t *testing.T) subject {
	eye := hyper.Cell{-1e9, 11, 5, -7}.Corner().Add(hyper.Vec{0.3, 0.62, 0.4, 0.5})
	p := begin(t, level, slice.Pose{Eye: eye, Angles: hyper.Angles{ZW: hyper.Radians(0.5), XW: hyper.Radians(-0.8)}})
	p.run("mode walk;wait 0.2")
	return p
}

// put adds a body that is square to the cut, at a place in that from the player's feet.
func (p subject) put(name string, at slice.Vec, sizes ...float64) *toys.Body {
	p.t.Helper()
	shape, err := rigid.NewShape(name, sizes...)
	if err != nil {
		p.t.Fatal(err)
	}
	at[1] -= 1.62
	state := rigid.State{Shape: shape, Material: rigid.Usual, Position: p.Pose.Walk(at).Eye, Rotor: rigid.Facing(p.Pose.Angles)}
	b, err := p.World.Toys.Add(state, toys.Looks{}, toys.Player)
	if err != nil {
		p.t.Fatal(err)
	}
	return b
}

// seen returns where a body is in the cut from the eye, and how far off it.
func (p subject) seen(b *toys.Body) (slice.Vec, float64) {
	cut := p.Pose.Cut()
	return cut.Project(b.Position().Sub(p.Pose.Eye)), cut.Distance(b.Position())
}

func TestAWalkerIsStoppedByAHeavyBodyAndStandsOnIt(t *testing.T) {
	for _, fixed := range []bool{false, true} {
		p := amongToys(t)
		cut := p.Pose.Cut()
		b := p.put(rigid.Box, slice.Vec{5, 0.5, 0}, 6, 1, 4, 4)
		p.run(fmt.Sprintf("make 1 fixed %v;hold forward 2", fixed))
		if at, _ := p.seen(b); math.Abs(at[0]-3.3) > 0.1 || p.feet() != 10 {
			t.Errorf("it is %v away, and the feet are at %v", at, p.feet())
		}
		p.run("hold forward+up 0.5;wait 2")
		if math.Abs(p.feet()-11) > 0.03 || p.Pose.Cut() != cut {
			t.Errorf("after a jump the feet are at %v, or the cut has changed", p.feet())
		}
		if p.run("hold up 0.2"); p.feet() < 11.8 {
			t.Errorf("a jump from it reaches %v", p.feet())
		}
	}
}

func TestAWalkerPushesALightBodyAndAThrownOneBouncesOff(t *testing.T) {
	p := amongToys(t)
	box := p.put(rigid.Tesseract, slice.Vec{2, 0.5, 0}, 1)
	start := box.Position()
	p.run("hold forward 2;wait 1")
	if at, _ := p.seen(box); box.Position().Sub(start).Len() < 4 || at[0] < 0.7 {
		t.Errorf("the box is %v away, and has moved %v", at, box.Position().Sub(start).Len())
	}
	ball, cut := p.put(rigid.Ball, slice.Vec{0, 1, 3}, 0.5), p.Pose.Cut()
	p.World.Toys.Drive(ball, cut.Lift(slice.Vec{0, 0, -40}), rigid.Bivector{})
	p.run("wait 0.5")
	if at, _ := p.seen(ball); at[2] < 0.5 {
		t.Errorf("the ball is at %v", at)
	}
}

func TestAToyIsTakenCarriedThroughATurnAndThrown(t *testing.T) {
	p := amongToys(t)
	p.run("toy-box;slot-2;use;hold turn-xw 0;hold forward 1;turn zw 1;look 70,10;wait 1")
	held, _ := p.Held()
	at, off := p.seen(held)
	forward, _, _ := p.Axes()
	if at.Unit().Dot(forward) < 0.9999 || math.Abs(off) > 1e-3 || held.Shape().Name() != rigid.Ball {
		t.Fatalf("a %s is carried at %v, %v off the cut", held.Shape().Name(), at, off)
	}
	var speeds []float64
	for _, steps := range []int{0, 30, 200} {
		p.run("grab 1;wait 1;break")
		for range steps {
			p.Step(action.Set(0).With(action.Break).Fully())
		}
		p.Step(action.Held{})
		speeds = append(speeds, held.State().Velocity.Dot(p.ahead()))
	}
	if math.Abs(speeds[0]-gentlestThrow) > 1e-6 || speeds[1] < speeds[0]+3 || math.Abs(speeds[2]-hardestThrow) > 1e-6 || held.Held {
		t.Errorf("it is thrown at %v", speeds)
	}
	if !p.World.Edits.Empty() {
		t.Error("a block has been placed or broken")
	}
}

func TestAHeldBodyTurnsInSixPlanesAndTheCutStays(t *testing.T) {
	p := amongToys(t)
	b, angles := p.put(rigid.Tesseract, slice.Vec{3, 2, 0}, 1), p.Pose.Angles
	p.run("grab 1;wait 1")
	var spins []rigid.Bivector
	for _, keys := range []string{"turn-zw", "turn-xw", "turn-yw", "sprint+turn-zw", "sprint+turn-xw", "sprint+turn-yw"} {
		p.run("hold " + keys + " 0.1")
		spins = append(spins, b.Spin())
	}
	for i, a := range spins {
		for j, other := range spins {
			dot, want := 0.0, 0.0
			for k := range a {
				dot += a[k] * other[k]
			}
			if i == j {
				want = turnRate * turnRate
			}
			if math.Abs(dot-want) > 1e-4 {
				t.Errorf("spins %d and %d have a product of %v", i, j, dot)
			}
		}
	}
	if p.Pose.Angles != angles {
		t.Error("the cut has turned")
	}
}

func TestTheCutKeepsThroughABodyThatIsFollowed(t *testing.T) {
	for _, mode := range []string{"walk", "fly"} {
		p := amongToys(t)
		b := p.put(rigid.Ball, slice.Vec{4, 0.5, 0}, 1)
		p.run("mode " + mode + ";push 1 2,0,-3,5;wait 0.3;follow 1")
		for range 20 {
			p.run("hold turn-zw 0.1")
			if _, off := p.seen(b); math.Abs(off) > 1e-3 {
				t.Fatalf("%s: it is %v off the cut", mode, off)
			}
		}
		if _, followed := p.Held(); followed != b {
			t.Error("it is no longer followed")
		}
		p.run("hold ana 0.1")
		if _, followed := p.Held(); followed != nil {
			t.Error("travel does not stop the following")
		}
	}
}

func TestBodiesMeetTheCellsAsEdited(t *testing.T) {
	p := begin(t, level, start)
	got := p.run("fill -2,20,-2,-2 2,21,2,2 wood;spawn tesseract 0,23,0,0;wait 3;ray 0,30,0,0 0,-1,0,0;within 0,22.5,0,0 0.4;" +
		"within 0,22.5,0,0 0.6;undo;wait 3;ray 0,30,0,0 0,-1,0,0;remove 1;ray 0,30,0,0 0,-1,0,0;ray 0,30,0,0 0,1,0,0")
	// A body at rest sinks by a seven-thousandth of a cell.
	if want := `^1;1 8\.0001\d*;;1;1 19\.0001\d*;cell 20;none$`; !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLoadingBringsToysBackAndKeepsATorch(t *testing.T) {
	p := begin(t, level, start)
	before := p.run("spawn box 0,20,0,0 1,2,3,4;light 0,20,0,0 4 ff0000;spin 1 1,2,3,4,5,6;wait 0.5;save;body 1")
	p.run("torch;wait 1;remove 2;spawn ball 0,30,0,0;gravity 3;load")
	if got := p.run("body 1"); "1;2;saved;"+got != before || p.run("bodies") != "1 box;2 light;3 light" || p.World.Toys.Gravity() != 20 {
		t.Errorf("it was %s, and is %s among %s", before, got, p.run("bodies"))
	}
}

func TestAHeavyBodyStopsTravelAndDoesNotSwallowAWalker(t *testing.T) {
	for _, travel := range []string{"hold ana 3", "hold ana+sprint 1", "travel 30"} {
		p := amongToys(t)
		wall := p.put(rigid.Box, slice.Vec{0, 4, 0}, 8, 8, 8, 0.2)
		p.run(fmt.Sprintf("make 1 fixed true;move 1 %v;%s", wall.Position().Add(p.Pose.Angles.Frame().N.Scale(3)), travel))
		if _, off := p.seen(wall); off < 0.1 || off > 0.4 {
			t.Errorf("after %s the wall is %v ana", travel, off)
		}
		if p.run("travel -2"); p.Pose.Eye.Sub(wall.Position()).Dot(p.Pose.Angles.Frame().N) > -2 {
			t.Error("there is no way back")
		}
	}
	p := amongToys(t)
	p.put(rigid.Tesseract, slice.Vec{0.3, 9, 0}, 4)
	p.run("wait 4")
	if inside := p.World.Toys.Within(p.Pose.Eye, 0.1); len(inside) > 0 {
		t.Error("the eye is in it")
	}
}

func TestWhatIsHeldAgainstTheFloorStaysThereWhenLetGo(t *testing.T) {
	p := amongToys(t)
	ball := p.put(rigid.Ball, slice.Vec{3, 0.5, 0}, 1)
	p.run("make 1 bounce 0.9;grab 1;look 0,-60;wait 2")
	held, at := ball.Energy(), ball.Position()
	if p.run("throw 0;wait 0.5"); held > 0.01 || ball.Position().Sub(at).Len() > 0.1 {
		t.Errorf("it has an energy of %v, and then moves %v", held, ball.Position().Sub(at))
	}
}
