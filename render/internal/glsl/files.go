// Package glsl turns shader files into the text that a device compiles. It adds their includes, their features, and
// the uniforms and constants that they share with Go.
package glsl

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/shaders"
)

// Files are the text of shader files, by name.
type Files map[string]string

// Embedded returns the files that are built into the program.
func Embedded() Files {
	files, err := Read(shaders.FS)
	if err != nil {
		panic(err)
	}
	return files
}

var extensions = []string{".glsl", ".vert", ".frag"}

// Read returns the shader files of a folder.
func Read(folder fs.FS) (Files, error) {
	entries, err := fs.ReadDir(folder, ".")
	files := Files{}
	for _, entry := range entries {
		name := entry.Name()
		if !slices.Contains(extensions, path.Ext(name)) || strings.HasPrefix(name, ".") {
			continue
		}
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		files[name] = strings.TrimPrefix(string(text), "\ufeff")
	}
	return files, err
}
