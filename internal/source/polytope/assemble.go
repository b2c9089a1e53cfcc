package polytope

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// assemble makes the facets, and sees whether the polytope is closed and convex. A face lists numbers of corners, and
// a cell numbers of faces. Each coordinate may be off by as much as rounding.
func (p *Polytope) assemble(faces, cells [][]int32, rounding float64) error {
	low, high := boundsOf(p.Corners)
	size := high.Sub(low)
	if slices.Min(size[:]) <= 1e-9*slices.Max(size[:]) || slices.Max(size[:]) < 1e-15 {
		return errors.New("it is flat, so it encloses no cells")
	}
	if err := checkCells(faces, cells); err != nil {
		return err
	}
	p.link(faces, cells)
	p.rounding = rounding
	slack := 1e-5 * size.Len()
	p.halfSpaces = len(cells) <= maxHalfSpaces && len(cells)*len(p.Corners) < 1e8
	planes := make([]plane, len(cells))
	var points []hyper.Vec
	for i := range cells {
		points = p.appendPoints(points[:0], i)
		planes[i] = planeOf(points)
		f := &p.facets[i]
		f.low, f.high = boundsOf(points)
		f.normal = planes[i].normal
		f.offset = f.normal.Dot(points[0])
		p.halfSpaces = p.halfSpaces && p.faceOutward(f, slack)
	}
	p.convex = p.halfSpaces || p.isNearlyConvex(planes, slack, rounding)
	p.convex = p.convex && p.coversOnce(1e-9*size.Len())
	if p.convex && !p.isManifold(len(p.Edges)) {
		p.link(p.mendedFaces(), cells)
		p.convex = p.isManifold(len(p.Edges))
	} else if !p.convex && !p.isManifold(len(p.Edges)) {
		p.link(p.weldedFaces(), cells)
	}
	p.findFlats()
	p.colourFacets()
	return nil
}

// checkCells refuses cells that are too intricate, or that leave a gap.
func checkCells(faces, cells [][]int32) error {
	inOddCells := make([]bool, len(faces))
	triangles := 0
	for _, cell := range cells {
		for _, face := range cell {
			inOddCells[face] = !inOddCells[face]
			triangles += len(faces[face]) - 2
		}
	}
	if triangles > maxTetrahedra {
		return fmt.Errorf("its cells make more than %d tetrahedra, which is the limit", maxTetrahedra)
	}
	open := slices.Index(inOddCells, true)
	if open >= 0 {
		return fmt.Errorf("it is not closed: face %d is in an odd number of cells", open)
	}
	return nil
}

func (p *Polytope) link(faces, cells [][]int32) {
	p.Edges = edgesOf(faces)
	p.incidence = newIncidence(p.Edges, faces, cells)
}

// appendPoints adds the vertices of each of a cell's faces.
func (p *Polytope) appendPoints(points []hyper.Vec, cell int) []hyper.Vec {
	for _, face := range p.cells[cell] {
		for _, corner := range p.faces[face] {
			points = append(points, p.Corners[corner])
		}
	}
	return points
}

// weldedFaces returns the faces with one number for each point. Some files repeat a vertex for each face that has it.
func (p *Polytope) weldedFaces() (faces [][]int32) {
	numbers := map[hyper.Vec]int32{}
	for i, v := range p.Corners {
		numbers[v] = int32(i)
	}
	for _, face := range p.faces {
		var welded []int32
		for _, corner := range face {
			welded = append(welded, numbers[p.Corners[corner]])
		}
		faces = append(faces, welded)
	}
	return faces
}

// mendedFaces returns a convex polytope's faces, welded and with their vertices in order. Some files list a face as a set.
func (p *Polytope) mendedFaces() [][]int32 {
	faces := p.weldedFaces()
	for i, face := range faces {
		faces[i] = slices.Compact(sortedRound(p.Corners, face))
	}
	return faces
}

// findFlats groups the cells that are pieces of one facet, so that they give a section one face.
func (p *Polytope) findFlats() {
	p.flats = p.groups(func(a, b int32) bool {
		m, n := p.facets[a].normal, p.facets[b].normal
		return min(m.Sub(n).Len(), m.Add(n).Len()) < 1e-5
	})
}

// faceOutward turns a facet away from the polytope, and reports whether all of that is then behind it.
func (p *Polytope) faceOutward(f *facet, slack float64) bool {
	var behind, before float64
	for i := range p.Corners {
		height := f.normal.Dot(p.Corners[i]) - f.offset
		if height > before {
			before = height
		} else if -height > behind {
			behind = -height
		}
	}
	if before > behind {
		f.normal = f.normal.Scale(-1)
		f.offset = -f.offset
	}
	return min(before, behind) < slack
}
