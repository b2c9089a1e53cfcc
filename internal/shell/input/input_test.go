package input

import (
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
)

func controls() *Controls {
	return &Controls{Bindings: action.Defaults(), Looking: true, Sensitivity: 1}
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
	if !c.Read([]event.Event{press("e"), {Kind: event.Release, Button: "e"}, press("w")}, 1).Held.Has(action.Ana) {
		t.Error("a tap within one frame is lost")
	}
	if held := c.Read(nil, 1).Held; held != action.Set(0).With(action.Forward) {
		t.Errorf("held: %b", held)
	}
	if held := c.Read([]event.Event{{Kind: event.Blur}}, 1).Held; held != 0 {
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

func TestAGamepadPressesAndReleases(t *testing.T) {
	var pad event.Pad
	c := controls()
	held := func(a bool, stickY, trigger float32) action.Set {
		return c.Read(pad.Append(nil, [len(event.PadButtons)]bool{a}, [6]float32{1: stickY, 4: -1, 5: trigger}), 1).Held
	}
	if got := held(true, -0.9, 1); got != action.Set(0).With(action.Up).With(action.Forward).With(action.Break) {
		t.Errorf("held: %b", got)
	}
	if held(false, -0.4, -1) != action.Set(0).With(action.Forward) || held(false, -0.1, -1) != 0 || held(false, -0.4, -1) != 0 {
		t.Error("the stick does not hold and let go with some play")
	}
}

func TestEveryDefaultButtonExistsAndHasOneAction(t *testing.T) {
	b := action.Defaults()
	for act, buttons := range b {
		for _, button := range buttons {
			if !slices.Contains(event.Buttons(), string(button)) || b.Of(button) != action.Set(0).With(action.Action(act)) {
				t.Errorf("%s is unknown or bound twice", button)
			}
		}
	}
}
