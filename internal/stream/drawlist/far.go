package drawlist

import (
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// FarLevel is what the camera may see of one level of the far view.
type FarLevel struct {
	// Eye and Cut are in the level's lattice.
	Eye           hyper.Point
	Cut           slice.Cut
	Opaque, Water List
}

// FarBrickOf returns the brick of one of a level's polygons, in that level's lattice.
func (g *Geometry) FarBrickOf(polygon hyper.Box, level detail.Level) hyper.Brick {
	s := g.Slots[polygon>>SlotShift]
	return g.Far[level].Eye.Cell().Add(hyper.Cell{int64(s[0] >> FarBits), int64(s[1]), int64(s[2]), int64(s[3])}).Brick()
}

// farLists is the working memory for the far view's lists. They come first in the geometry, and are kept while the camera
// is still, whatever the light does.
type farLists struct {
	polygons, slots int
	cutters         [detail.Levels]Cutter
	skyline         skyline
	done            sync.WaitGroup
}

// startRelief brings the relief up to date if it is asked for, on another thread if there is one.
func (s *Builder) startRelief() {
	switch r := &s.request; {
	case !r.Relief || s.geometry.Relief.from == r.Far.Version:
	case s.Threads > 1:
		s.far.done.Go(crash.Guarded(s.updateRelief))
	default:
		s.updateRelief()
	}
}

func (s *Builder) updateRelief() { s.geometry.Relief.update(s.view, s.request.Far) }

// startFar empties the geometry, but for the lists of the far view. If those must be made again, another thread may do it
// while the view is picked and cut. Nothing else may be gathered until that is done.
func (s *Builder) startFar(moved bool) {
	switch g := &s.geometry; {
	case !moved:
		g.Polygons, g.Slots = g.Polygons[:s.far.polygons], g.Slots[:s.far.slots]
	case s.request.Far != nil && s.Threads > 1:
		s.far.done.Go(crash.Guarded(s.buildFar))
	default:
		s.buildFar()
	}
}

func (s *Builder) buildFar() {
	g := &s.geometry
	g.Polygons, g.Slots = g.Polygons[:0], g.Slots[:0]
	g.Far = [detail.Levels]FarLevel{}
	if s.request.Far != nil {
		s.buildLevels(s.view, &s.request)
	}
	s.far.polygons, s.far.slots = len(g.Polygons), len(g.Slots)
}

func (s *Builder) buildLevels(v *cache.View, r *Request) {
	g, t := &s.geometry, &s.forCamera
	var hiding *skyline
	if v.Upright && r.Culling == Occlusion {
		hiding = &s.far.skyline
		hiding.reset(v, &s.crests)
	}
	for level := range detail.Level(detail.Levels) {
		patches := r.Far.Patches[level]
		if len(patches) == 0 {
			continue
		}
		pose := level.Pose(v.Pose)
		l := &g.Far[level]
		l.Eye, l.Cut = pose.Eye, pose.Cut()
		cutter := &s.far.cutters[level]
		cutter.Begin(&l.Cut)
		picker := newFarPicker(l, level, &v.Cut, r)
		if level > 0 {
			picker.skyline = hiding
		}
		for some := range slices.Chunk(patches, warmed) {
			cache.WarmPatches(some, false)
			for i := range some {
				s.pickPatch(&picker, &some[i], r)
			}
		}
		cutter.Run()
		t.begin(len(g.Slots))
		t.gather(&s.picks, farList, cutter, l.Eye.Cell())
		t.putSlots(g)
		l.Opaque, l.Water = t.flush(g, walls), t.flush(g, waterWalls)
	}
}
