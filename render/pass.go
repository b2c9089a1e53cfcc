package render

import (
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/shaders"
)

// pass is one step of a frame. A test checks that all it reads has been written, and its program is refused if it
// samples anything else.
type pass struct {
	// name is shared by the steps of one effect, which are timed together.
	name    string
	program shaders.Program
	// The first of reads is the program's uSource.
	reads []resource
	// writes has at most one colour target, which comes first, and one depth target.
	writes []resource
	// It runs in a frame that has one of the features in when, if there are any, and none in unless.
	when, unless shaders.Features
	// with are features that the frame must have besides.
	with  shaders.Features
	state state
	clear bool
	step  int32 // the program's uStep
	// Without draw, the program runs once on every pixel of the target.
	draw func(*Renderer, *program)
}

func (p *pass) runsWith(f shaders.Features) bool {
	return (p.when == 0 || p.when&f != 0) && p.unless&f == 0 && p.with&f == p.with
}

// attachments are what a pass writes, and the camera's depth if it tests against that without writing it.
func (p *pass) attachments() []resource {
	if p.state.depthTest != 0 && !p.state.depthWrite {
		return append(slices.Clone(p.writes), depth)
	}
	return p.writes
}

func (f *job) features() shaders.Features {
	return f.lifeFeatures() |
		shaders.Shadows.If(f.Look.Shadows > 0) |
		shaders.Bloom.If(f.Look.Bloom > 0) |
		shaders.AO.If(f.Look.AO > 0) |
		shaders.Godrays.If(f.Air.Godrays > 0) |
		shaders.Clouds.If(f.Sky.Clouds > 0) |
		shaders.Fine.If(f.Look.Quality == config.High) |
		shaders.Smoothed.If(f.Look.Quality > config.Low) |
		shaders.Antialiased.If(f.Look.Quality > config.Low && f.Output.Samples <= 1) |
		shaders.Studio.If(f.Backdrop == scene.Plain) |
		shaders.Clear.If(f.Output.Transparent) |
		shaders.Outlined.If(f.Look.Wireframe) |
		shaders.Underwater.If(f.Sight.Medium == hyper.Water) |
		shaders.Wet.If(f.Geometry.Water.Count() > 0)
}

func (r *Renderer) run(i int, features shaders.Features) error {
	p := &passes[i]
	if err := r.bindTarget(i); err != nil {
		return err
	}
	var prog *program
	if p.program.Vertex != "" {
		var err error
		if prog, err = r.program(p.program, features, false); err != nil {
			return err
		}
		for _, res := range prog.samples {
			if !slices.Contains(p.reads, res) {
				return fmt.Errorf("%s samples %s, which is not declared", p.program.Fragment, resources[res].sampler)
			}
		}
		gl.UseProgram(prog.id)
		gl.Uniform1i(prog.step, p.step)
		if prog.source >= 0 {
			gl.Uniform1i(prog.source, int32(p.reads[0]))
		}
	}
	p.state.apply()
	if p.clear {
		// Depth is cleared only by a pass that may write it.
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	}
	if p.draw == nil {
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
	} else {
		p.draw(r, prog)
	}
	return nil
}

// state is the fixed-function state of a pass.
type state struct {
	depthTest  uint32 // a comparison, or 0 for none
	depthWrite bool
	cull       bool
	blend      blend
}

// blend is how a pass's colour joins the target's. The zero blend replaces it.
type blend struct{ equation, source, target uint32 }

var (
	over          = blend{gl.FUNC_ADD, gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA}
	under         = blend{gl.FUNC_ADD, gl.ONE_MINUS_DST_ALPHA, gl.ONE}
	premultiplied = blend{gl.FUNC_ADD, gl.ONE, gl.ONE_MINUS_SRC_ALPHA}
	highest       = blend{gl.MAX, gl.ONE, gl.ONE}
)

func (s state) apply() {
	if enable(gl.DEPTH_TEST, s.depthTest != 0) {
		gl.DepthFunc(s.depthTest)
	}
	gl.DepthMask(s.depthWrite)
	enable(gl.CULL_FACE, s.cull)
	if enable(gl.BLEND, s.blend != blend{}) {
		gl.BlendEquation(s.blend.equation)
		gl.BlendFuncSeparate(s.blend.source, s.blend.target, gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	}
}

func enable(capability uint32, on bool) bool {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
	return on
}

// copy fills the target, which has the size of one resource, from another.
func (r *Renderer) copy(from, like resource) {
	r.readFrom(from)
	a, b, filter := &r.textures[from], &r.textures[like], uint32(gl.NEAREST)
	if a.width != b.width || a.height != b.height {
		filter = gl.LINEAR
	}
	gl.BlitFramebuffer(0, 0, a.width, a.height, 0, 0, b.width, b.height, gl.COLOR_BUFFER_BIT, filter)
}
