package render

import (
	"fmt"
	"log/slog"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// driver is what the context can do.
type driver struct {
	name               string
	maxSize, maxTexels int
	// complaint is the first error that the debug output gave since the last check.
	complaint string
}

func (d *driver) open(procAddress func(string) unsafe.Pointer) error {
	if err := gl.InitWithProcAddrFunc(procAddress); err != nil {
		return fmt.Errorf("OpenGL 4.1 is needed, and the driver lacks %w", err)
	}
	d.name = gl.GoStr(gl.GetString(gl.RENDERER))
	version := gl.GoStr(gl.GetString(gl.VERSION))
	if integer(gl.MAJOR_VERSION)*10+integer(gl.MINOR_VERSION) < 41 {
		return fmt.Errorf("OpenGL 4.1 is needed, and %s has %s", d.name, version)
	}
	d.maxSize, d.maxTexels = integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_TEXTURE_BUFFER_SIZE)
	slog.Debug("OpenGL", "renderer", d.name, "version", version)

	if hasExtension("GL_KHR_debug") {
		gl.Enable(gl.DEBUG_OUTPUT)
		gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
		gl.DebugMessageCallback(func(_, kind, _, severity uint32, _ int32, message string, _ unsafe.Pointer) {
			if kind == gl.DEBUG_TYPE_ERROR && d.complaint == "" {
				d.complaint = strings.TrimSpace(message)
			}
			if severity != gl.DEBUG_SEVERITY_NOTIFICATION {
				slog.Debug("OpenGL", "message", strings.TrimSpace(message))
			}
		}, nil)
	}
	return nil
}

// check returns the first GL error since the last call, in the driver's words if it has any.
func (d *driver) check() error {
	code, complaint := gl.GetError(), d.complaint
	d.complaint = ""
	switch code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return fmt.Errorf("%s is out of memory", d.name)
	}
	return fmt.Errorf("OpenGL error %#x %s", code, complaint)
}

func integer(name uint32) int {
	var v int32
	gl.GetIntegerv(name, &v)
	return int(v)
}

func hasExtension(name string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}
