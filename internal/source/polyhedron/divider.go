package polyhedron

import (
	"math"
	"math/rand/v2"
	"slices"
)

// point is a place in a chart.
type point struct{ x, y float64 }

func (p point) dot(q point) float64 { return float64(p.x*q.x) + float64(p.y*q.y) }

func between(a, b point, share float64) point {
	return point{a.x + float64((b.x-a.x)*share), a.y + float64((b.y-a.y)*share)}
}

// line has a unit normal, which points to its left.
type line struct {
	left   point
	offset float64
}

func (l line) height(p point) float64 { return l.left.dot(p) - l.offset }

// winding is how often the surface winds about the points just below a place in a chart, and just above it.
type winding struct{ below, above int }

// segment is where the winding changes, by that much from its right to its left. It keeps its line however short it is cut.
type segment struct {
	from, to point
	line
	change winding
}

// isRim reports whether the segment may bound a face: the two windings part there.
func (s *segment) isRim() bool { return s.change.below != s.change.above }

// moved returns the winding after a straight path among some segments.
func (w winding) moved(from, to point, segments []segment) winding {
	across := point{from.y - to.y, to.x - from.x}
	level := across.dot(from)
	for i := range segments {
		s := &segments[i]
		startsLeft := s.height(from) > 0
		if startsLeft == (s.height(to) > 0) || across.dot(s.from) > level == (across.dot(s.to) > level) {
			continue
		}
		if startsLeft {
			w = winding{w.below - s.change.below, w.above - s.change.above}
		} else {
			w = winding{w.below + s.change.below, w.above + s.change.above}
		}
	}
	return w
}

// windingAt returns the winding of some closed outlines about a point.
func windingAt(p point, segments []segment) winding {
	// The path comes from beyond all of them, in a direction that suits no symmetry.
	reach := 1.0
	for _, s := range segments {
		reach = max(reach, math.Abs(s.from.x-p.x), math.Abs(s.to.x-p.x))
	}
	return winding{}.moved(point{p.x + 2*reach, p.y + 0.7317*reach}, p, segments)
}

// boxAbout returns a rectangle that holds some segments, with room to spare.
func boxAbout(segments []segment) []point {
	if len(segments) == 0 {
		return nil
	}
	low, high := segments[0].from, segments[0].from
	for _, s := range segments {
		low = point{min(low.x, s.from.x, s.to.x), min(low.y, s.from.y, s.to.y)}
		high = point{max(high.x, s.from.x, s.to.x), max(high.y, s.from.y, s.to.y)}
	}
	low, high = between(low, high, -0.1), between(low, high, 1.1)
	return []point{low, {high.x, low.y}, high, {low.x, high.y}}
}

// inside returns a point well within a convex polygon. It is off the centre, where a symmetric shape has segments.
func inside(polygon []point) (p point) {
	total := 0.0
	for i, corner := range polygon {
		weight := 1 + 1/(float64(i)+math.Pi)
		total += weight
		p = between(p, corner, weight/total)
	}
	return p
}

// divider cuts a convex polygon along segments, until the winding is the same all over each part. It carries the winding
// down from part to part, so a part costs only as much as the segments in it.
type divider struct {
	rule      Rule
	tolerance float64
	// visit is given the parts that have the inside on just one side, each with a point in it.
	visit func(polygon []point, within point, w winding)
	// stack holds the segments of the parts in hand.
	stack []segment
}

func (d *divider) start(polygon []point, segments []segment) {
	if len(polygon) == 0 {
		return
	}
	within := inside(polygon)
	w := windingAt(within, segments)
	// A random order keeps the parts few. The rims come first, since they rule out all that is off the faces.
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(segments), func(i, k int) { segments[i], segments[k] = segments[k], segments[i] })
	rims := slices.DeleteFunc(slices.Clone(segments), func(s segment) bool { return !s.isRim() })
	d.stack = append(rims, slices.DeleteFunc(segments, func(s segment) bool { return s.isRim() })...)
	d.divide(polygon, within, w, d.stack)
}

func (d *divider) divide(polygon []point, within point, w winding, segments []segment) {
	if len(segments) == 0 {
		if d.rule.holds(w.below) != d.rule.holds(w.above) {
			d.visit(polygon, within, w)
		}
		return
	}
	if d.isBarren(w, segments) {
		return
	}
	cut := segments[0].line
	right, left := split(polygon, cut.height, between, d.tolerance)
	d.enter(left, cut, within, w, segments)
	d.enter(right, line{point{-cut.left.x, -cut.left.y}, -cut.offset}, within, w, segments)
}

// enter goes on into the part of a polygon that is left of a line, given the whole one's point, winding and segments.
func (d *divider) enter(part []point, cut line, from point, w winding, segments []segment) {
	if part == nil {
		return
	}
	base := len(d.stack)
	for _, s := range segments[1:] {
		start, end := cut.height(s.from), cut.height(s.to)
		switch {
		case max(start, end) <= d.tolerance:
			continue
		case start < 0:
			s.from = between(s.from, s.to, start/(start-end))
		case end < 0:
			s.to = between(s.from, s.to, start/(start-end))
		}
		d.stack = append(d.stack, s)
	}
	within := inside(part)
	d.divide(part, within, w.moved(from, within, segments), d.stack[base:])
	d.stack = d.stack[:base]
}

// isBarren reports whether no crossing of some segments can lead from a winding to a part of the boundary.
func (d *divider) isBarren(w winding, segments []segment) bool {
	if !segments[0].isRim() && !d.rule.holds(w.below-w.above) {
		return true
	}
	if d.rule == Odd {
		return false
	}
	depth := min(abs(w.below), abs(w.above))
	for i := 0; i < len(segments) && depth > 0; i++ {
		depth -= max(abs(segments[i].change.below), abs(segments[i].change.above))
	}
	return depth > 0
}

func abs(n int) int { return max(n, -n) }
