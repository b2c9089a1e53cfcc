//go:build cgo

// Package window makes windows with OpenGL contexts, and turns what happens in them into events.
// It is the only importer of GLFW. Call it from the main thread, locked.
package window

import (
	_ "embed"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/shell/speaker"
)

// Desktop implements [display.System].
type Desktop struct{}

// HasScreen implements [display.System].
func (Desktop) HasScreen() bool { return hasX() || os.Getenv("WAYLAND_DISPLAY") != "" }

// hasX reports whether there is an X server, on a system whose windows need one.
func hasX() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != ""
}

//go:embed icon.png
var icon string

// Open implements [display.System].
func (Desktop) Open(title string, width, height int) (display.Display, error) {
	if !hasX() {
		return nil, errors.New("under Wayland the window needs Xwayland, and DISPLAY is not set; turn that on in the compositor")
	}
	w, err := open(title, width, height, true)
	if err != nil {
		return nil, err
	}
	w.handle.SetSizeLimits(160, 90, glfw.DontCare, glfw.DontCare)
	w.listen()
	// macOS takes its icon from the application's bundle.
	if img, err := png.Decode(strings.NewReader(icon)); err == nil && runtime.GOOS != "darwin" {
		w.handle.SetIcon([]image.Image{img})
	}
	return w, nil
}

// Hidden implements [display.System].
func (Desktop) Hidden() (glcontext.Context, error) {
	if !hasX() {
		return nil, display.ErrNoScreen
	}
	w, err := open("hypercut", 16, 16, false)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Play implements [display.System].
func (Desktop) Play(mix io.Reader) error { return speaker.Play(mix) }
