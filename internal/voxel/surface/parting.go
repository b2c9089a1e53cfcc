package surface

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// gap is how many grains a sheet is drawn back from another that it touches.
const gap = 2

// partCorners gives each fan a point of its own. Where several meet, the flattest stays and the others draw back.
func (m *mesh) partCorners() {
	type tip struct {
		point, fan uint32
		sharpness  float32
	}
	var tips []tip
	seen := make([]bool, len(m.corners))
	firstFans := make([]uint32, len(m.points.at)) // The half-edge plus one, or 0.
	listed := make([]bool, len(m.points.at))
	list := func(fan uint32) { tips = append(tips, tip{m.corners[fan], fan, float32(m.inward(fan).Len())}) }
	for fan := range m.halfEdges() {
		if seen[fan] {
			continue
		}
		for h := range m.fan(fan) {
			seen[h] = true
		}
		number := m.corners[fan]
		if firstFans[number] == 0 {
			firstFans[number] = fan + 1
			continue
		}
		if !listed[number] {
			listed[number] = true
			list(firstFans[number] - 1)
		}
		list(fan)
	}
	slices.SortFunc(tips, func(a, b tip) int {
		return cmp.Or(cmp.Compare(a.point, b.point), cmp.Compare(a.sharpness, b.sharpness), cmp.Compare(a.fan, b.fan))
	})
	for i := 1; i < len(tips); i++ {
		if tips[i].point == tips[i-1].point {
			m.drawBack(tips[i].fan)
		}
	}
}

// partEdges parts the sheets that still share an edge, because they are joined around both of its ends. All but one
// are bent back at the middle.
func (m *mesh) partEdges() {
	for h := range m.halfEdges() {
		if m.crowded[h] && m.edgesTo(h, m.end(h)) > 1 {
			middle := nearestPoint(m.place(m.corners[h]).Add(m.place(m.end(h))).Scale(0.5))
			m.drawBack(m.splitEdge(h, m.points.add(middle)))
		}
	}
}

// drawBack moves a fan's corner into the cone that the fan makes, which is away from whatever touches its tip. So
// solids that touch are parted, and so are hollows.
func (m *mesh) drawBack(fan uint32) {
	target := m.place(m.corners[fan])
	inward := m.inward(fan)
	if inward.Len() > 0 {
		target = target.Add(inward.Unit().Scale(gap))
	}
	spot, _ := m.freeSpot(fan, nearestPoint(target))
	m.moveFan(fan, spot)
}

// inward returns the mean direction from a fan's corner into its triangles, each weighted by its angle there. It is
// near 0 for a flat fan, and nearly 1 long for a spike.
func (m *mesh) inward(fan uint32) (mean slice.Vec) {
	corner := m.place(m.corners[fan])
	total := 0.0
	for h := range m.fan(fan) {
		a, b := m.place(m.end(h)).Sub(corner), m.place(m.apex(h)).Sub(corner)
		normal := a.Cross(b)
		if normal.Len() == 0 {
			continue
		}
		// This is the integral of the unit vector along the arc from a to b.
		mean = mean.Add(b.Unit().Sub(a.Unit()).Cross(normal.Unit()))
		total += math.Atan2(normal.Len(), a.Dot(b))
	}
	if total == 0 {
		return mean
	}
	return mean.Scale(1 / total)
}
