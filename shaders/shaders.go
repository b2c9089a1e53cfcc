// Package shaders holds hypercut's GLSL.
package shaders

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed glsl
var embedded embed.FS

// Files are the text of shader files, by name.
type Files map[string]string

// Embedded returns the files that are built into the program.
func Embedded() Files {
	folder, err := fs.Sub(embedded, "glsl")
	var files Files
	if err == nil {
		files, err = Read(folder)
	}
	if err != nil {
		panic(err)
	}
	return files
}

// Read returns the shader files of a folder.
func Read(folder fs.FS) (Files, error) {
	entries, err := fs.ReadDir(folder, ".")
	files := Files{}
	for _, e := range entries {
		if ext := path.Ext(e.Name()); ext != ".glsl" && ext != ".vert" && ext != ".frag" || strings.HasPrefix(e.Name(), ".") {
			continue
		}
		text, err := fs.ReadFile(folder, e.Name())
		if err != nil {
			return nil, err
		}
		files[e.Name()] = strings.TrimPrefix(string(text), "\ufeff")
	}
	return files, err
}

// Source is the text of one shader stage.
type Source struct {
	Text string
	// Files are the names behind the source numbers in a compiler's messages.
	Files []string
}

// assemble returns a stage's text with its features defined and its includes expanded, each at most once.
func assemble(files Files, name string, features Features) (Source, error) {
	a := assembler{files: files}
	a.text.WriteString("#version 410 core\n")
	stage := map[bool]int{true: 1}[path.Ext(name) == ".vert"]
	fmt.Fprintf(&a.text, "#define VERTEX %d\n", stage)
	for bit, feature := range featureNames {
		fmt.Fprintf(&a.text, "#define %s %d\n", feature, features>>bit&1)
	}
	err := a.include(name)
	return Source{a.text.String(), a.names}, err
}

type assembler struct {
	files Files
	text  strings.Builder
	names []string
}

func (a *assembler) include(name string) error {
	for _, seen := range a.names {
		if seen == name {
			return nil
		}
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
		return constants() + frameBlock(), nil
	}
	text, ok := a.files[name]
	if !ok {
		return "", fmt.Errorf("there is no shader file %s", name)
	}
	return text, nil
}
