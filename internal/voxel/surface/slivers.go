package surface

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// wideEnough is the width, in grains, under which a triangle is a sliver.
const wideEnough = 0.5

// width returns a triangle's least height. Its corners are whole grains, so it is 0 exactly when they are in line.
func width(a, b, c slice.Vec) float64 {
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	normal := ab.Cross(bc)
	if normal == (slice.Vec{}) {
		return 0
	}
	return math.Sqrt(normal.Dot(normal) / max(ab.Dot(ab), bc.Dot(bc), ca.Dot(ca)))
}

func (m *mesh) isSliver(a, b, c uint32) bool {
	return width(m.place(a), m.place(b), m.place(c)) < wideEnough
}

// mendSlivers leaves no triangle without area. A sliver is merged into the triangle along its longest side where that
// makes two good ones, and otherwise its middle corner steps aside.
func (m *mesh) mendSlivers() {
	var slivers []uint32
	for h := range m.halfEdges() {
		if h%3 == 0 && m.isSliver(m.corners[h], m.end(h), m.apex(h)) {
			slivers = append(slivers, h/3)
		}
	}
	// Slivers side by side go one in a round, from the outside in. The limit keeps the cost linear.
	const rounds = 4
	for range rounds {
		slivers = slices.DeleteFunc(slivers, m.flipSliver)
	}
	for _, t := range slivers {
		fan := previous(m.longestSide(t))
		here := m.points.at[m.corners[fan]]
		spot, narrowest := m.freeSpot(fan, here)
		if narrowest > m.narrowest(fan, here) {
			m.moveFan(fan, spot)
		}
	}
}

// flipSliver flips a sliver's longest side if that mends it, and reports whether it is a sliver no more.
func (m *mesh) flipSliver(t uint32) bool {
	h := m.longestSide(t)
	from, to, apex := m.corners[h], m.end(h), m.apex(h)
	if !m.isSliver(from, to, apex) {
		return true
	}
	across := m.apex(m.twins[h])
	if m.isSliver(from, across, apex) || m.isSliver(across, to, apex) || m.edgesTo(previous(h), across) > 0 {
		return false
	}
	m.flipEdge(h)
	return true
}

func (m *mesh) longestSide(t uint32) uint32 {
	length := func(h uint32) float64 { return m.place(m.end(h)).Sub(m.place(m.corners[h])).Len() }
	longest := 3 * t
	for h := 3*t + 1; h < 3*t+3; h++ {
		if length(h) > length(longest) {
			longest = h
		}
	}
	return longest
}

// narrowest returns the least width that a fan's triangles would have with their corner at p, up to wideEnough.
func (m *mesh) narrowest(fan uint32, p point) float64 {
	least := wideEnough
	for h := range m.fan(fan) {
		least = min(least, width(p.vec(), m.place(m.end(h)), m.place(m.apex(h))))
	}
	return least
}

// freeSpot returns a point at or near a target that no corner has, and at which all of a fan's triangles have area. It
// also returns their least width. The search ends, because each triangle rules out only a line.
func (m *mesh) freeSpot(fan uint32, target point) (best point, bestWidth float64) {
	try := func(p point) {
		if bestWidth == wideEnough || m.points.find(p, 0) != none {
			return
		}
		if w := m.narrowest(fan, p); w > bestWidth {
			best = p
			bestWidth = w
		}
	}
	try(target)
	for reach := int32(1); bestWidth < wideEnough; reach++ {
		for x := -reach; x <= reach; x++ {
			for y := -reach; y <= reach; y++ {
				for z := -reach; z <= reach; z++ {
					try(target.add(point{x, y, z}))
				}
			}
		}
		if bestWidth > 0 {
			break
		}
	}
	return best, bestWidth
}
