package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// nearReach is how far aside a body is moved to get it clear.
const nearReach = 2.4

// A clear place is looked for on rings about the body, in a few directions on each.
const rings, directions = 12, 8

// ClearNearby returns the nearest pose on the same cut at which the body is free, if there is one close by.
func (b *Body) ClearNearby(pose slice.Pose) (slice.Pose, bool) {
	if b.Free(pose) {
		return pose, true
	}
	cut := pose.Cut()
	feet := feetOf(pose)
	// A reach of more than roam finds the prisms afresh, with the eye as their origin.
	b.Space.focus(&cut, pose.Eye, b.Cubes, roam+1e-9)
	to, ok := b.Space.pushOut(point{}, feet)
	if ok {
		pushed := moved(pose, to, feet)
		if b.Free(pushed) {
			return pushed, true
		}
	}
	b.Space.focus(&cut, pose.Eye, b.Cubes, nearReach)
	best, found := b.Space.searchRings(pose)
	return best, found && best.Eye.InBounds() && b.Free(best)
}

// searchRings returns the free pose that takes the least moving to reach. The prisms' origin must be the eye.
func (s *Space) searchRings(pose slice.Pose) (best slice.Pose, found bool) {
	feet := feetOf(pose)
	floor := floorOf(feet)
	best = pose
	least := math.Inf(1)
	for _, toFeet := range [...]hyper.Fixed{feet, floor + hyper.Unit, floor, floor - hyper.Unit, floor + 2*hyper.Unit} {
		// Stepping up is what the player expects of rising ground, so it counts for less than a shove.
		lift := 0.5 * math.Abs((toFeet - feet).Float())
		// The first place is the middle itself.
		for i := range 1 + rings*directions {
			ring := (i + directions - 1) / directions
			aside := float64(ring) * nearReach / rings
			if lift+aside >= least {
				break
			}
			// Each ring is turned against the last, so that a narrow gap is not missed by all of them.
			sin, cos := hyper.Degrees(float64(i%directions*45 + i/directions*17)).Sincos()
			to := point{aside * cos, aside * sin}
			if s.free(to, toFeet) {
				best = moved(pose, to, toFeet)
				least = lift + aside
			}
		}
	}
	return best, least < math.Inf(1)
}

// moved returns a pose walked along its cut, with the feet at a height.
func moved(pose slice.Pose, by point, feet hyper.Fixed) slice.Pose {
	next := pose.Walk(slice.Vec{by.a, 0, by.c})
	next.Eye[hyper.Y] = feet + EyeHeight
	return next
}

// Clear is ClearNearby, or failing that, the first pose above at which the body is free.
func (b *Body) Clear(pose slice.Pose) slice.Pose {
	if near, ok := b.ClearNearby(pose); ok {
		return near
	}
	level, _ := feetOf(pose).Split()
	lowest, _ := b.Space.source.Heights()
	pose.Eye[hyper.Y] = hyper.Fixed(max(level, lowest))*hyper.Unit + EyeHeight
	for !b.Free(pose) {
		pose.Eye[hyper.Y] += hyper.Unit
	}
	return pose
}
