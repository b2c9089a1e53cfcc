package polytope

import (
	"errors"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// tetrahedron is a piece of a facet. Pieces may overlap: what is covered twice counts as not covered.
type tetrahedron [4]int32

// shadow is a tetrahedron as a column sees it.
type shadow struct {
	origin slice.Vec
	// weights give a point's share of the three corners after the first, and rises those corners' heights over it.
	weights [3]slice.Vec
	height  float64
	rises   slice.Vec
}

// grid lists what stands over each cube of gridSide columns.
type grid struct {
	region  hyper.Region
	shadows []shadow
	over    [][]int32 // shadows
	facets  [][]int32
}

const gridSide, mostListed = 8, 40_000_000

func alongGround(v hyper.Vec) slice.Vec { return slice.Vec{v[hyper.X], v[hyper.Z], v[hyper.W]} }

func (g *grid) cubeOf(c hyper.Cell) int64 {
	c, size := c.Sub(g.region.Min), g.region.Size()
	return (c[hyper.X]/gridSide*(size[hyper.Z]/gridSide+1)+c[hyper.Z]/gridSide)*(size[hyper.W]/gridSide+1) + c[hyper.W]/gridSide
}

// list adds a number to the lists of the cubes within a cell of a box, and returns how many they are.
func (g *grid) list(lists [][]int32, number int, low, high hyper.Vec) (n int) {
	var cubes hyper.Region
	for a := range low {
		cube := func(v float64) int64 {
			return min(max(int64(math.Floor(v))-g.region.Min[a], 0), g.region.Size()[a]) / gridSide
		}
		cubes.Min[a], cubes.Max[a] = cube(low[a]-2), cube(high[a]+1)+1
	}
	cubes.Max[hyper.Y] = cubes.Min[hyper.Y] + 1
	for c := range cubes.Cells() {
		at := g.cubeOf(g.region.Min.Add(hyper.Cell{c[0] * gridSide, 0, c[2] * gridSide, c[3] * gridSide}))
		lists[at], n = append(lists[at], int32(number)), n+1
	}
	return n
}

// sort fills the grid.
func (p *Polytope) sort(r hyper.Region) error {
	g, listed := &p.grid, 0
	g.region = r
	g.over, g.facets = make([][]int32, g.cubeOf(r.Max)+1), make([][]int32, g.cubeOf(r.Max)+1)
	for i := 0; i < len(p.facets) && listed <= mostListed; i++ {
		listed += g.list(g.facets, i, p.facets[i].low, p.facets[i].high)
	}
	for _, t := range p.tetrahedra {
		var (
			corners [4]hyper.Vec
			sides   [3]slice.Vec
		)
		s := shadow{origin: alongGround(p.Corners[t[0]]), height: p.Corners[t[0]][hyper.Y]}
		for i, number := range t {
			if corners[i] = p.Corners[number]; i > 0 {
				sides[i-1], s.rises[i-1] = alongGround(corners[i]).Sub(s.origin), corners[i][hyper.Y]-s.height
			}
		}
		// One that stands on its edge is crossed by no column.
		volume := sides[0].Dot(sides[1].Cross(sides[2]))
		if math.Abs(volume) <= 1e-11*sides[0].Len()*sides[1].Len()*sides[2].Len() {
			continue
		}
		for i := range sides {
			s.weights[i] = sides[(i+1)%3].Cross(sides[(i+2)%3]).Scale(1 / volume)
		}
		low, high := boundsOf(corners[:])
		if listed += g.list(g.over, len(g.shadows), low, high); listed > mostListed {
			break
		}
		g.shadows = append(g.shadows, s)
	}
	if listed > mostListed {
		return errors.New("its facets overlap too much to fill at this resolution; use a smaller --resolution")
	}
	return nil
}

// paintEvenOdd fills the cells that have an odd number of facets under them.
func (p *Polytope) paintEvenOdd(columns []hyper.Column) {
	var crossings, nearest []float64
	for _, col := range columns {
		at, cube := col.Foot.Vec().Add(probe), p.grid.cubeOf(col.Foot)
		crossings = crossings[:0]
		for _, number := range p.grid.over[cube] {
			s := &p.grid.shadows[number]
			off := alongGround(at).Sub(s.origin)
			if a := s.weights[0].Dot(off); a > 0 && a < 1 {
				if shares := (slice.Vec{a, s.weights[1].Dot(off), s.weights[2].Dot(off)}); shares[1] > 0 && shares[2] > 0 && a+shares[1]+shares[2] < 1 {
					crossings = append(crossings, s.height+s.rises.Dot(shares)-at[hyper.Y])
				}
			}
		}
		if len(crossings) == 0 {
			continue
		}
		slices.Sort(crossings)
		row := func(y float64) int { return int(min(max(math.Ceil(y), 0), float64(len(col.Cells)))) }
		for i := 1; i < len(crossings); i += 2 {
			for y := row(crossings[i-1]); y < row(crossings[i]); y++ {
				col.Cells[y] = core
			}
		}

		// A cell within a cell of a facet takes the nearest one's colour.
		nearest = append(nearest[:0], make([]float64, len(col.Cells))...)
	facets:
		for _, number := range p.grid.facets[cube] {
			f := &p.facets[number]
			for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
				if at[a] < f.low[a]-1 || at[a] > f.high[a]+1 {
					continue facets
				}
			}
			height, rise := f.normal.Dot(at)-f.offset, f.normal[hyper.Y]+1e-12
			from, to := (-1-height)/rise, (1-height)/rise
			for y := row(max(min(from, to), f.low[hyper.Y]-1-at[hyper.Y])); y < row(min(max(from, to), f.high[hyper.Y]+1-at[hyper.Y])); y++ {
				if near := 1 - math.Abs(height+float64(rise*float64(y))); col.Cells[y] != hyper.Air && near > nearest[y] {
					nearest[y], col.Cells[y] = near, f.block
				}
			}
		}
	}
}
