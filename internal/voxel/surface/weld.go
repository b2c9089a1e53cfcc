package surface

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// welder collects polygons as triangles, and gives corners that round to the same or neighbouring points one number.
// Welding keeps a surface closed, but may pinch it or press parts of it flat; finish mends that.
type welder struct {
	mesh
	layout Layout
	grain  float64
	shift  slice.Vec // It is added to every corner, in cells.
	// normalAt, if it is set, returns the normal at a corner of a triangle that is from some face.
	normalAt func(face uint32, at slice.Vec) slice.Vec
}

// number returns that of the point which a corner is welded to.
func (w *welder) number(corner slice.Vec) uint32 {
	rounded := nearestPoint(w.layout.apply(corner.Add(w.shift)).Scale(1 / w.grain))
	// Corners a millionth apart can round to either side of a boundary, so neighbours are welded too.
	if number := w.points.find(rounded, 1); number != none {
		return number
	}
	return w.points.add(rounded)
}

// addTriangle adds one that is from some face, unless welding has closed it.
func (w *welder) addTriangle(t [3]uint32, block hyper.Block, face uint32) {
	if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
		w.corners = append(w.corners, t[:]...)
		w.blocks = append(w.blocks, block)
		w.faces = append(w.faces, face)
	}
}

func (w *welder) addPolygon(p slice.Polygon, block hyper.Block) {
	if len(p) < 3 {
		return
	}
	numbers := make([]uint32, 0, 16)
	for _, corner := range p {
		numbers = append(numbers, w.number(corner))
	}
	// With the lowest number as the hub, the two sides of a sheet of no thickness get the same triangles, and cancel.
	hub := slices.Index(numbers, slices.Min(numbers))
	for i := 2; i < len(numbers); i++ {
		a := numbers[hub]
		b := numbers[(hub+i-1)%len(numbers)]
		c := numbers[(hub+i)%len(numbers)]
		if a != b && b != c && c != a {
			w.corners = append(w.corners, a, b, c)
			w.blocks = append(w.blocks, block)
		}
	}
}

// finish makes a 2-manifold of the triangles, and returns it. It uses the welder up.
func (w *welder) finish() (*Surface, error) {
	if err := w.pairEdges(); err != nil {
		return nil, err
	}
	w.partCorners()
	w.partEdges()
	w.mendSlivers()
	s := &Surface{Layout: w.layout}
	s.Shells, s.Cavities = w.dropEmptyShells()
	w.store(s)
	if s.Count > MaxTriangles {
		return nil, errTooManyTriangles
	}
	return s, nil
}

// store sorts the triangles that are left by block, and numbers the corners that they use.
func (w *welder) store(s *Surface) {
	var counts [len(s.Triangles)]int
	for t, block := range w.blocks {
		if !w.dropped[t] {
			counts[block]++
			s.Count++
		}
	}
	for block, count := range counts {
		s.Triangles[block] = slices.Grow(s.Triangles[block], count)
	}
	at := w.points.at
	// What is no longer needed is let go before the surface takes its memory.
	w.points = pointSet{}
	w.twins = nil
	s.Corners = make([]slice.Vec, 0, min(len(at), 3*s.Count))
	numbers := make([]uint32, len(at)) // The new number plus one, or 0.
	for t, block := range w.blocks {
		if w.dropped[t] {
			continue
		}
		var triangle [3]uint32
		for i, old := range w.corners[3*t : 3*t+3] {
			if numbers[old] == 0 {
				s.Corners = append(s.Corners, at[old].vec().Scale(w.grain))
				numbers[old] = uint32(len(s.Corners))
			}
			triangle[i] = numbers[old] - 1
		}
		s.Triangles[block] = append(s.Triangles[block], triangle)
		if w.normalAt != nil {
			var normals [3]slice.Vec
			for i, number := range triangle {
				normals[i] = w.normalAt(w.faces[t], s.Corners[number])
			}
			s.Normals[block] = append(s.Normals[block], normals)
		}
	}
}
