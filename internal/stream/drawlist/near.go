package drawlist

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// SwayReach is how far from the eye the wind moves foliage, and LawnReach how far grass grows.
const SwayReach, LawnReach = 44, 30

// pickNear picks a stack's bricks for swaying foliage and grass. Both reach out of their polygons, so they may show
// where those are hidden.
func (s *Builder) pickNear(stack *cache.Stack, seen *sighting, eye hyper.Cell, culling Culling) {
	low := max(seen.low, stack.Daylit-s.view.Bottom())
	for layer, end := cache.LayersOf(low, seen.high); layer < end; layer++ {
		heights := stack.Meshes[layer].Heights & cache.Between(low, seen.high, layer)
		if heights == 0 {
			continue
		}
		p := s.pick(nearList, stack, layer, heights, allDirs)
		if culling != None {
			p.faceTowards(eye.Sub(p.mesh.Brick.Min()))
			p.heights[hyper.NewDir(hyper.Y, false)] = heights
		}
	}
}

// gatherNear makes the camera's lists of foliage and lawn.
func (s *Builder) gatherNear(r *Request) {
	g := &s.geometry
	s.gather(nearList)
	g.Lawn = Range{First: len(g.Polygons)}
	if r.Lawn {
		for _, b := range s.sorted[floors] {
			if block.IsGrassy(b.Block()) && b.Dir() == hyper.NewDir(hyper.Y, false) {
				s.appendUnits(b)
			}
		}
	}
	g.Lawn.Count = len(g.Polygons) - g.Lawn.First
	g.Foliage = s.foliage(r)
	s.sorted[walls], s.sorted[floors] = s.sorted[walls][:0], s.sorted[floors][:0]
}

// foliage copies the leaves among the sorted polygons that are near enough to sway.
func (s *Builder) foliage(r *Request) List {
	g := &s.geometry
	take := func(class int) Range {
		first := len(g.Polygons)
		if !r.Sway {
			return Range{First: first}
		}
		for _, b := range s.sorted[class] {
			if block.IsLeafy(b.Block()) && s.isWithin(b, SwayReach) {
				g.Polygons = append(g.Polygons, b)
			}
		}
		return Range{first, len(g.Polygons) - first}
	}
	return List{take(walls), take(floors)}
}

// isWithin reports whether any of a polygon's stack may be that near the eye.
func (s *Builder) isWithin(b hyper.Box, reach int64) bool {
	const half = hyper.BrickSide / 2
	at := &s.geometry.Slots[b>>SlotShift]
	x, z, w := int64(at[hyper.X])+half, int64(at[hyper.Z])+half, int64(at[hyper.W])+half
	return x*x+z*z+w*w < (reach+2*half)*(reach+2*half)
}

// appendUnits adds the unit floors of a box that the cut meets, within the lawn's reach.
func (s *Builder) appendUnits(b hyper.Box) {
	if !s.isWithin(b, LawnReach) {
		return
	}
	g := &s.geometry
	cut := &s.view.Cut
	eye := s.view.Pose.Eye
	brick := g.BrickOf(b, eye)
	eyeCell := eye.Cell()
	for unit := range b.In(brick).Hyperfaces(hyper.Y) {
		if offset := unit.Min.Sub(eyeCell).Vec(); offset.Dot(offset) < (LawnReach+2)*(LawnReach+2) && cut.Meets(unit) {
			c := unit.Min.Step(hyper.Y, -1).Sub(brick.Min())
			slot := b >> SlotShift << SlotShift
			g.Polygons = append(g.Polygons, hyper.NewBox(c, c, b.Dir(), b.Block())|slot)
		}
	}
}
