package rigid

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/body"
)

// margin is how near two bodies at rest must be to have a contact.
const margin = 0.02

// Step moves the bodies on by a step.
func (s *System) Step() {
	s.knocks, s.plunges = s.knocks[:0], s.plunges[:0]
	if len(s.bodies) == 0 && len(s.contacts.all) == 0 {
		return
	}
	s.findContacts()
	s.touching = s.touching[:0]
	for _, w := range s.walkers {
		if w.touches > 0 {
			s.touching = append(s.touching, w)
		}
	}
	for _, b := range s.awake {
		if b.touches > 0 || b.isWet {
			s.touching = append(s.touching, b)
		} else {
			b.fly()
		}
	}
	s.solve()
	s.noteKnocks()
	for _, b := range s.awake {
		b.arrive(s.cells)
	}
	if !s.NeverSleeps {
		s.settle()
	}
}

// setOut readies a body for a step.
func (s *System) setOut(b *Body, order int) {
	wasWet := b.isWet
	b.order, b.touches, b.isBorne, b.isWet = order, 0, false, false
	b.before.position, b.before.rotor = b.state.Position, b.state.Rotor
	b.unbury(s.cells)
	b.velocity, b.momentum = vecOf(b.state.Velocity), b.state.Momentum
	if b.Held {
		b.velocity, b.momentum = b.carried.velocity, b.MomentumAt(b.carried.spin)
	}
	b.followMomentum()
	b.shift, b.turned = vec{}, Bivector{}
	b.acceleration = vec{y: -s.gravity}
	if b.Held {
		b.acceleration = vec{}
	}
	b.slack = b.acceleration.length() * StepSeconds * StepSeconds
	if shape := b.Shape(); shape.form != ballForm {
		b.slack += min(b.spin.length()*StepSeconds, 0.5) * shape.Radius()
	}
	if was := b.wasMirrored; was != b.isMirrored() {
		// Its contacts are to be found again.
		b.wasMirrored = !was
		b.travelled++
	}
	b.pace = (b.velocity.length() + b.spin.length()*b.Shape().Radius()) * StepSeconds
	b.enclose()
	if region := b.bounds.cells(); region != b.ground.region || b.ground.version != s.version {
		b.ground.version = s.version
		if _, high := s.source.Heights(); region.Min[hyper.Y] > high {
			b.ground.clear(region)
		} else {
			s.surveyor.survey(&b.ground, s.cells, region)
		}
	}
	if b.ground.hasWater && !b.Held {
		b.float(s.cells, s.gravity)
	}
	if b.isWet && !wasWet {
		s.plunges = append(s.plunges, b)
	}
}

// enclose finds the bounds of all that it may touch in a step.
func (b *Body) enclose() {
	low, high := b.hull()
	move, room := b.velocity.scale(StepSeconds), allOf(b.slack+margin)
	// Half of a move, and half of its size, give its ends along each axis.
	middle, half := move.scale(0.5), move.abs().scale(0.5).add(room)
	b.bounds = boundsAbout(b.state.Position, low.add(middle).sub(half), high.add(middle).add(half))
}

// fly moves a body that touches nothing along its exact parabola.
func (b *Body) fly() {
	b.coast(StepSeconds)
	b.turned = b.spin.scaled(StepSeconds)
	b.turn(StepSeconds)
}

// arrive ends a body's step.
func (b *Body) arrive(cells *body.Space) {
	// A body that is struck in the middle of a step may go where no contacts were looked for. Its centre still passes no wall.
	move := b.shift.array()
	b.travelled += b.shift.length() + b.turned.length()*b.Shape().Radius()
	if share, hit := cells.FirstSolid(b.state.Position, b.state.Position.Add(move)); hit && share > 0 {
		move = move.Scale(max(share-0.5*b.Shape().Radius()/move.Len(), 0))
	}
	if to := b.state.Position.Add(move); to.InBounds() {
		b.state.Position = to
	} else {
		b.velocity = vec{}
	}
	b.state.Velocity = b.velocity.within(MaxSpeed).flushed().array()
	b.face()
	if rate := b.spin.length(); rate > b.Shape().maxSpin() {
		b.momentum.set(b.Shape().maxSpin()/rate, &b.momentum)
	}
	for i, part := range b.momentum {
		b.state.Momentum[i] = part
		if flushed(part*b.inverseMass) == 0 {
			b.state.Momentum[i] = 0
		}
	}
}

// noteKnocks lists the contacts that have begun to bear a load.
func (s *System) noteKnocks() {
	for i := range s.contacts.all {
		c := &s.contacts.all[i]
		if !c.isPressed || c.wasPressed {
			continue
		}
		knock := Knock{Body: c.a, Other: c.b, Speed: c.struck}
		if c.b == &s.earth {
			knock.Other = nil
		}
		// A body meets overlapping boxes of the ground at once.
		last := len(s.knocks) - 1
		isRepeat := last >= 0 && s.knocks[last].Body == c.a && s.knocks[last].Other == knock.Other
		if knock.Speed > restSpeed && !isRepeat {
			s.knocks = append(s.knocks, knock)
		}
	}
}
