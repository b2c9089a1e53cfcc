package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/stream/drawlist"
)

// polygons is the world on the GPU: one arena of 8-byte words, the table of their bricks, and indices that every
// draw shares. There are no vertices; the shader makes them from its vertex number.
type polygons struct {
	vertexArray  uint32
	indices      [2]uint32 // for walls and for floors
	words, slots arena
	parts        arena // of creatures
	uploaded     *drawlist.Geometry
	version      uint64
}

// shape is how a kind of polygon is drawn.
type shape struct {
	shift, corners int32
}

var (
	wall  = shape{shift: 2, corners: 4}
	floor = shape{shift: 3, corners: 6}
)

func (s shape) indices() int32 { return 3 * (s.corners - 2) }

// arena is a buffer that is written whole.
type arena struct {
	id       uint32
	capacity int
}

func (p *polygons) open(r *Renderer) {
	gl.GenVertexArrays(1, &p.vertexArray)
	gl.BindVertexArray(p.vertexArray)
	gl.GenBuffers(2, &p.indices[0])
	for i, s := range [...]shape{wall, floor} {
		var indices []uint16
		for polygon := range uint16(drawlist.Batch) {
			first := polygon << s.shift
			for k := uint16(2); k < uint16(s.corners); k++ {
				indices = append(indices, first, first+k-1, first+k)
			}
		}
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, p.indices[i])
		gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, 2*len(indices), gl.Ptr(indices), gl.STATIC_DRAW)
	}

	p.words.open(r, polygonWords, gl.RG32UI)
	p.slots.open(r, slots, gl.RGBA32I)
	p.parts.open(r, parts, gl.RGBA32F)
}

func (a *arena) open(r *Renderer, res resource, texel uint32) {
	gl.GenBuffers(1, &a.id)
	a.write(nil, 0)
	r.bind(res, gl.TEXTURE_BUFFER)
	gl.TexBuffer(gl.TEXTURE_BUFFER, texel, a.id)
}

// write replaces the contents. The old storage is orphaned, so a frame that still reads it is not waited for.
func (a *arena) write(data unsafe.Pointer, size int) {
	if size > a.capacity || size < a.capacity/2 || a.capacity == 0 {
		a.capacity = (size + size/8 + 4096) &^ 15
	}
	gl.BindBuffer(gl.TEXTURE_BUFFER, a.id)
	gl.BufferData(gl.TEXTURE_BUFFER, a.capacity, nil, gl.STREAM_DRAW)
	if size > 0 {
		gl.BufferSubData(gl.TEXTURE_BUFFER, 0, size, data)
	}
}

func (p *polygons) close() {
	gl.DeleteBuffers(1, &p.parts.id)
	gl.DeleteBuffers(1, &p.slots.id)
	gl.DeleteBuffers(1, &p.words.id)
	gl.DeleteBuffers(2, &p.indices[0])
	gl.DeleteVertexArrays(1, &p.vertexArray)
}

func (p *polygons) bytes() int { return p.words.capacity + p.slots.capacity + drawlist.IndexBytes }

func (p *polygons) upload(g *drawlist.Geometry, maxTexels int) error {
	gl.BindVertexArray(p.vertexArray)
	if g == p.uploaded && g.Version == p.version {
		return nil
	}
	if len(g.Polygons) > maxTexels {
		return fmt.Errorf("the view has %d polygons and the driver takes %d: use a smaller --radius", len(g.Polygons), maxTexels)
	}
	p.uploaded, p.version = g, g.Version
	p.words.write(unsafe.Pointer(unsafe.SliceData(g.Polygons)), 8*len(g.Polygons))
	p.slots.write(unsafe.Pointer(unsafe.SliceData(g.Slots)), 16*len(g.Slots))
	return nil
}

func (p *polygons) draw(prog *program, list drawlist.List) {
	p.drawRange(prog, list.Floors, floor)
	p.drawRange(prog, list.Walls, p.walls())
}

// walls returns the shape of the frame's walls.
func (p *polygons) walls() shape {
	if p.uploaded.Slanted {
		return floor
	}
	return wall
}

// drawRange takes two calls at most: the whole batches as instances, and the rest. A base vertex would do it in one,
// but some drivers leave that out of the vertex number.
func (p *polygons) drawRange(prog *program, polygons drawlist.Range, s shape) {
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, p.indices[s.shift-wall.shift])
	gl.Uniform1i(prog.shift, s.shift)
	batches, rest := int32(polygons.Count/drawlist.Batch), int32(polygons.Count%drawlist.Batch)
	if batches > 0 {
		gl.Uniform1i(prog.first, int32(polygons.First))
		gl.DrawElementsInstanced(gl.TRIANGLES, drawlist.Batch*s.indices(), gl.UNSIGNED_SHORT, nil, batches)
	}
	if rest > 0 {
		gl.Uniform1i(prog.first, int32(polygons.First)+batches*drawlist.Batch)
		gl.DrawElements(gl.TRIANGLES, rest*s.indices(), gl.UNSIGNED_SHORT, nil)
	}
}

// outline draws a list's edges as lines.
func (p *polygons) outline(prog *program, list drawlist.List) {
	lines := func(polygons drawlist.Range, s shape) {
		gl.Uniform1i(prog.first, int32(polygons.First))
		gl.Uniform1i(prog.shift, s.shift)
		gl.DrawArrays(gl.LINES, 0, int32(polygons.Count)*2*s.corners)
	}
	lines(list.Floors, floor)
	lines(list.Walls, p.walls())
}
