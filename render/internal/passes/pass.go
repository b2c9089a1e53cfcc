package passes

import (
	"fmt"
	"image"
	"slices"

	"github.com/hypercut/hypercut/render/internal/glsl"
	"github.com/hypercut/hypercut/render/internal/gpu"
)

// pass is one step of a frame. A test checks that all it reads has been written, and its program is refused if it
// samples anything else.
type pass struct {
	// name is shared by the steps of one effect, which are timed together.
	name string
	// Without a program, the pass copies what it reads to what it writes.
	program glsl.Program
	// The first of reads is the program's uSource.
	reads []resource
	// writes has at most one colour target, which comes first, and one depth target.
	writes []resource
	// It runs in a frame that has one of the features in when, if there are any, all of those in with, and none in unless.
	// A frame of a field has only the passes that are with that.
	when, with, unless glsl.Features
	state              gpu.State
	clear              bool
	step               int32 // the program's uStep
	// lasts is set if what it writes depends on the frame's [ground] alone, and nothing else writes there.
	lasts bool
	// Without draw, the program runs once on every pixel of the target.
	draw func(*Pipeline)
}

func (s *pass) runsWith(f glsl.Features) bool {
	return s.with&glsl.Field == f&glsl.Field && (s.when == 0 || s.when&f != 0) && s.with&f == s.with && s.unless&f == 0
}

// attachments are what a pass writes, and the depths that it tests against without writing them: the camera's, or at half size
// the texels' classes.
func (s *pass) attachments() []resource {
	if s.state.DepthTest == gpu.NoTest || s.state.DepthWrite {
		return s.writes
	}
	if slices.Contains(halfSized, s.writes[0]) {
		return append(slices.Clone(s.writes), classes)
	}
	return append(slices.Clone(s.writes), depth)
}

func (p *Pipeline) run(i int, features glsl.Features) error {
	s := &passes[i]
	target, err := p.targetOf(i)
	if err != nil {
		return err
	}
	if s.program == (glsl.Program{}) {
		p.device.Copy(p.textures[s.reads[0]].target, target)
		return nil
	}
	return p.runOn(s, target, features)
}

func (p *Pipeline) runOn(s *pass, target gpu.Target, features glsl.Features) error {
	key := programKey{Program: s.program, features: features}
	if err := p.enter(s, target, key); err != nil {
		return err
	}
	p.drawPass(s)
	if p.checking {
		return p.probe(s, key)
	}
	return nil
}

func (p *Pipeline) drawPass(s *pass) {
	if s.draw != nil {
		s.draw(p)
	} else {
		p.drawVertices(gpu.Triangles, 3)
	}
}

// resolve returns the resource that one of the program's samplers reads in this pass.
func (s *pass) resolve(res resource) resource {
	if res == firstRead && len(s.reads) > 0 {
		return s.reads[0]
	}
	return res
}

// enter readies the device for a pass's draws.
func (p *Pipeline) enter(s *pass, target gpu.Target, key programKey) error {
	program, err := p.programs.get(key)
	if err != nil {
		return err
	}
	textures := p.bound[:len(program.samples)]
	for i, res := range program.samples {
		res = s.resolve(res)
		if !slices.Contains(s.reads, res) {
			return fmt.Errorf("%s samples %s, which is not declared", key.Fragment, program.Samplers()[i])
		}
		textures[i] = p.textures[res].Texture
	}
	p.device.Begin(gpu.Pass{
		Target: target, Program: program.Program, Textures: textures, Uniforms: p.uniformBuffer,
		State: s.state, Clear: s.clear,
	})
	p.call = gpu.Call{}
	p.call.Ints[glsl.Step] = s.step
	return nil
}

// drawVertices draws some vertices that the shader makes from their numbers.
func (p *Pipeline) drawVertices(primitive gpu.Primitive, count int) {
	call := p.call
	call.Primitive = primitive
	call.Count = count
	p.submit(call)
}

func (p *Pipeline) submit(call gpu.Call) {
	if call.Ints[glsl.Probing] == glsl.ProbeVertices {
		call.Primitive = gpu.Points
		call.Viewport = image.Rect(0, 0, 1, 1)
	}
	p.device.Draw(call)
}
