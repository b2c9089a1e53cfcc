package input

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/event"
)

// Finger is one on a screen. X and Y are in its own points, right and down, and At is as in an event.
type Finger struct {
	ID   int
	X, Y float64
	At   [2]float64
}

// Touch turns fingers into a stick and the events of a mouse. On foot, a thumb at the lower left walks and any other finger looks.
// Otherwise a finger is the left button. Two fingers that move up or down are the wheel.
type Touch struct {
	// IsUsed is set once there has been a finger.
	IsUsed bool

	// thumb is nil unless one is on the stick, which it went down on at origin.
	thumb  *Finger
	origin Finger
	// fingers are the others, and isClicking is set while the first holds the left button.
	fingers    []Finger
	isClicking bool
}

// These are in points.
const stickReach, pointsPerNotch = 48, 24

// Down takes a new finger.
func (t *Touch) Down(f Finger, isOnFoot bool) []event.Event {
	t.IsUsed = true
	if isOnFoot && t.thumb == nil && f.At[0] < -0.25 && f.At[1] < -0.1 {
		t.thumb, t.origin = &f, f
		return nil
	}
	t.fingers = append(t.fingers, f)
	if len(t.fingers) > 1 || isOnFoot {
		return t.letGo(f)
	}
	t.isClicking = true
	return []event.Event{{Kind: event.Move, At: f.At}, {Kind: event.Press, Button: "mouse-left", At: f.At}}
}

func (t *Touch) letGo(f Finger) []event.Event {
	if !t.isClicking {
		return nil
	}
	t.isClicking = false
	return []event.Event{{Kind: event.Release, Button: "mouse-left", At: f.At}}
}

// Move takes one that has moved.
func (t *Touch) Move(f Finger) []event.Event {
	// A finger has less room than a mouse to look round in.
	const lookGain = 2.5
	if t.thumb != nil && t.thumb.ID == f.ID {
		t.thumb = &f
	}
	i := slices.IndexFunc(t.fingers, func(other Finger) bool { return other.ID == f.ID })
	if i < 0 {
		return nil
	}
	x, y := f.X-t.fingers[i].X, f.Y-t.fingers[i].Y
	t.fingers[i] = f
	switch count := float64(len(t.fingers)); {
	case count > 1:
		return []event.Event{{Kind: event.Scroll, Y: -y / pointsPerNotch / count, At: f.At, Accelerated: true}}
	case t.isClicking:
		return []event.Event{{Kind: event.Move, X: x, Y: y, At: f.At}}
	}
	return []event.Event{{Kind: event.Move, X: lookGain * x, Y: lookGain * y, At: f.At}}
}

// Up takes one that has gone.
func (t *Touch) Up(f Finger) []event.Event {
	if t.thumb != nil && t.thumb.ID == f.ID {
		t.thumb = nil
		return nil
	}
	t.fingers = slices.DeleteFunc(t.fingers, func(other Finger) bool { return other.ID == f.ID })
	return t.letGo(f)
}

// Stick returns how the thumb pushes, from -1 to 1 rightward and downward.
func (t *Touch) Stick() (push [2]float32) {
	if t.thumb == nil {
		return push
	}
	x, y := t.thumb.X-t.origin.X, t.thumb.Y-t.origin.Y
	reach := max(math.Hypot(x, y), stickReach)
	return [2]float32{float32(x / reach), float32(y / reach)}
}
