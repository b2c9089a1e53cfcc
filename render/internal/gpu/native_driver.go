//go:build cgo && !js

package gpu

import (
	"fmt"
	"log/slog"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// native is the device of an OpenGL 4.1 core context.
type native struct {
	info Info
	// noVertices is the vertex array of the draws that have none.
	noVertices uint32
	screen     nativeTarget
	// target and program are those of the pass in hand.
	target  *nativeTarget
	program *nativeProgram
	// queue is for llvmpipe alone.
	queue queue
	// churned is set if a program or a target has been made since the last frame.
	churned bool
}

// complaint is the first error that the debug output has given in this frame. The bindings have one callback for all
// contexts.
var complaint string

// Open returns the device of a context.
func Open(c glcontext.Context) (Device, error) {
	if err := gl.InitWithProcAddrFunc(c.ProcAddress); err != nil {
		return nil, fmt.Errorf("OpenGL 4.1 is needed, and the driver lacks %w", err)
	}
	name := gl.GoStr(gl.GetString(gl.RENDERER))
	version := gl.GoStr(gl.GetString(gl.VERSION))
	if integer(gl.MAJOR_VERSION)*10+integer(gl.MINOR_VERSION) < 41 {
		return nil, fmt.Errorf("OpenGL 4.1 is needed, and %s has %s", name, version)
	}
	slog.Debug("OpenGL", "renderer", name, "version", version)
	if hasExtension("GL_KHR_debug") {
		gl.Enable(gl.DEBUG_OUTPUT)
		gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
		gl.DebugMessageCallback(onDebugMessage, nil)
	}
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.Disable(gl.DITHER)
	gl.Enable(gl.PROGRAM_POINT_SIZE)

	d := &native{info: Info{Name: name, MaxSize: integer(gl.MAX_TEXTURE_SIZE), Dialect: Desktop}}
	d.info.Llvmpipe = strings.Contains(name, "llvmpipe")
	if d.info.Llvmpipe {
		keepHeap()
	}
	d.noVertices = generate(gl.GenVertexArrays)
	return d, nil
}

func onDebugMessage(_, kind, _, severity uint32, _ int32, message string, _ unsafe.Pointer) {
	if kind == gl.DEBUG_TYPE_ERROR && complaint == "" {
		complaint = strings.TrimSpace(message)
	}
	if severity != gl.DEBUG_SEVERITY_NOTIFICATION {
		slog.Debug("OpenGL", "message", strings.TrimSpace(message))
	}
}

func (d *native) Info() Info { return d.info }

func (d *native) Close() {
	// A program is not freed while it is in use.
	gl.UseProgram(0)
	release(gl.DeleteVertexArrays, d.noVertices)
	d.queue.free()
}

func (d *native) Finish() { gl.Finish() }

func (d *native) EndFrame() error {
	if d.churned {
		d.churned = false
		trimHeap()
	}
	words := complaint
	complaint = ""
	code := gl.GetError()
	switch code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return fmt.Errorf("%s is out of memory", d.info.Name)
	}
	return fmt.Errorf("OpenGL error %#x %s", code, words)
}

func (d *native) CountObjects() (objects, programs int) {
	// A driver may hand out the lowest free name or the next one, so the search goes well past a new one.
	fresh := generate(gl.GenFramebuffers)
	release(gl.DeleteFramebuffers, fresh)
	for name := range fresh + 4096 {
		for _, is := range [...]bool{gl.IsTexture(name), gl.IsBuffer(name), gl.IsFramebuffer(name), gl.IsVertexArray(name)} {
			if is {
				objects++
			}
		}
		if gl.IsProgram(name) {
			programs++
		}
	}
	return objects, programs
}

// generate and release handle one name at a time, in memory of its own: cgo refuses any that also holds Go pointers.
func generate(names func(int32, *uint32)) (name uint32) {
	names(1, &name)
	return name
}

func release(names func(int32, *uint32), name uint32) { names(1, &name) }

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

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
