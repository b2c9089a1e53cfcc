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
)

// Spec returns what a device needs to build the program, with those of the features that it knows.
func (p Program) Spec(files Files, dialect gpu.Dialect, features Features) (gpu.ProgramSpec, error) {
	features = features&p.Optional | p.Always
	spec := gpu.ProgramSpec{Block: blockName, Ints: [gpu.Ints]string{First: "uFirst", Shift: "uShift", Step: "uStep"}}
	var err error
	spec.Vertex, err = assemble(files, p.Vertex, dialect, features)
	if err == nil {
		spec.Fragment, err = assemble(files, p.Fragment, dialect, features)
	}
	return spec, err
}

// assemble returns a shader's text with its features defined and its includes expanded, each at most once.
func assemble(files Files, name string, dialect gpu.Dialect, features Features) (gpu.Source, error) {
	a := assembler{files: files}
	a.text.WriteString(string(dialect))
	a.define("VERTEX", path.Ext(name) == ".vert")
	for _, macro := range macros {
		a.define(macro.name, features&macro.feature != 0)
	}
	err := a.include(name)
	return gpu.Source{Text: a.text.String(), Files: a.names}, err
}

type assembler struct {
	files Files
	text  strings.Builder
	names []string
}

func (a *assembler) define(name string, on bool) {
	value := 0
	if on {
		value = 1
	}
	fmt.Fprintf(&a.text, "#define %s %d\n", name, value)
}

func (a *assembler) include(name string) error {
	if slices.Contains(a.names, name) {
		return nil
	}
	text, err := a.read(name)
	if err != nil {
		return err
	}
	number := len(a.names)
	a.names = append(a.names, name)
	fmt.Fprintf(&a.text, "#line 1 %d\n", number)
	for i, line := range strings.Split(text, "\n") {
		other, isInclude := strings.CutPrefix(strings.TrimSpace(line), "#include ")
		if !isInclude {
			a.text.WriteString(line + "\n")
			continue
		}
		if err := a.include(strings.Trim(other, `"`)); err != nil {
			return fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		fmt.Fprintf(&a.text, "#line %d %d\n", i+2, number)
	}
	return nil
}

func (a *assembler) read(name string) (string, error) {
	if name == "frame" {
		return declareConstants() + declareUniforms(), nil
	}
	text, ok := a.files[name]
	if !ok {
		return "", fmt.Errorf("there is no shader file %s", name)
	}
	return text, nil
}
