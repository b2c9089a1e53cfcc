// Package display is what the program needs of a system's windows. Package window is the desktop's.
package display

import (
	"errors"
	"io"

	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// System is where displays come from.
type System interface {
	// HasScreen reports whether there is a screen to open a window on.
	HasScreen() bool
	// Open shows a window. Its size is in the screen's units, of which a pixel may be a fraction.
	Open(title string, width, height int) (Display, error)
	// Hidden returns the context of a window that is never shown, or ErrNoScreen.
	Hidden() (glcontext.Context, error)
	// Play has a sound device read a mix from now on. It is called once at most, on a goroutine of its own.
	Play(mix io.Reader) error
}

// ErrNoScreen says that there is nowhere to make a window, even a hidden one.
var ErrNoScreen = errors.New("there is no screen")

// Player is whoever is at a display: a person, or a program that plays.
type Player interface {
	// Poll returns what has happened, and the seconds since the last call. It waits up to some seconds for anything.
	Poll(wait float64) (events []event.Event, seconds float64)
	Closing() bool
	// Size is in pixels, which need not be the units that the cursor moves in.
	Size() (width, height int)
	// Swap ends a frame.
	Swap()
}

// Display is a window with a current context.
type Display interface {
	glcontext.Context
	Player
	// Cursor is from -1 to 1 rightward and upward.
	Cursor() [2]float64
	// Label returns what is printed on a button.
	Label(event.Button) string
	// Shows reports whether there is a screen to copy frames to.
	Shows() bool
	Capture(on bool)
	SetTitle(string)
	SetVsync(on bool)
	SetFullScreen(on bool)
}

// Blind returns a display that shows nothing, for the soak and the tests to play through.
func Blind(context glcontext.Context, player Player) Display { return blind{context, player} }

type blind struct {
	glcontext.Context
	Player
}

func (blind) Cursor() (at [2]float64)     { return at }
func (blind) Label(b event.Button) string { return event.Label(b) }
func (blind) Shows() bool                 { return false }
func (blind) Capture(bool)                {}
func (blind) SetTitle(string)             {}
func (blind) SetVsync(bool)               {}
func (blind) SetFullScreen(bool)          {}
