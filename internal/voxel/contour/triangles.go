package contour

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
)

// triangles returns those of the job's quads, given the bricks of all the jobs.
func (j *job) triangles(bricks map[index]*brick) []scene.Vertex {
	quads := 0
	for _, b := range j.bricks {
		quads += len(b.quads)
	}
	j.vertices = make([]scene.Vertex, 0, 7*quads)
	for _, b := range j.bricks {
		// These are the brick and those behind it, by the axes along which they are.
		var around [8]*brick
		for i := range around {
			around[i] = bricks[b.corner.add(cornerOf(i, -brickSide))]
		}
		for i := range b.quads {
			q := &b.quads[i]
			var corners [4]spot
			for k, cube := range cubesAbout(q.start, q.axis) {
				corners[k] = vertexIn(&around, cube)
			}
			if !q.leaves {
				slices.Reverse(corners[:])
			}
			j.addQuad(corners, &q.crossing)
		}
	}
	return j.vertices
}

// vertexIn returns the vertex of a cube, which counts from the corner of the first of some bricks.
func vertexIn(around *[8]*brick, cube index) spot {
	which := 0
	for a := range cube {
		if cube[a] < 0 {
			which |= 1 << a
			cube[a] += brickSide
		}
	}
	b := around[which]
	// Only a file that changes while it is read can make two bricks disagree, and that is reported.
	if b == nil || b.numbers[cube[0]][cube[1]][cube[2]] == 0 {
		return spot{creased: true}
	}
	return b.vertices[b.numbers[cube[0]][cube[1]][cube[2]]-1]
}

func (j *job) addQuad(corners [4]spot, crossing *spot) {
	creased := false
	for k := range corners {
		if c := &corners[k]; c.creased {
			c.normal, c.block = crossing.normal, crossing.block
			creased = true
		}
	}
	switch {
	case creased:
		// Either diagonal might cut across the crease, but the crossing is on the right side of it.
		for k := range corners {
			j.addTriangle([3]spot{*crossing, corners[k], corners[(k+1)%4]})
		}
	case corners[0].at.Sub(corners[2].at).Len() < corners[1].at.Sub(corners[3].at).Len():
		j.addTriangle([3]spot{corners[0], corners[1], corners[2]})
		j.addTriangle([3]spot{corners[0], corners[2], corners[3]})
	default:
		j.addTriangle([3]spot{corners[1], corners[2], corners[3]})
		j.addTriangle([3]spot{corners[1], corners[3], corners[0]})
	}
}

// addTriangle splits a triangle where its block changes, so that colours meet in clean lines.
func (j *job) addTriangle(t [3]spot) {
	if t[0].block == t[1].block && t[1].block == t[2].block {
		j.addPolygon(t[0].block, t[:]...)
		return
	}
	// Side k runs from corner k to the next.
	var borders [3]spot
	var split []int
	for k := range t {
		if from, to := t[k], t[(k+1)%3]; from.block != to.block && !from.creased && !to.creased {
			borders[k] = j.border(from, to)
			split = append(split, k)
		}
	}
	switch len(split) {
	case 0:
		// A corner on a crease only borrows its block.
		j.addPolygon(t[max(slices.IndexFunc(t[:], func(s spot) bool { return !s.creased }), 0)].block, t[:]...)
	case 1:
		k := split[0]
		from, to, apex := t[k], t[(k+1)%3], t[(k+2)%3]
		j.addPolygon(from.block, from, borders[k], apex)
		j.addPolygon(to.block, borders[k], to, apex)
	case 2:
		whole := 3 - split[0] - split[1]
		next, last := (whole+1)%3, (whole+2)%3
		j.addPolygon(t[whole].block, t[whole], t[next], borders[next], borders[last])
		j.addPolygon(t[last].block, borders[next], t[last], borders[last])
	default:
		for k := range t {
			j.addPolygon(t[k].block, borders[(k+2)%3], t[k], borders[k])
		}
		j.addPolygon(t[0].block, borders[:]...)
	}
}

// border returns where the block changes along a side. Both of its triangles get the same point.
func (j *job) border(a, b spot) spot {
	if a.block > b.block {
		a, b = b, a
	}
	middle := func() spot { return spot{at: a.at.Add(b.at).Scale(0.5), normal: a.normal.Add(b.normal).Scale(0.5)} }
	first := a.block
	for range 5 {
		if m := middle(); j.blockAt(m.at, m.normal, first) == first {
			a = m
		} else {
			b = m
		}
	}
	m := middle()
	if m.normal.Len() < 1e-6 {
		m.normal = a.normal
	}
	m.normal = m.normal.Unit()
	return m
}

func (j *job) addPolygon(block hyper.Block, corners ...spot) {
	for i := 2; i < len(corners); i++ {
		for _, k := range [...]int{0, i - 1, i} {
			j.vertices = append(j.vertices, scene.NewVertex(j.first.Add(corners[k].at.Scale(j.step)), corners[k].normal, block))
		}
	}
}
