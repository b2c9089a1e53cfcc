package polytope

import (
	"errors"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// grid lists what stands over each cube of gridSide columns.
type grid struct {
	region  hyper.Region
	shadows []shadow
	// For each cube, over has numbers of shadows, and facets has numbers of facets.
	over, facets [][]int32
	// sweep takes the place of the shadows where they overlap too much.
	sweep *sweep
}

const (
	gridSide = 8
	// maxListed is the most entries in all the lists together.
	maxListed = 40_000_000
	// maxOverlap is how many tetrahedra over a cube, on average, are as slow as a sweep.
	maxOverlap = 2000
)

// cubeOf returns the number of the cube that holds a cell's column.
func (g *grid) cubeOf(c hyper.Cell) int64 {
	c = c.Sub(g.region.Min)
	size := g.region.Size()
	return (c[hyper.X]/gridSide*(size[hyper.Z]/gridSide+1)+c[hyper.Z]/gridSide)*(size[hyper.W]/gridSide+1) + c[hyper.W]/gridSide
}

// cubesNear returns the cubes within a cell of a box.
func (g *grid) cubesNear(low, high hyper.Vec) (cubes hyper.Region) {
	size := g.region.Size()
	for a := range low {
		cube := func(v float64) int64 { return min(max(int64(math.Floor(v))-g.region.Min[a], 0), size[a]) / gridSide }
		cubes.Min[a] = cube(low[a] - 2)
		cubes.Max[a] = cube(high[a]+1) + 1
	}
	cubes.Max[hyper.Y] = cubes.Min[hyper.Y] + 1
	return cubes
}

// countNear returns how many cubes are within a cell of a box.
func (g *grid) countNear(low, high hyper.Vec) int64 {
	size := g.cubesNear(low, high).Size()
	return size[hyper.X] * size[hyper.Z] * size[hyper.W]
}

// list adds a number to the lists of the cubes within a cell of a box.
func (g *grid) list(lists [][]int32, number int, low, high hyper.Vec) {
	for c := range g.cubesNear(low, high).Cells() {
		at := g.cubeOf(g.region.Min.Add(hyper.Cell{c[0] * gridSide, 0, c[2] * gridSide, c[3] * gridSide}))
		lists[at] = append(lists[at], int32(number))
	}
}

var errOverlap = errors.New("its facets overlap too much to fill at this resolution; use a smaller --resolution, or --smooth")

// buildGrid lists the facets over the cubes of a region, and the tetrahedra too if there is room.
func (p *Polytope) buildGrid(r hyper.Region) error {
	p.grid = grid{region: r}
	g := &p.grid
	var listed int64
	for i := range p.facets {
		listed += g.countNear(p.facets[i].low, p.facets[i].high)
	}
	if listed > maxListed {
		return errOverlap
	}
	cubes := g.cubeOf(r.Max) + 1
	g.facets = make([][]int32, cubes)
	for i := range p.facets {
		g.list(g.facets, i, p.facets[i].low, p.facets[i].high)
	}
	sweep := newSweep(p, r)
	most := int64(maxListed)
	sweeps := p.signs() == nil
	if sweeps && slices.Max(sweep.warps) < maxWarp {
		most = min(most, listed+maxOverlap*cubes)
	}
	for corners := range p.shadows(0, len(p.cells)) {
		listed += g.countNear(boundsOf(corners[:]))
		if listed > most && !sweeps {
			return errOverlap
		}
		if listed > most {
			g.sweep = sweep
			return nil
		}
	}
	g.over = make([][]int32, cubes)
	for corners, s := range p.shadows(0, len(p.cells)) {
		low, high := boundsOf(corners[:])
		g.list(g.over, len(g.shadows), low, high)
		g.shadows = append(g.shadows, s)
	}
	return nil
}
