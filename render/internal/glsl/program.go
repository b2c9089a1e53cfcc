package glsl

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/render/internal/gpu"
)

// Program names a vertex and a fragment shader.
type Program struct {
	Vertex, Fragment string
	// Always are the features that it is always built with, and Optional those that it may be.
	Always, Optional Features
}

// These are the places in [gpu.Call.Ints] of the uniforms that change between draws.
const (
	First = iota
	Shift
	Step
	// Probing is what a [Probe] is to look at.
	Probing
)

var intNames = [gpu.Ints]string{First: "uFirst", Shift: "uShift", Step: "uStep", Probing: "uProbing"}

// Spec returns what a device needs to build the program, with those of the features that it knows.
func (p Program) Spec(files Files, dialect gpu.Dialect, features Features) (gpu.ProgramSpec, error) {
	vertex, fragment, err := p.assemble(files, features)
	return p.specOf(dialect, vertex, fragment), err
}

func (p Program) assemble(files Files, features Features) (vertex, fragment []line, err error) {
	features = features&p.Optional | p.Always
	vertex, err = assemble(files, p.Vertex, features)
	if err == nil {
		fragment, err = assemble(files, p.Fragment, features)
	}
	return vertex, fragment, err
}

func (p Program) specOf(dialect gpu.Dialect, vertex, fragment []line) gpu.ProgramSpec {
	return gpu.ProgramSpec{
		Vertex: sourceOf(p.Vertex, dialect, vertex), Fragment: sourceOf(p.Fragment, dialect, fragment),
		Block: blockName, Ints: intNames,
	}
}

// line is one of a shader's, without its end.
type line struct {
	text   string
	origin gpu.Origin
}

func linesOf(file, text string) []line {
	var lines []line
	for one := range strings.Lines(text) {
		lines = append(lines, line{strings.TrimRight(one, "\r\n"), gpu.Origin{File: file, Line: len(lines) + 1}})
	}
	return lines
}

func textOf(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text)
		text.WriteByte('\n')
	}
	return text.String()
}

func sourceOf(name string, dialect gpu.Dialect, lines []line) gpu.Source {
	lines = append(linesOf("dialect", string(dialect)), lines...)
	source := gpu.Source{Name: name, Text: textOf(lines)}
	for _, l := range lines {
		source.Origins = append(source.Origins, l.origin)
	}
	return source
}

// assemble returns a shader's lines with its features defined and its includes expanded, each at most once.
func assemble(files Files, name string, features Features) ([]line, error) {
	isVertex := path.Ext(name) == ".vert"
	defines := define("VERTEX", isVertex)
	for _, macro := range macros {
		defines += define(macro.name, features&macro.feature != 0)
	}
	a := assembler{files: files, lines: linesOf("features", defines), relay: declareRelay(isVertex, features&Relay != 0)}
	err := a.include(name)
	return a.lines, err
}

func define(name string, on bool) string {
	if on {
		return "#define " + name + " 1\n"
	}
	return "#define " + name + " 0\n"
}

type assembler struct {
	files    Files
	lines    []line
	included []string
	relay    string
}

func (a *assembler) include(name string) error {
	if slices.Contains(a.included, name) {
		return nil
	}
	text, err := a.read(name)
	if err != nil {
		return err
	}
	a.included = append(a.included, name)
	for _, l := range linesOf(name, text) {
		other, isInclude := strings.CutPrefix(strings.TrimSpace(l.text), "#include ")
		if !isInclude {
			a.lines = append(a.lines, l)
			continue
		}
		if err := a.include(strings.Trim(other, `"`)); err != nil {
			return fmt.Errorf("%v: %w", l.origin, err)
		}
	}
	return nil
}

func (a *assembler) read(name string) (string, error) {
	if name == "frame" {
		return declareConstants() + declareUniforms() + a.relay, nil
	}
	text, ok := a.files[name]
	if !ok {
		return "", fmt.Errorf("there is no shader file %s", name)
	}
	return text, nil
}
