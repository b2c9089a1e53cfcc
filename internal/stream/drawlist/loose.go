package drawlist

import (
	"math"
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// pickLoosely picks every list for a view whose stacks are not upright in the cut, or do not fill it. It bounds each
// brick's part of the cut by a ball, and culls nothing for being hidden.
func (s *Builder) pickLoosely(v *cache.View, r Request) {
	g := &s.geometry
	eye := v.EyeCell()
	frame := v.Cut.Frame()
	planes := r.frustum()
	facing := lightFacing(v.Cut.Lift(r.Light))
	outdoors := !v.Bounded && frame.Up[hyper.Y] > 0.5
	for at, stack := range v.Stacks {
		if stack == nil || float64(v.Entries[at].Distance) >= r.Fog {
			continue
		}
		for layer := range stack.Meshes {
			m := &stack.Meshes[layer]
			corner := m.Brick.Min()
			heights := m.Heights & metHeights(&v.Cut, corner)
			if heights == 0 {
				continue
			}
			// Geometry.Missed is of all that the cut meets, in the picture or not.
			s.Cutter.need(stack, layer)
			low, high := float64(bits.TrailingZeros64(heights)), float64(bits.Len64(heights)+1)
			const half = hyper.BrickSide / 2
			middle := v.Cut.Project(corner.Corner().Sub(v.Pose.Eye).Add(hyper.Vec{half, (low + high) / 2, half, half}))
			radius := math.Sqrt(3*half*half + (high-low)*(high-low)/4)
			daylit := heights
			if outdoors {
				daylit &^= below(stack.Daylit - corner[hyper.Y])
			}
			if (r.Culling == None || planes.touches(middle, radius)) && r.isNear(stack.Key) {
				p := s.pick(cameraList, stack, layer, heights, allDirs)
				p.water = heights
				if r.Culling != None {
					p.faceTowards(eye.Sub(corner))
				}
				if outdoors && (r.Sway || r.Lawn) && v.Entries[at].Distance < SwayReach {
					s.pickNear(stack, layer, daylit, eye, r.Culling)
				}
			}
			if r.Light != (slice.Vec{}) && daylit != 0 {
				s.pick(casterList+cascadeOf(&g.Cascades, r.Light, middle, radius), stack, layer, daylit, facing)
			} else if r.Cover && outdoors && daylit != 0 && v.Entries[at].Distance < CoverRadius {
				s.pick(coverList, stack, layer, daylit, 1<<hyper.NewDir(hyper.Y, false))
			}
		}
	}
}

// metHeights returns the heights of a brick at which the cut may meet a box.
func metHeights(cut *slice.Cut, corner hyper.Cell) uint64 {
	normal := cut.Normal()
	level := cut.Level(corner)
	if normal[hyper.Y] == 0 {
		return ^uint64(0)
	}
	var low, high int64
	for _, a := range cache.Axes {
		low += min(normal[a], 0) * hyper.BrickSide
		high += max(normal[a], 0) * hyper.BrickSide
	}
	from, to := (level-high)/normal[hyper.Y], (level-low)/normal[hyper.Y]
	return below(max(from, to)+2) &^ below(min(from, to)-2)
}

// cascadeOf returns the first cascade that a ball touches.
func cascadeOf(all *[Cascades]Cascade, light, middle slice.Vec, radius float64) int {
	for i := range Cascades - 1 {
		if middle.Sub(all[i].Centre).Cross(light).Len()-radius < all[i].Radius {
			return i
		}
	}
	return Cascades - 1
}
