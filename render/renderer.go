// Package render draws a cut with OpenGL 4.1 core. It is the only importer of GL.
//
// Everything here must be called on the thread where the context is current.
package render

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/shaders"
)

// Frame is what to draw.
type Frame struct {
	Spec     *shot.Spec
	Sight    *resident.Sight
	Geometry *drawlist.Geometry
	Life     *life.Moment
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

	frame Frame
	layout
}

// New sets a renderer up in the current context, whose functions procAddress finds.
func New(procAddress func(name string) unsafe.Pointer) (*Renderer, error) {
	r := &Renderer{files: shaders.Embedded(), programs: map[programKey]*program{}, block: new(shaders.Frame)}
	if err := r.driver.open(procAddress); err != nil {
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
func (r *Renderer) Draw(f Frame) error {
	start := r.startTiming()
	if err := r.begin(f, crackGrowth); err != nil {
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
func (r *Renderer) begin(f Frame, growth float32) error {
	r.frame = f
	if err := r.resize(layoutOf(f.Spec)); err != nil {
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
