package polytope

import (
	"errors"
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// grid lists what stands over each cube of gridSide columns.
type grid struct {
	region  hyper.Region
	shadows []shadow
	// For each cube, over has numbers of shadows, and facets has numbers of facets.
	over, facets [][]int32
}

const (
	gridSide = 8
	// maxListed is the most entries in all the lists together.
	maxListed = 40_000_000
)

// cubeOf returns the number of the cube that holds a cell's column.
func (g *grid) cubeOf(c hyper.Cell) int64 {
	c = c.Sub(g.region.Min)
	size := g.region.Size()
	return (c[hyper.X]/gridSide*(size[hyper.Z]/gridSide+1)+c[hyper.Z]/gridSide)*(size[hyper.W]/gridSide+1) + c[hyper.W]/gridSide
}

// list adds a number to the lists of the cubes within a cell of a box, and returns how many they are.
func (g *grid) list(lists [][]int32, number int, low, high hyper.Vec) (n int) {
	var cubes hyper.Region
	for a := range low {
		cube := func(v float64) int64 {
			return min(max(int64(math.Floor(v))-g.region.Min[a], 0), g.region.Size()[a]) / gridSide
		}
		cubes.Min[a] = cube(low[a] - 2)
		cubes.Max[a] = cube(high[a]+1) + 1
	}
	cubes.Max[hyper.Y] = cubes.Min[hyper.Y] + 1
	for c := range cubes.Cells() {
		at := g.cubeOf(g.region.Min.Add(hyper.Cell{c[0] * gridSide, 0, c[2] * gridSide, c[3] * gridSide}))
		lists[at] = append(lists[at], int32(number))
		n++
	}
	return n
}

var errOverlap = errors.New("its facets overlap too much to fill at this resolution; use a smaller --resolution")

// buildGrid lists the facets and the tetrahedra over the cubes of a region.
func (p *Polytope) buildGrid(r hyper.Region) error {
	g := &p.grid
	g.region = r
	cubes := g.cubeOf(r.Max) + 1
	g.over = make([][]int32, cubes)
	g.facets = make([][]int32, cubes)
	listed := 0
	for i := range p.facets {
		listed += g.list(g.facets, i, p.facets[i].low, p.facets[i].high)
		if listed > maxListed {
			return errOverlap
		}
	}
	for _, t := range p.tetrahedra {
		corners := [4]hyper.Vec{p.Corners[t[0]], p.Corners[t[1]], p.Corners[t[2]], p.Corners[t[3]]}
		s, ok := shadowOf(corners)
		if !ok {
			continue
		}
		low, high := boundsOf(corners[:])
		listed += g.list(g.over, len(g.shadows), low, high)
		if listed > maxListed {
			return errOverlap
		}
		g.shadows = append(g.shadows, s)
	}
	return nil
}
