package polytope

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// assemble makes the facets and their tetrahedra, and sees whether the polytope is closed and convex. A face lists
// numbers of corners, and a cell numbers of faces.
func (p *Polytope) assemble(faces, cells [][]int32) error {
	low, high := boundsOf(p.Corners)
	size := high.Sub(low)
	if slices.Min(size[:]) <= 1e-9*slices.Max(size[:]) || slices.Max(size[:]) < 1e-15 {
		return errors.New("it is flat, so it encloses no cells")
	}
	inOddCells := make([]bool, len(faces))
	triangles := 0
	var points []hyper.Vec
	p.convex = len(cells) <= maxConvex && len(cells)*len(p.Corners) < 1e8
	for i, cell := range cells {
		apex := faces[cell[0]][0]
		points = points[:0]
		for _, number := range cell {
			face := faces[number]
			inOddCells[number] = !inOddCells[number]
			triangles += len(face) - 2
			if triangles > maxTetrahedra {
				return fmt.Errorf("its cells make more than %d tetrahedra, which is the limit", maxTetrahedra)
			}
			p.addPyramid(apex, face)
			for _, corner := range face {
				points = append(points, p.Corners[corner])
			}
		}
		f := &p.facets[i]
		f.low, f.high = boundsOf(points)
		f.normal = normalOf(points)
		f.offset = f.normal.Dot(points[0])
		p.convex = p.convex && p.faceOutward(f, 1e-5*size.Len())
	}
	open := slices.Index(inOddCells, true)
	if open >= 0 {
		return fmt.Errorf("it is not closed: face %d is in an odd number of cells", open)
	}
	p.Edges = edgesOf(faces)
	p.colourFacets()
	return nil
}

// addPyramid adds the tetrahedra between a corner and a fan of a face's triangles, except for those that are flat.
func (p *Polytope) addPyramid(apex int32, face []int32) {
	for k := 2; k < len(face); k++ {
		if apex != face[0] && apex != face[k-1] && apex != face[k] {
			p.tetrahedra = append(p.tetrahedra, tetrahedron{apex, face[0], face[k-1], face[k]})
		}
	}
}

// edgesOf returns each side of some faces once.
func edgesOf(faces [][]int32) (edges [][2]int32) {
	for _, face := range faces {
		for k, corner := range face {
			next := face[(k+1)%len(face)]
			edges = append(edges, [2]int32{min(corner, next), max(corner, next)})
		}
	}
	slices.SortFunc(edges, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(edges)
}

// faceOutward turns a facet away from the polytope, and reports whether all of that is then behind it.
func (p *Polytope) faceOutward(f *facet, slack float64) bool {
	var behind, before float64
	for _, v := range p.Corners {
		behind = max(behind, f.offset-f.normal.Dot(v))
		before = max(before, f.normal.Dot(v)-f.offset)
	}
	if before > behind {
		f.normal = f.normal.Scale(-1)
		f.offset = -f.offset
	}
	return min(before, behind) < slack
}

// normalOf returns a unit vector that is perpendicular to some points' hyperplane, by way of the best three that span it.
func normalOf(points []hyper.Vec) hyper.Vec {
	var basis []hyper.Vec
	widest := func(candidates []hyper.Vec, from hyper.Vec) (best hyper.Vec) {
		for _, v := range candidates {
			v = v.Sub(from)
			for _, b := range basis {
				v = v.Sub(b.Scale(v.Dot(b)))
			}
			if v.Dot(v) > best.Dot(best) {
				best = v
			}
		}
		return best
	}
	for range 3 {
		v := widest(points, points[0])
		if v.Len() > 1e-150 {
			basis = append(basis, v.Unit())
		}
	}
	return widest([]hyper.Vec{{1}, {1: 1}, {2: 1}, {3: 1}}, hyper.Vec{}).Unit()
}
