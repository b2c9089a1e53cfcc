package render

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/slice"
)

// Model is the surface of a cut's solid cells, as triangles. It is a closed 2-manifold: each edge has two triangles, which
// run it opposite ways, each corner has one fan of triangles and a place of its own, and no triangle is without area. Where
// cells touch only along an edge or at a corner, their surfaces are drawn apart by two steps of the rounding.
type Model struct {
	// Corners are in cells, along the cut's three axes, and count from the low corner of the region that was meshed: a
	// point p of the cut is at cut.Project(p.Sub(region.Min.Corner())), rounded to 1/16384. So they are as precise a
	// billion cells out as at the origin. Adding cut.To3D(region.Min.Corner()) gives the cut's own coordinates. A region
	// that reaches 1,024 cells or more along an axis of the cut is rounded more coarsely, so that a float32 holds every
	// coordinate exactly.
	Corners []slice.Vec
	// Triangles are indices into Corners, counter-clockwise seen from outside. Those of one block come together.
	Triangles [][3]uint32
	// Blocks holds, for each triangle, the block behind it.
	Blocks []hyper.Block
}

// Mesh returns the cross-section that a cut makes of a region of a source. It needs no OpenGL.
//
// The solid cells are the opaque ones, which are all but [hyper.Air] and [hyper.Water]. Cells outside the region count as
// air, and neither they nor the source's heights are asked for, so the model is closed even where a shape overflows the
// region. If the cut meets no solid cell, the model is empty.
//
// It is an error if the region has no cells, reaches past [hyper.MaxCoord], has a side of more than 8,200 cells, or has
// three sides whose product is more than 200 million, or if the model would have more than 20 million triangles. A panic
// in the source becomes an error too. If ctx ends first, Mesh returns [context.Cause] of ctx.
func Mesh(ctx context.Context, src hyper.Source, region hyper.Region, cut slice.Cut) (*Model, error) {
	if src == nil {
		return nil, errNoSource
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s, err := surface.OfRegion(ctx, &object{source: src, bounds: region, ctx: ctx, fail: fail}, region, cut)
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	m := &Model{
		Corners:   s.Corners,
		Triangles: make([][3]uint32, 0, s.Count),
		Blocks:    make([]hyper.Block, 0, s.Count),
	}
	for block, triangles := range &s.Triangles {
		m.Triangles = append(m.Triangles, triangles...)
		for range triangles {
			m.Blocks = append(m.Blocks, hyper.Block(block))
		}
	}
	return m, nil
}

// Volume returns what the model encloses, in cubic cells.
func (m *Model) Volume() float64 {
	sum := 0.0
	for _, t := range m.Triangles {
		// Measuring from one of the corners keeps the terms small, wherever the model has been moved to.
		apex := m.Corners[0]
		a, b, c := m.Corners[t[0]].Sub(apex), m.Corners[t[1]].Sub(apex), m.Corners[t[2]].Sub(apex)
		sum += a.Dot(b.Cross(c))
	}
	return sum / 6
}

// WriteSTL writes the model as a binary STL, with the coordinates of Corners. The format has no colours.
func (m *Model) WriteSTL(w io.Writer) error {
	return surface.WriteSTL(w, surface.Layout{}, slice.Vec{}, m.Corners, slices.Values(m.Triangles))
}
