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
	low := max(seen.low, int64(stack.Daylit))
	for layer, end := cache.LayersOf(low, seen.high); layer < end; layer++ {
		heights := stack.Meshes[layer].Heights & cache.Between(low, seen.high, layer)
		if heights == 0 {
			continue
		}
		p := s.pick(nearList, stack, layer, heights, allDirs)
		if culling != None {
			p.faceTowards(eye.Sub(p.brick.Min()))
			p.floors = heights
		}
	}
}

// lawn adds to the geometry the unit floors of grass among some floors.
func (s *Builder) lawn(floors []hyper.Box) Range {
	g := &s.geometry
	first := len(g.Polygons)
	if !s.request.Lawn {
		return Range{First: first}
	}
	for _, b := range floors {
		if block.IsGrassy(b.Block()) && b.Dir() == upward {
			s.appendUnits(b)
		}
	}
	return Range{first, len(g.Polygons) - first}
}

// foliage copies to the geometry the leaves among some polygons that are near enough to sway.
func (s *Builder) foliage(polygons []hyper.Box) Range {
	g := &s.geometry
	first := len(g.Polygons)
	if !s.request.Sway {
		return Range{First: first}
	}
	for _, b := range polygons {
		if block.IsLeafy(b.Block()) && s.isWithin(b, SwayReach) {
			g.Polygons = append(g.Polygons, b)
		}
	}
	return Range{first, len(g.Polygons) - first}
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
