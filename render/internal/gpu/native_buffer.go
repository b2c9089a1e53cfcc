//go:build cgo && !js

package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

type nativeBuffer struct {
	name           uint32
	binding, usage uint32
	// vertexArray is its own if it holds vertices, and otherwise the device's.
	vertexArray uint32
}

var nativeAttributes = [...]struct {
	kind  uint32
	bytes int32
}{FourFloats: {gl.FLOAT, 16}, FourBytes: {gl.UNSIGNED_BYTE, 4}}

func (d *native) NewBuffer(spec BufferSpec) Buffer {
	b := &nativeBuffer{name: generate(gl.GenBuffers), usage: gl.STREAM_DRAW, vertexArray: d.noVertices}
	switch spec.Use {
	case Uniforms:
		b.binding = gl.UNIFORM_BUFFER
	case Indices:
		b.binding = gl.ELEMENT_ARRAY_BUFFER
		b.usage = gl.STATIC_DRAW
	case Vertices:
		b.binding = gl.ARRAY_BUFFER
		b.vertexArray = generate(gl.GenVertexArrays)
		b.describe(spec.Attributes)
	}
	return b
}

func (b *nativeBuffer) bind() {
	gl.BindVertexArray(b.vertexArray)
	gl.BindBuffer(b.binding, b.name)
}

func (b *nativeBuffer) describe(attributes []Attribute) {
	b.bind()
	var stride, offset int32
	for _, a := range attributes {
		stride += nativeAttributes[a].bytes
	}
	for i, a := range attributes {
		gl.VertexAttribPointerWithOffset(uint32(i), 4, nativeAttributes[a].kind, a == FourBytes, stride, uintptr(offset))
		gl.EnableVertexAttribArray(uint32(i))
		offset += nativeAttributes[a].bytes
	}
}

func (b *nativeBuffer) Write(data []byte) {
	b.bind()
	gl.BufferData(b.binding, len(data), pointer(data), b.usage)
}

func (b *nativeBuffer) Free() {
	release(gl.DeleteBuffers, b.name)
	if b.binding == gl.ARRAY_BUFFER {
		release(gl.DeleteVertexArrays, b.vertexArray)
	}
}
