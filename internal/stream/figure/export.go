package figure

import (
	"context"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/slice"
)

// Surface returns the closed surface of the true section that a cut makes, in the cut's own coordinates or, if the layout
// is centred, from the object's centre.
func (m *Maker) Surface(cut slice.Cut, quality config.QualityLevel, layout surface.Layout) (*surface.Surface, error) {
	if m.polytope != nil {
		return m.exactSurface(cut, layout)
	}
	var centre slice.Vec
	if !layout.Centred {
		centre = cut.To3D(m.curve.Centre)
	}
	vertices := m.fineSection(cut, quality, parallel.Forever).solid.Vertices
	count := len(vertices) / 3
	corners := make([]slice.Vec, len(vertices))
	faces, blocks, normals := make(slice.Solid, count), make([]hyper.Block, count), make([][3]slice.Vec, count)
	for i := range vertices {
		corners[i] = vertices[i].At().Add(centre)
		normals[i/3][i%3] = vertices[i].Normal()
	}
	for t := range faces {
		faces[t], blocks[t] = corners[3*t:3*t+3], vertices[3*t].Block()
	}
	return surface.Curved(faces, blocks, normals, layout)
}

func (m *Maker) exactSurface(cut slice.Cut, layout surface.Layout) (*surface.Surface, error) {
	exact := m.exactSection(cut).Exact
	pieces, err := exact.Boundary(context.Background())
	if err != nil {
		return nil, err
	}
	weld := surface.Patchwork
	if wedge, cuts := m.wedge(cut); cuts {
		pieces = exact.PolyhedronOf(pieces).Without(wedge, pieces)
	} else if m.polytope.IsConvex() {
		weld = surface.Polyhedron
	}
	faces, blocks := make(slice.Solid, len(pieces)), make([]hyper.Block, len(pieces))
	for i, piece := range pieces {
		faces[i], blocks[i] = piece.Corners, exact.Block(piece.Number)
	}
	return weld(faces, blocks, layout)
}
