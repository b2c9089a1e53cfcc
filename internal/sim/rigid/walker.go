package rigid

import "github.com/hypercut/hypercut/hyper"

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
