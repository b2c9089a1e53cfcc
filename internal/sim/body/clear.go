package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// nearReach is how far aside a body is moved to get it clear, and highestLift how far up.
const (
	nearReach   = 2.4
	highestLift = 2 * hyper.Unit
)

// A clear place is looked for on rings about the body, in a few directions on each.
const rings, directions = 12, 8

// spot is a place on a ring, and how far aside that is.
type spot struct {
	at    point
	aside float64
}

// spots are the places to look at, nearest first. The first is the middle itself.
var spots = func() (all [1 + rings*directions]spot) {
	for i := range all {
		ring := (i + directions - 1) / directions
		aside := float64(ring) * nearReach / rings
		// Each ring is turned against the last, so that a narrow gap is not missed by all of them.
		sin, cos := hyper.Degrees(float64(i%directions*45 + i/directions*17)).Sincos()
		all[i] = spot{point{aside * cos, aside * sin}, aside}
	}
	return all
}()

// nearest returns the nearest pose on the same cut at which the body is free and the eye is allowed, if there is one
// close by.
func (b *Body) nearest(pose slice.Pose, allowed func(eye hyper.Point) bool) (slice.Pose, bool) {
	if b.Free(pose) {
		return pose, allowed(pose.Eye)
	}
	cut := pose.Cut()
	feet := feetOf(pose)
	// A reach of more than roam finds the prisms afresh, with the eye as their origin.
	b.Space.focus(&cut, pose.Eye, b.Cubes, roam+1e-9)
	to, ok := b.Space.pushOut(point{}, feet)
	if ok {
		pushed := moved(pose, to, feet)
		if pushed.Eye.InBounds() && allowed(pushed.Eye) && b.Free(pushed) {
			return pushed, true
		}
	}
	b.Space.focus(&cut, pose.Eye, b.Cubes, nearReach)
	best, found := b.Space.searchRings(pose, allowed)
	return best, found && best.Eye.InBounds() && b.Free(best)
}

// searchRings returns the free and allowed pose that takes the least moving to reach. The prisms' origin must be the eye.
func (s *Space) searchRings(pose slice.Pose, allowed func(eye hyper.Point) bool) (best slice.Pose, found bool) {
	feet := feetOf(pose)
	floor := floorOf(feet)
	best = pose
	least := math.Inf(1)
	for _, toFeet := range [...]hyper.Fixed{feet, floor + hyper.Unit, floor, floor - hyper.Unit, floor + highestLift} {
		// Stepping up is what the player expects of rising ground, so it counts for less than a shove.
		lift := 0.5 * math.Abs((toFeet - feet).Float())
		if lift >= least {
			continue
		}
		walls := s.wallsAt(toFeet)
		for _, to := range spots {
			if lift+to.aside >= least {
				break
			}
			if s.touchesAny(walls, to.at) {
				continue
			}
			if there := moved(pose, to.at, toFeet); allowed(there.Eye) {
				best = there
				least = lift + to.aside
			}
		}
	}
	return best, least < math.Inf(1)
}

// wallsAt returns the prisms that are solid for a body at a height. They last until the next call.
func (s *Space) wallsAt(feet hyper.Fixed) []*prism {
	s.walls = s.walls[:0]
	for i := range s.prisms {
		if p := &s.prisms[i]; s.solid(p, feet) {
			s.walls = append(s.walls, p)
		}
	}
	return s.walls
}

func (s *Space) touchesAny(walls []*prism, at point) bool {
	// Most of the places that a search tries are deep in a wall, which is quicker to tell.
	for _, p := range walls {
		if p.contains(at) {
			return true
		}
	}
	for _, p := range walls {
		if s.touches(p, at) {
			return true
		}
	}
	return false
}

// moved returns a pose walked along its cut, with the feet at a height.
func moved(pose slice.Pose, by point, feet hyper.Fixed) slice.Pose {
	next := pose.Walk(slice.Vec{by.a, 0, by.c})
	next.Eye[hyper.Y] = feet + EyeHeight
	return next
}

// ClearNearby returns the nearest pose on the same cut at which the body is free, if there is one close by. It goes
// through a wall only if the eye has no open way to any.
func (b *Body) ClearNearby(pose slice.Pose) (slice.Pose, bool) {
	if near, ok := b.ClearInSight(pose); ok {
		return near, true
	}
	return b.nearest(pose, func(hyper.Point) bool { return true })
}

// ClearInSight is ClearNearby, but never goes through a wall.
func (b *Body) ClearInSight(pose slice.Pose) (slice.Pose, bool) {
	return b.nearest(pose, func(to hyper.Point) bool { return b.Space.Open(pose.Eye, to) })
}

// Clear is ClearNearby, or failing that, the first pose above at which the body is free. It is for a body that has been
// put into rock, or that rock has been put into.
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
