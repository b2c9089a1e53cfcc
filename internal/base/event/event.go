// Package event is what a user does with keys, a mouse or a gamepad, as plain data.
package event

// Button names a key by its place on a US keyboard, or a button of the mouse or a gamepad.
type Button string

// Kind is a kind of event.
type Kind uint8

// The kinds of event.
const (
	Press Kind = iota
	Release
	Repeat
	// Push is how far a stick or a trigger is pushed now, from 0 to 1, in X. Presses and releases come as well.
	Push
	// Scroll is in notches, and may be a fraction of one.
	Scroll
	// Move is the mouse's, in pixels right and down.
	Move
	// Blur is the loss of focus. No release follows for what is held.
	Blur
	// Type is a character of text.
	Type
	// Drop is a file that was let go over the window.
	Drop
)

// Event is one thing that the user did.
type Event struct {
	Kind   Kind
	Button Button
	X, Y   float64
	// At is where a free cursor is, from -1 to 1 rightward and upward, in an event of the mouse.
	At   [2]float64
	Rune rune
	Path string
	// Accelerated is set for a scroll that the system has sped up already.
	Accelerated bool
}

// LetsGo reports whether the event ends the holding of something.
func (e Event) LetsGo() bool {
	return e.Kind == Release || e.Kind == Blur || e.Kind == Push && e.X == 0
}

// Change returns the event of a button going down, or coming up.
func Change(b Button, down bool) Event {
	if down {
		return Event{Kind: Press, Button: b}
	}
	return Event{Kind: Release, Button: b}
}
