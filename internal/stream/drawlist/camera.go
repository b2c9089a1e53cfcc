package drawlist

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// pickForCamera picks the bricks of an upright view that the camera may see.
func (s *Builder) pickForCamera(v *cache.View, r Request) {
	eye := v.EyeCell()
	planes := r.frustum()
	slack := planes.slack(&v.Cut)
	if r.Culling == Occlusion {
		s.flood.reset(v)
		s.flood.startAt(eye)
	}
	s.within = slices.Grow(s.within[:0], v.Layers)[:v.Layers]
	above := v.EyeHeight()

	for at := range v.Entries {
		entry := &v.Entries[at]
		stack := v.Stacks[at]
		if stack == nil || float64(entry.Distance) >= r.Fog {
			continue
		}
		low, high := math.Inf(-1), math.Inf(1)
		if r.Culling != None {
			low, high = planes.heights(float64(entry.A), float64(entry.C), &slack)
			if low > high {
				continue
			}
		}
		if !r.isNear(entry.Key) {
			continue
		}
		// A cell more each way covers rounding, and floors filed under the cell below.
		first, last := int64(max(low+above, -8))-1, int64(min(high+above, 1e12))+2
		for layer := range s.within {
			y := int64(layer) * hyper.BrickHeight
			s.within[layer] = below(last-y) &^ below(first-y)
		}
		if r.Culling == Occlusion {
			s.flood.visit(at, s.within)
		}
		for layer := range stack.Meshes {
			m := &stack.Meshes[layer]
			heights := s.within[layer]
			if (r.Sway || r.Lawn) && entry.Distance < SwayReach {
				s.pickNear(stack, layer, m.Heights&heights&^below(stack.Daylit-m.Brick.Min()[hyper.Y]), eye, r.Culling)
			}
			if r.Culling == Occlusion {
				heights &= s.flood.seenIn(at, layer)
			}
			if heights == 0 || heights&m.Heights == 0 {
				continue
			}
			p := s.pick(cameraList, stack, layer, heights, allDirs)
			p.water = heights
			if r.Culling != None {
				p.faceTowards(eye.Sub(m.Brick.Min()))
			}
		}
	}
}
