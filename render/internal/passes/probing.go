package passes

import (
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"

	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// CheckShaders has every pass drawn a second time, by its [glsl.Probe], and makes what that finds an error. The
// picture stays the same.
func (p *Pipeline) CheckShaders() {
	p.checking = true
	// Each program has a probe, and one who checks goes through many variants.
	p.programs.limit = 4 * keptPrograms
}

// probe checks a pass that has just been drawn.
func (p *Pipeline) probe(s *pass, key programKey) error {
	if err := p.checkInputs(s, key); err != nil {
		return err
	}
	probing := pass{reads: s.reads, step: s.step, clear: true, state: gpu.State{Cull: s.state.Cull}}
	var depths gpu.Texture
	if s.state.DepthTest != gpu.NoTest && !s.state.DepthWrite {
		// The test chooses the pixels that such a shader is meant for.
		probing.state.DepthTest = s.state.DepthTest
		depths = p.textures[depth].Texture
	}
	size := p.probeSize(s)
	faults := p.device.NewTexture(gpu.TextureSpec{Format: gpu.RGBA8, Width: size.X, Height: size.Y})
	defer faults.Free()
	target, err := p.device.NewTarget(faults, depths)
	if err != nil {
		return err
	}
	defer target.Free()

	key.probe = true
	program, err := p.programs.get(key)
	if err != nil {
		return err
	}
	for _, mode := range s.probeModes() {
		state := probing
		if mode == glsl.ProbeVertices {
			state.state = gpu.State{}
		}
		if err := p.enter(&state, target, key); err != nil {
			return err
		}
		p.call.Ints[glsl.Probing] = mode
		p.drawPass(s)
		if err := firstFault(target, size, program.probe); err != nil {
			return err
		}
	}
	return nil
}

// drawsOnlyDepth reports whether the pass has no colour for a fragment shader to get wrong.
func (s *pass) drawsOnlyDepth() bool {
	return resources[s.writes[0]].format.IsDepth()
}

func (s *pass) probeModes() []int32 {
	if s.drawsOnlyDepth() {
		return []int32{glsl.ProbeVertices}
	}
	if resources[s.writes[0]].format.HasHalfFloats() {
		return []int32{glsl.ProbeVertices, glsl.ProbeHalfFloats}
	}
	return []int32{glsl.ProbeVertices, glsl.ProbePixels}
}

// probeSize returns the size of the target on which a pass is probed.
func (p *Pipeline) probeSize(s *pass) image.Point {
	if s.drawsOnlyDepth() {
		return image.Pt(1, 1)
	}
	return resources[s.writes[0]].size(p.layout)
}

func firstFault(target gpu.Target, size image.Point, probe *glsl.Probe) error {
	pixels := make([][4]uint8, size.X*size.Y)
	target.Read(0, size.Y, gpu.Bytes(pixels))
	for _, pixel := range pixels {
		if pixel[3] != 0 {
			return errors.New(probe.Fault(pixel[0], pixel[1]))
		}
	}
	return nil
}

// checkInputs refuses a uniform that is not finite, and a sampler with no texture.
func (p *Pipeline) checkInputs(s *pass, key programKey) error {
	for field, value := range reflect.ValueOf(p.uniforms).Elem().Fields() {
		if !isFinite(value) {
			return fmt.Errorf("the uniform u%s is %v", field.Name, value)
		}
	}
	program, err := p.programs.get(key)
	if err != nil {
		return err
	}
	for i, res := range program.samples {
		if p.textures[s.resolve(res)].Texture == nil {
			return fmt.Errorf("%s samples %s, which nothing has written", key.Fragment, program.Samplers()[i])
		}
	}
	return nil
}

func isFinite(v reflect.Value) bool {
	if v.CanFloat() {
		return !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
	}
	if v.Kind() == reflect.Array {
		for i := range v.Len() {
			if !isFinite(v.Index(i)) {
				return false
			}
		}
	}
	return true
}
