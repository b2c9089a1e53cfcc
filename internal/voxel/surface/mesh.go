package surface

import (
	"iter"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// mesh is triangles while they are being made into a manifold. Triangle t has the half-edges 3t, 3t+1 and 3t+2, which
// run counter-clockwise, each from its own corner to the next one's.
type mesh struct {
	points pointSet
	// These are by half-edge: the point where it starts, the half-edge that runs back along it, and whether it was on
	// an edge of more than two triangles.
	corners []uint32
	twins   []uint32
	crowded []bool
	// These are by triangle.
	blocks  []hyper.Block
	dropped []bool
	// faces, if they are kept, say which of the caller's faces each triangle is from.
	faces []uint32
}

func next(h uint32) uint32 { return h - h%3 + (h+1)%3 }

func previous(h uint32) uint32 { return h - h%3 + (h+2)%3 }

// end returns the point where a half-edge ends, and apex the one across from it.
func (m *mesh) end(h uint32) uint32 { return m.corners[next(h)] }

func (m *mesh) apex(h uint32) uint32 { return m.corners[previous(h)] }

// place returns where a point is, in grains.
func (m *mesh) place(number uint32) slice.Vec { return m.points.at[number].vec() }

func (m *mesh) join(h, twin uint32) {
	m.twins[h] = twin
	m.twins[twin] = h
}

// halfEdges yields those of the triangles that are not dropped, and of any that are added meanwhile.
func (m *mesh) halfEdges() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for h := uint32(0); int(h) < len(m.corners); h++ {
			if !m.dropped[h/3] && !yield(h) {
				return
			}
		}
	}
}

// fan yields the half-edges that leave a corner within one sheet of the surface, starting with the one given.
func (m *mesh) fan(first uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for h := first; yield(h); {
			h = m.twins[previous(h)]
			if h == first {
				return
			}
		}
	}
}

// edgesTo counts the edges of a fan that lead to a point.
func (m *mesh) edgesTo(fan, number uint32) (count int) {
	for h := range m.fan(fan) {
		if m.end(h) == number {
			count++
		}
	}
	return count
}

// moveFan gives a fan a new point for its corner. The old point stays taken, since other fans may be at it.
func (m *mesh) moveFan(fan uint32, to point) {
	number := m.points.add(to)
	for h := range m.fan(fan) {
		m.corners[h] = number
	}
}

// splitEdge puts a point in an edge, so that its two triangles become four. It returns the point's fan.
func (m *mesh) splitEdge(h, middle uint32) uint32 {
	twin := m.twins[h]
	rest := m.splitTriangle(h, middle)
	restOfTwin := m.splitTriangle(twin, middle)
	m.join(h, restOfTwin)
	m.join(twin, rest)
	return rest
}

// splitTriangle ends a half-edge at a point, and returns the rest of it, which is in a new triangle and has no twin yet.
func (m *mesh) splitTriangle(h, middle uint32) uint32 {
	rest, side := uint32(len(m.corners)), next(h)
	m.corners = append(m.corners, middle, m.end(h), m.apex(h))
	m.twins = append(m.twins, none, none, none)
	m.crowded = append(m.crowded, false, m.crowded[side], false)
	m.blocks = append(m.blocks, m.blocks[h/3])
	m.dropped = append(m.dropped, false)
	if m.faces != nil {
		m.faces = append(m.faces, m.faces[h/3])
	}
	m.join(rest+1, m.twins[side])
	m.join(rest+2, side)
	m.corners[side] = middle
	m.crowded[side] = false
	return rest
}

// flipEdge replaces an edge by the other diagonal of its two triangles. Both take the block of the twin's triangle.
func (m *mesh) flipEdge(h uint32) {
	twin := m.twins[h]
	apex, across := m.apex(h), m.apex(twin)
	outer, outerOfTwin := m.twins[next(h)], m.twins[next(twin)]
	m.corners[next(h)] = across
	m.corners[next(twin)] = apex
	m.join(h, outerOfTwin)
	m.join(twin, outer)
	m.join(next(h), next(twin))
	m.blocks[h/3] = m.blocks[twin/3]
	if m.faces != nil {
		m.faces[h/3] = m.faces[twin/3]
	}
}
