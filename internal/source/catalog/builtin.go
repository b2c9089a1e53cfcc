package catalog

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
)

// Terrain and Flat are the names of the built-in landscapes.
const Terrain, Flat = "terrain", "flat"

// BuiltIn is a world that needs no file.
type BuiltIn struct {
	Name, Shows string
	kind        Kind
	open        func(Origin) (Source, error)
}

// BuiltIns is the table behind --list-worlds.
var BuiltIns = slices.Concat(classics, stars(), []BuiltIn{*duoprismOf("3-4-duoprism")}, uniforms())

var classics = []BuiltIn{
	{Terrain, "the endless landscape of a seed", LandscapeKind, openTerrain},
	{Flat, "a level meadow at y = 64, for building on", LandscapeKind, openFlat},
	{"5-cell", "the 4D simplex: 5 tetrahedra", ShapeKind, regular(5)},
	{"tesseract", "the 4D cube: 8 cubes", ShapeKind, regular(8)},
	{"16-cell", "the 4D octahedron: 16 tetrahedra", ShapeKind, regular(16)},
	{"24-cell", "24 octahedra, with no like in 3D", ShapeKind, regular(24)},
	{"120-cell", "120 dodecahedra", ShapeKind, regular(120)},
	{"600-cell", "600 tetrahedra", ShapeKind, regular(600)},
	{"ball", "the 4-ball, coloured by w", ShapeKind, curved(solid.Ball, hyper.Vec{1}, 1, byW)},
	{"duocylinder", "a disc times a disc, with a colour for each of its two sides", ShapeKind,
		curved(solid.Duocylinder, hyper.Vec{1, 1}, math.Sqrt2, bySide)},
	{"tiger", "a thick tube about a circle times a circle", ShapeKind,
		curved(solid.Tiger, hyper.Vec{0.72, 0.72, 0.28}, 1.3, byAngles)},
	{"clifford-torus", "a circle times a circle, a few cells thick", ShapeKind,
		curved(solid.Tiger, hyper.Vec{0.92, 0.92, 0.08}, 1.39, byAngles)},
	{"menger", "a 4D sponge, whose middle section is Menger's", ShapeKind, openMenger},
	{"julia", "a Julia set of the quaternions", ShapeKind, openJulia},
}

// Names returns the names of the built-in worlds, in order.
func Names() (names []string) {
	for _, b := range BuiltIns {
		names = append(names, b.Name)
	}
	return names
}
