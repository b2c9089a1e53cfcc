package input

import (
	"math"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
)

func controls() *Controls {
	return &Controls{Bindings: action.Defaults(), Looking: true, Sensitivity: 1, Step: action.Notch}
}

func press(b event.Button) event.Event { return event.Event{Kind: event.Press, Button: b} }

func spin(c *Controls, n int, notches, gap float64) (sum hyper.Angle) {
	for range n {
		sum += c.Read([]event.Event{{Kind: event.Scroll, Y: notches}}, gap).Spin.ZW
	}
	return sum
}

func TestWheel(t *testing.T) {
	if got := spin(controls(), 10, 0.1, 0.016); got != action.Notch {
		t.Errorf("ten tenths make %d, and a notch is %d", got, action.Notch)
	}
	if got := spin(controls(), 20, -1, 0.2); got != -20*action.Notch {
		t.Errorf("twenty slow notches make %v", got.Radians())
	}
	if got := spin(controls(), 20, 1, 0.02); got < 40*action.Notch || got%action.Notch != 0 {
		t.Errorf("twenty fast notches make %v", got.Radians())
	}
}

func TestWhichPlaneTheWheelTurns(t *testing.T) {
	up, sideways := event.Event{Kind: event.Scroll, Y: 1}, event.Event{Kind: event.Scroll, X: 1}
	zw, xw := hyper.Angles{ZW: action.Notch}, hyper.Angles{XW: action.Notch}
	for name, c := range map[string]struct {
		events []event.Event
		want   hyper.Angles
	}{
		"plain":                  {[]event.Event{up}, zw},
		"sideways":               {[]event.Event{sideways}, xw},
		"shift":                  {[]event.Event{press("left-shift"), up}, xw},
		"shift sent as sideways": {[]event.Event{press("right-shift"), sideways}, xw},
		"sprinting":              {[]event.Event{press("left-shift"), press("w"), up}, zw},
		"sprinting, as sideways": {[]event.Event{press("left-shift"), press("w"), sideways}, zw},
	} {
		if got := controls().Read(c.events, 1).Spin; got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestHeldKeys(t *testing.T) {
	c := controls()
	if !slices.Contains(c.Read([]event.Event{press("e"), {Kind: event.Release, Button: "e"}, press("w")}, 1).Pressed, action.Ana) {
		t.Error("a tap within one frame is lost")
	}
	if held := c.Read(nil, 1).Held.Set(); held != action.Set(0).With(action.Forward) {
		t.Errorf("held: %b", held)
	}
	if held := c.Read([]event.Event{{Kind: event.Blur}}, 1).Held.Set(); held != 0 {
		t.Errorf("after losing focus, held: %b", held)
	}
}

func TestTheMouseTurnsTheHeadOrTheCut(t *testing.T) {
	c, move := controls(), event.Event{Kind: event.Move, X: 30, Y: -10}
	if in := c.Read([]event.Event{move}, 1); in.Yaw <= 0 || in.Pitch <= 0 || in.Drag != (hyper.Angles{}) {
		t.Errorf("looking: %+v", in)
	}
	if in := c.Read([]event.Event{press("mouse-middle"), move}, 1); in.Yaw != 0 || in.Drag.ZW <= 0 || in.Drag.XW != 3*in.Drag.ZW {
		t.Errorf("turning: %+v", in)
	}
}

func TestASticksPushIsAnalogueAndItsPressesDoNotChatter(t *testing.T) {
	var pad event.Pad
	c := controls()
	for _, step := range []struct {
		x, y, trigger float32
		ahead, aside  float64
		presses       int
	}{
		{0.1, -0.15, 0.15, 0, 0, 0},
		{0, -0.4, 0, 0.25, 0, 0},
		{0, -0.6, 0, 0.5, 0, 1},
		{0, -0.48, 0, 0.35, 0, 0},
		{0, -0.6, 0, 0.5, 0, 0},
		{-0.36, 0.48, 0, -0.4, -0.3, 0},
		// Some sticks reach the corners of a square.
		{1, -1, 1, math.Sqrt2 / 2, math.Sqrt2 / 2, 3},
		{0, 0, 0, 0, 0, 0},
	} {
		state := event.PadState{Sticks: [2][2]float32{{step.x, step.y}}, Triggers: [2]float32{1: step.trigger}}
		in := c.Read(pad.Append(nil, state), 1)
		ahead, aside := in.Held.Axis(action.Forward, action.Back), in.Held.Axis(action.Right, action.Left)
		if math.Hypot(ahead-step.ahead, aside-step.aside) > 1e-6 || len(in.Pressed) != step.presses {
			t.Errorf("%+v leads %v ahead and %v aside, and presses %v", step, ahead, aside, in.Pressed)
		}
		if in.Held.Has(action.Break) != (step.trigger == 1) {
			t.Errorf("%+v holds %b", step, in.Held.Set())
		}
	}
}

func TestScrollsOnMacOS(t *testing.T) {
	const slowClick = 6554.0 / 65536
	for name, c := range map[string]struct {
		deltas  []float64
		notches hyper.Angle
	}{
		"three slow clicks":             {[]float64{-slowClick, -slowClick, -slowClick}, -3},
		"a fast spin":                   {[]float64{slowClick, 0.8127, 2.6403, 7.1231, 11.0372}, 15},
		"a finger, point by point":      {slices.Repeat([]float64{0.1}, 20), 1},
		"half a second of a fast swipe": {slices.Repeat([]float64{0.1 * 28}, 30), 42},
	} {
		var sum hyper.Angle
		controls := controls()
		for _, delta := range c.deltas {
			sum += controls.Read([]event.Event{event.MacScroll(0, delta)}, 1.0/60).Spin.ZW
		}
		if sum != c.notches*action.Notch {
			t.Errorf("%s: %v notches", name, float64(sum)/float64(action.Notch))
		}
	}
}

func TestEveryDefaultButtonExistsAndHasOneAction(t *testing.T) {
	b := action.Defaults()
	for act, buttons := range b {
		for _, button := range buttons {
			if !slices.Contains(event.Buttons(), string(button)) {
				t.Errorf("%s is unknown", button)
			}
			for other := range action.Action(act) {
				if other.Clashes(action.Action(act)) && slices.Contains(b[other], button) {
					t.Errorf("%s is bound twice", button)
				}
			}
		}
	}
}
