package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/shaders"
)

// overlay is the buffers behind text and panels.
type overlay struct {
	vertexArray, vertices uint32
	atlas                 *image.Alpha
	atlasVersion          int
}

// Present copies the last frame to the window, and draws the canvas over it.
func (r *Renderer) Present(c *canvas.Canvas) error {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	r.copy(picture, picture)
	return r.drawCanvas(c)
}

// Stamp draws the canvas into the last frame itself.
func (r *Renderer) Stamp(c *canvas.Canvas) error {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.textures[picture].framebuffer)
	return r.drawCanvas(c)
}

func (r *Renderer) drawCanvas(c *canvas.Canvas) error {
	if len(c.Vertices) == 0 {
		return nil
	}
	prog, err := r.program(shaders.Overlay, 0, false)
	if err != nil {
		return err
	}
	o := &r.overlay
	if o.vertexArray == 0 {
		o.open()
	}
	if atlas, version := c.Atlas(); atlas != o.atlas || version != o.atlasVersion {
		o.atlas, o.atlasVersion = atlas, version
		r.store(glyphs, atlas.Rect.Dx(), atlas.Rect.Dy(), gl.Ptr(atlas.Pix))
	}
	gl.BindVertexArray(o.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, len(c.Vertices)*vertexSize, unsafe.Pointer(&c.Vertices[0]), gl.STREAM_DRAW)
	gl.Viewport(0, 0, int32(r.pictureWidth), int32(r.pictureHeight))
	gl.UseProgram(prog.id)
	state{blend: over}.apply()
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(c.Vertices)))
	return nil
}

const vertexSize = int(unsafe.Sizeof(canvas.Vertex{}))

func (o *overlay) open() {
	gl.GenVertexArrays(1, &o.vertexArray)
	gl.GenBuffers(1, &o.vertices)
	gl.BindVertexArray(o.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.vertices)
	gl.VertexAttribPointerWithOffset(0, 4, gl.FLOAT, false, int32(vertexSize), 0)
	gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, int32(vertexSize), unsafe.Offsetof(canvas.Vertex{}.Colour))
	gl.EnableVertexAttribArray(0)
	gl.EnableVertexAttribArray(1)
}

func (o *overlay) close() {
	gl.DeleteBuffers(1, &o.vertices)
	gl.DeleteVertexArrays(1, &o.vertexArray)
}
