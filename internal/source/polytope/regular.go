package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Regular returns the regular convex polytope with that many facets: 5, 8, 16, 24, 120 or 600. Its edges are 1 long,
// and it stands as in the tables that 4OFF files are made from.
func Regular(facets int) *Polytope {
	cube, cross := signs(hyper.Vec{0.5, 0.5, 0.5, 0.5}), orders(hyper.Vec{1}, false)
	icosians := slices.Concat(cube, cross, orders(hyper.Vec{math.Phi / 2, 0.5, 0.5 / math.Phi, 0}, true))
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
		corners, normals = slices.Concat(cube, cross), orders(hyper.Vec{1, 1}, false)
	case 120:
		corners, normals = cellCentres(icosians), icosians
	case 600:
		corners, normals = icosians, cellCentres(icosians)
	}
	p := &Polytope{convex: true}
	var edge float64
	p.Edges, edge = shortest(corners)
	for _, v := range corners {
		p.Corners = append(p.Corners, v.Scale(1/edge))
	}
	for _, n := range normals {
		f := facet{normal: n.Unit()}
		for _, v := range p.Corners {
			f.offset = max(f.offset, v.Dot(f.normal))
		}
		f.low, f.high = boundsOf(slices.DeleteFunc(slices.Clone(p.Corners), func(v hyper.Vec) bool { return v.Dot(f.normal) < f.offset-1e-9 }))
		p.facets = append(p.facets, f)
	}
	p.colour()
	return p
}

// signs returns v with each choice of signs.
func signs(v hyper.Vec) []hyper.Vec {
	all := []hyper.Vec{v}
	for a := range v {
		for _, one := range all {
			if one[a] = -one[a]; v[a] != 0 {
				all = append(all, one)
			}
		}
	}
	return all
}

// orders returns v in each order, or each even one, and with each choice of signs.
func orders(v hyper.Vec, even bool) (all []hyper.Vec) {
	for code := range 256 {
		order, swaps, used := [4]int{code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6}, 0, 0
		for i, a := range order {
			used |= 1 << a
			for _, before := range order[:i] {
				if before > a {
					swaps++
				}
			}
		}
		if one := (hyper.Vec{v[order[0]], v[order[1]], v[order[2]], v[order[3]]}); used == 15 && (!even || swaps%2 == 0) && !slices.Contains(all, one) {
			all = append(all, signs(one)...)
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
