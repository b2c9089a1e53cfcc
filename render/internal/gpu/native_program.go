//go:build cgo && !js

package gpu

import (
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// blockBinding is where every program finds its uniform block.
const blockBinding = 0

type nativeProgram struct {
	name uint32
	// ints are locations, or -1 for a uniform that it lacks.
	ints [Ints]int32
	// samplers[i] reads texture unit i.
	samplers []string
}

func (d *native) NewProgram(spec ProgramSpec) (Program, error) {
	d.churned = true
	p := &nativeProgram{name: gl.CreateProgram()}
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

func (p *nativeProgram) Samplers() []string { return p.samplers }

func (p *nativeProgram) Free() { gl.DeleteProgram(p.name) }

func compile(stage uint32, source Source) (uint32, error) {
	shader := gl.CreateShader(stage)
	text, free := gl.Strs(source.Text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	var compiled int32
	gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled)
	if compiled == gl.FALSE {
		defer gl.DeleteShader(shader)
		return 0, CompileError(source, wholeLog(shader, gl.GetShaderInfoLog))
	}
	return shader, nil
}

func (p *nativeProgram) link(spec *ProgramSpec) error {
	stages := [...]uint32{gl.VERTEX_SHADER, gl.FRAGMENT_SHADER}
	for i, source := range [...]Source{spec.Vertex, spec.Fragment} {
		shader, err := compile(stages[i], source)
		if err != nil {
			return err
		}
		gl.AttachShader(p.name, shader)
		gl.DeleteShader(shader)
		// The driver keeps a shader's source and its compiled form for as long as it is attached.
		defer gl.DetachShader(p.name, shader)
	}
	if len(spec.Captures) > 0 {
		var terminated []string
		for _, name := range spec.Captures {
			terminated = append(terminated, name+"\x00")
		}
		names, free := gl.Strs(terminated...)
		defer free()
		gl.TransformFeedbackVaryings(p.name, int32(len(terminated)), names, gl.INTERLEAVED_ATTRIBS)
	}
	gl.LinkProgram(p.name)
	var linked int32
	gl.GetProgramiv(p.name, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return LinkError(spec, wholeLog(p.name, gl.GetProgramInfoLog))
	}
	return nil
}

func (p *nativeProgram) findUniforms(spec *ProgramSpec) error {
	block := gl.GetUniformBlockIndex(p.name, gl.Str(spec.Block+"\x00"))
	if block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(p.name, block, blockBinding)
	}
	for i, name := range spec.Ints {
		p.ints[i] = gl.GetUniformLocation(p.name, gl.Str(name+"\x00"))
	}

	gl.UseProgram(p.name)
	defer gl.UseProgram(0)
	var count int32
	gl.GetProgramiv(p.name, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		var (
			buffer [128]uint8
			size   int32
			kind   uint32
		)
		gl.GetActiveUniform(p.name, i, int32(len(buffer)), nil, &size, &kind, &buffer[0])
		name := gl.GoStr(&buffer[0])
		location := gl.GetUniformLocation(p.name, &buffer[0])
		// Those in the block have no location.
		if location < 0 || slices.Contains(spec.Ints[:], name) {
			continue
		}
		if !slices.Contains(samplerKinds, kind) {
			return fmt.Errorf("%s: nothing sets the uniform %s", spec.Fragment.Name, name)
		}
		if len(p.samplers) == MaxSamplers {
			return fmt.Errorf("%s reads more than %d textures", spec.Fragment.Name, MaxSamplers)
		}
		gl.Uniform1i(location, int32(len(p.samplers)))
		p.samplers = append(p.samplers, name)
	}
	return nil
}

var samplerKinds = []uint32{gl.SAMPLER_2D, gl.SAMPLER_3D, gl.SAMPLER_2D_SHADOW, gl.INT_SAMPLER_2D, gl.UNSIGNED_INT_SAMPLER_2D}

// wholeLog returns a shader's or a program's log. The buffer grows until it fits.
func wholeLog(object uint32, getLog func(uint32, int32, *int32, *uint8)) string {
	for size := 4096; ; size *= 4 {
		buffer := make([]uint8, size)
		var length int32
		getLog(object, int32(size), &length, &buffer[0])
		if int(length) < size-1 {
			return gl.GoStr(&buffer[0])
		}
	}
}
