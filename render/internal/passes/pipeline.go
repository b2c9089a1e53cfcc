// Package passes draws a frame as a list of passes, each of which declares what it reads and writes.
package passes

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// Pipeline owns all of a device's objects.
type Pipeline struct {
	device   gpu.Device
	programs programCache
	textures [resourceCount]texture
	targets  []gpu.Target // by pass
	layout   layout
	// drawn is the ground for which the lasting passes last ran.
	drawn ground
	// checking is set by [Pipeline.CheckShaders].
	checking bool

	uniformBuffer gpu.Buffer
	// uniforms is apart, because cgo refuses memory that also holds Go pointers.
	uniforms *glsl.Uniforms
	polygons polygons
	figure   figure
	// texels are those of a field that the GPU has.
	texels  *scene.Texels
	overlay overlay
	lamps   lampCache
	blocks  *block.Palette
	// relief is the version that the GPU has.
	relief uint64
	parts  []packedPart
	// packed is room for the texels of one array after another.
	packed    []mgl32.Vec4
	clusterer clusterer

	// frame is the one in hand, call what the draws of its pass start from, and bound that pass's textures.
	frame *Frame
	call  gpu.Call
	bound [gpu.MaxSamplers]gpu.Texture
}

// ground is the part of a frame that does not change with the time, while the camera is still.
type ground struct {
	geometry *drawlist.Geometry
	version  uint64
	blocks   *block.Palette
}

// New sets a pipeline up on a device.
func New(device gpu.Device) *Pipeline {
	p := &Pipeline{
		device:        device,
		programs:      programCache{device: device, files: glsl.Embedded(), limit: keptPrograms, built: map[programKey]*program{}},
		targets:       make([]gpu.Target, len(passes)),
		uniformBuffer: device.NewBuffer(gpu.BufferSpec{Use: gpu.Uniforms}),
		uniforms:      new(glsl.Uniforms),
	}
	p.polygons.makeIndices(device)
	p.uploadPatterns()
	p.allocate(noise, noiseSize, noiseSize, 0).fill(gpu.Bytes(noiseTexels()))
	return p
}

// Close frees all that the pipeline has made.
func (p *Pipeline) Close() {
	p.freeTargets()
	for res := range resourceCount {
		p.freeTexture(res)
	}
	p.overlay.free()
	p.figure.free()
	p.polygons.free()
	p.uniformBuffer.Free()
	p.programs.free()
}

// UseShaders builds the programs in use again from other files. If one fails, all stay as they were.
func (p *Pipeline) UseShaders(files glsl.Files) error {
	p.drawn = ground{}
	return p.programs.rebuild(files)
}

// Draw renders a frame into the pipeline's own picture. If onPass is set, it waits for each pass and tells it the time.
func (p *Pipeline) Draw(f *Frame, onPass func(name string, took time.Duration)) error {
	watch := stopwatch{device: p.device, report: onPass}
	watch.turnTo("upload")
	if err := p.begin(f, crackGrowth); err != nil {
		return err
	}
	p.uploadPalette(f.Sight.Blocks)
	p.setLighting()
	p.setWeather()
	p.setRelief()
	p.uploadParts()
	p.uploadPointLights()
	p.sendUniforms()
	features := f.features() | p.surfaceFeatures(f) | p.driverFeatures()
	now := ground{f.Geometry, f.Geometry.Version, f.Sight.Blocks}
	isSame := now == p.drawn
	// A frame that fails may leave half of them done.
	p.drawn = ground{}
	for i := range passes {
		pass := &passes[i]
		if !pass.runsWith(features) || pass.lasts && isSame && p.targets[i] != nil {
			continue
		}
		watch.turnTo(pass.name)
		if err := p.run(i, features); err != nil {
			return fmt.Errorf("the %s pass: %w", pass.name, err)
		}
	}
	watch.turnTo("")
	p.drawn = now
	return p.device.EndFrame()
}

// moonset is the height of the sun at which the last of the moon, which is opposite, has gone down, and its light has left the air.
const moonset = 0.05

// driverFeatures returns those that only spare a driver work. On a graphics card more variants would only be more to compile.
func (p *Pipeline) driverFeatures() glsl.Features {
	if !p.device.Info().Llvmpipe {
		return glsl.Stars | glsl.Courses
	}
	return glsl.Relay | glsl.Stars.If(p.frame.Sky.Sun[1] < moonset) | glsl.Courses.If(p.frame.showsCourses())
}

// begin gives the GPU a frame's geometry, and fills in the camera's uniforms.
func (p *Pipeline) begin(f *Frame, growth float32) error {
	p.frame = f
	if err := p.resize(layoutOf(f)); err != nil {
		return err
	}
	p.setCamera(growth)
	p.uploadFigure()
	p.uploadBodies()
	if err := p.uploadField(); err != nil {
		return err
	}
	return p.uploadPolygons()
}

func (p *Pipeline) sendUniforms() { p.uniformBuffer.Write(gpu.Bytes(unsafe.Slice(p.uniforms, 1))) }

// stopwatch times each run of passes that share a name, if there is anyone to report to.
type stopwatch struct {
	device gpu.Device
	report func(name string, took time.Duration)
	name   string
	start  time.Time
}

func (s *stopwatch) turnTo(name string) {
	if s.report == nil || name == s.name {
		return
	}
	s.device.Finish()
	if s.name != "" {
		s.report(s.name, time.Since(s.start))
	}
	s.name = name
	s.start = time.Now()
}
