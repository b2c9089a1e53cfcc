package rigid

import (
	"math"
	"slices"
)

// contacts are those of a step. They and their points lie in the order in which the solver reads them, many times over.
type contacts struct {
	all    []contact
	points []point
}

// ageContacts makes the last step's contacts the older ones, and lists them by their first bodies.
func (s *System) ageContacts() {
	s.older, s.contacts = s.contacts, contacts{s.older.all[:0], s.older.points[:0]}
	for i := len(s.older.all) - 1; i >= 0; i-- {
		c := &s.older.all[i]
		c.next, c.a.older = c.a.older, c
	}
}

// room returns some for the points of a contact between two bodies.
func (l *contacts) room(a, b *Body, count int) []point {
	a.touches++
	b.touches++
	start := len(l.points)
	l.points = slices.Grow(l.points, count)[:start+count]
	return l.points[start:start]
}

// isStill reports whether a body's contact holds good after some travel. Not finding it again saves time, and calms a pile.
func (b *Body) isStill(travel float64) bool { return travel < margin/2*min(b.Shape().Radius(), 1) }

// keep carries a contact of the last step over.
func (l *contacts) keep(old *contact) {
	l.all = append(l.all, *old)
	c := &l.all[len(l.all)-1]
	c.points = append(l.room(c.a, c.b, len(old.points)), old.points...)
	c.wasPressed, c.isPressed, c.struck = c.isPressed, false, 0
}

// add adds the contact of a body with another, whose centre is at an offset from its own.
func (l *contacts) add(a, b *Body, offset, normal vec, touches []touch) {
	// alike is the cosine between the normals of two contacts that may be one and the same.
	const alike = 0.9
	l.all = append(l.all, contact{points: l.room(a, b, len(touches))})
	c := &l.all[len(l.all)-1]
	c.set(a, b, offset.scale(-1), normal, touches)
	var nearest *contact
	least := math.Inf(1)
	for old := a.older; old != nil; old = old.next {
		if old.b != b || old.frame[0].dot(normal) < alike {
			continue
		}
		c.wasPressed = c.wasPressed || old.isPressed
		if distance := old.arm.sub(c.arm).length(); distance < least && !old.isInherited {
			nearest, least = old, distance
		}
	}
	if nearest != nil {
		c.inherit(nearest)
		nearest.isInherited = true
	}
}
