// Package bench measures the real pipeline, for the --bench flags: counts, the cost of a cut and of a frame, and a soak.
// Its functions take internal types, so they are for hypercut's own program, and no part of its promises.
package bench

import (
	"crypto/sha256"
	"encoding/hex"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

// coldCells returns a world's cells with nothing cached for them.
func coldCells(w *world.World) hyper.Source {
	var src hyper.Source = w.Source
	// Only the terrain has caches of its own.
	if origin := w.Source.Origin(); origin.Name() == catalog.Terrain {
		src = terrain4d.New(origin.Seed())
	}
	return edit.New(src, w.Edits.Snapshot())
}

// counts describe a whole view, with nothing culled. They are the same on every run and every processor.
type counts struct {
	Bricks        int    `json:"bricks" help:"bricks with a surface that the cut meets"`
	Boxes         int    `json:"boxes" help:"boxes in them"`
	Polygons      int    `json:"polygons" help:"boxes that the cut meets"`
	NaivePolygons int    `json:"naive_polygons" help:"polygons without merging"`
	GPUBytes      int    `json:"gpu_bytes" help:"polygons, brick table and indices"`
	CellsHash     string `json:"cells_hash" help:"SHA-256 of the view's cells, first half"`
}

// Count settles a shot's view and counts it.
func Count(w *world.World, shot scene.Shot, setup resident.Config) (c counts, err error) {
	meshes := resident.New(coldCells(w), setup)
	defer meshes.Close()
	sight, err := meshes.Settle(resident.RequestFor(&shot).Near().Unlit())
	if err != nil {
		return c, err
	}
	view, hash := sight.View, sha256.New()
	var grid hyper.Grid
	for at, stack := range view.Stacks {
		grid.Load(sight.Source, stack.Region(view.Base, view.Layers, sight.Cubes))
		hash.Write(unsafe.Slice((*byte)(unsafe.SliceData(grid.Cells)), len(grid.Cells)))
		low, high := int64(view.Entries[at].Low), int64(view.Entries[at].High)
		for layer := range stack.Meshes {
			m := &stack.Meshes[layer]
			if m.Heights&cache.Between(low, high, layer) == 0 {
				continue
			}
			c.Bricks++
			for range m.Boxes.All() {
				c.Boxes++
			}
		}
	}
	g := new(drawlist.Builder).All(view)
	for _, b := range g.Polygons {
		for unit := range b.In(g.BrickOf(b, view.Pose.Eye)).Hyperfaces(b.Dir().Axis()) {
			if view.Cut.Meets(unit) {
				c.NaivePolygons++
			}
		}
	}
	c.Polygons = len(g.Polygons)
	c.GPUBytes = g.Bytes()
	c.CellsHash = hex.EncodeToString(hash.Sum(nil)[:16])
	return c, nil
}
