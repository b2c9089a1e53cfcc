package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/scene"
	"github.com/hypercut/hypercut/shaders"
)

// Picture returns the last frame, without the overlay.
func (r *Renderer) Picture() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, r.width, r.height))
	readPixels(r, picture, gl.RGBA, gl.UNSIGNED_BYTE, img.Pix)
	return img
}

// Distances returns for each pixel of the last frame, top row first, the distance from the eye to the first opaque
// block, or infinity if there is none within the fog.
func (r *Renderer) Distances() []float32 {
	distances, sight := make([]float32, r.width*r.height), r.frame.Sight
	if sight.Medium.Opaque() {
		return distances
	}
	readPixels(r, surface, gl.RED, gl.FLOAT, distances)
	rays := r.frame.Spec.Camera().Rays(r.width, r.height)
	for i, depth := range distances {
		p := rays.Through(i%r.width, i/r.width).Scale(float64(depth))
		if distances[i] = float32(p.Len()); depth == 0 || math.Hypot(p[0], p[2]) > sight.Fog {
			distances[i] = float32(math.Inf(1))
		}
	}
	return distances
}

// readPixels fills dst from a resource of the picture's size, top row first.
func readPixels[T uint8 | float32](r *Renderer, res resource, layout, kind uint32, dst []T) {
	r.readFrom(res)
	gl.ReadPixels(0, 0, int32(r.width), int32(r.height), layout, kind, unsafe.Pointer(&dst[0]))
	stride := len(dst) / r.height
	row := make([]T, stride)
	for y := range r.height / 2 {
		top, bottom := dst[y*stride:][:stride], dst[(r.height-1-y)*stride:][:stride]
		copy(row, top)
		copy(top, bottom)
		copy(bottom, row)
	}
}

// Triangles runs the vertex shader over all of a frame's polygons for the camera, and reads back what it made.
// It calls visit for each polygon with its place in the geometry and three vertices for each of its triangles.
// Polygons are not grown as they are when drawn.
func (r *Renderer) Triangles(f Frame, visit func(polygon int, vertices []scene.Vertex)) error {
	r.frame = f
	r.setUniforms(0)
	prog, err := r.program(shaders.Geometry, 0, true)
	if err == nil {
		err = r.resize(f.Spec.Width, f.Spec.Height)
	}
	if err == nil {
		err = r.polygons.upload(f.Geometry, r.driver.maxTexels)
	}
	if err == nil {
		// Nothing is drawn, but a draw needs a complete framebuffer.
		err = r.bindTarget(len(passes) - 1)
	}
	if err != nil {
		return err
	}
	const chunk = 16 * scene.Batch
	vertices, vertexSize := make([]scene.Vertex, chunk*floor.indices()), int(unsafe.Sizeof(scene.Vertex{}))
	var buffer uint32
	gl.GenBuffers(1, &buffer)
	defer gl.DeleteBuffers(1, &buffer)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer)
	gl.UseProgram(prog.id)
	gl.Enable(gl.RASTERIZER_DISCARD)
	defer gl.Disable(gl.RASTERIZER_DISCARD)

	capture := func(polygons scene.Range, s shape) {
		each := int(s.indices())
		for done := 0; done < polygons.Count; done += chunk {
			part := scene.Range{First: polygons.First + done, Count: min(chunk, polygons.Count-done)}
			// Zeroed, so that a vertex that is not written cannot pass for a good one.
			clear(vertices)
			gl.BufferData(gl.TRANSFORM_FEEDBACK_BUFFER, part.Count*each*vertexSize, gl.Ptr(vertices), gl.STREAM_READ)
			gl.BeginTransformFeedback(gl.TRIANGLES)
			r.polygons.drawRange(prog, part, s)
			gl.EndTransformFeedback()
			gl.GetBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, part.Count*each*vertexSize, gl.Ptr(vertices))
			for i := range part.Count {
				visit(part.First+i, vertices[i*each:][:each])
			}
		}
	}
	for _, list := range [...]scene.List{f.Geometry.Opaque, f.Geometry.Water} {
		capture(list.Walls, wall)
		capture(list.Floors, floor)
	}
	return r.driver.check()
}
