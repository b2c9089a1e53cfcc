package gpu

import (
	"fmt"
	"slices"
	"syscall/js"
)

type webProgram struct {
	device *web
	name   js.Value
	// ints are locations, or null for a uniform that it lacks.
	ints [Ints]js.Value
	// samplers[i] reads texture unit i.
	samplers []string
}

func (d *web) NewProgram(spec ProgramSpec) (Program, error) {
	d.programs++
	d.frames = 0
	p := &webProgram{device: d, name: d.call("createProgram")}
	err := p.link(&spec)
	if err == nil {
		err = p.findUniforms(&spec)
	}
	if err != nil {
		p.Free()
		return nil, err
	}
	return p, nil
}

func (p *webProgram) Samplers() []string { return p.samplers }

func (p *webProgram) Free() {
	p.device.programs--
	p.device.call("deleteProgram", p.name)
}

// link asks about the shaders only if it fails, since each answer waits for another process.
func (p *webProgram) link(spec *ProgramSpec) error {
	d, sources := p.device, [...]Source{spec.Vertex, spec.Fragment}
	var shaders [len(sources)]js.Value
	for i, stage := range [...]string{"VERTEX_SHADER", "FRAGMENT_SHADER"} {
		shaders[i] = d.call("createShader", d.enum(stage))
		defer d.call("deleteShader", shaders[i])
		d.call("shaderSource", shaders[i], sources[i].Text)
		d.call("compileShader", shaders[i])
		d.call("attachShader", p.name, shaders[i])
	}
	captures := js.Global().Get("Array").New()
	for _, name := range spec.Captures {
		captures.Call("push", name)
	}
	d.call("transformFeedbackVaryings", p.name, captures, d.enum("INTERLEAVED_ATTRIBS"))
	d.call("linkProgram", p.name)
	if d.call("getProgramParameter", p.name, d.enum("LINK_STATUS")).Truthy() {
		return nil
	}
	for i, shader := range shaders {
		if !d.call("getShaderParameter", shader, d.enum("COMPILE_STATUS")).Truthy() {
			return CompileError(sources[i], d.call("getShaderInfoLog", shader).String())
		}
	}
	return LinkError(spec, d.call("getProgramInfoLog", p.name).String())
}

func (p *webProgram) findUniforms(spec *ProgramSpec) error {
	d := p.device
	// A block is bound to 0 from the first, which is where Begin puts it.
	for i, name := range spec.Ints {
		p.ints[i] = d.call("getUniformLocation", p.name, name)
	}
	d.call("useProgram", p.name)
	var kinds []int
	for _, kind := range [...]string{"SAMPLER_2D", "SAMPLER_3D", "SAMPLER_2D_SHADOW", "INT_SAMPLER_2D", "UNSIGNED_INT_SAMPLER_2D"} {
		kinds = append(kinds, d.enum(kind))
	}
	// The count is null if the context has been lost.
	count := js.Global().Call("Number", d.call("getProgramParameter", p.name, d.enum("ACTIVE_UNIFORMS"))).Int()
	for i := range count {
		uniform := d.call("getActiveUniform", p.name, i)
		if uniform.IsNull() || !slices.Contains(kinds, uniform.Get("type").Int()) {
			continue
		}
		if len(p.samplers) == MaxSamplers {
			return fmt.Errorf("%s reads more than %d textures", spec.Fragment.Name, MaxSamplers)
		}
		name := uniform.Get("name").String()
		d.call("uniform1i", d.call("getUniformLocation", p.name, name), len(p.samplers))
		p.samplers = append(p.samplers, name)
	}
	return nil
}

var (
	webComparisons = [...]string{Less: "LESS", LessOrEqual: "LEQUAL", Greater: "GREATER"}
	webPrimitives  = [...]string{Triangles: "TRIANGLES", Lines: "LINES", Points: "POINTS"}
	webBlends      = [...]struct{ source, target, targetAlpha string }{
		Over:          {"SRC_ALPHA", "ONE_MINUS_SRC_ALPHA", "ONE_MINUS_SRC_ALPHA"},
		Premultiplied: {"ONE", "ONE_MINUS_SRC_ALPHA", "ONE_MINUS_SRC_ALPHA"},
		Under:         {"ONE_MINUS_DST_ALPHA", "ONE", "ONE_MINUS_SRC_ALPHA"},
		Add:           {"ONE", "ONE", "ONE"},
	}
)

func (d *web) Begin(p Pass) {
	d.target, d.program = p.Target.(*webTarget), p.Program.(*webProgram)
	d.call("bindFramebuffer", d.enum("FRAMEBUFFER"), d.target.name)
	d.call("useProgram", d.program.name)
	d.call("bindBufferBase", d.enum("UNIFORM_BUFFER"), 0, p.Uniforms.(*webBuffer).name)
	for unit, texture := range p.Textures {
		d.call("activeTexture", d.enum("TEXTURE0")+unit)
		if t, ok := texture.(*webTexture); ok {
			d.call("bindTexture", t.binding, t.name)
		} else {
			d.call("bindTexture", d.enum("TEXTURE_2D"), nil)
			d.call("bindTexture", d.enum("TEXTURE_3D"), nil)
		}
	}
	d.setState(p.State)
	if p.Clear {
		d.call("clear", d.enum("COLOR_BUFFER_BIT")|d.enum("DEPTH_BUFFER_BIT"))
	}
}

func (d *web) setState(s State) {
	d.enable("CULL_FACE", s.Cull)
	d.call("depthMask", s.DepthWrite)
	d.enable("DEPTH_TEST", s.DepthTest != NoTest)
	if s.DepthTest != NoTest {
		d.call("depthFunc", d.enum(webComparisons[s.DepthTest]))
	}
	d.enable("BLEND", s.Blend != Replace)
	if factors := webBlends[s.Blend]; s.Blend != Replace {
		d.call("blendFuncSeparate", d.enum(factors.source), d.enum(factors.target), d.enum("ONE"), d.enum(factors.targetAlpha))
	}
}

func (d *web) enable(capability string, on bool) {
	if on {
		d.call("enable", d.enum(capability))
	} else {
		d.call("disable", d.enum(capability))
	}
}

func (d *web) Draw(c Call) {
	if v := c.Viewport; v.Empty() {
		d.call("viewport", 0, 0, d.target.size.X, d.target.size.Y)
	} else {
		d.call("viewport", v.Min.X, v.Min.Y, v.Dx(), v.Dy())
	}
	for i, location := range d.program.ints {
		if !location.IsNull() {
			d.call("uniform1i", location, c.Ints[i])
		}
	}
	primitive, instances := d.enum(webPrimitives[c.Primitive]), max(c.Instances, 1)
	if c.Indices != nil {
		c.Indices.(*webBuffer).bind()
		d.call("drawElementsInstanced", primitive, c.Count, d.enum("UNSIGNED_SHORT"), 0, instances)
		return
	}
	if c.Vertices != nil {
		c.Vertices.(*webBuffer).bind()
	} else {
		d.call("bindVertexArray", d.noVertices)
	}
	d.call("drawArraysInstanced", primitive, 0, c.Count, instances)
}

func (d *web) Capture(c Call, into []byte) {
	buffer, binding := d.create("Buffer"), d.enum("TRANSFORM_FEEDBACK_BUFFER")
	defer d.free("Buffer", buffer)
	d.call("bindBufferBase", binding, 0, buffer)
	d.call("bufferData", binding, len(into), d.enum("STREAM_READ"))
	d.enable("RASTERIZER_DISCARD", true)
	d.call("beginTransformFeedback", d.enum("POINTS"))
	d.Draw(c)
	d.call("endTransformFeedback")
	d.enable("RASTERIZER_DISCARD", false)
	d.call("getBufferSubData", binding, 0, d.room("UNSIGNED_BYTE", len(into)))
	js.CopyBytesToGo(into, d.scratch)
}
