package event

import (
	"math"
	"slices"
	"strings"
)

// PadButtons are a gamepad's, in the order of the standard layout.
var PadButtons = [...]Button{
	"pad-a", "pad-b", "pad-x", "pad-y", "pad-left-bumper", "pad-right-bumper", "pad-back", "pad-start", "pad-guide",
	"pad-left-thumb", "pad-right-thumb", "pad-up", "pad-right", "pad-down", "pad-left",
}

// analogue are the buttons that the sticks and the triggers stand for.
var analogue = [...]Button{
	"pad-left-stick-left", "pad-left-stick-right", "pad-left-stick-up", "pad-left-stick-down",
	"pad-right-stick-left", "pad-right-stick-right", "pad-right-stick-up", "pad-right-stick-down",
	"pad-left-trigger", "pad-right-trigger",
}

// IsMouse reports whether a button is the mouse's.
func IsMouse(b Button) bool { return strings.HasPrefix(string(b), "mouse-") }

// IsPad reports whether a button is a gamepad's.
func IsPad(b Button) bool { return strings.HasPrefix(string(b), "pad-") }

// IsAnalogue reports whether a button is a stick or a trigger, which [Push] events tell of.
func IsAnalogue(b Button) bool { return slices.Contains(analogue[:], b) }

// PadState is a gamepad at one moment. The zero state is one that nobody touches.
type PadState struct {
	Buttons [len(PadButtons)]bool
	// Sticks are the left and the right one, from -1 to 1 rightward and downward.
	Sticks [2][2]float32
	// Triggers are from 0 to 1.
	Triggers [2]float32
}

// deadZone is how far a worn stick may rest from the middle.
const deadZone = 0.2

// pushes returns how far each of the analogue buttons is pushed.
func (s *PadState) pushes() (pushes [len(analogue)]float32) {
	for i, stick := range s.Sticks {
		// The dead zone is round, so that a stick leads the way that it points.
		length := float32(math.Hypot(float64(stick[0]), float64(stick[1])))
		scale := pastDeadZone(length) / max(length, deadZone)
		for side, push := range [...]float32{-stick[0], stick[0], -stick[1], stick[1]} {
			pushes[4*i+side] = max(push*scale, 0)
		}
	}
	for i, pull := range s.Triggers {
		pushes[4*len(s.Sticks)+i] = pastDeadZone(pull)
	}
	return pushes
}

func pastDeadZone(push float32) float32 { return min(max((push-deadZone)/(1-deadZone), 0), 1) }

// Pad turns the states of a gamepad into events.
type Pad struct {
	buttons [len(PadButtons)]bool
	pushes  [len(analogue)]float32
	pressed [len(analogue)]bool
}

// Append adds the events that lead to a state.
func (p *Pad) Append(events []Event, state PadState) []Event {
	set := func(was *bool, is bool, name Button) {
		if *was != is {
			events = append(events, Change(name, is))
		}
		*was = is
	}
	for i, down := range state.Buttons {
		set(&p.buttons[i], down, PadButtons[i])
	}
	for i, push := range state.pushes() {
		if push != p.pushes[i] {
			events = append(events, Event{Kind: Push, Button: analogue[i], X: float64(push)})
		}
		p.pushes[i] = push
		// It lets go nearer the middle than it takes hold, so that it does not chatter.
		set(&p.pressed[i], push > 0.45 || p.pressed[i] && push > 0.25, analogue[i])
	}
	return events
}
