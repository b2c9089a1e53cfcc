package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// A long turn or travel is made in strides about as long as those of a held key.
const (
	travelStride = 75 * slice.TravelStep
	turnStride   = math.Pi / 76
)

// Ease returns the free pose, on a wanted pose's cut and nearest to it, to which the eye can go straight from another.
// It reports whether there is one close by.
func (b *Body) Ease(from, wanted slice.Pose) (slice.Pose, bool) {
	return b.nearest(wanted, func(to hyper.Point) bool { return b.Space.passable(from.Eye, to) })
}

// Climb is for travel into a ledge so near that the straight line to its top would cut its corner. It returns the
// pose straight above from which the eye can go on, and reports whether there is one.
func (b *Body) Climb(from, wanted slice.Pose) (slice.Pose, bool) {
	top := floorOf(feetOf(from)) + highestLift + EyeHeight
	above := slice.Pose{Eye: atHeight(from.Eye, top), Angles: wanted.Angles}
	wanted.Eye[hyper.Y] = top
	open := b.Space.Open(from.Eye, above.Eye) && b.Space.passable(above.Eye, wanted.Eye)
	return above, open && from.Eye != atHeight(wanted.Eye, from.Eye[hyper.Y]) && b.Free(wanted) && b.Free(above)
}

// Carry takes a body to a level cut that may be far off, by turning and then travelling. It returns where the body
// ends, and reports whether it arrived or a wall stopped it. It takes time in proportion to the distance.
func (b *Body) Carry(from, wanted slice.Pose) (slice.Pose, bool) {
	goal := b.Clear(wanted)
	straight, canGoStraight := b.Ease(from, wanted)
	if canGoStraight && straight == goal {
		return goal, true
	}
	at, arrived := b.turnTo(from, wanted.Angles)
	if arrived && wanted.Eye != from.Eye {
		at, arrived = b.travelTo(at, wanted)
	}
	// The ground on the way has pushed the body aside, which it makes up for if it can.
	if arrived && b.Space.passable(at.Eye, goal.Eye) {
		return goal, true
	}
	if canGoStraight {
		return straight, true
	}
	return at, arrived
}

// turnTo turns a body's cut stride by stride, as far as there is room.
func (b *Body) turnTo(at slice.Pose, angles hyper.Angles) (slice.Pose, bool) {
	for at.Angles != angles {
		left := angles.Sub(at.Angles)
		next, ok := b.Ease(at, at.Turn(left.Scale(min(turnStride/left.Size(), 1))))
		if !ok {
			return at, false
		}
		at = next
	}
	return at, true
}

// travelTo carries a body stride by stride to the cut of a pose with the same angles, as far as there is room.
func (b *Body) travelTo(at, goal slice.Pose) (slice.Pose, bool) {
	cut := goal.Cut()
	for at.Cut() != cut {
		left := hyper.ToFixed(-cut.Distance(at.Eye))
		wanted := at.Travel(min(max(left, -travelStride), travelStride))
		if -travelStride <= left && left <= travelStride {
			// Walking from the goal keeps its very cut, which rounding might miss.
			wanted = goal.Walk(cut.Project(at.Eye.Sub(goal.Eye)))
		}
		next, ok := b.Ease(at, wanted)
		if !ok {
			next, ok = b.Climb(at, wanted)
		}
		if !ok {
			return at, false
		}
		at = next
	}
	return at, true
}
