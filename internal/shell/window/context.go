// Package window makes OpenGL contexts, with a window or without, and turns a window's events into input.
// It is the only importer of GLFW. Call it from the main thread, locked.
package window

import (
	"os"
	"runtime"

	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// HasDisplay reports whether there is a screen to open a window on.
func HasDisplay() bool { return HasX() || os.Getenv("WAYLAND_DISPLAY") != "" }

// HasX reports whether there is an X server, on a system whose windows need one.
func HasX() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != ""
}

// Hidden returns the context of a window that is never shown.
func Hidden() (glcontext.Context, error) {
	w, err := open("hypercut", 16, 16, false)
	if err != nil {
		return nil, err
	}
	return w, nil
}
