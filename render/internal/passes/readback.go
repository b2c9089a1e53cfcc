package passes

import (
	"image"
	"slices"

	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// Pixels returns the last frame.
func (p *Pipeline) Pixels() *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: p.layout.picture})
	p.read(picture, img.Pix)
	return img
}

// SetPixels replaces the last frame with a picture of its size.
func (p *Pipeline) SetPixels(img *image.RGBA) {
	size := p.layout.picture
	for y := range size.Y {
		p.textures[picture].Write(gpu.Box{Y: size.Y - 1 - y, Width: size.X, Height: 1}, img.Pix[y*img.Stride:])
	}
}

// Light returns the last frame before tone mapping, as red, green, blue and alpha, top row first.
func (p *Pipeline) Light() []float32 {
	light := make([]float32, 4*p.layout.scene.X*p.layout.scene.Y)
	p.read(sceneColour, gpu.Bytes(light))
	return light
}

// read fills a slice with all of a resource, top row first.
func (p *Pipeline) read(res resource, into []byte) {
	height := p.textures[res].whole.Height
	p.textures[res].target.Read(0, height, into)
	stride := len(into) / height
	spare := make([]byte, stride)
	for y := range height / 2 {
		top, bottom := into[y*stride:][:stride], into[(height-1-y)*stride:][:stride]
		copy(spare, top)
		copy(top, bottom)
		copy(bottom, spare)
	}
}

// Surface is what a pixel sees.
type Surface struct {
	// Depth is along the axis of the view. With no perspective it counts from [Frame.Behind] the eye.
	Depth float32
	// Face is the block plus 256 times the direction plus 2048 times the level, or 0 if the pixel sees nothing. It is
	// below 0 for a body.
	Face float32
	_    [2]float32
}

// DrawSurfaces draws a frame's opaque polygons and nothing else, for [Pipeline.ReadSurfaces].
func (p *Pipeline) DrawSurfaces(f *Frame) error {
	if err := p.begin(f, crackGrowth); err != nil {
		return err
	}
	p.sendUniforms()
	features := p.surfaceFeatures(f)
	for i := range passes {
		if passes[i].writes[0] != surface || !passes[i].runsWith(features) {
			continue
		}
		if err := p.run(i, features); err != nil {
			return err
		}
	}
	return nil
}

// ReadSurfaces fills a row with what its pixels see. Rows count from the top.
func (p *Pipeline) ReadSurfaces(y int, row []Surface) {
	p.textures[surface].target.Read(p.layout.scene.Y-1-y, 1, gpu.Bytes(row))
}

// Triangles runs the vertex shader over all of a frame's polygons for the camera, without growing them, and calls
// visit for each with its place in the geometry and three vertices for each of its triangles.
func (p *Pipeline) Triangles(f *Frame, visit func(polygon int, vertices []drawlist.Vertex)) error {
	if err := p.begin(f, 0); err != nil {
		return err
	}
	p.sendUniforms()
	// Nothing is drawn, but a draw needs a target.
	i := slices.IndexFunc(passes, func(s pass) bool { return s.program == geometryProgram })
	target, err := p.targetOf(i)
	if err != nil {
		return err
	}
	if err := p.enter(&passes[i], target, programKey{Program: geometryProgram, capture: true}); err != nil {
		return err
	}
	for _, list := range [...]drawlist.List{f.Geometry.Opaque, f.Geometry.Water, f.Geometry.Glass} {
		p.capture(list.Walls, p.wallShape(), visit)
		p.capture(list.Floors, hexagon, visit)
	}
	return p.device.EndFrame()
}

// capture reads corners back as points, since WebGL 2 captures no indexed draw, and joins them as the indices do.
func (p *Pipeline) capture(polygons drawlist.Range, s shape, visit func(int, []drawlist.Vertex)) {
	const mostBatches = 16
	shift := shapes[s].shift
	points := make([]drawlist.Vertex, min(polygons.Count, mostBatches*drawlist.Batch)<<shift)
	triangles := make([]drawlist.Vertex, len(fans[s]))
	for done := 0; done < polygons.Count; {
		size := min(polygons.Count-done, drawlist.Batch)
		batches := min((polygons.Count-done)/size, mostBatches)
		p.startAt(polygons.First+done, s)
		call := p.call
		call.Primitive = gpu.Points
		call.Count = size << shift
		call.Instances = batches
		p.device.Capture(call, gpu.Bytes(points[:batches*size<<shift]))
		for i := range batches * size {
			for k, corner := range fans[s] {
				triangles[k] = points[i<<shift+int(corner)]
			}
			visit(polygons.First+done+i, triangles)
		}
		done += batches * size
	}
}
