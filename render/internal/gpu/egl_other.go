//go:build cgo && !js && !linux

package gpu

import (
	"errors"

	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// Headless fails, since this system has no EGL.
func Headless() (glcontext.Context, error) {
	return nil, errors.New("OpenGL 4.1 is needed, and without a display that takes EGL, which this system lacks")
}
