package polyhedron

import "github.com/hypercut/hypercut/slice"

// Wedge is all that is below each of some planes, whose normals are unit vectors.
type Wedge []Plane

// Without returns the parts of some of the polyhedron's pieces that are outside a wedge, and the caps that close them.
func (p *Polyhedron) Without(wedge Wedge, pieces []Piece) (kept []Piece) {
	for _, piece := range pieces {
		rest := piece.Corners
		for _, plane := range wedge {
			var outside slice.Polygon
			rest, outside = plane.Split(rest, p.Tolerance)
			if outside != nil {
				kept = append(kept, Piece{outside, piece.Number})
			}
		}
	}
	balls := p.balls()
	for i, plane := range wedge {
		c := &sheet{chart: chartOf(plane)}
		segments := p.traces(c, balls)
		for k := range segments {
			segments[k].change.below = 0
		}
		d := divider{rule: p.Rule, tolerance: p.Tolerance}
		d.visit = func(polygon []point, _ point, _ winding) {
			corners := c.lift(polygon, true)
			for k, other := range wedge {
				if k != i {
					corners, _ = other.Split(corners, p.Tolerance)
				}
			}
			if corners != nil {
				kept = append(kept, Piece{corners, Cap})
			}
		}
		d.start(boxAbout(segments), segments)
	}
	return kept
}

// Outside returns the parts of some segments that are not in the wedge.
func (w Wedge) Outside(segments [][2]slice.Vec) (kept [][2]slice.Vec) {
	for _, s := range segments {
		first, last := Within(w, s[0], s[1])
		at := func(share float64) slice.Vec { return s[0].Add(s[1].Sub(s[0]).Scale(share)) }
		if first >= last {
			kept = append(kept, s)
			continue
		}
		if first > 0 {
			kept = append(kept, [2]slice.Vec{s[0], at(first)})
		}
		if last < 1 {
			kept = append(kept, [2]slice.Vec{at(last), s[1]})
		}
	}
	return kept
}

// Within returns the shares of the way along a segment between which it is below all of some planes. If it never is, the
// first is not less than the last.
func Within(planes []Plane, from, to slice.Vec) (first, last float64) {
	last = 1
	for _, plane := range planes {
		start, end := plane.Height(from), plane.Height(to)
		switch {
		case start >= 0 && end >= 0:
			return 0, 0
		case start >= 0:
			first = max(first, start/(start-end))
		case end >= 0:
			last = min(last, start/(start-end))
		}
	}
	return first, last
}
