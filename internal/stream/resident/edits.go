package resident

import (
	"cmp"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/detail"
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

	nodes := stacksAround(bricks)
	cut := w.sight.Pose.Cut()
	reach := max(w.view.Radius, cache.NearRadius) + 2*hyper.BrickSide
	w.sections.Invalidate(nodes, func(node cache.Node) bool {
		offset := node.Middle(w.sight.Pose.Eye)
		isNear := node.Level == 0 && w.extent.Off(offset, cut.Frame().N, w.sight.Pose.Eye) < 3*hyper.BrickSide && offset.Len() < reach
		return isNear || w.sight.Far != nil && w.far.Shows(node)
	})
	if c := cmp.Or(w.shown, w.next); c != nil && (c.angles.YW != 0 || w.extent.Bounded) {
		// Such cubes have heights and bounds of their own, which the change may have passed.
		w.dropCubes()
		w.reshaped = true
	}
	w.shown.invalidate(nodes)
	w.next.invalidate(nodes)
}

// stacksAround returns the stacks of every level that hold some bricks, or have them in their halo.
func stacksAround(bricks []hyper.Brick) map[cache.Node]bool {
	all := map[cache.Node]bool{}
	holders := map[cache.Key]bool{}
	for _, b := range bricks {
		holders[cache.KeyOf(b.Min())] = true
	}
	for level := range detail.Level(detail.Levels) {
		parents := map[cache.Key]bool{}
		for key := range holders {
			parents[cache.NodeOf(key, 1).Key] = true
			all[cache.Node{Key: key, Level: level}] = true
			// A stack's cells are also the halo of the three before it.
			for a := range key {
				before := key
				before[a]--
				all[cache.Node{Key: before, Level: level}] = true
			}
		}
		holders = parents
	}
	return all
}

// invalidate drops the tiles of cubes that may show a cell of those stacks.
func (c *cubeView) invalidate(nodes map[cache.Node]bool) {
	if c == nil {
		return
	}
	tiles := map[cache.Node]bool{}
	for node := range nodes {
		own := node.Brick(0).Region()
		if c.angles.YW == 0 && !c.cut.Meets(hyper.Region{Min: node.Level.Corner(own.Min), Max: node.Level.Corner(own.Max)}) {
			continue
		}
		// A stack's section is within 7 cells of its middle, and a tile's halo is one more.
		at := c.cut.Project(node.Middle(hyper.Point{}))
		for i := range 9 {
			corner := at.Add(slice.Vec{float64(i%3 - 1), 0, float64(i/3 - 1)}.Scale(hyper.BrickSide))
			tile := cache.KeyOf(hyper.Cell{int64(math.Floor(corner[0])), 0, int64(math.Floor(corner[2])), 0})
			tiles[cache.Node{Key: tile, Level: node.Level}] = true
		}
	}
	c.stream.Invalidate(tiles, func(cache.Node) bool { return true })
}
