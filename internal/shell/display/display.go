// Package display is what the program needs of a system's windows. Package window is the desktop's.
package display

import (
	"errors"
	"io"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/stream/farm"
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

// None is the system of a program that was built without a C compiler. It can serve a world, and join one by script.
type None struct{}

// These are as [System] says.

func (None) HasScreen() bool                        { return false }
func (None) Open(string, int, int) (Display, error) { return nil, ErrNoScreen }
func (None) Hidden() (glcontext.Context, error)     { return nil, ErrNoScreen }
func (None) Play(io.Reader) error                   { return ErrNoScreen }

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
	// Copy puts a text on the clipboard.
	Copy(text string)
	SetTitle(string)
	SetVsync(on bool)
	SetFullScreen(on bool)
}

// Page is a display in a browser.
type Page interface {
	Display
	// Hands returns the Web Workers.
	Hands() *farm.Pool
	// Site returns the page's address without its query.
	Site() string
	// Tell is called after each frame.
	Tell(Status)
	// Commands are lines of the console that the page's own scripts ask for.
	Commands() <-chan Command
	// ChooseFile asks the user for one, which comes as a drop. Download gives them one.
	ChooseFile()
	Download(path string) error
	// IsForFingers reports whether it is played by touch.
	IsForFingers() bool
	// Prompt asks for a line in the browser's own way, which brings up a phone's keyboard. It is empty if they decline.
	Prompt(question, usual string) string
	// Warnings say what the browser has refused.
	Warnings() <-chan string
}

// Status is how the game stands.
type Status struct {
	// Query is that of the view's link, or empty to leave the address alone. Save is the file that a reload is to come back to.
	Query, Save string
	// IsComplete is set if all of the view has arrived.
	IsComplete bool
	// IsCovered is set while the menu or the console is open, and IsOnFoot if a thumb is to walk.
	IsCovered, IsOnFoot, IsEmbedded, IsLesson, IsShared bool
	Abilities                                           action.Ability
}

// Command is a line, and what takes all that it prints, or its failure.
type Command struct {
	Line  string
	Reply func(printed string, err error)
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
func (blind) Copy(string)                 {}
func (blind) SetTitle(string)             {}
func (blind) SetVsync(bool)               {}
func (blind) SetFullScreen(bool)          {}
