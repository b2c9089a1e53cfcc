package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/shaders"
)

// pass is one step of a frame. A test checks what it declares against its shaders and the passes before it.
type pass struct {
	name    string
	program shaders.Program
	reads   []resource
	// writes has at most one colour target, which comes first, and one depth target.
	writes []resource
	state  state
	// when says whether a frame needs the pass. Nil is always.
	when func(*Frame) bool
	draw func(*Renderer, *program)
}

// passes is the frame, in order.
var passes = []pass{
	{
		name: "geometry", program: shaders.Geometry,
		reads: []resource{polygonWords, slots}, writes: []resource{surface, depth},
		state: state{depthTest: gl.LESS, depthWrite: true, cull: true},
		draw: func(r *Renderer, p *program) {
			gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
			r.polygons.draw(p, r.frame.Geometry.Opaque)
		},
	},
	{
		name: "shade", program: shaders.Shade,
		reads: []resource{surface, materials, patterns}, writes: []resource{sceneColour},
		state: state{depthTest: gl.GREATER}, draw: (*Renderer).cover,
	},
	{
		name: "sky", program: shaders.Sky, writes: []resource{sceneColour},
		state: state{depthTest: gl.LEQUAL}, draw: (*Renderer).cover,
	},
	{
		name: "copy", reads: []resource{sceneColour}, writes: []resource{behind}, when: hasWater,
		draw: func(r *Renderer, _ *program) { r.copyFrom(sceneColour) },
	},
	{
		// Water replaces the pixel with its own mix of what is behind, and writes depth: the nearest layer wins.
		name: "water", program: shaders.Water, when: hasWater,
		reads: []resource{polygonWords, slots, surface, behind}, writes: []resource{sceneColour, depth},
		state: state{depthTest: gl.LESS, depthWrite: true},
		draw:  func(r *Renderer, p *program) { r.polygons.draw(p, r.frame.Geometry.Water) },
	},
	{
		name: "wireframe", program: shaders.Wireframe, when: func(f *Frame) bool { return f.Spec.Wireframe },
		reads: []resource{polygonWords, slots}, writes: []resource{sceneColour},
		state: state{depthTest: gl.LEQUAL, blend: true},
		draw: func(r *Renderer, p *program) {
			r.polygons.outline(p, r.frame.Geometry.Opaque)
			r.polygons.outline(p, r.frame.Geometry.Water)
		},
	},
	{
		name: "tonemap", program: shaders.Tonemap,
		reads: []resource{sceneColour}, writes: []resource{picture}, draw: (*Renderer).cover,
	},
}

func geometryPass() int {
	return slices.IndexFunc(passes, func(p pass) bool { return p.program == shaders.Geometry })
}

func hasWater(f *Frame) bool { return f.Geometry.Water.Count() > 0 }

func features(*Frame) shaders.Features { return 0 }

// attachments are what a pass writes, and the camera's depth if it tests against that without writing it.
func (p *pass) attachments() []resource {
	if p.state.depthTest != 0 && !p.state.depthWrite {
		return append(slices.Clone(p.writes), depth)
	}
	return p.writes
}

// state is the fixed-function state of a pass.
type state struct {
	depthTest   uint32 // a comparison, or 0 for none
	depthWrite  bool
	cull, blend bool
}

func (s state) apply() {
	enable(gl.DEPTH_TEST, s.depthTest != 0)
	if s.depthTest != 0 {
		gl.DepthFunc(s.depthTest)
	}
	gl.DepthMask(s.depthWrite)
	enable(gl.CULL_FACE, s.cull)
	enable(gl.BLEND, s.blend)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// cover runs the program on every pixel of the target.
func (r *Renderer) cover(*program) { gl.DrawArrays(gl.TRIANGLES, 0, 3) }

// copyFrom copies a resource of the picture's size to the target.
func (r *Renderer) copyFrom(res resource) {
	r.readFrom(res)
	w, h := int32(r.width), int32(r.height)
	gl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}
