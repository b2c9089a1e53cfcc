// Package surface makes a closed 2-manifold of triangles of the opaque cells that a cut meets. It needs no GL.
//
// [OfRegion] takes all that a cut meets of a region of the lattice, [Build] takes what is within [Bounds] drawn in the
// cut itself, and [Polyhedron], [Patchwork] and [Curved] weld faces that are already known.
//
// They all round the corners to a grain that the file holds exactly, and weld them. Then they pair the triangles at each
// edge, part the sheets that touch, mend the slivers, and drop the shells that hold nothing. Nothing is rounded after
// that, so a reader who welds by position finds the same surface.
package surface

import (
	"errors"
	"iter"

	"github.com/hypercut/hypercut/slice"
)

// The limits of a surface.
const (
	// MaxCells bounds the cells of the cut that it may have to look at, and MaxSide their extent along any axis.
	MaxCells, MaxSide = 200_000_000, 8200
	MaxTriangles      = 20_000_000
)

var errEmpty = errors.New("there is nothing to export: the cut meets no opaque cell there")

// Surface is closed and faces outward. Every edge has two triangles, every corner has one fan of them and a place of its
// own, and every triangle has area.
type Surface struct {
	Layout Layout
	// Corners are offsets from Origin. Both are in the layout's unit and axes.
	Origin  slice.Vec
	Corners []slice.Vec
	// Triangles are by block, counter-clockwise from outside.
	Triangles [256][][3]uint32
	Count     int
	// Normals are those of a curved surface at the corners of Triangles. A surface of flat faces has none.
	Normals [256][][3]slice.Vec
	// Shells counts the connected pieces, and Cavities those of them that are the walls of a hollow.
	Shells, Cavities int
}

// All yields every triangle, block by block.
func (s *Surface) All() iter.Seq[[3]uint32] {
	return func(yield func([3]uint32) bool) {
		for _, triangles := range &s.Triangles {
			for _, t := range triangles {
				if !yield(t) {
					return
				}
			}
		}
	}
}

// Volume returns what the surface encloses, in cubic cells.
func (s *Surface) Volume() (v float64) {
	for t := range s.All() {
		v += s.Corners[t[0]].Dot(s.Corners[t[1]].Cross(s.Corners[t[2]])) / 6
	}
	side := s.Layout.scale()
	return v / (side * side * side)
}
