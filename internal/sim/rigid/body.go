package rigid

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// The most cells and radians a second. A ball may spin faster, since a small one must to roll.
const MaxSpeed, MaxSpin, maxBallSpin = 1000, 100, 20_000

// Material is what a body is made of.
type Material struct {
	// Density is mass to a cell.
	Density float64
	// Friction is the coefficient, and Bounce the share of its speed that it comes back with.
	Friction, Bounce float64
	// Drag is the rolling resistance, as a share of the force that presses it down.
	Drag float64
}

// Usual is the material of a body that is given no other.
var Usual = Material{Density: 1, Friction: 0.5, Bounce: 0.2}

// Check says which property is out of range.
func (m Material) Check() error {
	for _, p := range [...]struct {
		name             string
		value, low, high float64
	}{{"density", m.Density, 0.1, 100}, {"friction", m.Friction, 0, 2}, {"bounce", m.Bounce, 0, 1}, {"drag", m.Drag, 0, 1}} {
		if !(p.value >= p.low && p.value <= p.high) {
			return fmt.Errorf("%s is from %v to %v, not %v", p.name, p.low, p.high, p.value)
		}
	}
	return nil
}

// State is all that there is to keep of a body.
type State struct {
	Shape Shape
	Material
	Position hyper.Point
	Rotor    Rotor
	Velocity hyper.Vec
	// Momentum is the angular one about its centre, in the lattice's frame.
	Momentum Bivector
	// A Fixed body is never moved by anything.
	Fixed, Asleep bool
}

// Body is one of a [System]'s. Its state is changed through that.
type Body struct {
	// These are the step's, and come first since the solver wants little else. The body has moved by shift and turned by turned
	// since the step began.
	velocity, shift          vec
	spin, turned, momentum   Bivector
	inverseMass, evenInverse float64
	// isEven is set if its inertia is the same in all planes. Then evenInverse is the inverse of that, and otherwise inverse has the
	// rows of the inverse in the lattice's frame.
	isEven       bool
	acceleration vec

	ID int
	// Held bodies have no weight, never sleep or bounce, and pass through walkers.
	Held    bool
	carried struct {
		velocity vec
		spin     Bivector
	}
	// isBorne is set if the ground, a fixed body or water holds it.
	isBorne, isWet, isWalker, isGone, wasMirrored bool
	// slack is how much nearer than its velocity says it may come to anything, and bounds hold all of it meanwhile.
	slack  float64
	bounds bounds
	// travelled bounds how far any part of it has ever moved, and pace how far one is moving in a step.
	travelled, pace float64
	// order is its place among those that are awake, and island that of another which sleeps when it does.
	order, island   int
	touches, rested int
	// node is its own in the last tree that it was put in, and half its own in the step's division.
	node, half int
	// older starts the list of the last step's contacts in which it was the first body.
	older  *contact
	misses []miss
	ground ground

	state State
	axes  matrix
	// before is where the last step found it.
	before struct {
		position hyper.Point
		rotor    Rotor
	}
	mass float64
	// inertia is in its own principal planes.
	inertia Bivector
	inverse [6]Bivector
}

// State returns it as it stands.
func (b *Body) State() State { return b.state }

// Shape returns its shape, which must not be altered.
func (b *Body) Shape() *Shape { return &b.state.Shape }

// Position returns where its centre is.
func (b *Body) Position() hyper.Point { return b.state.Position }

// Between returns where it was some share of the way through the last step.
func (b *Body) Between(share float64) (hyper.Point, Rotor) {
	if share >= 1 || b.state.Asleep {
		return b.state.Position, b.state.Rotor
	}
	moved := b.state.Position.Sub(b.before.position)
	return b.before.position.Add(moved.Scale(share)), b.before.rotor.Towards(b.state.Rotor, share)
}

// Mass returns its density times its volume.
func (b *Body) Mass() float64 { return b.mass }

// Spin returns its angular velocity, in the lattice's frame.
func (b *Body) Spin() Bivector { return b.spinOf(&b.state.Momentum) }

// Energy returns its kinetic energy.
func (b *Body) Energy() float64 {
	spin := b.Spin()
	return (b.mass*b.state.Velocity.Dot(b.state.Velocity) + spin.dot(&b.state.Momentum)) / 2
}

// MomentumAt returns the angular momentum that it has at an angular velocity.
func (b *Body) MomentumAt(spin Bivector) (momentum Bivector) {
	for i, own := range spin.inFrame(&b.axes) {
		plane := wedge(b.axes[planes[i][0]], b.axes[planes[i][1]])
		momentum.add(own*b.inertia[i], &plane)
	}
	return momentum
}

// become gives it a state, and all that follows from that.
func (b *Body) become(s State) {
	if s.Fixed {
		s.Velocity, s.Momentum, s.Asleep = hyper.Vec{}, Bivector{}, true
	}
	b.state = s
	b.before.position, b.before.rotor = s.Position, s.Rotor
	size := s.Shape.size
	b.mass = s.Density * s.Shape.volume * size.x * size.y * size.z * size.w
	moments := s.Shape.moments.times(size).times(size).scale(b.mass).array()
	b.isEven = true
	for i, plane := range planes {
		b.inertia[i] = moments[plane[0]] + moments[plane[1]]
		b.isEven = b.isEven && b.inertia[i] == b.inertia[0]
	}
	b.inverseMass, b.evenInverse = 1/b.mass, 1/b.inertia[0]
	if s.Fixed {
		b.inverseMass, b.evenInverse, b.isEven = 0, 0, true
	}
	b.velocity, b.shift, b.acceleration = vec{}, vec{}, vec{}
	b.spin, b.turned, b.momentum = Bivector{}, Bivector{}, Bivector{}
	b.slack, b.pace = 0, 0
	b.face()
}

// face brings its axes and its inertia up to its rotor.
func (b *Body) face() {
	b.axes = b.state.Rotor.matrix()
	if b.isEven {
		return
	}
	b.inverse = [6]Bivector{}
	for i, axes := range planes {
		plane := wedge(b.axes[axes[0]], b.axes[axes[1]])
		for row := range b.inverse {
			b.inverse[row].add(plane[row]/b.inertia[i], &plane)
		}
	}
}

func (b *Body) spinOf(momentum *Bivector) (spin Bivector) {
	if b.isEven {
		return momentum.scaled(b.evenInverse)
	}
	for i := range spin {
		spin[i] = b.inverse[i].dot(momentum)
	}
	return spin
}

// give gives it k times an impulse at a point from its centre, and k times an angular impulse besides.
func (b *Body) give(k float64, impulse, at vec, angular *Bivector) {
	if b.inverseMass == 0 {
		return
	}
	b.velocity = b.velocity.plus(k*b.inverseMass, impulse)
	b.momentum.addWedge(at, impulse.scale(k))
	b.momentum.add(k, angular)
	b.followMomentum()
}

// followMomentum brings its spin up to the step's momentum.
func (b *Body) followMomentum() {
	if b.isEven {
		b.spin.set(b.evenInverse, &b.momentum)
		return
	}
	for i := range b.spin {
		b.spin[i] = b.inverse[i].dot(&b.momentum)
	}
}

// turn lets it turn freely for some seconds. It keeps its momentum, and by the implicit midpoint rule its energy too.
func (b *Body) turn(seconds float64) {
	// The rule is solved by iteration, which gains this factor each time.
	const mostRadians, iterations = 0.05, 7
	angle := min(b.spin.length(), MaxSpin) * seconds
	if angle == 0 {
		return
	}
	if b.isEven {
		b.spin.flush()
		b.state.Rotor = b.state.Rotor.Then(Turned(b.spin.scaled(seconds)))
		return
	}
	parts := math.Ceil(angle / mostRadians)
	seconds /= parts
	for range int(parts) {
		b.axes = b.state.Rotor.matrix()
		start := b.momentum.inFrame(&b.axes)
		middle, spin := start, Bivector{}
		for range iterations {
			for i := range spin {
				spin[i] = flushed(middle[i] / b.inertia[i])
			}
			spin.limit(2 * MaxSpin)
			change := drift(&middle, &spin)
			middle = start
			middle.add(seconds/2, &change)
		}
		b.state.Rotor = cayley(&spin, seconds).Then(b.state.Rotor)
	}
	b.face()
	b.followMomentum()
}

func (b *Body) at(centre vec) placed { return placed{&b.state.Shape, &b.axes, centre} }

// hull returns the least and the most that it reaches from its centre along each of the lattice's axes.
func (b *Body) hull() (low, high vec) {
	var lows, highs hyper.Vec
	for a, axis := range unitAxes {
		own := b.axes.undo(axis)
		lows[a], highs[a] = -b.state.Shape.reach(own.scale(-1)), b.state.Shape.reach(own)
	}
	return vecOf(lows), vecOf(highs)
}
