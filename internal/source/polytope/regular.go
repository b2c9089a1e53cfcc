package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Regular returns the regular convex polytope with that many facets: 5, 8, 16, 24, 120 or 600. Its edges are 1 long,
// and it stands as in the tables that 4OFF files are made from.
func Regular(facets int) *Polytope {
	cube := signs(hyper.Vec{0.5, 0.5, 0.5, 0.5})
	cross := permutations(hyper.Vec{1}, false)
	icosians := slices.Concat(cube, cross, permutations(hyper.Vec{math.Phi / 2, 0.5, 0.5 / math.Phi, 0}, true))
	var corners, normals []hyper.Vec
	switch facets {
	case 5:
		a, b, c := math.Sqrt(10)/20, math.Sqrt(6)/12, math.Sqrt(3)/6
		corners = []hyper.Vec{{a, b, c, 0.5}, {a, b, c, -0.5}, {a, b, -2 * c}, {a, -3 * b}, {-4 * a}}
		for _, v := range corners {
			normals = append(normals, v.Scale(-1))
		}
	case 8:
		corners, normals = cube, cross
	case 16:
		corners, normals = cross, cube
	case 24:
		corners, normals = slices.Concat(cube, cross), permutations(hyper.Vec{1, 1}, false)
	case 120:
		corners, normals = cellCentres(icosians), icosians
	case 600:
		corners, normals = icosians, cellCentres(icosians)
	}
	edges, edgeLength := shortest(corners)
	p := &Polytope{Edges: edges, convex: true, halfSpaces: true}
	for _, v := range corners {
		p.Corners = append(p.Corners, v.Scale(1/edgeLength))
	}
	var members [][]int32
	for _, n := range normals {
		f := facet{normal: n.Unit()}
		for _, v := range p.Corners {
			f.offset = max(f.offset, v.Dot(f.normal))
		}
		var numbers []int32
		var points []hyper.Vec
		for i, v := range p.Corners {
			if v.Dot(f.normal) >= f.offset-1e-9 {
				numbers = append(numbers, int32(i))
				points = append(points, v)
			}
		}
		f.low, f.high = boundsOf(points)
		p.facets = append(p.facets, f)
		members = append(members, numbers)
	}
	faces, cells := facesBetween(p.Corners, members)
	p.incidence = newIncidence(edges, faces, cells)
	p.findFlats()
	p.colourFacets()
	return p
}

// facesBetween returns the faces and the cells of a convex polytope, given the vertices of each cell. Two cells that
// share three vertices or more have a face between them.
func facesBetween(vertices []hyper.Vec, members [][]int32) (faces, cells [][]int32) {
	cells = make([][]int32, len(members))
	var shared []int32
	for i, own := range members {
		isOwn := make([]bool, len(vertices))
		for _, vertex := range own {
			isOwn[vertex] = true
		}
		for k, other := range members[:i] {
			shared = shared[:0]
			for _, vertex := range other {
				if isOwn[vertex] {
					shared = append(shared, vertex)
				}
			}
			if len(shared) >= 3 {
				cells[i] = append(cells[i], int32(len(faces)))
				cells[k] = append(cells[k], int32(len(faces)))
				faces = append(faces, sortedRound(vertices, slices.Clone(shared)))
			}
		}
	}
	return faces, cells
}

// signs returns v with each choice of signs.
func signs(v hyper.Vec) []hyper.Vec {
	all := []hyper.Vec{v}
	for a := range v {
		if v[a] == 0 {
			continue
		}
		for _, mirrored := range all {
			mirrored[a] = -mirrored[a]
			all = append(all, mirrored)
		}
	}
	return all
}

// permutations returns v in each order, or each even one, and with each choice of signs.
func permutations(v hyper.Vec, evenOnly bool) (all []hyper.Vec) {
	for code := range 256 {
		order := [4]int{code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6}
		repeats, inversions := 0, 0
		for i, a := range order {
			for _, before := range order[:i] {
				if before == a {
					repeats++
				} else if before > a {
					inversions++
				}
			}
		}
		if repeats > 0 || evenOnly && inversions%2 == 1 {
			continue
		}
		permuted := hyper.Vec{v[order[0]], v[order[1]], v[order[2]], v[order[3]]}
		if !slices.Contains(all, permuted) {
			all = append(all, signs(permuted)...)
		}
	}
	return all
}

// shortest returns the pairs of points that are nearest each other, and how near.
func shortest(points []hyper.Vec) (pairs [][2]int32, length float64) {
	length = math.Inf(1)
	for _, v := range points[1:] {
		length = min(length, v.Sub(points[0]).Len())
	}
	for i, v := range points {
		for k, other := range points[:i] {
			if v.Sub(other).Len() < 1.001*length {
				pairs = append(pairs, [2]int32{int32(k), int32(i)})
			}
		}
	}
	return pairs, length
}

// cellCentres returns the centres of the tetrahedra whose sides are all shortest pairs.
func cellCentres(points []hyper.Vec) (centres []hyper.Vec) {
	pairs, length := shortest(points)
	joined := func(a, b int32) bool { return points[a].Sub(points[b]).Len() < 1.001*length }
	for _, p := range pairs {
		for _, q := range pairs {
			if p[1] < q[0] && joined(p[0], q[0]) && joined(p[0], q[1]) && joined(p[1], q[0]) && joined(p[1], q[1]) {
				centres = append(centres, points[p[0]].Add(points[p[1]]).Add(points[q[0]]).Add(points[q[1]]).Scale(0.25))
			}
		}
	}
	return centres
}
