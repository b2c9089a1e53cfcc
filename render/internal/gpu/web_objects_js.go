package gpu

import (
	"cmp"
	"fmt"
	"image"
	"syscall/js"
)

// webFormats has for each format its internal one, and the layout and type of what is written to it.
var webFormats = [...]struct{ internal, layout, kind string }{
	R8:       {"R8", "RED", "UNSIGNED_BYTE"},
	RGBA8:    {"RGBA8", "RGBA", "UNSIGNED_BYTE"},
	R16F:     {"R16F", "RED", "FLOAT"},
	RG16F:    {"RG16F", "RG", "FLOAT"},
	RGBA16F:  {"RGBA16F", "RGBA", "FLOAT"},
	R32F:     {"R32F", "RED", "FLOAT"},
	RG32F:    {"RG32F", "RG", "FLOAT"},
	RGBA32F:  {"RGBA32F", "RGBA", "FLOAT"},
	R16UI:    {"R16UI", "RED_INTEGER", "UNSIGNED_SHORT"},
	RG32UI:   {"RG32UI", "RG_INTEGER", "UNSIGNED_INT"},
	RGBA32I:  {"RGBA32I", "RGBA_INTEGER", "INT"},
	Depth16:  {"DEPTH_COMPONENT16", "DEPTH_COMPONENT", "UNSIGNED_SHORT"},
	Depth32F: {"DEPTH_COMPONENT32F", "DEPTH_COMPONENT", "FLOAT"},
}

type webTexture struct {
	device  *web
	name    js.Value
	binding int // 2D or 3D
	spec    TextureSpec
}

func (d *web) NewTexture(spec TextureSpec) Texture {
	t := &webTexture{device: d, name: d.create("Texture"), binding: d.enum("TEXTURE_2D"), spec: spec}
	if spec.Depth > 0 {
		t.binding = d.enum("TEXTURE_3D")
	}
	t.bindToChange()
	if format := d.enum(webFormats[spec.Format].internal); spec.Depth > 0 {
		d.call("texStorage3D", t.binding, 1, format, spec.Width, spec.Height, spec.Depth)
	} else {
		d.call("texStorage2D", t.binding, 1, format, spec.Width, spec.Height)
	}
	set := func(value string, parameters ...string) {
		for _, parameter := range parameters {
			d.call("texParameteri", t.binding, d.enum(parameter), d.enum(value))
		}
	}
	filter, wrap := "NEAREST", "CLAMP_TO_EDGE"
	if spec.Smooth {
		filter = "LINEAR"
	}
	if spec.Repeat {
		wrap = "REPEAT"
	}
	set(filter, "TEXTURE_MIN_FILTER", "TEXTURE_MAG_FILTER")
	set(wrap, "TEXTURE_WRAP_S", "TEXTURE_WRAP_T", "TEXTURE_WRAP_R")
	if spec.Smooth && spec.Format.IsDepth() {
		set("COMPARE_REF_TO_TEXTURE", "TEXTURE_COMPARE_MODE")
	}
	return t
}

// bindToChange uses a unit that no program reads, so that the pass in hand keeps its textures.
func (t *webTexture) bindToChange() {
	t.device.call("activeTexture", t.device.enum("TEXTURE0")+MaxSamplers)
	t.device.call("bindTexture", t.binding, t.name)
}

func (t *webTexture) Write(at Box, texels []byte) {
	t.bindToChange()
	d, f := t.device, webFormats[t.spec.Format]
	layout, kind, array := d.enum(f.layout), d.enum(f.kind), d.send(f.kind, texels)
	if t.spec.Depth > 0 {
		d.call("texSubImage3D", t.binding, 0, at.X, at.Y, at.Z, at.Width, at.Height, at.Depth, layout, kind, array)
	} else {
		d.call("texSubImage2D", t.binding, 0, at.X, at.Y, at.Width, at.Height, layout, kind, array)
	}
}

func (t *webTexture) Free() { t.device.free("Texture", t.name) }

type webTarget struct {
	device *web
	name   js.Value
	size   image.Point
	format Format
}

func (d *web) NewTarget(colour, depth Texture) (Target, error) {
	spec := cmp.Or(colour, depth).(*webTexture).spec
	t := &webTarget{d, d.create("Framebuffer"), image.Pt(spec.Width, spec.Height), spec.Format}
	framebuffer, output := d.enum("FRAMEBUFFER"), d.enum("NONE")
	d.call("bindFramebuffer", framebuffer, t.name)
	if colour != nil {
		output = d.enum("COLOR_ATTACHMENT0")
		d.call("framebufferTexture2D", framebuffer, output, d.enum("TEXTURE_2D"), colour.(*webTexture).name, 0)
	}
	if depth != nil {
		d.call("framebufferTexture2D", framebuffer, d.enum("DEPTH_ATTACHMENT"), d.enum("TEXTURE_2D"), depth.(*webTexture).name, 0)
	}
	d.call("drawBuffers", js.Global().Get("Array").Call("of", output))
	d.call("readBuffer", output)
	if status := d.call("checkFramebufferStatus", framebuffer).Int(); status != d.enum("FRAMEBUFFER_COMPLETE") {
		t.Free()
		return nil, fmt.Errorf("%s cannot draw to its targets at %dx%d (status %#x)", d.info.Name, spec.Width, spec.Height, status)
	}
	return t, nil
}

func (t *webTarget) Read(y, rows int, into []byte) {
	d, kind := t.device, webFormats[t.format].kind
	d.call("bindFramebuffer", d.enum("READ_FRAMEBUFFER"), t.name)
	d.call("readPixels", 0, y, t.size.X, rows, d.enum("RGBA"), d.enum(kind), d.room(kind, len(into)))
	js.CopyBytesToGo(into, d.scratch)
}

func (t *webTarget) Free() { t.device.free("Framebuffer", t.name) }

func (d *web) Copy(from, to Target) {
	a, b, filter := from.(*webTarget), to.(*webTarget), "NEAREST"
	if a.size != b.size {
		filter = "LINEAR"
	}
	d.call("bindFramebuffer", d.enum("FRAMEBUFFER"), b.name)
	d.call("bindFramebuffer", d.enum("READ_FRAMEBUFFER"), a.name)
	d.call("blitFramebuffer", 0, 0, a.size.X, a.size.Y, 0, 0, b.size.X, b.size.Y, d.enum("COLOR_BUFFER_BIT"), d.enum(filter))
}

type webBuffer struct {
	device         *web
	name           js.Value
	binding, usage string
	// vertexArray is its own if it holds vertices, and otherwise the device's.
	vertexArray js.Value
}

func (d *web) NewBuffer(spec BufferSpec) Buffer {
	b := &webBuffer{device: d, name: d.create("Buffer"), binding: "UNIFORM_BUFFER", usage: "STREAM_DRAW", vertexArray: d.noVertices}
	switch spec.Use {
	case Indices:
		b.binding, b.usage = "ELEMENT_ARRAY_BUFFER", "STATIC_DRAW"
	case Vertices:
		b.binding, b.vertexArray = "ARRAY_BUFFER", d.create("VertexArray")
		b.describe(spec.Attributes)
	}
	return b
}

func (b *webBuffer) bind() {
	b.device.call("bindVertexArray", b.vertexArray)
	b.device.call("bindBuffer", b.device.enum(b.binding), b.name)
}

func (b *webBuffer) describe(attributes []Attribute) {
	kinds := [...]string{FourFloats: "FLOAT", FourBytes: "UNSIGNED_BYTE"}
	b.bind()
	stride, offset := 0, 0
	for _, a := range attributes {
		stride += 4 * arrays[kinds[a]].bytes
	}
	for i, a := range attributes {
		b.device.call("vertexAttribPointer", i, 4, b.device.enum(kinds[a]), a == FourBytes, stride, offset)
		b.device.call("enableVertexAttribArray", i)
		offset += 4 * arrays[kinds[a]].bytes
	}
}

func (b *webBuffer) Write(data []byte) {
	b.bind()
	b.device.call("bufferData", b.device.enum(b.binding), b.device.send("UNSIGNED_BYTE", data), b.device.enum(b.usage))
}

func (b *webBuffer) Free() {
	b.device.free("Buffer", b.name)
	if b.binding == "ARRAY_BUFFER" {
		b.device.free("VertexArray", b.vertexArray)
	}
}
