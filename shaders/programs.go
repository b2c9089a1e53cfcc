package shaders

import "io/fs"

// Features are the switches that a program can be compiled with. They are compiled in, not branched on, because a
// software renderer pays for both sides of a branch.
type Features uint

// The features, which GLSL tests with #if.
const (
	Lines Features = 1 << iota
)

var featureNames = [...]string{"LINES"}

// Program is a vertex and a fragment shader.
type Program struct {
	Vertex, Fragment string
	// Always are the features that it is always built with, and Optional those that it may be.
	Always, Optional Features
}

// The programs.
var (
	Geometry  = Program{Vertex: "section.vert", Fragment: "geometry.frag"}
	Shade     = Program{Vertex: "screen.vert", Fragment: "shade.frag"}
	Sky       = Program{Vertex: "screen.vert", Fragment: "sky.frag"}
	Water     = Program{Vertex: "section.vert", Fragment: "water.frag"}
	Wireframe = Program{Vertex: "section.vert", Fragment: "wireframe.frag", Always: Lines}
	Tonemap   = Program{Vertex: "screen.vert", Fragment: "tonemap.frag"}
	Overlay   = Program{Vertex: "overlay.vert", Fragment: "overlay.frag"}
)

// Programs lists them all.
var Programs = []Program{Geometry, Shade, Sky, Water, Wireframe, Tonemap, Overlay}

// Sources returns both stages, with those of the features that the program knows.
func (p Program) Sources(files fs.FS, features Features) (vertex, fragment Source, err error) {
	features = features&p.Optional | p.Always
	if vertex, err = assemble(files, p.Vertex, features); err == nil {
		fragment, err = assemble(files, p.Fragment, features)
	}
	return vertex, fragment, err
}

// Variants returns every set of its optional features.
func (p Program) Variants() []Features {
	variants := []Features{0}
	for set := p.Optional; set != 0; set = (set - 1) & p.Optional {
		variants = append(variants, set)
	}
	return variants
}
