// Package render draws cross-sections with OpenGL.
//
// [Renderer], [NewRenderer] and [Headless] serve the hypercut program. They take its internal types, and may change in
// any release. They must be called on the thread where the context is current.
package render

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/render/internal/gpu"
	"github.com/hypercut/hypercut/shaders"
)

// job is what to draw.
type job struct {
	scene.Frame
	Sight    resident.Sight
	Geometry *drawlist.Geometry
	// Sample is which of a pixel's it is, if there are several.
	Sample int
}

// Renderer owns every GL object.
type Renderer struct {
	// OnPass, if set, is told how long each pass took. That makes the renderer wait for each.
	OnPass func(name string, took time.Duration)

	driver   driver
	files    shaders.Files
	programs map[programKey]*program
	uses     uint64 // of them, so far
	textures [resourceCount]texture
	targets  []uint32 // a framebuffer for each pass
	polygons polygons
	overlay  overlay
	lamps    lampCache
	blocks   *block.Palette
	parts    []packedPart
	uniforms uint32
	block    *shaders.Frame // apart, because cgo refuses memory that also holds Go pointers
	churned  bool           // a program or a target has been made since the last frame

	frame   job
	lists   drawlist.Builder
	cutTime time.Duration
	tried   shaders.Files
	layout
}

// Headless returns a context that needs no display.
func Headless() (glcontext.Context, error) { return gpu.Headless() }

// NewRenderer sets a renderer up in a context. It cuts on up to that many threads.
func NewRenderer(c glcontext.Context, threads int) (*Renderer, error) {
	r := &Renderer{files: shaders.Embedded(), programs: map[programKey]*program{}, block: new(shaders.Frame)}
	r.lists.Cutter.Threads = threads
	if err := r.driver.open(c.ProcAddress); err != nil {
		return nil, err
	}
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	// With no near plane to cut it, a wall stays shut however close the eye comes.
	gl.Enable(gl.DEPTH_CLAMP)
	gl.Disable(gl.DITHER)

	r.targets = make([]uint32, len(passes))
	gl.GenBuffers(1, &r.uniforms)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, frameBinding, r.uniforms)
	r.polygons.open(r)
	r.uploadPatterns()
	r.uploadNoise()
	return r, nil
}

// Close frees the GL objects. The context must still be current.
func (r *Renderer) Close() {
	r.overlay.close()
	r.polygons.close()
	gl.DeleteBuffers(1, &r.uniforms)
	gl.DeleteFramebuffers(int32(len(r.targets)), &r.targets[0])
	for i := range r.textures {
		gl.DeleteTextures(1, &r.textures[i].id)
	}
	for _, p := range r.programs {
		gl.DeleteProgram(p.id)
	}
}

// Name returns what the driver calls itself.
func (r *Renderer) Name() string { return r.driver.name }

// IsSoftware reports whether the driver draws without a GPU.
func (r *Renderer) IsSoftware() bool {
	name := strings.ToLower(r.driver.name)
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}, func(s string) bool { return strings.Contains(name, s) })
}

// GeometryBytes returns the size of the buffers that hold polygons, their slots and indices.
func (r *Renderer) GeometryBytes() int { return r.polygons.bytes() }

// Draw renders a frame into the renderer's own picture.
func (r *Renderer) Draw(sight *resident.Sight, f *scene.Frame) error {
	r.list(sight, f)
	return r.draw()
}

// Geometry returns the last frame's lists.
func (r *Renderer) Geometry() *drawlist.Geometry { return r.frame.Geometry }

// CutTime returns how long the last frame's lists took to build.
func (r *Renderer) CutTime() time.Duration { return r.cutTime }

func (r *Renderer) list(sight *resident.Sight, f *scene.Frame) {
	start := time.Now()
	r.frame = job{Frame: *f, Sight: *sight}
	if f.Camera.Ortho() {
		// The picture is not taken from the eye, so it does not matter what that is in.
		r.frame.Sight.Medium = hyper.Air
	}
	r.frame.Geometry = r.lists.Build(sight.View, drawlist.RequestFor(f, &r.frame.Sight))
	r.cutTime = time.Since(start)
}

// Picture draws a frame and returns it. With several samples to a pixel, it is the mean of that many frames.
func (r *Renderer) Picture(sight *resident.Sight, f *scene.Frame) (*image.RGBA, error) {
	if err := r.Draw(sight, f); err != nil {
		return nil, err
	}
	img, n := r.Pixels(), f.Output.Samples*f.Output.Samples
	if n <= 1 {
		return img, nil
	}
	sums := make([]uint16, len(img.Pix))
	for {
		for i, v := range img.Pix {
			sums[i] += uint16(v)
		}
		r.frame.Sample++
		if r.frame.Sample == n {
			break
		}
		if err := r.draw(); err != nil {
			return nil, err
		}
		img = r.Pixels()
	}
	for i, sum := range sums {
		img.Pix[i] = uint8((int(sum) + n/2) / n)
	}
	r.setPicture(img)
	return img, nil
}

// UseShaders takes the shaders from a folder, if they differ from those last tried. An error with no change means that
// the first folder has no shaders.
func (r *Renderer) UseShaders(folder fs.FS) (changed bool, err error) {
	files, err := shaders.Read(folder)
	if r.tried != nil && (err != nil || maps.Equal(files, r.tried)) {
		return false, nil //nolint:nilerr // an editor may take a file away for a moment while it saves
	}
	if len(files) == 0 {
		return false, errors.New("there are no shaders")
	}
	r.tried = files
	return true, r.useShaders(files)
}

func (r *Renderer) draw() error {
	f := &r.frame
	start := r.startTiming()
	if err := r.begin(crackGrowth); err != nil {
		return err
	}
	r.uploadMaterials(f.Sight.Blocks)
	r.setLighting()
	r.setLife()
	r.sendUniforms()
	name, features := "upload", f.features()
	for i := range passes {
		p := &passes[i]
		if !p.runsWith(features) {
			continue
		}
		if p.name != name {
			start, name = r.lap(name, start), p.name
		}
		if err := r.run(i, features); err != nil {
			return fmt.Errorf("the %s pass: %w", p.name, err)
		}
	}
	r.lap(name, start)
	r.trimDriverHeap()
	return r.driver.check()
}

// begin gives the GPU what a frame's passes share.
func (r *Renderer) begin(growth float32) error {
	f := &r.frame
	if err := r.resize(layoutOf(&f.Frame)); err != nil {
		return err
	}
	r.setCamera(growth)
	r.sendUniforms()
	return r.polygons.upload(f.Geometry, r.driver.maxTexels)
}

// CountObjects asks the driver how many textures, buffers, framebuffers and vertex arrays there are, and programs.
func (r *Renderer) CountObjects() (objects, programs int) {
	// A driver may hand out the lowest free name or the next one, so the search goes well past a new one.
	var fresh uint32
	gl.GenFramebuffers(1, &fresh)
	gl.DeleteFramebuffers(1, &fresh)
	for name := range fresh + 4096 {
		for _, is := range [...]bool{gl.IsTexture(name), gl.IsBuffer(name), gl.IsFramebuffer(name), gl.IsVertexArray(name)} {
			if is {
				objects++
			}
		}
		if gl.IsProgram(name) {
			programs++
		}
	}
	return objects, programs
}

// Finish waits until all that was drawn is done.
func (r *Renderer) Finish() { gl.Finish() }

func (r *Renderer) startTiming() time.Time {
	if r.OnPass != nil {
		gl.Finish()
	}
	return time.Now()
}

func (r *Renderer) lap(name string, start time.Time) time.Time {
	if r.OnPass == nil {
		return start
	}
	gl.Finish()
	r.OnPass(name, time.Since(start))
	return time.Now()
}
