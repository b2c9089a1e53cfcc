package drawlist

import (
	"math"
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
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
	return g.Far[level].Eye.Cell().Add(hyper.Cell{int64(s[0] >> (2 * BlendBits)), int64(s[1]), int64(s[2]), int64(s[3])}).Brick()
}

// buildFar adds the lists of the far view.
func (s *Builder) buildFar(v *cache.View, r *Request) {
	g := &s.geometry
	for level := range detail.Level(detail.Levels) {
		g.Far[level] = FarLevel{Opaque: List{Walls: Range{First: len(g.Polygons)}}}
		if r.Far == nil || len(r.Far.Patches[level]) == 0 {
			continue
		}
		patches := r.Far.Patches[level]
		pose := level.Pose(v.Pose)
		l := &g.Far[level]
		l.Eye, l.Cut = pose.Eye, pose.Cut()
		cutter := &s.farCutters[level]
		cutter.Begin(&l.Cut)
		picker := newFarPicker(l, level, &v.Cut, r)
		for i := range patches {
			s.pickPatch(&picker, &patches[i], r)
		}
		cutter.Run()
		s.gatherWith(cutter, farList, l.Eye.Cell())
		l.Opaque = List{s.flush(walls), s.flush(floors)}
		l.Water = List{s.flush(waterWalls), s.flush(waterFloors)}
	}
}

// farPicker is the camera in one level's lattice.
type farPicker struct {
	level   detail.Level
	cut     *slice.Cut
	eye     hyper.Point
	eyeCell hyper.Cell
	// planes are the frustum's, and fog is in the level's cells.
	planes [len(frustum{})]hyper.Vec
	fog    float64
}

func newFarPicker(l *FarLevel, level detail.Level, cut *slice.Cut, r *Request) farPicker {
	p := farPicker{level: level, cut: &l.Cut, eye: l.Eye, fog: r.Fog / level.Side()}
	p.eyeCell = cache.EyeCell(l.Eye, &l.Cut)
	for i, normal := range r.frustum() {
		p.planes[i] = cut.Lift(normal)
		for a, size := range level.Size() {
			p.planes[i][a] *= float64(size)
		}
	}
	return p
}

// mayShow reports whether some heights of a brick, whose corner is at an offset from the eye, may be in the picture.
func (p *farPicker) mayShow(corner hyper.Vec, heights uint64) bool {
	low := corner.Add(hyper.Vec{hyper.Y: float64(bits.TrailingZeros64(heights))})
	high := corner.Add(hyper.Vec{hyper.BrickSide, float64(bits.Len64(heights)), hyper.BrickSide, hyper.BrickSide})
	for i := range p.planes {
		inside := 0.0
		for a, n := range &p.planes[i] {
			inside += math.Max(n*low[a], n*high[a])
		}
		if inside < 0 {
			return false
		}
	}
	return true
}

// pickPatch picks those of a patch's meshes that the camera may see.
func (s *Builder) pickPatch(p *farPicker, patch *cache.Patch, r *Request) {
	stack := patch.Stack
	if stack.Middle(p.eye).Len()-cache.HalfDiagonal >= p.fog {
		return
	}
	if !patch.Near {
		for i := range stack.Meshes {
			s.pickFarMesh(p, patch, i, allDirs, r.Culling)
		}
	}
	// With no perspective, lines of sight do not start at the eye, and may enter a stack from any side.
	if r.Buried || !patch.Seamed && !r.Camera.Ortho() {
		return
	}
	for i := range stack.Seams {
		s.pickFarMesh(p, patch, len(stack.Meshes)+i, 1<<stack.Seams[i].Dir, r.Culling)
	}
}

func (s *Builder) pickFarMesh(p *farPicker, patch *cache.Patch, index int, dirs uint8, culling Culling) {
	m := patch.Stack.Mesh(index)
	corner := m.Brick.Min()
	heights := m.Heights & metHeights(p.cut, corner)
	if heights == 0 || culling != None && !p.mayShow(corner.Corner().Sub(p.eye), heights) {
		return
	}
	picked := s.pickWith(&s.farCutters[p.level], farList, patch.Stack, index, heights, dirs)
	picked.water = heights
	picked.blend = int32(patch.From)<<BlendBits | int32(patch.To)
	if culling != None {
		picked.faceTowards(p.eyeCell.Sub(corner))
	}
}
