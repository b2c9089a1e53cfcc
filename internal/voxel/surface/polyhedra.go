package surface

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Polyhedron returns the surface of a solid whose faces share their corners, with a block for each face. It is an error if
// the faces do not close.
func Polyhedron(faces slice.Solid, blocks []hyper.Block, layout Layout) (*Surface, error) {
	w, err := welderFor(faces, layout, exactBits)
	if err != nil {
		return nil, err
	}
	for i, face := range faces {
		w.addPolygon(face, blocks[i])
	}
	return w.finishSolid()
}

// Patchwork is [Polyhedron] for faces that were cut apart one by one, so that a corner of one may lie along a side of
// another, or miss it by rounding.
func Patchwork(faces slice.Solid, blocks []hyper.Block, layout Layout) (*Surface, error) {
	w, err := welderFor(faces, layout, patchworkBits)
	if err != nil {
		return nil, err
	}
	w.addPatchwork(faces, blocks)
	return w.finishSolid()
}

// Curved is [Polyhedron] for triangles that stand for a curved surface, with its unit normal at each of their corners.
func Curved(faces slice.Solid, blocks []hyper.Block, normals [][3]slice.Vec, layout Layout) (*Surface, error) {
	w, err := welderFor(faces, layout, exactBits)
	if err != nil {
		return nil, err
	}
	for i, face := range faces {
		w.addTriangle([3]uint32{w.number(face[0]), w.number(face[1]), w.number(face[2])}, blocks[i], uint32(i))
	}
	w.normalAt = func(face uint32, at slice.Vec) slice.Vec {
		// Mending may have moved the corner, or given the triangle another.
		distance := func(k int) float64 { return layout.apply(faces[face][k]).Sub(at).Len() }
		nearest := 0
		for k := range faces[face] {
			if distance(k) < distance(nearest) {
				nearest = k
			}
		}
		return layout.apply(normals[face][nearest]).Unit()
	}
	return w.finishSolid()
}

// AirShells groups the faces of a patchwork by the connected walls of air that they are in. Where two hollows touch along
// an edge, they stay apart. A face that is too small to tell is in no group.
func AirShells(faces slice.Solid) (shells [][]int) {
	w, err := welderFor(faces, Layout{}, patchworkBits)
	if err != nil {
		return nil
	}
	// Triangles are paired across solids, so the air is made the solid.
	inverted := make(slice.Solid, len(faces))
	for i, face := range faces {
		inverted[i] = slices.Clone(face)
		slices.Reverse(inverted[i])
	}
	w.addPatchwork(inverted, make([]hyper.Block, len(faces)))
	if w.pairEdges() != nil {
		panic("surface: a patchwork is open")
	}
	seen, placed := make([]bool, len(w.blocks)), make([]bool, len(faces))
	for first := range w.blocks {
		if seen[first] || w.dropped[first] {
			continue
		}
		var shell []int
		for _, t := range w.appendShell(nil, uint32(first), seen) {
			if face := w.faces[t]; !placed[face] {
				placed[face] = true
				shell = append(shell, int(face))
			}
		}
		if shell != nil {
			shells = append(shells, shell)
		}
	}
	return shells
}

// These are how many bits of a solid's size its grain leaves. A patchwork's is coarser than the errors of its pieces.
const exactBits, patchworkBits = 20, 17

// welderFor returns a welder whose grain suits some faces, so that a small section keeps its shape.
func welderFor(faces slice.Solid, layout Layout, bits int) (*welder, error) {
	var size, reach float64
	for _, face := range faces {
		for _, corner := range face {
			size = max(size, reachOf(corner.Sub(faces[0][0])))
			reach = max(reach, reachOf(corner))
		}
	}
	if size == 0 {
		return nil, errEmpty
	}
	finest := size / float64(int(1)<<bits)
	if bits == exactBits {
		finest = min(finest, cellGrain)
	}
	return &welder{layout: layout, grain: layout.grain(finest, reach)}, nil
}

func (w *welder) addPatchwork(faces slice.Solid, blocks []hyper.Block) {
	loops := make([][]uint32, len(faces))
	for i, face := range faces {
		for _, corner := range face {
			loops[i] = append(loops[i], w.number(corner))
		}
	}
	w.splitAtJunctions(loops)
	for i, loop := range loops {
		// A fan from a corner would have flat triangles along a side that has been split.
		hub := loop[0]
		if len(loop) > len(faces[i]) {
			var centre slice.Vec
			for _, corner := range faces[i] {
				centre = centre.Add(corner.Scale(1 / float64(len(faces[i]))))
			}
			hub = w.number(centre)
		}
		for k, from := range loop {
			w.addTriangle([3]uint32{hub, from, loop[(k+1)%len(loop)]}, blocks[i], uint32(i))
		}
	}
	w.closeGaps()
}

func (w *welder) finishSolid() (*Surface, error) {
	s, err := w.finish()
	if err == nil && s.Count == 0 {
		return nil, errEmpty
	}
	return s, err
}
