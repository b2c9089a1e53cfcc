package drawlist

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// The lists that bricks are picked for.
const (
	cameraList = iota
	nearList
	farList
	coverList
	casterList                            // and one more for each cascade after the first
	farCasterList = casterList + Cascades // those of the last cascade that are no part of the cover
	lists         = farCasterList + 1
)

// Polygons are sorted into these, so that each draw has one number of corners.
const (
	walls = iota
	floors
	waterWalls
	waterFloors
	glassWalls
	glassFloors
	classes
)

// allDirs has a bit for every direction.
const allDirs = 0xff

// pick is a brick that a list draws from, and which of its polygons.
type pick struct {
	mesh   *cache.Mesh
	result resultID
	// heights is by direction: the heights at which an opaque polygon is wanted.
	heights [8]uint64
	water   uint64
	// farBits are in the far list alone: see [FarBits].
	farBits int32
}

// pick adds a brick's polygons at some heights, in the directions that have a bit, to a list.
func (s *Builder) pick(list int, stack *cache.Stack, layer int, heights uint64, dirs uint8) *pick {
	return s.pickWith(&s.Cutter, list, stack, layer, heights, dirs)
}

// pickWith is pick for any of a stack's meshes, in the cut that a cutter has begun.
func (s *Builder) pickWith(c *Cutter, list int, stack *cache.Stack, mesh int, heights uint64, dirs uint8) *pick {
	s.picks[list] = append(s.picks[list], pick{mesh: stack.Mesh(mesh), result: c.need(stack, mesh)})
	p := &s.picks[list][len(s.picks[list])-1]
	for dir := range p.heights {
		// The mask is all ones for a direction that has its bit, and otherwise 0.
		p.heights[dir] = heights & -uint64(dirs>>dir&1)
	}
	return p
}

// wallsFacing has a bit for each direction but those of the walls that face away from a cell, given from the brick's corner.
func wallsFacing(c hyper.Cell) uint8 {
	dirs := uint8(allDirs)
	for _, a := range cache.Axes {
		if c[a] <= 0 {
			dirs &^= 1 << hyper.NewDir(a, false)
		} else if c[a] >= hyper.BrickSide {
			dirs &^= 1 << hyper.NewDir(a, true)
		}
	}
	return dirs
}

// faceTowards drops the directions that face away from a cell, given from the brick's corner.
func (p *pick) faceTowards(c hyper.Cell) {
	for away := ^wallsFacing(c); away != 0; away &= away - 1 {
		p.heights[bits.TrailingZeros8(away)] = 0
	}
	p.heights[hyper.NewDir(hyper.Y, false)] &= cache.Below(c[hyper.Y])
	p.heights[hyper.NewDir(hyper.Y, true)] &^= cache.Below(c[hyper.Y])
}

// gather sorts the wanted polygons of a list's picks into classes, gives each pick a slot, and empties the list.
func (s *Builder) gather(list int) { s.gatherWith(&s.Cutter, list, s.view.Pose.Eye.Cell()) }

// gatherWith is gather for the picks of any cutter, given the eye's cell in its lattice.
func (s *Builder) gatherWith(c *Cutter, list int, anchor hyper.Cell) {
	g := &s.geometry
	picks := s.picks[list]
	s.picks[list] = picks[:0]
	defer clear(picks)
	for i := range picks {
		p := &picks[i]
		boxes := c.kept(p.result)
		at := p.mesh.Brick.Min().Sub(anchor)
		slot := hyper.Box(len(g.Slots)) << SlotShift
		// From a billion cells up, a whole view is far less than a pixel, and would not fit in a slot.
		if len(boxes) == 0 || max(at[hyper.Y], -at[hyper.Y]) > 1<<30 {
			continue
		}
		if list == farList {
			at[hyper.X] = at[hyper.X]<<FarBits | int64(p.farBits)
		}
		g.Slots = append(g.Slots, [4]int32{int32(at[0]), int32(at[1]), int32(at[2]), int32(at[3])})

		if p.mesh.HasGlass {
			boxes = s.takeGlass(boxes, list == cameraList, slot)
		}
		if len(boxes) == 0 {
			continue
		}
		w, f := len(s.sorted[walls]), len(s.sorted[floors])
		ws := slices.Grow(s.sorted[walls], len(boxes)+sortSlack)
		fs := slices.Grow(s.sorted[floors], len(boxes)+sortSlack)
		moreWalls, moreFloors, wet := sortOpaque(ws[w:cap(ws)], fs[f:cap(fs)], boxes, &p.heights, slot)
		s.sorted[walls], s.sorted[floors] = ws[:w+moreWalls], fs[:f+moreFloors]
		if wet && p.water != 0 {
			s.gatherWater(boxes, p.water, slot)
		}
	}
}

// takeGlass returns some boxes without those of glass, which it adds to their classes if they are wanted.
func (s *Builder) takeGlass(boxes []hyper.Box, wanted bool, slot hyper.Box) []hyper.Box {
	s.unglazed = s.unglazed[:0]
	for _, b := range boxes {
		if class := glassWalls + isLevel(b); b.Block() != block.Glass {
			s.unglazed = append(s.unglazed, b)
		} else if wanted {
			s.sorted[class] = append(s.sorted[class], b|slot)
		}
	}
	return s.unglazed
}

// gatherWater adds the boxes of water that touch some heights to their classes.
func (s *Builder) gatherWater(boxes []hyper.Box, heights uint64, slot hyper.Box) {
	for _, b := range boxes {
		if b.Block() == hyper.Water && cache.Heights(b)&heights != 0 {
			class := waterWalls + isLevel(b)
			s.sorted[class] = append(s.sorted[class], b|slot)
		}
	}
}

// flush moves a class into the geometry.
func (s *Builder) flush(class int) Range {
	g := &s.geometry
	r := Range{len(g.Polygons), len(s.sorted[class])}
	g.Polygons = append(g.Polygons, s.sorted[class]...)
	s.sorted[class] = s.sorted[class][:0]
	return r
}
