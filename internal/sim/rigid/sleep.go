package rigid

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// A body may sleep once no part of it has moved faster than creepSpeed for restSteps. Below restSpeed a step counts four times.
const restSpeed, creepSpeed, restSteps = 0.04, 0.12, 120

func (s *System) wake(b *Body) {
	if !b.state.Asleep || b.state.Fixed {
		return
	}
	b.state.Asleep = false
	b.rested = 0
	s.awake = append(s.awake, b)
}

func (s *System) refreshSleepers() {
	if s.isStale {
		s.isStale = false
		s.sleepers.build(s.bodies, func(b *Body) bool { return b.state.Asleep })
	}
}

func (s *System) wakeWithin(within *bounds) {
	s.refreshSleepers()
	s.sleepers.search(within, s.wake)
}

// root returns the place of the body that stands for all those that one is in contact with.
func (s *System) root(place int) int {
	for s.awake[place].island != place {
		b := s.awake[place]
		b.island = s.awake[b.island].island
		place = b.island
	}
	return place
}

// settle puts to sleep each island of bodies in contact, if all of them have rested and something bears it. One that drifts freely
// keeps its momentum, however slow it is.
func (s *System) settle() {
	for i, b := range s.awake {
		b.island = i
		speed := b.velocity.length() + b.spin.length()*b.Shape().Radius()
		switch {
		case speed > creepSpeed || b.Held:
			b.rested = 0
		case speed > restSpeed:
			b.rested++
		default:
			b.rested += 4
		}
		b.isBorne = b.isBorne || speed == 0 && s.gravity == 0
	}
	for i := range s.contacts.all {
		switch c := &s.contacts.all[i]; {
		case c.a.isWalker || c.b.isWalker:
		case c.b.state.Fixed:
			c.a.isBorne = true
		case c.a.state.Fixed:
			c.b.isBorne = true
		default:
			s.awake[s.root(c.a.order)].island = s.root(c.b.order)
		}
	}
	for i, b := range s.awake {
		root := s.awake[s.root(i)]
		root.isBorne = root.isBorne || b.isBorne
		root.rested = min(root.rested, b.rested)
	}
	for i, b := range s.awake {
		if root := s.awake[s.root(i)]; root.isBorne && root.rested >= restSteps {
			b.state.Asleep, b.state.Velocity, b.state.Momentum = true, hyper.Vec{}, Bivector{}
			b.become(b.state)
			b.enclose()
			// Its contacts are not kept.
			b.travelled++
			s.isStale = true
		}
	}
	s.awake = slices.DeleteFunc(s.awake, func(b *Body) bool { return b.state.Asleep })
}
