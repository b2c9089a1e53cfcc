// Package rigid moves solid bodies in four dimensions, against each other and the lattice. It knows nothing of any cut.
//
// A step is taken in an order that depends only on what was done to the system, so it always gives the same bits.
package rigid

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/body"
)

const (
	// StepSeconds is the length of a step.
	StepSeconds = 1.0 / scene.TicksPerSecond
	// UsualGravity is in cells a second, each second.
	UsualGravity = 20
)

// System is some bodies in a lattice.
type System struct {
	// NeverSleeps keeps every body awake, for measuring.
	NeverSleeps bool

	source  hyper.Source
	cells   *body.Space
	gravity float64
	// version counts the changes to the cells.
	version int
	bodies  []*Body
	walkers []*Body
	// awake has the bodies that move, in the order of the step.
	awake []*Body
	// sleepers has the bodies that do not, as of when it was built. It is stale once one has been added, removed or put to sleep.
	sleepers tree
	isStale  bool
	// earth stands for the lattice in contacts.
	earth   Body
	knocks  []Knock
	plunges []*Body

	// These are kept here so that a step allocates nothing.
	movers   tree
	touching []*Body
	division division
	// The contacts of one step are the older ones of the next.
	contacts, older contacts
	patch           patch
	// aside is how far along its surface the shape that was last met is moved before the body reaches it.
	aside    vec
	surveyor surveyor
}

// Knock is the start of a contact.
type Knock struct {
	// Other is nil for the lattice.
	Body, Other *Body
	// Speed is how fast they met.
	Speed float64
}

// NewSystem returns one with no bodies.
func NewSystem(source hyper.Source) *System {
	s := &System{source: source, cells: body.NewSpace(source), gravity: UsualGravity, version: 1}
	s.earth.become(State{Shape: boxOf(allOf(1)), Material: Material{Density: 1, Friction: Usual.Friction}, Rotor: Unturned, Fixed: true})
	return s
}

// Plunges returns the bodies that have met water in the last step.
func (s *System) Plunges() []*Body { return s.plunges }

// Gravity returns the acceleration down y.
func (s *System) Gravity() float64 { return s.gravity }

// SetGravity changes it, and wakes all the bodies.
func (s *System) SetGravity(gravity float64) {
	s.gravity = gravity
	for _, b := range s.bodies {
		s.wake(b)
	}
}

// Awake returns how many bodies are moving.
func (s *System) Awake() int { return len(s.awake) }

// Knocks returns those of the last step, which are good until the next.
func (s *System) Knocks() []Knock { return s.knocks }

// Check says why a body cannot have a state.
func (s *State) Check() error {
	var probe Body
	if err := s.Material.Check(); err != nil {
		return err
	}
	probe.become(*s)
	spin := probe.Spin()
	switch {
	case !s.Position.InBounds():
		return fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
	case !s.Fixed && slices.Max(s.Shape.Sizes()) > MaxSize:
		return errSize
	case !s.Rotor.IsUnit():
		return errors.New("a body's rotor is not two unit quaternions")
	case !(s.Velocity.Len() <= MaxSpeed*(1+1e-9)):
		return fmt.Errorf("a body moves at most %d cells a second", MaxSpeed)
	case !(spin.length() <= s.Shape.maxSpin()*(1+1e-9)):
		return fmt.Errorf("a %s spins at most %v radians a second", s.Shape.name, s.Shape.maxSpin())
	}
	return nil
}

// Add adds a body.
func (s *System) Add(id int, state State) (*Body, error) {
	if len(s.bodies) >= config.MaxBodies {
		return nil, fmt.Errorf("a world has at most %d bodies", config.MaxBodies)
	}
	if err := state.Check(); err != nil {
		return nil, err
	}
	b := &Body{ID: id}
	s.bodies = append(s.bodies, b)
	b.place(state)
	if state.Fixed && !state.Asleep {
		s.wakeWithin(&b.bounds)
	}
	if b.state.Asleep {
		s.isStale = true
	} else {
		s.awake = append(s.awake, b)
	}
	return b, nil
}

// place gives it a state from which it has yet to rest.
func (b *Body) place(state State) {
	b.become(state)
	b.enclose()
	b.rested = 0
}

// Set gives a body another state, and wakes it and whatever it touches.
func (s *System) Set(b *Body, state State) error {
	if err := state.Check(); err != nil {
		return err
	}
	// Its contacts are to be found again.
	b.travelled++
	s.wakeAround(b)
	wasAwake := !b.state.Asleep
	state.Asleep = false
	b.place(state)
	switch {
	case state.Fixed:
		s.awake = slices.DeleteFunc(s.awake, func(other *Body) bool { return other == b })
		s.isStale = true
		s.wakeWithin(&b.bounds)
	case !wasAwake:
		s.awake = append(s.awake, b)
	}
	return nil
}

// Drive sets a body's velocities, as far as the limits let it.
func (s *System) Drive(b *Body, velocity hyper.Vec, spin Bivector) {
	if b.state.Fixed {
		return
	}
	spin.limit(b.Shape().maxSpin())
	b.state.Velocity, b.state.Momentum = vecOf(velocity).within(MaxSpeed).array(), b.MomentumAt(spin)
	b.rested = 0
	s.wake(b)
}

// Carry holds a body, and has it begin each step with some velocities.
func (s *System) Carry(b *Body, velocity hyper.Vec, spin Bivector) {
	b.Held, b.carried.velocity, b.carried.spin = true, vecOf(velocity), spin
	s.wake(b)
}

// Remove takes some bodies away, and wakes what they bore.
func (s *System) Remove(bodies ...*Body) {
	for _, b := range bodies {
		s.wakeAround(b)
		b.isGone = true
	}
	isGone := func(b *Body) bool { return b.isGone }
	s.bodies, s.awake, s.isStale = slices.DeleteFunc(s.bodies, isGone), slices.DeleteFunc(s.awake, isGone), true
}

// wakeAround wakes what touches a body. Nothing sleeps against one that is awake.
func (s *System) wakeAround(b *Body) {
	if b.state.Asleep {
		s.wakeWithin(&b.bounds)
	}
}

// Disturb is to be called when the cells of some bricks have changed.
func (s *System) Disturb(bricks []hyper.Brick) {
	s.version++
	s.cells.Forget()
	for _, brick := range bricks {
		r := brick.Region()
		s.wakeWithin(&bounds{r.Min.Corner(), r.Max.Corner()})
	}
}
