package input

import (
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func controls() *Controls { return &Controls{Bindings: Defaults(), Looking: true, Sensitivity: 1} }

func press(b Button) Event { return Event{Kind: Press, Button: b} }

func spin(c *Controls, n int, notches, gap float64) (sum hyper.Angle) {
	for range n {
		sum += c.Read([]Event{{Kind: Scroll, Y: notches}}, gap).Spin.ZW
	}
	return sum
}

func TestWheel(t *testing.T) {
	if got := spin(controls(), 10, 0.1, 0.016); got != Notch {
		t.Errorf("ten tenths make %d, and a notch is %d", got, Notch)
	}
	if got := spin(controls(), 20, -1, 0.2); got != -20*Notch {
		t.Errorf("twenty slow notches make %v", got.Radians())
	}
	if got := spin(controls(), 20, 1, 0.02); got < 40*Notch || got%Notch != 0 {
		t.Errorf("twenty fast notches make %v", got.Radians())
	}
}

func TestWhichPlaneTheWheelTurns(t *testing.T) {
	up, sideways := Event{Kind: Scroll, Y: 1}, Event{Kind: Scroll, X: 1}
	zw, xw := hyper.Angles{ZW: Notch}, hyper.Angles{XW: Notch}
	for name, c := range map[string]struct {
		events []Event
		want   hyper.Angles
	}{
		"plain":                  {[]Event{up}, zw},
		"sideways":               {[]Event{sideways}, xw},
		"shift":                  {[]Event{press("left-shift"), up}, xw},
		"shift sent as sideways": {[]Event{press("right-shift"), sideways}, xw},
		"sprinting":              {[]Event{press("left-shift"), press("w"), up}, zw},
		"sprinting, as sideways": {[]Event{press("left-shift"), press("w"), sideways}, zw},
	} {
		if got := controls().Read(c.events, 1).Spin; got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestHeldKeys(t *testing.T) {
	c := controls()
	if !c.Read([]Event{press("e"), {Kind: Release, Button: "e"}, press("w")}, 1).Held.Has(Ana) {
		t.Error("a tap within one frame is lost")
	}
	if held := c.Read(nil, 1).Held; held != Set(0).With(Forward) {
		t.Errorf("held: %b", held)
	}
	if held := c.Read([]Event{{Kind: Blur}}, 1).Held; held != 0 {
		t.Errorf("after losing focus, held: %b", held)
	}
}

func TestTheMouseTurnsTheHeadOrTheCut(t *testing.T) {
	c, move := controls(), Event{Kind: Move, X: 30, Y: -10}
	if in := c.Read([]Event{move}, 1); in.Yaw <= 0 || in.Pitch <= 0 || in.Drag != (hyper.Angles{}) {
		t.Errorf("looking: %+v", in)
	}
	if in := c.Read([]Event{press("mouse-middle"), move}, 1); in.Yaw != 0 || in.Drag.ZW <= 0 || in.Drag.XW != 3*in.Drag.ZW {
		t.Errorf("turning: %+v", in)
	}
}

func TestAGamepadPressesAndReleases(t *testing.T) {
	var pad Pad
	c := controls()
	held := func(a bool, stickY, trigger float32) Set {
		return c.Read(pad.Append(nil, [len(PadButtons)]bool{a}, [6]float32{1: stickY, 4: -1, 5: trigger}), 1).Held
	}
	if got := held(true, -0.9, 1); got != Set(0).With(Up).With(Forward).With(Break) {
		t.Errorf("held: %b", got)
	}
	if held(false, -0.4, -1) != Set(0).With(Forward) || held(false, -0.1, -1) != 0 || held(false, -0.4, -1) != 0 {
		t.Error("the stick does not hold and let go with some play")
	}
}

func TestEveryDefaultButtonExistsAndHasOneAction(t *testing.T) {
	b := Defaults()
	for action, buttons := range b {
		for _, button := range buttons {
			if !slices.Contains(Buttons(), string(button)) || b.actions(button) != Set(0).With(Action(action)) {
				t.Errorf("%s is unknown or bound twice", button)
			}
		}
	}
}
