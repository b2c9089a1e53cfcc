package rigid

import (
	"math"
	"slices"
)

// findContacts readies the bodies that are awake, wakes those that they touch, and lists the contacts of all.
func (s *System) findContacts() {
	s.ageContacts()
	for i, b := range s.awake {
		s.setOut(b, i)
	}
	s.movers.build(s.awake, func(*Body) bool { return true })
	// Those that are woken from here on are in the sleepers' tree, and not in the movers'.
	s.refreshSleepers()
	movers := len(s.awake)
	for _, w := range s.walkers {
		s.collideWalker(w)
	}
	for i := 0; i < len(s.awake); i++ {
		b := s.awake[i]
		if i < movers {
			s.movers.searchAfter(b, func(other *Body) { s.collide(b, other) })
		}
		s.sleepers.search(&b.bounds, func(other *Body) {
			if other.state.Asleep || other.order >= movers && other.order > i {
				s.collide(b, other)
			}
		})
		s.collideGround(b)
	}
	for i := range s.older.all {
		s.older.all[i].a.older = nil
	}
}

func (s *System) collideWalker(w *Body) {
	w.touches, w.shift, w.velocity = 0, vec{}, vecOf(w.state.Velocity)
	if w.state.Asleep {
		return
	}
	w.enclose()
	meet := func(b *Body) {
		if !b.Held {
			s.collide(w, b)
		}
	}
	s.movers.search(&w.bounds, meet)
	if w.velocity != (vec{}) {
		s.sleepers.search(&w.bounds, func(b *Body) {
			if b.state.Asleep {
				meet(b)
			}
		})
	}
}

// collide adds the contact of two bodies if they have one, and then wakes the second.
func (s *System) collide(mover, other *Body) {
	a, b := mover, other
	if ra, rb := a.Shape().Radius(), b.Shape().Radius(); !a.isWalker && !b.state.Fixed && (rb < ra || rb == ra && b.ID < a.ID) {
		a, b = b, a
	}
	if a.isClearOf(b) {
		return
	}
	if !other.state.Asleep || other.state.Fixed {
		for old := a.older; old != nil; old = old.next {
			if old.b == b && a.isStill(a.travelled+b.travelled+a.pace+b.pace-old.travelled) {
				s.contacts.keep(old)
				return
			}
		}
	}
	centre := vecOf(b.state.Position.Sub(a.state.Position))
	normal, touches, gap := s.meet(a, b, b.at(centre))
	if len(touches) == 0 {
		if !a.isWalker {
			a.noteMiss(b, gap)
		}
		return
	}
	if other.state.Asleep && !other.state.Fixed {
		s.wake(other)
		s.setOut(other, len(s.awake)-1)
	}
	s.contacts.add(a, b, centre, normal, touches)
}

func (s *System) collideGround(b *Body) {
	if b.isStill(b.travelled + b.pace - b.ground.met) {
		for old := b.older; old != nil; old = old.next {
			if old.b == &s.earth {
				s.contacts.keep(old)
			}
		}
		return
	}
	b.ground.met = b.travelled
	for _, box := range b.ground.boxes {
		shape := boxOf(vecOf(box.Size().Vec()))
		centre := vecOf(box.Min.Corner().Sub(b.state.Position)).plus(0.5, shape.size)
		normal, touches, _ := s.meet(b, &s.earth, placed{&shape, &unitAxes, centre})
		touches = slices.DeleteFunc(touches, func(t touch) bool {
			onBox := t.point.plus(t.gap, normal).add(s.aside)
			// Where a floor meets a wall each covers the other, and both must hold. So it looks a little nearer the body too.
			inward := onBox.plus(-onBox.dot(normal), normal).within(0.25)
			return isCovered(s.cells, box, b.state.Position.Add(onBox.array()), normal.scale(-1)) &&
				isCovered(s.cells, box, b.state.Position.Add(onBox.sub(inward).array()), normal.scale(-1))
		})
		if len(touches) > 0 {
			s.contacts.add(b, &s.earth, centre, normal, touches)
		}
	}
}

// meet returns where a body will first touch a shape of another in this step, if it may. The gaps are as they stand now, so that the
// solver stops a fast body at the surface, and one that only passes near is not turned aside. They are now at least so far apart.
func (s *System) meet(a, b *Body, other placed) (normal vec, touches []touch, apart float64) {
	own := a.at(vec{})
	reach := a.slack + b.slack + margin
	move := a.velocity.sub(b.velocity).scale(StepSeconds)
	travel := move.length()
	if apart = other.centre.length() - own.Radius() - other.Radius(); apart > reach+travel {
		return normal, nil, apart
	}
	start, share := other.centre, 0.0
	for tries := 1; ; tries++ {
		found := separate(&own, &other, reach+travel*(1-share))
		if share == 0 {
			apart = found.gap
		}
		closing := move.dot(found.normal)
		toCome := max(closing*(1-share), 0)
		if found.gap > reach+toCome {
			return normal, nil, apart
		}
		if found.gap <= reach || tries == 6 {
			touches = s.patch.find(&own, &other, found, reach+toCome)
			for i := range touches {
				touches[i].gap += closing * share
			}
			s.aside = move.plus(-closing, found.normal).scale(share)
			if math.Abs(found.normal.w) < 0.9 && areMirrored(a, b, &other) {
				return flatten(found.normal, touches), touches, apart
			}
			return found.normal, touches, apart
		}
		share = min(share+(found.gap-reach/2)/closing, 1)
		other.centre = start.plus(-share, move)
	}
}
