package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/hypercut/hypercut/shaders"
)

const frameBinding = 0

type programKey struct {
	shaders.Program
	features shaders.Features
	capture  bool
}

// program is a linked program, with the uniforms that change between draws. Those that it lacks are -1.
type program struct {
	id                         uint32
	first, shift, step, source int32
	samples                    []resource
	used                       uint64 // when, by the renderer's count of uses
}

// keptPrograms holds every weather at one quality. Each takes megabytes in the driver, and a long session meets many more.
const keptPrograms = 48

// program returns a variant, which it builds on first use. With capture, its vertices can be read back.
func (r *Renderer) program(p shaders.Program, features shaders.Features, capture bool) (*program, error) {
	key := programKey{p, features & p.Optional, capture}
	built := r.programs[key]
	if built == nil {
		if len(r.programs) >= keptPrograms {
			r.dropOldestProgram()
		}
		var err error
		if built, err = build(r.files, key); err != nil {
			return nil, err
		}
		r.programs[key], r.churned = built, true
	}
	r.uses++
	built.used = r.uses
	return built, nil
}

func (r *Renderer) dropOldestProgram() {
	oldest := slices.MinFunc(slices.Collect(maps.Keys(r.programs)), func(a, b programKey) int { return cmp.Compare(r.programs[a].used, r.programs[b].used) })
	gl.DeleteProgram(r.programs[oldest].id)
	delete(r.programs, oldest)
}

func build(files shaders.Files, key programKey) (*program, error) {
	vertex, fragment, err := key.Sources(files, key.features)
	if err != nil {
		return nil, err
	}
	p := &program{id: gl.CreateProgram(), first: -1, shift: -1, step: -1, source: -1}
	if err = attach(p.id, gl.VERTEX_SHADER, vertex); err == nil {
		err = attach(p.id, gl.FRAGMENT_SHADER, fragment)
	}
	if err == nil {
		err = p.link(key)
	}
	if err != nil {
		gl.DeleteProgram(p.id)
		return nil, err
	}
	return p, nil
}

// useShaders builds the programs in use again from other files. If one fails, all stay as they were.
func (r *Renderer) useShaders(files shaders.Files) error {
	built := map[programKey]*program{}
	// Whichever set loses is freed.
	defer func() {
		for _, p := range built {
			gl.DeleteProgram(p.id)
		}
	}()
	for key := range r.programs {
		p, err := build(files, key)
		if err != nil {
			return err
		}
		built[key] = p
	}
	r.files, r.programs, built = files, built, r.programs
	return nil
}

func attach(program, stage uint32, source shaders.Source) error {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source.Text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	var ok int32
	if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok); ok == gl.FALSE {
		return fmt.Errorf("%s does not compile: %s (sources from 0: %s)",
			source.Files[0], firstLine(shader, gl.GetShaderInfoLog), strings.Join(source.Files, ", "))
	}
	gl.AttachShader(program, shader)
	return nil
}

func (p *program) link(key programKey) error {
	if key.capture {
		names, free := gl.Strs("vPosition\x00", "vSurface\x00")
		gl.TransformFeedbackVaryings(p.id, 2, names, gl.INTERLEAVED_ATTRIBS)
		free()
	}
	gl.LinkProgram(p.id)
	// The driver keeps a shader's source and its compiled form for as long as it is attached.
	var stages [2]uint32
	gl.GetAttachedShaders(p.id, int32(len(stages)), nil, &stages[0])
	gl.DetachShader(p.id, stages[0])
	gl.DetachShader(p.id, stages[1])
	var ok, count int32
	if gl.GetProgramiv(p.id, gl.LINK_STATUS, &ok); ok == gl.FALSE {
		return fmt.Errorf("%s and %s do not link: %s", key.Vertex, key.Fragment, firstLine(p.id, gl.GetProgramInfoLog))
	}
	if block := gl.GetUniformBlockIndex(p.id, gl.Str("Frame\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(p.id, block, frameBinding)
	}

	// Every uniform outside the block must be one that is set here or by a draw.
	gl.GetProgramiv(p.id, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		var buffer [128]uint8
		gl.GetActiveUniformName(p.id, i, int32(len(buffer)), nil, &buffer[0])
		name, location := gl.GoStr(&buffer[0]), gl.GetUniformLocation(p.id, &buffer[0])
		res, isSampler := resourceNamed(name)
		switch {
		case location < 0:
		case isSampler:
			gl.ProgramUniform1i(p.id, location, int32(res))
			p.samples = append(p.samples, res)
		case name == "uSource":
			p.source = location
		case name == "uFirst":
			p.first = location
		case name == "uShift":
			p.shift = location
		case name == "uStep":
			p.step = location
		default:
			return fmt.Errorf("%s: nothing sets the uniform %s", key.Fragment, name)
		}
	}
	return nil
}

func firstLine(object uint32, getLog func(uint32, int32, *int32, *uint8)) string {
	var buffer [1024]uint8
	getLog(object, int32(len(buffer)), nil, &buffer[0])
	line, _, _ := strings.Cut(strings.TrimSpace(gl.GoStr(&buffer[0])), "\n")
	return line
}
