package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/shaders"
	"github.com/hypercut/hypercut/slice"
)

// Pixels returns the last frame.
func (r *Renderer) Pixels() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, r.pictureWidth, r.pictureHeight))
	readPixels(r, picture, gl.RGBA, gl.UNSIGNED_BYTE, img.Pix)
	return img
}

// setPicture replaces the last frame with a picture of its size.
func (r *Renderer) setPicture(img *image.RGBA) {
	r.bind(picture, gl.TEXTURE_2D)
	for y := range r.pictureHeight {
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(r.pictureHeight-1-y), int32(r.pictureWidth), 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[y*img.Stride]))
	}
}

// light returns the last frame before tone mapping, as red, green, blue and alpha, top row first.
func (r *Renderer) light() []float32 {
	light := make([]float32, 4*r.width*r.height)
	readPixels(r, sceneColour, gl.RGBA, gl.FLOAT, light)
	return light
}

// Distances draws a frame's geometry alone, and returns for the middle of each square of scale by scale pixels, top
// row first, the distance from the eye to the first opaque block, or infinity if there is none within the fog.
// With no perspective it is from the plane through the eye, and negative behind that.
func (r *Renderer) Distances(sight *resident.Sight, asked *scene.Frame) ([]float32, error) {
	const depthRows = 1000
	width, height := asked.Output.Width, asked.Output.Height
	scale := max(min((depthRows-1)/height+1, 4096/width)|1, 1)
	large := *asked
	large.Output = scene.Output{Width: width * scale, Height: height * scale, Samples: 1}
	large.Look.Quality = config.High
	r.list(sight, &large)
	f := &r.frame
	distances := make([]float32, width*height)
	if sight.Medium.Opaque() && !f.Camera.Ortho() {
		return distances, nil
	}
	if err := r.begin(crackGrowth); err != nil {
		return nil, err
	}
	if err := r.run(geometryPass(), 0); err != nil {
		return nil, err
	}
	surfaces := make([]float32, 2*r.width*r.height)
	readPixels(r, surface, gl.RG, gl.FLOAT, surfaces)
	rays, view := f.Camera.Rays(r.width, r.height), sight.View
	forward, _, _ := f.Camera.Axes()
	eye := view.Pose.Eye.Sub(view.Pose.Eye.Cell().Corner())
	for i := range distances {
		x, y := i%width*scale+scale/2, i/width*scale+scale/2
		seen := surfaces[2*(y*r.width+x):]
		ray, start, depth, axis := rays.Through(x, y), slice.Vec{}, float64(seen[0]), int(seen[1])>>8&3
		if f.Camera.Ortho() {
			ray, start, depth = forward, ray.Sub(forward), depth-f.behind()
		}
		// The surface is at a whole coordinate along its axis, which takes the rasteriser's rounding out of the depth.
		from, rate := eye[axis]+view.Cut.Lift(start)[axis], view.Cut.Lift(ray)[axis]
		if exact := (math.Round(from+rate*depth) - from) / rate; math.Abs(exact-depth) < 1 {
			depth = exact
		}
		p := view.Cut.Lift(start.Add(ray.Scale(depth)))
		p[hyper.Y] = 0
		if distances[i] = float32(depth * ray.Len()); seen[1] == 0 || p.Len() > sight.Fog {
			distances[i] = float32(math.Inf(1))
		}
	}
	return distances, r.driver.check()
}

// readPixels fills dst from a resource, top row first.
func readPixels[T uint8 | float32](r *Renderer, res resource, layout, kind uint32, dst []T) {
	r.readFrom(res)
	height := int(r.textures[res].height)
	gl.ReadPixels(0, 0, r.textures[res].width, int32(height), layout, kind, unsafe.Pointer(&dst[0]))
	stride := len(dst) / height
	row := make([]T, stride)
	for y := range height / 2 {
		top, bottom := dst[y*stride:][:stride], dst[(height-1-y)*stride:][:stride]
		copy(row, top)
		copy(top, bottom)
		copy(bottom, row)
	}
}

// Triangles runs the vertex shader over all of a frame's polygons for the camera, and reads back what it made.
// It calls visit for each polygon with its place in the geometry and three vertices for each of its triangles.
// Polygons are not grown as they are when drawn.
func (r *Renderer) Triangles(sight *resident.Sight, f *scene.Frame, g *drawlist.Geometry, visit func(int, []drawlist.Vertex)) error {
	r.frame = job{Frame: *f, Sight: *sight, Geometry: g}
	prog, err := r.program(shaders.Geometry, 0, true)
	if err == nil {
		err = r.begin(0)
	}
	if err == nil {
		// Nothing is drawn, but a draw needs a complete framebuffer.
		err = r.bindTarget(geometryPass())
	}
	if err != nil {
		return err
	}
	const chunk = 16 * drawlist.Batch
	vertices, vertexSize := make([]drawlist.Vertex, chunk*floor.indices()), int(unsafe.Sizeof(drawlist.Vertex{}))
	var buffer uint32
	gl.GenBuffers(1, &buffer)
	defer gl.DeleteBuffers(1, &buffer)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer)
	gl.UseProgram(prog.id)
	gl.Enable(gl.RASTERIZER_DISCARD)
	defer gl.Disable(gl.RASTERIZER_DISCARD)

	capture := func(polygons drawlist.Range, s shape) {
		each := int(s.indices())
		for done := 0; done < polygons.Count; done += chunk {
			part := drawlist.Range{First: polygons.First + done, Count: min(chunk, polygons.Count-done)}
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
	for _, list := range [...]drawlist.List{g.Opaque, g.Water} {
		capture(list.Walls, r.polygons.walls())
		capture(list.Floors, floor)
	}
	return r.driver.check()
}
