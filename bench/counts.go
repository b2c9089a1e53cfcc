// Package bench measures the real pipeline, for the --bench flags.
package bench

import (
	"crypto/sha256"
	"encoding/hex"
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
)

// Subject is what is measured.
type Subject struct {
	// Source returns the world, with cold caches.
	Source func() hyper.Source
	Spec   shot.Spec
	Config resident.Config
}

// Counts describe a whole view, with nothing culled. They are the same on every run and every processor.
type Counts struct {
	Bricks        int    `json:"bricks" help:"bricks with a surface that the cut meets"`
	Boxes         int    `json:"boxes" help:"boxes in them"`
	Polygons      int    `json:"polygons" help:"boxes that the cut meets"`
	NaivePolygons int    `json:"naive_polygons" help:"polygons without merging"`
	GPUBytes      int    `json:"gpu_bytes" help:"polygons, brick table and indices"`
	CellsHash     string `json:"cells_hash" help:"SHA-256 of the view's cells, first half"`
}

// Count settles the view and counts it.
func Count(s Subject) (c Counts, err error) {
	w := resident.New(s.Source(), s.Config)
	defer w.Close()
	sight, err := w.Settle(s.Spec.Request())
	if err != nil {
		return c, err
	}
	view, hash := sight.View, sha256.New()
	var grid hyper.Grid
	for _, stack := range view.Stacks {
		grid.Load(sight.Source, stack.Key.Region(view.Base, view.Layers, sight.Cubes))
		hash.Write(unsafe.Slice((*byte)(unsafe.SliceData(grid.Cells)), len(grid.Cells)))
		for _, m := range stack.Meshes {
			c.Bricks += min(1, len(m.Boxes))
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
	c.Polygons, c.GPUBytes, c.CellsHash = len(g.Polygons), g.Bytes(), hex.EncodeToString(hash.Sum(nil)[:16])
	return c, nil
}
