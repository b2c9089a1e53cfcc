package resident

import (
	"cmp"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// Invalidate takes the bricks whose cells have changed in the source. The next sight shows them, with their light.
func (w *World) Invalidate(bricks []hyper.Brick) {
	if len(bricks) == 0 {
		return
	}
	w.lights.Invalidate(bricks)
	if e := cache.ExtentOf(w.source); e.Base != w.extent.Base || e.Layers != w.extent.Layers {
		// Every stack has as many bricks as the world is high.
		w.dropCubes()
		w.sections.Close()
		w.openStream()
		w.reshaped = true
		return
	}

	// A brick's cells are also the halo of the three before it.
	keys := map[cache.Key]bool{}
	for _, b := range bricks {
		key := cache.KeyOf(b.Min())
		keys[key] = true
		for a := range key {
			before := key
			before[a]--
			keys[before] = true
		}
	}
	cut := w.sight.Pose.Cut()
	reach := max(w.view.Radius, cache.NearRadius) + 2*hyper.BrickSide
	w.sections.Invalidate(keys, func(key cache.Key) bool {
		offset := key.Middle(w.sight.Pose.Eye)
		return w.extent.Off(offset, cut.Frame().N, w.sight.Pose.Eye) < 3*hyper.BrickSide && offset.Len() < reach
	})
	if c := cmp.Or(w.shown, w.next); c != nil && (c.angles.YW != 0 || w.extent.Bounded) {
		// Such cubes have heights and bounds of their own, which the change may have passed.
		w.dropCubes()
		w.reshaped = true
	}
	w.shown.invalidate(keys)
	w.next.invalidate(keys)
}

// invalidate drops the tiles of cubes that may show a cell of those stacks.
func (c *cubeView) invalidate(keys map[cache.Key]bool) {
	if c == nil {
		return
	}
	tiles := map[cache.Key]bool{}
	for key := range keys {
		if c.angles.YW == 0 && !c.cut.Meets(key.Brick(0).Region()) {
			continue
		}
		// A stack's section is within 7 cells of its middle, and a tile's halo is one more.
		at := c.cut.Project(key.Middle(hyper.Point{}))
		for i := range 9 {
			corner := at.Add(slice.Vec{float64(i%3 - 1), 0, float64(i/3 - 1)}.Scale(hyper.BrickSide))
			tiles[cache.KeyOf(hyper.Cell{int64(math.Floor(corner[0])), 0, int64(math.Floor(corner[2])), 0})] = true
		}
	}
	c.stream.Invalidate(tiles, func(cache.Key) bool { return true })
}
