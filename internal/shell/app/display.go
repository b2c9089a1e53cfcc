package app

import (
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// display is what a session needs of a window. The soak and the tests play through one that shows nothing.
type display interface {
	glcontext.Context
	// Poll returns what has happened, and the seconds since the last call. It waits up to some seconds for anything.
	Poll(wait float64) (events []event.Event, seconds float64)
	Closing() bool
	// Size is in pixels, which need not be the units that the cursor moves in.
	Size() (width, height int)
	Cursor() [2]float64
	Label(event.Button) string
	// Shows reports whether there is a screen to copy frames to. Swap ends a frame.
	Shows() bool
	Swap()
	Capture(on bool)
	SetTitle(string)
	SetVsync(on bool)
	SetFullScreen(on bool)
}

// blind is the parts of a display that mean nothing without a screen.
type blind struct{ glcontext.Context }

func (blind) Cursor() (at [2]float64)     { return at }
func (blind) Label(b event.Button) string { return event.Label(b) }
func (blind) Shows() bool                 { return false }
func (blind) Capture(bool)                {}
func (blind) SetTitle(string)             {}
func (blind) SetVsync(bool)               {}
func (blind) SetFullScreen(bool)          {}
