//go:build cgo && !js

package gpu

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// nativeFormats has for each format its internal one, and the layout and type of what is written to it.
var nativeFormats = [...]struct {
	internal     int32
	layout, kind uint32
}{
	R8:       {gl.R8, gl.RED, gl.UNSIGNED_BYTE},
	RGBA8:    {gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE},
	R16F:     {gl.R16F, gl.RED, gl.FLOAT},
	RG16F:    {gl.RG16F, gl.RG, gl.FLOAT},
	RGBA16F:  {gl.RGBA16F, gl.RGBA, gl.FLOAT},
	R32F:     {gl.R32F, gl.RED, gl.FLOAT},
	RG32F:    {gl.RG32F, gl.RG, gl.FLOAT},
	RGBA32F:  {gl.RGBA32F, gl.RGBA, gl.FLOAT},
	R16UI:    {gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT},
	RG32UI:   {gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT},
	RGBA32I:  {gl.RGBA32I, gl.RGBA_INTEGER, gl.INT},
	Depth16:  {gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT},
	Depth32F: {gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT},
}

type nativeTexture struct {
	name    uint32
	binding uint32 // 2D or 3D
	spec    TextureSpec
}

func (d *native) NewTexture(spec TextureSpec) Texture {
	t := &nativeTexture{name: generate(gl.GenTextures), binding: gl.TEXTURE_2D, spec: spec}
	if spec.Depth > 0 {
		t.binding = gl.TEXTURE_3D
	}
	t.bindToChange()
	f := nativeFormats[spec.Format]
	if d.info.Llvmpipe && spec.Format == RGBA8 && spec.Depth == 0 {
		// It then keeps blue first, which its quick path for filtering needs. Texels are written and read as ever.
		f.internal, f.layout = gl.RGBA, gl.BGRA
	}
	if spec.Depth > 0 {
		gl.TexImage3D(t.binding, 0, f.internal, int32(spec.Width), int32(spec.Height), int32(spec.Depth), 0, f.layout, f.kind, nil)
	} else {
		gl.TexImage2D(t.binding, 0, f.internal, int32(spec.Width), int32(spec.Height), 0, f.layout, f.kind, nil)
	}

	filter := int32(gl.NEAREST)
	if spec.Smooth {
		filter = gl.LINEAR
	}
	gl.TexParameteri(t.binding, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(t.binding, gl.TEXTURE_MAG_FILTER, filter)
	if spec.Smooth && spec.Format.IsDepth() {
		gl.TexParameteri(t.binding, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	}
	wrap := int32(gl.CLAMP_TO_EDGE)
	if spec.Repeat {
		wrap = gl.REPEAT
	}
	for _, axis := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(t.binding, axis, wrap)
	}
	return t
}

// bindToChange uses a unit that no program reads, so that the pass in hand keeps its textures.
func (t *nativeTexture) bindToChange() {
	gl.ActiveTexture(gl.TEXTURE0 + MaxSamplers)
	gl.BindTexture(t.binding, t.name)
}

func (t *nativeTexture) Write(at Box, texels []byte) {
	t.bindToChange()
	f := nativeFormats[t.spec.Format]
	x, y := int32(at.X), int32(at.Y)
	width, height := int32(at.Width), int32(at.Height)
	if t.spec.Depth > 0 {
		gl.TexSubImage3D(t.binding, 0, x, y, int32(at.Z), width, height, int32(at.Depth), f.layout, f.kind, pointer(texels))
	} else {
		gl.TexSubImage2D(t.binding, 0, x, y, width, height, f.layout, f.kind, pointer(texels))
	}
}

func (t *nativeTexture) Free() { release(gl.DeleteTextures, t.name) }

type nativeTarget struct {
	name          uint32
	width, height int32
	format        Format
}

func (d *native) NewTarget(colour, depth Texture) (Target, error) {
	d.churned = true
	spec := cmp.Or(colour, depth).(*nativeTexture).spec
	t := &nativeTarget{name: generate(gl.GenFramebuffers), width: int32(spec.Width), height: int32(spec.Height), format: spec.Format}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.name)
	output := uint32(gl.NONE)
	if colour != nil {
		output = gl.COLOR_ATTACHMENT0
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, output, gl.TEXTURE_2D, colour.(*nativeTexture).name, 0)
	}
	if depth != nil {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.(*nativeTexture).name, 0)
	}
	gl.DrawBuffers(1, &output)
	gl.ReadBuffer(output)
	status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER)
	if status != gl.FRAMEBUFFER_COMPLETE {
		t.Free()
		return nil, fmt.Errorf("%s cannot draw to its targets at %dx%d (status %#x)", d.info.Name, spec.Width, spec.Height, status)
	}
	return t, nil
}

func (d *native) Screen(size image.Point) Target {
	d.screen = nativeTarget{width: int32(size.X), height: int32(size.Y), format: RGBA8}
	return &d.screen
}

func (t *nativeTarget) Read(y, rows int, into []byte) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.name)
	gl.ReadPixels(0, int32(y), t.width, int32(rows), gl.RGBA, nativeFormats[t.format].kind, pointer(into))
}

func (t *nativeTarget) Free() { release(gl.DeleteFramebuffers, t.name) }

func (d *native) Copy(from, to Target) {
	a, b := from.(*nativeTarget), to.(*nativeTarget)
	filter := uint32(gl.NEAREST)
	if a.width != b.width || a.height != b.height {
		filter = gl.LINEAR
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, b.name)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, a.name)
	gl.BlitFramebuffer(0, 0, a.width, a.height, 0, 0, b.width, b.height, gl.COLOR_BUFFER_BIT, filter)
}
