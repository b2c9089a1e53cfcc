package drawlist

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// farPicker is the camera in one level's lattice.
type farPicker struct {
	level   detail.Level
	cut     *slice.Cut
	eye     hyper.Point
	eyeCell hyper.Cell
	planes  frustum
	rise    cache.Rise
	// fog is in the level's cells.
	fog float64
	// skyline is nil if nothing is culled for being hidden.
	skyline *skyline
}

func newFarPicker(l *FarLevel, level detail.Level, cut *slice.Cut, r *Request) farPicker {
	return farPicker{
		level: level, cut: &l.Cut, eye: l.Eye, eyeCell: cache.EyeCell(l.Eye, &l.Cut),
		planes: r.frustumIn(cut, level.Size()), rise: cache.RiseOf(l.Cut.Normal(), hyper.BrickSide), fog: r.Fog / level.Side(),
	}
}

// mayShow reports whether some heights of a stack may be in the picture, given the offset of its axis from the eye.
func (p *farPicker) mayShow(middle hyper.Vec, low, high int64) bool {
	eye := p.eye[hyper.Y].Float()
	from, to := p.planes.clip(new(offsetOf(middle)), float64(low)-eye, float64(high)-eye)
	return from <= to
}

// pickPatch picks those of a patch's meshes that the camera may see.
func (s *Builder) pickPatch(p *farPicker, patch *cache.Patch, r *Request) {
	// With no perspective, lines of sight do not start at the eye, and may enter a stack from any side.
	seamed := !r.Buried && (patch.Seamed || r.Camera.Ortho())
	if patch.Near && !seamed {
		return
	}
	stack := patch.Stack
	middle := stack.Middle(p.eye)
	foot := stack.Meshes[0].Brick.Min()[hyper.Y]
	low, high := foot+int64(stack.Low), foot+int64(stack.High)
	if seamed {
		low, high = foot, foot+int64(len(stack.Meshes))*hyper.BrickHeight
	}
	if low >= high || middle.Len()-cache.HalfDiagonal >= p.fog || !p.mayShow(middle, low, high) {
		return
	}
	if p.skyline != nil {
		f := p.skyline.fan.footprintOf(stack, p.skyline.bottom)
		// A floor is filed under the cell below it.
		hidden := p.skyline.hiddenBelow(&f)>>p.level.Shifts()[hyper.Y] - 1
		if low = max(low, hidden); low >= high {
			return
		}
		if patch.To-patch.From == cache.Shares {
			p.skyline.raise(&f)
		}
	}
	for i := 0; i < len(stack.Meshes) && !patch.Near; i++ {
		s.pickFarMesh(p, patch, i, low, allDirs, r.Culling)
	}
	for i := 0; i < len(stack.Seams) && seamed; i++ {
		s.pickFarMesh(p, patch, len(stack.Meshes)+i, low, 1<<stack.Seams[i].Dir, r.Culling)
	}
}

// pickFarMesh picks one of a patch's meshes from some height up, in the directions that have a bit.
func (s *Builder) pickFarMesh(p *farPicker, patch *cache.Patch, index int, low int64, dirs uint8, culling Culling) {
	m := patch.Stack.Mesh(index)
	corner := m.Brick.Min()
	metLow, metHigh := p.rise.Heights(p.cut.Level(corner))
	heights := m.Heights & cache.Between(max(metLow, low-corner[hyper.Y]), metHigh, 0)
	eye := p.eyeCell.Sub(corner)
	if culling != None {
		dirs &= wallsFacing(eye)
	}
	if heights == 0 || dirs == 0 {
		return
	}
	picked := s.pickWith(&s.far.cutters[p.level], farList, patch.Stack, index, heights, dirs)
	picked.water = heights
	picked.farBits = uint8(patch.From)<<BlendBits | uint8(patch.To)
	if index >= len(patch.Stack.Meshes) {
		picked.farBits |= 1 << (FarBits - 1)
	}
	if culling != None {
		picked.faceTowards(eye)
	}
}
