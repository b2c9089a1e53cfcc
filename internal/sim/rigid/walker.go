package rigid

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Walker is a box that something else moves, such as a player. It pushes bodies and is pushed by them, but it never turns, has no
// weight, and passes through the lattice.
type Walker struct{ body Body }

// AddWalker adds one of some size and mass, which is nowhere until it is told to walk.
func (s *System) AddWalker(size hyper.Vec, mass float64) *Walker {
	w := &Walker{Body{isWalker: true}}
	w.body.become(State{Shape: boxOf(vecOf(size)), Material: Material{Density: 1}, Rotor: Unturned, Asleep: true})
	w.body.inverseMass, w.body.isEven, w.body.evenInverse = 1/mass, true, 0
	s.walkers = append(s.walkers, &w.body)
	return w
}

// RemoveWalker takes one away for good.
func (s *System) RemoveWalker(w *Walker) {
	s.walkers = slices.DeleteFunc(s.walkers, func(b *Body) bool { return b == &w.body })
}

// IsWalker reports whether the body stands for a [Walker].
func (b *Body) IsWalker() bool { return b.isWalker }

// Walk has it go from one place to another in the next step, with its sides along some axes.
func (w *Walker) Walk(from, to hyper.Point, axes [4]hyper.Vec) {
	b := &w.body
	b.state.Position, b.state.Velocity, b.state.Asleep = from, to.Sub(from).Scale(1/StepSeconds), false
	b.axes = matrix{vecOf(axes[0]), vecOf(axes[1]), vecOf(axes[2]), vecOf(axes[3])}
	b.touches = 0
	b.travelled++
}

// Leave has it take no part in the next step.
func (w *Walker) Leave() { w.body.state.Asleep, w.body.touches = true, 0 }

// Pushed returns how far bodies have moved it from where it was going in the last step, and how they have changed its velocity.
func (w *Walker) Pushed() (shift, velocity hyper.Vec) {
	b := &w.body
	if b.touches == 0 {
		return shift, velocity
	}
	wanted := vecOf(b.state.Velocity)
	return b.shift.plus(-StepSeconds, wanted).array(), b.velocity.sub(wanted).array()
}

// heavy is how many times a walker's mass a body must have to stand in its way.
const heavy = 6

// Overlap returns how deep a walker would be in any body that it cannot push aside, on its way from a place along its last axis.
func (s *System) Overlap(w *Walker, from hyper.Point, distance float64) (depth float64) {
	b := &w.body
	size := b.Shape().size
	size.w += math.Abs(distance)
	swept := placed{new(boxOf(size)), &b.axes, b.axes[hyper.W].scale(distance / 2)}
	for _, other := range s.bodies {
		if shape := other.at(vecOf(other.state.Position.Sub(from))); !other.Held && heavy*other.inverseMass < b.inverseMass {
			depth = max(depth, -separate(&swept, &shape, 0).gap)
		}
	}
	return depth
}

// WayOut returns the shortest move along any of some unit vectors that takes a walker's middle out of the bodies that it is in,
// if it is in any.
func (s *System) WayOut(from hyper.Point, ways []hyper.Vec) (move hyper.Vec, isInside bool) {
	for i := range s.contacts.all {
		// Only what a walker is in contact with can hold it.
		b := s.contacts.all[i].b
		if !s.contacts.all[i].a.isWalker {
			continue
		}
		start := vecOf(from.Sub(b.state.Position))
		for _, way := range ways {
			enter, leave := b.Shape().cast(b.axes.undo(start), b.axes.undo(vecOf(way)))
			if enter < 0 && leave > 0 && (!isInside || leave < move.Len()) {
				move, isInside = way.Scale(leave), true
			}
		}
	}
	return move, isInside
}
