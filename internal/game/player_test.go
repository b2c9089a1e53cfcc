package game

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/input"
	"github.com/hypercut/hypercut/slice"
)

var start = slice.Pose{
	Eye:    hyper.Cell{-1e9, 70, 12, 3}.Corner(),
	Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-2)},
}

// play gives one intent, then two seconds of rest, in uneven frames.
func play(p *Player, in input.Intent) (frames int) {
	for i := range 120 {
		before := p.Pose
		if p.Step(&in, float64(1+i%3)/120, 100); p.Pose != before {
			frames++
		}
		in = input.Intent{}
	}
	return frames
}

func TestAnEasedTurnIsExact(t *testing.T) {
	p, by := &Player{Pose: start}, hyper.Angles{ZW: 3 * input.Notch, XW: -input.Notch}
	if frames := play(p, input.Intent{Spin: by}); p.Pose != start.Turn(by) || frames < 8 {
		t.Errorf("it took %d frames to reach %v", frames, p.Pose)
	}
	if play(p, input.Intent{Spin: hyper.Angles{}.Sub(by)}); p.Pose != start {
		t.Errorf("it came back to %v", p.Pose)
	}
	p.Align()
	if play(p, input.Intent{}); p.Pose != (slice.Pose{Eye: start.Eye, Angles: hyper.Angles{XW: -hyper.QuarterTurn}}) {
		t.Errorf("it aligned to %v", p.Pose)
	}
}

func TestFlightKeepsTheCutAndTravelReverses(t *testing.T) {
	p, held := &Player{Pose: start, Yaw: 31}, func(a input.Action) input.Intent { return input.Intent{Held: input.Set(0).With(a)} }
	if play(p, held(input.Forward)); p.Pose.Eye == start.Eye || p.Pose.Cut() != start.Cut() {
		t.Errorf("it flew to %v", p.Pose)
	}
	there := p.Pose
	if play(p, held(input.Ana)); p.Pose.Cut() == there.Cut() {
		t.Error("E does not travel")
	}
	if play(p, held(input.Kata)); p.Pose != there {
		t.Errorf("Q came back to %v", p.Pose)
	}
	p.Locked = true
	if play(p, input.Intent{Held: held(input.Ana).Held, Spin: start.Angles, Drag: start.Angles}); p.Pose != there {
		t.Errorf("locked, it went to %v", p.Pose)
	}
}
