package drawlist

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// The relief is a polar grid. Each ring is wider than the last by one factor, so it is about as fine as the far view
// everywhere.
const ReliefSpokes, ReliefRings = 256, 96

// Relief is the height of the far land all around the eye, from which its shadows are worked out.
type Relief struct {
	// Heights are in cells above the view's bottom, by spoke and ring. They are 0 where there is no far land.
	Heights [][ReliefRings]float32
	// Version changes whenever they do. It is 0 until a request asks for them.
	Version uint64

	// from is the version of the far view that they are of.
	from  uint64
	fan   fan
	radii [ReliefRings]float32
}

// RingsOf returns the radii of the relief's first and last rings, in a view with a radius and a horizon.
func RingsOf(radius, horizon float64) (inner, outer float64) {
	return 0.75 * radius, max(horizon, 2*radius)
}

// reliefHeight is about where the land is. A cut that leans meets other columns at other heights, and the relief has those
// that it meets at this one.
const reliefHeight = 72

// update samples the patches that have the middle one of the pixels' numbers.
func (r *Relief) update(v *cache.View, far *cache.FarView) {
	r.from = far.Version
	eye, frame := v.Pose.Eye, v.Cut.Frame()
	if rise := frame.Up[hyper.Y]; !v.Upright && rise > 0.5 {
		eye = eye.Add(frame.Up.Scale((reliefHeight - eye[hyper.Y].Float()) / rise))
	}
	r.fan.set(eye, frame, ReliefSpokes)
	inner, outer := RingsOf(v.Radius, far.Horizon)
	for ring := range r.radii {
		r.radii[ring] = float32(inner * math.Pow(outer/inner, float64(ring)/(ReliefRings-1)))
	}
	r.Heights = slices.Grow(r.Heights[:0], ReliefSpokes)[:ReliefSpokes]
	clear(r.Heights)
	r.Version++
	for _, patches := range far.Patches[1:] {
		for some := range slices.Chunk(patches, warmed) {
			cache.WarmPatches(some, true)
			for _, p := range some {
				if p.From <= cache.Shares/2 && p.To > cache.Shares/2 {
					r.add(p.Stack, v.Bottom())
				}
			}
		}
	}
}

func (r *Relief) add(stack *cache.Stack, bottom int64) {
	p := r.fan.footprintOf(stack, bottom)
	first, _ := slices.BinarySearch(r.radii[:], p.nearest*p.side)
	for number := p.firstSpoke; number <= p.lastSpoke; number++ {
		at := r.fan.wrap(number)
		spoke := &r.fan.spokes[at]
		enter, leave := p.crossing(spoke)
		for ring := first; enter < leave && ring < ReliefRings && r.radii[ring] < leave*p.side; ring++ {
			if r.radii[ring] >= enter*p.side {
				r.Heights[at][ring], _, _, _ = p.groundAt(spoke, r.radii[ring]/p.side)
			}
		}
	}
}
