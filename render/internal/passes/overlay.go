package passes

import (
	"cmp"
	"image"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// overlay is what the GPU holds of text and panels.
type overlay struct {
	vertices     gpu.Buffer
	count        int
	atlas        *image.Alpha
	atlasVersion int
	album        *image.NRGBA
	albumVersion int
}

// emptyAlbum gives the shader a texture while a canvas has no pictures.
var emptyAlbum = image.NewNRGBA(image.Rect(0, 0, 1, 1))

// overlayPass is no part of the frame: it draws over the finished picture, wherever that is.
var overlayPass = pass{
	name: "overlay", program: overlayProgram, reads: []resource{glyphs, album}, writes: []resource{picture},
	state: gpu.State{Blend: gpu.Over},
	draw: func(p *Pipeline) {
		p.call.Vertices = p.overlay.vertices
		p.drawVertices(gpu.Triangles, p.overlay.count)
	},
}

// Present copies the last frame to the window, and draws a canvas over it.
func (p *Pipeline) Present(c *canvas.Canvas) error {
	screen := p.device.Screen(p.layout.picture)
	p.device.Copy(p.textures[picture].target, screen)
	return p.drawCanvas(c, screen)
}

// Stamp draws a canvas into the last frame itself.
func (p *Pipeline) Stamp(c *canvas.Canvas) error { return p.drawCanvas(c, p.textures[picture].target) }

func (p *Pipeline) drawCanvas(c *canvas.Canvas, target gpu.Target) error {
	if len(c.Vertices) == 0 {
		return nil
	}
	o := &p.overlay
	if o.vertices == nil {
		o.vertices = p.device.NewBuffer(gpu.BufferSpec{Use: gpu.Vertices, Attributes: []gpu.Attribute{gpu.FourFloats, gpu.FourBytes}})
	}
	o.vertices.Write(gpu.Bytes(c.Vertices))
	if atlas, version := c.Atlas(); atlas != o.atlas || version != o.atlasVersion {
		o.atlas, o.atlasVersion = atlas, version
		p.allocate(glyphs, atlas.Rect.Dx(), atlas.Rect.Dy(), 0).fill(atlas.Pix)
	}
	pictures, version := c.Album()
	if pictures = cmp.Or(pictures, emptyAlbum); pictures != o.album || version != o.albumVersion {
		o.album, o.albumVersion = pictures, version
		p.allocate(album, pictures.Rect.Dx(), pictures.Rect.Dy(), 0).fill(pictures.Pix)
	}
	o.count = len(c.Vertices)
	return p.runOn(&overlayPass, target, 0)
}

func (o *overlay) free() {
	if o.vertices != nil {
		o.vertices.Free()
	}
}
