// Package window makes OpenGL contexts, with a window or without, and turns a window's events into input.
// It is the only importer of GLFW. Call it from the main thread, locked.
package window

import (
	"errors"
	"os"
	"runtime"
	"unsafe"
)

// Context is a current OpenGL 4.1 core context.
type Context interface {
	ProcAddress(name string) unsafe.Pointer
	Close()
}

var errNoVersion = errors.New("OpenGL 4.1 is needed, and the graphics driver does not offer it")

// HasDisplay reports whether there is a screen to open a window on.
func HasDisplay() bool { return hasX() || os.Getenv("WAYLAND_DISPLAY") != "" }

// hasX reports whether there is an X server, on a system whose windows need one.
func hasX() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != ""
}

// Headless returns a context that shows nothing: from EGL where there is one, or else of a hidden window.
func Headless() (Context, error) {
	context, err := openEGL()
	if err == nil || !hasX() {
		return context, err
	}
	w, err := open("hypercut", 16, 16, false)
	if err != nil {
		return nil, err
	}
	return w, nil
}
