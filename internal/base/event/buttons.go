package event

import (
	"fmt"
	"strings"
)

// PadButtons are a gamepad's, in the order of the standard layout.
var PadButtons = [...]Button{
	"pad-a", "pad-b", "pad-x", "pad-y", "pad-left-bumper", "pad-right-bumper", "pad-back", "pad-start", "pad-guide",
	"pad-left-thumb", "pad-right-thumb", "pad-up", "pad-right", "pad-down", "pad-left",
}

// padAxes are the buttons that each axis stands for when it is pushed one way or the other. A trigger rests at -1.
var padAxes = [...][2]Button{
	{"pad-left-stick-left", "pad-left-stick-right"}, {"pad-left-stick-up", "pad-left-stick-down"},
	{"pad-right-stick-left", "pad-right-stick-right"}, {"pad-right-stick-up", "pad-right-stick-down"},
	{"", "pad-left-trigger"}, {"", "pad-right-trigger"},
}

// Pad turns the states of a gamepad into presses and releases.
type Pad struct {
	buttons [len(PadButtons)]bool
	axes    [len(padAxes)][2]bool
}

// Append adds the events that lead to a state.
func (p *Pad) Append(events []Event, buttons [len(PadButtons)]bool, axes [len(padAxes)]float32) []Event {
	set := func(was *bool, is bool, name Button) {
		if *was != is && name != "" {
			events = append(events, Change(name, is))
		}
		*was = is
	}
	for i, down := range buttons {
		set(&p.buttons[i], down, PadButtons[i])
	}
	for i, v := range axes {
		for side, push := range [...]float32{-v, v} {
			// It lets go nearer the middle than it takes hold, so that it does not chatter.
			set(&p.axes[i][side], push > 0.45 || p.axes[i][side] && push > 0.3, padAxes[i][side])
		}
	}
	return events
}

// Buttons returns the names of all that can be bound.
func Buttons() []string {
	names := strings.Fields(`space tab esc enter backspace delete insert home end page-up page-down up down left right caps-lock
		left-shift left-ctrl left-alt right-shift right-ctrl right-alt mouse-left mouse-right mouse-middle mouse-4 mouse-5`)
	names = append(names, strings.Split("abcdefghijklmnopqrstuvwxyz0123456789',-./;=[\\]`", "")...)
	for i := range 12 {
		names = append(names, fmt.Sprint("f", i+1))
	}
	for _, b := range PadButtons {
		names = append(names, string(b))
	}
	for _, axis := range padAxes {
		names = append(names, strings.Fields(string(axis[0]+" "+axis[1]))...)
	}
	return names
}

// Label returns a button's name as it is printed on a US keyboard.
func Label(b Button) string {
	if len(b) == 1 {
		return strings.ToUpper(string(b))
	}
	if side, ok := strings.CutPrefix(string(b), "mouse-"); ok {
		b = Button(side + "-mouse")
	}
	words := strings.Split(string(b), "-")
	for i, w := range words {
		words[i] = strings.ToUpper(w[:1]) + w[1:]
	}
	return strings.Join(words, " ")
}
