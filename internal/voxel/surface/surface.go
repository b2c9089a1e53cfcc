// Package surface makes a closed, welded triangle mesh of the opaque cells that a cut meets. It needs no GL.
//
// [OfRegion] takes all that a cut meets of a region of the lattice, [Build] takes what is within [Bounds] drawn in the
// cut itself, and [Polyhedron] welds faces that are already known.
package surface

import (
	"errors"
	"iter"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// The limits of a surface.
const (
	// MaxCells bounds the cells of the cut that it may have to look at, and MaxSide their extent along any axis.
	MaxCells, MaxSide = 200_000_000, 8200
	MaxTriangles      = 20_000_000
)

// grain is what corners are rounded to. It welds shut the slivers that a cut leaves where it passes a millionth of a
// cell from a lattice corner, which would not survive in 32 bits.
const grain = 1.0 / (1 << 14)

var errEmpty = errors.New("there is nothing to export: the cut meets no opaque cell there")

// Surface is closed and faces outward. Every edge is a whole side of the triangles at it.
type Surface struct {
	// Corners are offsets from Origin, which is a whole point of the cut's coordinates.
	Origin  slice.Vec
	Corners []slice.Vec
	// Triangles are by block, counter-clockwise from outside.
	Triangles [256][][3]uint32
	Count     int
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

// Volume returns what the surface encloses.
func (s *Surface) Volume() (v float64) {
	for t := range s.All() {
		v += s.Corners[t[0]].Dot(s.Corners[t[1]].Cross(s.Corners[t[2]])) / 6
	}
	return v
}

// Polyhedron returns the surface of a solid whose corners are offsets from a point of the cut, with a block for each face.
func Polyhedron(faces slice.Solid, blocks []hyper.Block, from slice.Vec) (*Surface, error) {
	w := newWelder(from)
	for i, face := range faces {
		w.addPolygon(face, blocks[i])
	}
	if w.surface.Count == 0 {
		return nil, errEmpty
	}
	return w.surface, nil
}

// welder adds polygons to a surface, and gives corners that round to the same point one number.
type welder struct {
	surface *Surface
	shift   slice.Vec // It is added to every corner.
	numbers map[slice.Vec]uint32
}

func newWelder(shift slice.Vec) welder {
	return welder{surface: new(Surface), shift: shift, numbers: map[slice.Vec]uint32{}}
}

func (w *welder) addPolygon(p slice.Polygon, block hyper.Block) {
	s := w.surface
	numbers := make([]uint32, 0, 16)
	for _, corner := range p {
		for a := range corner {
			// Adding 0 turns a negative zero into a positive one.
			corner[a] = math.Round((corner[a]+w.shift[a])/grain)*grain + 0
		}
		number, known := w.numbers[corner]
		if !known {
			number = uint32(len(s.Corners))
			w.numbers[corner] = number
			s.Corners = append(s.Corners, corner)
		}
		numbers = append(numbers, number)
	}
	for i := 2; i < len(numbers); i++ {
		t := [3]uint32{numbers[0], numbers[i-1], numbers[i]}
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			s.Triangles[block] = append(s.Triangles[block], t)
			s.Count++
		}
	}
}
