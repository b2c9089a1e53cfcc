package passes

import (
	"fmt"

	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// polygons is what the GPU holds of the world besides two arrays: one of 8-byte words, and one of their bricks. There
// are no vertices. The shader makes each from its number, and every draw shares the indices.
type polygons struct {
	indices  [len(shapes)]gpu.Buffer
	uploaded *drawlist.Geometry
	version  uint64
	// nearOpaque and nearWater hold all that comes within nearReach of the eye.
	nearOpaque, nearWater drawlist.List
	nearReach             float64
}

// shape is how a kind of polygon is drawn.
type shape int

const (
	quad shape = iota
	hexagon
)

// A polygon takes 1<<shift vertex numbers, of which the first few are its corners.
var shapes = [...]struct{ shift, corners int }{quad: {2, 4}, hexagon: {3, 6}}

// fans are the corners of each shape's triangles.
var fans = [...][]uint16{quad: {0, 1, 2, 0, 2, 3}, hexagon: {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5}}

func (g *polygons) makeIndices(device gpu.Device) {
	for s := range shapes {
		var indices []uint16
		for polygon := range uint16(drawlist.Batch) {
			for _, corner := range fans[s] {
				indices = append(indices, polygon<<shapes[s].shift+corner)
			}
		}
		g.indices[s] = device.NewBuffer(gpu.BufferSpec{Use: gpu.Indices})
		g.indices[s].Write(gpu.Bytes(indices))
	}
}

func (g *polygons) free() {
	for _, buffer := range g.indices {
		buffer.Free()
	}
}

// GeometryBytes returns how much of the GPU's memory holds polygons, their slots and indices.
func (p *Pipeline) GeometryBytes() int {
	return arrayWidth*(8*p.textures[polygonWords].whole.Height+16*p.textures[slots].whole.Height) + drawlist.IndexBytes
}

func (p *Pipeline) uploadPolygons() error {
	held, g := &p.polygons, p.frame.Geometry
	changed := g != held.uploaded || g.Version != held.version
	if changed {
		if len(g.Polygons) > p.maxArray() {
			return fmt.Errorf("the view has %d polygons and the driver takes %d: use a smaller --radius", len(g.Polygons), p.maxArray())
		}
		held.uploaded = g
		held.version = g.Version
		p.uploadArray(polygonWords, len(g.Polygons), gpu.Bytes(g.Polygons))
		p.uploadArray(slots, len(g.Slots), gpu.Bytes(g.Slots))
	}
	if reach := p.frame.nearReach(); changed || reach != held.nearReach {
		held.findNear(p.frame, reach)
	}
	return nil
}

// wallShape returns the shape of the frame's walls. Its floors are always hexagons.
func (p *Pipeline) wallShape() shape {
	if p.frame.Geometry.Slanted {
		return hexagon
	}
	return quad
}

func (p *Pipeline) drawList(list drawlist.List) {
	p.drawRange(list.Floors, hexagon)
	p.drawRange(list.Walls, p.wallShape())
}

// startAt tells the shader of the next draws which polygon is its first, and their shape.
func (p *Pipeline) startAt(first int, s shape) {
	p.call.Ints[glsl.First] = int32(first)
	p.call.Ints[glsl.Shift] = int32(shapes[s].shift)
}

// drawRange takes two calls at most on a graphics card: the whole batches as instances, and the rest.
func (p *Pipeline) drawRange(polygons drawlist.Range, s shape) {
	batches, rest := polygons.Count/drawlist.Batch, polygons.Count%drawlist.Batch
	together := batches
	if p.device.Info().Llvmpipe {
		// It can fill one batch while it places the next.
		together = 1
	}
	for i := 0; i < batches; i += together {
		p.drawBatches(polygons.First+i*drawlist.Batch, drawlist.Batch, together, s)
	}
	p.drawBatches(polygons.First+batches*drawlist.Batch, rest, 1, s)
}

func (p *Pipeline) drawBatches(first, size, batches int, s shape) {
	if size == 0 || batches == 0 {
		return
	}
	p.startAt(first, s)
	call := p.call
	call.Indices = p.polygons.indices[s]
	call.Count = size * len(fans[s])
	call.Instances = batches
	p.submit(call)
}

// drawSplats draws each polygon as one point.
func (p *Pipeline) drawSplats(polygons drawlist.Range) {
	p.startAt(polygons.First, hexagon)
	p.drawVertices(gpu.Points, polygons.Count)
}

// drawOutlines draws a list's edges as lines.
func (p *Pipeline) drawOutlines(list drawlist.List) {
	lines := func(polygons drawlist.Range, s shape) {
		p.startAt(polygons.First, s)
		p.drawVertices(gpu.Lines, polygons.Count*2*shapes[s].corners)
	}
	lines(list.Floors, hexagon)
	lines(list.Walls, p.wallShape())
}
