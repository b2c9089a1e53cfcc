package player

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// sealed is a script that leaves a walker in a box whose air is -2 <= x, z, w < 3 and 10 <= y < 14.
const sealed = "box -3,9,-3,-3 4,15,4,4 stone; goto 0.5,11.62,0.5,0.5; mode walk;"

var sealedAir = hyper.Region{Min: hyper.Cell{-2, 10, -2, -2}, Max: hyper.Cell{3, 14, 3, 3}}

func TestARoomIsEnteredByItsDoorInW(t *testing.T) {
	const (
		door   = "fill -1,10,-1,-3 2,12,2,-2 air"
		window = "fill -1,11,-1,-3 2,12,2,-2 air"
	)
	rng := rand.New(rand.NewPCG(6, 6))
	for i := range 40 {
		// The cut is tilted so little that the normal leads to the door.
		angles := hyper.Angles{ZW: hyper.Radians(0.2 * rng.Float64()), XW: hyper.Radians(-0.2 * rng.Float64())}.Scale(float64(min(i/4, 1)))
		for opening, enters := range map[string]bool{"": false, window: false, door: true} {
			p := begin(t, level, slice.Pose{Angles: angles})
			p.run(sealed + opening + "; goto 0.5,11.62,0.5,-4; shape " + []string{"prisms", "cubes"}[i%2])
			p.run([]string{"hold ana 1", "travel 4.5"}[i/2%2])
			if sealedAir.Contains(p.Pose.Eye.Cell()) != enters {
				t.Errorf("walk %d, after %q, ends at %v", i, opening, p.Pose)
			}
		}
	}
}

func TestAWallStopsTravelAndIsRemarkedOnOnce(t *testing.T) {
	for _, line := range []string{"hold ana 5", "hold ana+sprint 5", "travel 9", "travel 3.5", "travel 10000"} {
		p := begin(t, level, slice.Pose{})
		p.run(sealed)
		events, err := p.Run(line)
		eye := p.Pose.Eye.Sub(hyper.Point{})
		if err != nil || len(events) != 1 || fmt.Sprint(events[0]) != travelStopped || eye[hyper.W] < 2.75 || eye[hyper.W] >= 3 {
			t.Errorf("%s ends at %v, with %v and %v", line, eye, events, err)
		}
		// The way back is open at once.
		p.run("hold kata 0.1")
		if back := eye[hyper.W] - p.Pose.Eye[hyper.W].Float(); math.Abs(back-0.45) > 1e-9 {
			t.Errorf("after %s, Q goes %v", line, back)
		}
	}
}

// closet is a script that leaves a walker in a space one cell wide, in rock three cells thick.
const closet = "fill -3,10,-3,-3 4,15,4,4 stone; fill 0,10,0,0 1,12,1,1 air; goto 0.5,11.62,0.5,0.02; mode walk;"

var closetEye = hyper.Cell{0, 11, 0, 0}

func TestATurnLiftsNobodyThroughARoofAndSaysWhenItIsStopped(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	p := begin(t, level, slice.Pose{})
	p.run(closet)
	stops := 0
	for i := range 200 {
		p.run("mode fly; normal 0,0,0,1; goto 0.5,11.62,0.5,0.02; shape " + []string{"prisms", "cubes"}[i%2] + "; mode walk")
		normal := hyper.Vec{rng.NormFloat64(), 0, rng.NormFloat64(), rng.NormFloat64()}.Unit()
		events, err := p.Run(fmt.Sprintf("normal %v,0,%v,%v", normal[hyper.X], normal[hyper.Z], normal[hyper.W]))
		var want []Event
		if p.Pose.Angles.Frame().N.Sub(normal).Len() > 1e-6 {
			want = []Event{Warning(turnStopped)}
			stops++
		}
		if err != nil || !slices.Equal(events, want) || p.Pose.Eye.Cell() != closetEye {
			t.Fatalf("towards %v it ends at %v, with %v and %v", normal, p.Pose, events, err)
		}
	}
	if stops < 10 || stops > 150 {
		t.Errorf("%d turns of 200 were stopped", stops)
	}
}

func TestAMarkIsNotSaidToBeAheadWhenAWallStopsTheTurn(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	p := begin(t, level, slice.Pose{})
	p.run(closet)
	stops := 0
	for range 30 {
		mark := hyper.Point{}.Add(hyper.Vec{9 * rng.NormFloat64(), 12, 9 * rng.NormFloat64(), 9 * rng.NormFloat64()})
		p.run("mode fly; normal 0,0,0,1; goto " + mark.String() + "; mark far; goto 0.5,11.62,0.5,0.02; shape cubes; mode walk")
		events, err := p.Run("face far")
		stopped := slices.Equal(events, []Event{Warning(turnStopped)})
		cut := p.Pose.Cut()
		if err != nil || len(events) != 1 || !stopped && math.Abs(cut.Distance(mark)) > 0.5 {
			t.Fatalf("towards %v it ends at %v, with %v and %v", mark, p.Pose, events, err)
		}
		if stopped {
			stops++
		}
	}
	if stops == 0 {
		t.Error("no turn was stopped")
	}
}

func TestCubesAreRefusedWhereTheyLeaveNoRoom(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	p := begin(t, level, slice.Pose{})
	p.run(closet)
	refusals := 0
	for range 100 {
		p.run(fmt.Sprintf("mode fly; shape prisms; turn zw %v; turn xw %v", rng.Float64(), rng.Float64()))
		p.run("goto 0.5,11.62,0.5,0.5; mode walk")
		err := p.try("shape cubes")
		if errors.Is(err, errNoRoom) {
			refusals++
		}
		if p.Cubes != (err == nil) || p.Pose.Eye.Cell() != closetEye {
			t.Fatalf("it ends at %v, with cubes %v and %v", p.Pose, p.Cubes, err)
		}
	}
	if refusals == 0 || refusals == 100 {
		t.Errorf("cubes were refused %d times in 100", refusals)
	}
}

func TestBackspaceStopsAtAWallAndCanBeTriedAgain(t *testing.T) {
	p := begin(t, level, slice.Pose{})
	p.run("goto 0.5,11.62,0.5,0.5; mode walk; travel 8; fill -9,10,-9,4 9,14,9,5 stone; cut-before")
	if p.Pose.Eye.Cell()[hyper.W] != 5 {
		t.Errorf("it went back to %v", p.Pose)
	}
	if got := p.run("undo; cut-before; where"); !strings.HasPrefix(got, "0.5 11.62 0.5 0.5 ") {
		t.Errorf("with the wall gone it went back to %s", got)
	}
}

func TestTravelGoesOverHills(t *testing.T) {
	const hill = "fill -9,10,-9,2 9,11,9,20 sand; fill -9,11,-9,4 9,13,9,20 sand; fill -9,13,-9,6 9,14,9,20 sand;"
	// The eye meets the ledges at every part of a stride.
	for i := range 15 {
		for _, line := range []string{"travel 9", "hold ana 2"} {
			p := begin(t, level, slice.Pose{})
			start := 0.5 + 0.005*float64(i)
			p.run(fmt.Sprintf("%s goto 0.5,11.62,0.5,%v; mode walk", hill, start))
			events, err := p.Run(line)
			short := start + 9 - p.Pose.Eye[hyper.W].Float()
			if err != nil || events != nil || p.feet() != 14 || short > 0.076 || line == "travel 9" && short > 1e-9 {
				t.Errorf("%s from %v ends at %v, with %v and %v", line, start, p.Pose.Eye, events, err)
			}
		}
	}
}

func TestFarTravelOnFootEndsInFlightUnlessAWallComesFirst(t *testing.T) {
	for walls, want := range map[string]float64{"": 1e9, "; fill -9,1,-9,9000 9,40,9,9001 stone": 9000} {
		p := begin(t, level, slice.Pose{})
		p.run("goto 0.5,11.62,0.5,0.5; mode walk" + walls)
		events, err := p.Run("travel 1e9")
		if w := p.Pose.Eye.Sub(hyper.Point{})[hyper.W]; err != nil || len(events) != 1 || p.Flying || math.Abs(w-want) > 0.6 {
			t.Errorf("it is at %v, with %v and %v", p.Pose, events, err)
		}
	}
}

func TestAStuckWalkerWorksNoHarderThanAMovingOne(t *testing.T) {
	work := func(script, hold string) int {
		p := begin(t, level, slice.Pose{Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}})
		p.run(script + hold)
		before := p.body.Space.Work
		p.run(hold)
		return p.body.Space.Work - before
	}
	for _, shape := range []string{"shape prisms;", "shape cubes;"} {
		for _, hold := range []string{"hold ana 5", "hold forward+ana+up 5"} {
			moving := work(shape+"goto 0.5,11.62,0.5,0.5; mode walk;", hold)
			stuck := work(shape+"fill -9,10,-9,-9 9,20,9,9 stone;"+sealed, hold)
			if stuck > moving {
				t.Errorf("%s %s: stuck it does %d, and moving %d", shape, hold, stuck, moving)
			}
		}
	}
}
