package cache

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/mesher"
)

// glazing meshes glass, which the mesher takes for opaque. All else is meshed with air in its place, so that what is behind it has a
// surface and is not culled.
type glazing struct {
	// grid has the cells as they were.
	grid  hyper.Grid
	boxes []hyper.Box
}

// takeFrom turns a grid's glass to air, and reports whether it had any.
func (g *glazing) takeFrom(grid *hyper.Grid) bool {
	// Nearly no grid has, and this search is many times quicker than a loop.
	if bytes.IndexByte(unsafe.Slice((*byte)(unsafe.SliceData(grid.Cells)), len(grid.Cells)), byte(block.Glass)) < 0 {
		return false
	}
	g.grid.Region, g.grid.Cells = grid.Region, append(g.grid.Cells[:0], grid.Cells...)
	for i, b := range grid.Cells {
		if b == block.Glass {
			grid.Cells[i] = hyper.Air
		}
	}
	return true
}

// panes returns the surface of a brick's glass, which is good until the next call.
func (g *glazing) panes(m *mesher.Mesher, brick hyper.Brick) []hyper.Box {
	g.boxes = slices.DeleteFunc(m.Greedy(g.boxes[:0], &g.grid, brick), func(b hyper.Box) bool { return b.Block() != block.Glass })
	return g.boxes
}
