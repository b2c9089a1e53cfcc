// Package glcontext is what joins the makers of OpenGL contexts to the renderer.
package glcontext

import (
	"errors"
	"unsafe"
)

// Context is an OpenGL 4.1 core context that is current on the calling thread.
type Context interface {
	// ProcAddress returns the address of a GL function.
	ProcAddress(name string) unsafe.Pointer
	Close()
}

// ErrVersion is what opening a context gives if the driver is too old.
var ErrVersion = errors.New("OpenGL 4.1 is needed, and the graphics driver does not offer it")
