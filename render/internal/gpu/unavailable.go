//go:build !cgo && !js

package gpu

import (
	"errors"

	"github.com/hypercut/hypercut/internal/base/glcontext"
)

var errNoOpenGL = errors.New("this build cannot draw: OpenGL needs a native build with cgo (CGO_ENABLED=1)")

// Open fails, since this build has no OpenGL.
func Open(glcontext.Context) (Device, error) { return nil, errNoOpenGL }

// Headless fails, since this build has no OpenGL.
func Headless() (glcontext.Context, error) { return nil, errNoOpenGL }
