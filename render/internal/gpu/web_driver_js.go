package gpu

import (
	"errors"
	"fmt"
	"image"
	"syscall/js"

	"github.com/hypercut/hypercut/internal/base/glcontext"
)

// webGL is a WebGL 2 context. Looking a name up costs several times what a call does, so each is looked up once.
type webGL struct {
	context   js.Value
	functions map[string]js.Value
	constants map[string]int
	// scratch is where bytes cross between the two languages.
	scratch js.Value
}

// call takes arguments as [js.ValueOf] does.
func (gl *webGL) call(name string, args ...any) js.Value {
	function, isKnown := gl.functions[name]
	if !isKnown {
		function = gl.context.Get(name).Call("bind", gl.context)
		gl.functions[name] = function
	}
	return function.Invoke(args...)
}

func (gl *webGL) enum(name string) int {
	value, isKnown := gl.constants[name]
	if !isKnown {
		value = gl.context.Get(name).Int()
		gl.constants[name] = value
	}
	return value
}

// arrays have the class and the size of an element of each type.
var arrays = map[string]struct {
	class string
	bytes int
}{
	"UNSIGNED_BYTE": {"Uint8Array", 1}, "UNSIGNED_SHORT": {"Uint16Array", 2}, "UNSIGNED_INT": {"Uint32Array", 4},
	"INT": {"Int32Array", 4}, "FLOAT": {"Float32Array", 4},
}

// room returns some bytes of the scratch, as an array of a type. It is good until the next call.
func (gl *webGL) room(kind string, bytes int) js.Value {
	if gl.scratch.IsUndefined() || gl.scratch.Length() < bytes {
		gl.scratch = js.Global().Get("Uint8Array").New(2 * bytes)
	}
	return js.Global().Get(arrays[kind].class).New(gl.scratch.Get("buffer"), 0, bytes/arrays[kind].bytes)
}

// send returns room that holds some bytes.
func (gl *webGL) send(kind string, data []byte) js.Value {
	array := gl.room(kind, len(data))
	js.CopyBytesToJS(gl.scratch, data)
	return array
}

// web is the device of a WebGL 2 context.
type web struct {
	*webGL
	info       Info
	noVertices js.Value
	screen     webTarget
	// target and program are those of the pass in hand.
	target  *webTarget
	program *webProgram
	// objects and programs count those that have been made and not freed, and frames those since any was made.
	objects, programs, frames int
}

// Open returns the device of a context.
func Open(c glcontext.Context) (Device, error) {
	gl := &webGL{context: c.(glcontext.Web).WebGL(), functions: map[string]js.Value{}, constants: map[string]int{}}
	if gl.call("getExtension", "EXT_color_buffer_float").IsNull() {
		return nil, errors.New("this browser's WebGL 2 cannot draw to floats (EXT_color_buffer_float); try a newer browser or device")
	}
	name := gl.enum("RENDERER")
	if unmasked := gl.call("getExtension", "WEBGL_debug_renderer_info"); !unmasked.IsNull() {
		name = unmasked.Get("UNMASKED_RENDERER_WEBGL").Int()
	}
	gl.call("pixelStorei", gl.enum("PACK_ALIGNMENT"), 1)
	gl.call("pixelStorei", gl.enum("UNPACK_ALIGNMENT"), 1)
	gl.call("disable", gl.enum("DITHER"))
	size := gl.call("getParameter", gl.enum("MAX_TEXTURE_SIZE")).Int()
	info := Info{Name: gl.call("getParameter", name).String(), MaxSize: size, Dialect: Web}
	return &web{webGL: gl, info: info, noVertices: gl.call("createVertexArray")}, nil
}

// Headless fails, since a page draws only on its canvas.
func Headless() (glcontext.Context, error) {
	return nil, errors.New("a browser draws only on its page")
}

func (d *web) Info() Info { return d.info }

func (d *web) Close() { d.call("deleteVertexArray", d.noVertices) }

func (d *web) create(kind string) js.Value {
	d.objects++
	d.frames = 0
	return d.call("create" + kind)
}

func (d *web) free(kind string, object js.Value) {
	d.objects--
	d.call("delete"+kind, object)
}

func (d *web) Finish() { glcontext.Fence(d.context)() }

// EndFrame asks only after something has been made, since the answer waits for another process.
func (d *web) EndFrame() error {
	if d.frames++; d.frames > 1 {
		return nil
	}
	switch code := d.call("getError").Int(); code {
	case d.enum("NO_ERROR"):
		return nil
	case d.enum("OUT_OF_MEMORY"):
		return fmt.Errorf("%s is out of memory", d.info.Name)
	default:
		return fmt.Errorf("WebGL error %#x", code)
	}
}

func (d *web) CountObjects() (objects, programs int) { return d.objects, d.programs }

func (d *web) Screen(size image.Point) Target {
	d.screen = webTarget{device: d, name: js.Null(), size: size, format: RGBA8}
	return &d.screen
}
