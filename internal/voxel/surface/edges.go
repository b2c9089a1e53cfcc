package surface

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

var errOpen = errors.New("the faces of the section do not close, so it cannot be exported; move the cut a little")

// pairEdges drops the triangles that cancel, and gives every half-edge of the others a twin.
func (m *mesh) pairEdges() error {
	m.dropped = make([]bool, len(m.blocks))
	m.crowded = make([]bool, len(m.corners))
	m.twins = make([]uint32, len(m.corners))
	sorted := m.sortByEdge()
	for edge := range m.edges(sorted) {
		m.cancelOpposites(edge)
	}
	for edge := range m.edges(sorted) {
		edge = slices.DeleteFunc(edge, func(h uint32) bool { return m.dropped[h/3] })
		rising := 0
		for _, h := range edge {
			if m.rises(h) {
				rising++
			}
		}
		switch {
		case 2*rising != len(edge):
			return errOpen
		case len(edge) == 2:
			m.join(edge[0], edge[1])
		case len(edge) > 2:
			m.pairAcrossSolids(edge)
		}
	}
	return nil
}

// rises reports whether a half-edge runs from the lower number to the higher.
func (m *mesh) rises(h uint32) bool { return m.corners[h] < m.end(h) }

// ends returns the numbers of a half-edge's points, the lower first.
func (m *mesh) ends(h uint32) [2]uint32 {
	from, to := m.corners[h], m.end(h)
	return [2]uint32{min(from, to), max(from, to)}
}

// sortByEdge returns the half-edges with those of each edge together. It counts them out by their lower ends, and then
// sorts the few at each.
func (m *mesh) sortByEdge() []uint32 {
	offsets := make([]uint32, len(m.points.at)+1)
	for h := range m.halfEdges() {
		offsets[m.ends(h)[0]+1]++
	}
	for i := 1; i < len(offsets); i++ {
		offsets[i] += offsets[i-1]
	}
	sorted := make([]uint32, len(m.corners))
	for h := range m.halfEdges() {
		low := m.ends(h)[0]
		sorted[offsets[low]] = h
		offsets[low]++
	}
	start := uint32(0)
	for _, end := range offsets {
		slices.SortFunc(sorted[start:end], func(g, h uint32) int { return cmp.Compare(m.ends(g)[1], m.ends(h)[1]) })
		start = end
	}
	return sorted
}

// edges yields the half-edges of each edge, from a list that is sorted by edge.
func (m *mesh) edges(sorted []uint32) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		for rest := sorted; len(rest) > 0; {
			ends := m.ends(rest[0])
			count := 1
			for count < len(rest) && m.ends(rest[count]) == ends {
				count++
			}
			if !yield(rest[:count]) {
				return
			}
			rest = rest[count:]
		}
	}
}

// cancelOpposites drops the triangles at an edge that lie back to back: a sheet or a gap of no thickness.
func (m *mesh) cancelOpposites(edge []uint32) {
	for i, g := range edge {
		for _, h := range edge[:i] {
			opposite := m.apex(g) == m.apex(h) && m.corners[g] != m.corners[h]
			if opposite && !m.dropped[g/3] && !m.dropped[h/3] {
				m.dropped[g/3] = true
				m.dropped[h/3] = true
			}
		}
	}
}

// pairAcrossSolids pairs the triangles at an edge where several solids touch, so that each pair bounds one solid.
func (m *mesh) pairAcrossSolids(edge []uint32) {
	m.sortAboutEdge(edge)
	// In that order a falling half-edge opens a solid and a rising one closes it. Rounding can disturb the order of
	// slivers, so they are matched like brackets, which leaves none over.
	var open, early []uint32
	for _, h := range edge {
		m.crowded[h] = true
		switch {
		case !m.rises(h):
			open = append(open, h)
		case len(open) == 0:
			early = append(early, h)
		default:
			m.join(h, open[len(open)-1])
			open = open[:len(open)-1]
		}
	}
	for i, h := range early {
		m.join(h, open[len(open)-1-i])
	}
}

// sortAboutEdge puts the triangles at an edge in counter-clockwise order about its rising direction.
func (m *mesh) sortAboutEdge(edge []uint32) {
	ends := m.ends(edge[0])
	foot := m.place(ends[0])
	axis := m.place(ends[1]).Sub(foot).Unit()
	u := perpendicular(axis)
	v := axis.Cross(u)
	angle := func(h uint32) float64 {
		out := m.place(m.apex(h)).Sub(foot)
		return math.Atan2(out.Dot(v), out.Dot(u))
	}
	slices.SortFunc(edge, func(g, h uint32) int { return cmp.Compare(angle(g), angle(h)) })
}

// perpendicular returns a unit vector at right angles to another.
func perpendicular(unit slice.Vec) slice.Vec {
	if math.Abs(unit[0]) < 0.5 {
		return unit.Cross(slice.Vec{1, 0, 0}).Unit()
	}
	return unit.Cross(slice.Vec{0, 1, 0}).Unit()
}
