package surface

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// edge runs from one point to another.
type edge [2]uint32

// unmatched counts how many more times each edge is run one way than the other. It has only those for which that is above 0.
type unmatched map[edge]int

func (u unmatched) addLoop(numbers []uint32) {
	for i, from := range numbers {
		to := numbers[(i+1)%len(numbers)]
		switch back := (edge{to, from}); {
		case from == to:
		case u[back] > 0:
			u.take(back)
		default:
			u[edge{from, to}]++
		}
	}
}

func (u unmatched) take(e edge) {
	u[e]--
	if u[e] == 0 {
		delete(u, e)
	}
}

func (u unmatched) sorted() []edge {
	return slices.SortedFunc(maps.Keys(u), func(a, b edge) int { return slices.Compare(a[:], b[:]) })
}

// onEdgeWithin is how many grains from an edge a point may be and count as on it. Welding moves each by up to 2.6.
const onEdgeWithin = 4

// splitAtJunctions puts into each side of some loops the corners of others that lie along it, where it has no twin.
func (m *mesh) splitAtJunctions(loops [][]uint32) {
	open := unmatched{}
	for _, loop := range loops {
		open.addLoop(loop)
	}
	if len(open) == 0 {
		return
	}
	ends := m.newFinder(open.sorted())
	for i, loop := range loops {
		var split []uint32
		for k, from := range loop {
			split = append(split, from)
			if e := (edge{from, loop[(k+1)%len(loop)]}); open[e] > 0 {
				split = append(split, ends.along(e)...)
			}
		}
		loops[i] = split
	}
}

// finder finds which of some points lie along an edge. It lists each in the cubes that it is near.
type finder struct {
	*mesh
	side  float64
	cubes map[point][]uint32
}

func (m *mesh) newFinder(edges []edge) *finder {
	f := &finder{mesh: m, side: 16 * onEdgeWithin, cubes: map[point][]uint32{}}
	for _, e := range edges {
		f.side += m.place(e[1]).Sub(m.place(e[0])).Len() / float64(2*len(edges))
	}
	for i, e := range edges {
		// Every end is also a start, and the edges are in order of those.
		if i > 0 && e[0] == edges[i-1][0] {
			continue
		}
		margin := slice.Vec{onEdgeWithin, onEdgeWithin, onEdgeWithin}
		f.eachCube(m.place(e[0]).Sub(margin), m.place(e[0]).Add(margin), func(cube point) { f.cubes[cube] = append(f.cubes[cube], e[0]) })
	}
	return f
}

// eachCube visits the cubes that meet the box with two opposite corners.
func (f *finder) eachCube(a, b slice.Vec, visit func(point)) {
	from, to := nearestPoint(a.Scale(1/f.side)), nearestPoint(b.Scale(1/f.side))
	for x := min(from[0], to[0]); x <= max(from[0], to[0]); x++ {
		for y := min(from[1], to[1]); y <= max(from[1], to[1]); y++ {
			for z := min(from[2], to[2]); z <= max(from[2], to[2]); z++ {
				visit(point{x, y, z})
			}
		}
	}
}

// along returns the points that lie between an edge's ends, in order.
func (f *finder) along(e edge) (found []uint32) {
	from := f.place(e[0])
	way := f.place(e[1]).Sub(from)
	reach := func(number uint32) float64 { return f.place(number).Sub(from).Dot(way) }
	steps := 1 + int(way.Len()/f.side)
	at := func(step int) slice.Vec { return from.Add(way.Scale(float64(step) / float64(steps))) }
	for step := range steps {
		f.eachCube(at(step), at(step+1), func(cube point) {
			for _, number := range f.cubes[cube] {
				isBetween := reach(number) > 0 && reach(number) < way.Dot(way)
				if isBetween && f.place(number).Sub(from).Cross(way).Len() <= onEdgeWithin*way.Len() {
					found = append(found, number)
				}
			}
		})
	}
	slices.SortFunc(found, func(a, b uint32) int { return cmp.Or(cmp.Compare(reach(a), reach(b)), cmp.Compare(a, b)) })
	return slices.Compact(found)
}

// closeGaps fills the cracks that rounding has left between the triangles. Each patch takes a neighbour's face.
func (w *welder) closeGaps() {
	open := unmatched{}
	for t := range w.blocks {
		open.addLoop(w.corners[3*t : 3*t+3])
	}
	leaving := map[uint32][]uint32{}
	for _, e := range open.sorted() {
		leaving[e[0]] = append(leaving[e[0]], slices.Repeat([]uint32{e[1]}, open[e])...)
	}
	for h, start := range slices.Clone(w.corners) {
		// As many edges leave each point as reach it, so a walk goes on until it is back where it has been.
		for path := []uint32{start}; len(leaving[path[len(path)-1]]) > 0; {
			here := path[len(path)-1]
			next := leaving[here][0]
			leaving[here] = leaving[here][1:]
			been := slices.Index(path, next)
			if been < 0 {
				path = append(path, next)
				continue
			}
			for i := been + 2; i < len(path); i++ {
				w.addTriangle([3]uint32{next, path[i], path[i-1]}, w.blocks[h/3], w.faces[h/3])
			}
			path = path[:been+1]
		}
	}
}
