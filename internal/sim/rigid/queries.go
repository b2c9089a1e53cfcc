package rigid

import "github.com/hypercut/hypercut/hyper"

// Hit is where a ray meets something.
type Hit struct {
	// Body is nil for the lattice.
	Body     *Body
	Distance float64
}

// Cast returns the first body or solid cell that a ray meets, along a unit vector and within some cells. A body that it starts in
// does not count.
func (s *System) Cast(from hyper.Point, way hyper.Vec, reach float64) (hit Hit, ok bool) {
	share, _ := s.cells.FirstSolid(from, from.Add(way.Scale(reach)))
	hit.Distance = reach * share
	for _, b := range s.bodies {
		start := vecOf(from.Sub(b.state.Position))
		if start.plus(-start.dot(vecOf(way)), vecOf(way)).length() > b.Shape().Radius() {
			continue
		}
		enter, leave := b.Shape().cast(b.axes.undo(start), b.axes.undo(vecOf(way)))
		if enter >= 0 && enter <= leave && enter < hit.Distance {
			hit = Hit{b, enter}
		}
	}
	return hit, hit.Distance < reach
}

// Within returns the bodies that overlap a ball, oldest first.
func (s *System) Within(centre hyper.Point, radius float64) (found []*Body) {
	ball := placed{&Shape{Ball, ballForm, allOf(2 * radius)}, &unitAxes, vec{}}
	for _, b := range s.bodies {
		other := b.at(vecOf(b.state.Position.Sub(centre)))
		if other.centre.length() <= radius+other.Radius() && separate(&ball, &other, 0).gap <= 0 {
			found = append(found, b)
		}
	}
	return found
}

// Contacts returns how many the last step had, and the deepest overlap among them.
func (s *System) Contacts() (count int, overlap float64) {
	for i := range s.contacts.all {
		for _, p := range s.contacts.all[i].points {
			overlap = max(overlap, -p.gap)
		}
	}
	return len(s.contacts.all), overlap
}
