//go:build !linux

package window

import "errors"

func openEGL() (Context, error) {
	return nil, errors.New("OpenGL 4.1 is needed, and there is no display")
}
