//go:build cgo

package window

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// Window is a window with a current context.
type Window struct {
	handle   *glfw.Window
	events   []event.Event
	pad      event.Pad
	focused  bool
	captured bool
	polledAt float64
	// The cursor's last place. It is unknown after a capture, whose jump must not turn the view.
	cursorX, cursorY float64
	cursorKnown      bool
	windowed         [4]int // where it was before it went full screen
}

func open(title string, width, height int, visible bool) (w *Window, err error) {
	// Without a display, Init logs, reports success and leaves the next call to panic.
	before := log.Writer()
	log.SetOutput(io.Discard)
	defer log.SetOutput(before)
	defer func() {
		if recover() != nil {
			w, err = nil, fmt.Errorf("cannot open the display %q", os.Getenv("DISPLAY"))
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("cannot open the display: %w", err)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHintString(glfw.X11ClassName, "hypercut")
	glfw.WindowHintString(glfw.X11InstanceName, "hypercut")
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	if !visible {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	handle, err := glfw.CreateWindow(width, height, title, nil, nil)
	if handle == nil {
		glfw.Terminate()
		if cause, ok := errors.AsType[*glfw.Error](err); ok {
			return nil, fmt.Errorf("%w (%s)", glcontext.ErrVersion, cause.Desc)
		}
		return nil, glcontext.ErrVersion
	}
	handle.MakeContextCurrent()
	return &Window{handle: handle}, nil
}

// ProcAddress implements [glcontext.Context].
func (w *Window) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

// Close implements [glcontext.Context].
func (w *Window) Close() {
	w.handle.Destroy()
	glfw.Terminate()
}

// Size returns the size in pixels. It is 0 by 0 while the window is minimised.
func (w *Window) Size() (width, height int) {
	if w.handle.GetAttrib(glfw.Iconified) == glfw.True {
		return 0, 0
	}
	return w.handle.GetFramebufferSize()
}

// Cursor returns where the cursor is, from -1 to 1 rightward and upward. One that is captured is in the middle.
func (w *Window) Cursor() (at [2]float64) {
	if width, height := w.handle.GetSize(); !w.captured && width > 0 && height > 0 {
		x, y := w.cursorX, w.cursorY
		if !w.cursorKnown {
			x, y = w.handle.GetCursorPos()
		}
		return [2]float64{2*x/float64(width) - 1, 1 - 2*y/float64(height)}
	}
	return at
}

// Poll returns what has happened since the last call, good until the next, and how many seconds that was. It waits up to
// some seconds for anything.
func (w *Window) Poll(wait float64) (events []event.Event, seconds float64) {
	w.events = w.events[:0]
	if wait > 0 {
		glfw.WaitEventsTimeout(wait)
	} else {
		glfw.PollEvents()
	}
	w.events = w.pad.Append(w.events, w.padState())
	before := w.polledAt
	w.polledAt = glfw.GetTime()
	return w.events, w.polledAt - before
}

// Closing reports whether the user has closed the window.
func (w *Window) Closing() bool { return w.handle.ShouldClose() }

// Shows reports that there is a screen.
func (w *Window) Shows() bool { return true }

// Swap shows what was drawn.
func (w *Window) Swap() { w.handle.SwapBuffers() }

// Copy implements [display.Display].
func (w *Window) Copy(text string) { w.handle.SetClipboardString(text) }

// SetTitle sets the title.
func (w *Window) SetTitle(title string) { w.handle.SetTitle(title) }

// SetVsync says whether Swap waits for the screen.
func (w *Window) SetVsync(on bool) {
	if on {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
}

// Capture hides the cursor and keeps it in the window, or lets it go.
func (w *Window) Capture(on bool) {
	if on == w.captured {
		return
	}
	w.captured, w.cursorKnown = on, false
	cursor, raw := glfw.CursorNormal, glfw.False
	if on {
		cursor, raw = glfw.CursorDisabled, glfw.True
	}
	w.handle.SetInputMode(glfw.CursorMode, cursor)
	if glfw.RawMouseMotionSupported() {
		w.handle.SetInputMode(glfw.RawMouseMotion, raw)
	}
}

// SetFullScreen fills the main screen, or goes back to the window as it was.
func (w *Window) SetFullScreen(on bool) {
	at, screen := &w.windowed, glfw.GetPrimaryMonitor()
	switch full := w.handle.GetMonitor() != nil; {
	case on && !full && screen != nil:
		at[0], at[1] = w.handle.GetPos()
		at[2], at[3] = w.handle.GetSize()
		mode := screen.GetVideoMode()
		w.handle.SetMonitor(screen, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	case !on && full:
		w.handle.SetMonitor(nil, at[0], at[1], at[2], at[3], 0)
	default:
		return
	}
	w.cursorKnown = false
}
