package polytope

import (
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// shadows yields the tetrahedra of some cells that a column can cross. They lie between a corner of each cell and fans
// of its faces' triangles. They may overlap: what is covered twice counts as not covered.
func (p *Polytope) shadows(cells [][]int32) iter.Seq2[[4]hyper.Vec, shadow] {
	return func(yield func([4]hyper.Vec, shadow) bool) {
		for _, cell := range cells {
			apex := p.faces[cell[0]][0]
			for _, number := range cell {
				face := p.faces[number]
				for k := 2; k < len(face); k++ {
					if apex == face[0] || apex == face[k-1] || apex == face[k] {
						continue
					}
					corners := [4]hyper.Vec{p.Corners[apex], p.Corners[face[0]], p.Corners[face[k-1]], p.Corners[face[k]]}
					s, ok := shadowOf(corners)
					if ok && !yield(corners, s) {
						return
					}
				}
			}
		}
	}
}

// shadow is a tetrahedron as a column sees it.
type shadow struct {
	// origin and height are where its first corner is, along the ground and up.
	origin slice.Vec
	// weights give a point's share of the three corners after the first, and rises those corners' heights over it.
	weights [3]slice.Vec
	height  float64
	rises   slice.Vec
}

func alongGround(v hyper.Vec) slice.Vec { return slice.Vec{v[hyper.X], v[hyper.Z], v[hyper.W]} }

// shadowOf returns false for a tetrahedron that stands on its edge, which no column crosses.
func shadowOf(corners [4]hyper.Vec) (shadow, bool) {
	s := shadow{origin: alongGround(corners[0]), height: corners[0][hyper.Y]}
	var sides [3]slice.Vec
	for i, corner := range corners[1:] {
		sides[i] = alongGround(corner).Sub(s.origin)
		s.rises[i] = corner[hyper.Y] - s.height
	}
	volume := sides[0].Dot(sides[1].Cross(sides[2]))
	if math.Abs(volume) <= 1e-11*sides[0].Len()*sides[1].Len()*sides[2].Len() {
		return s, false
	}
	for i := range sides {
		s.weights[i] = sides[(i+1)%3].Cross(sides[(i+2)%3]).Scale(1 / volume)
	}
	return s, true
}

// paintEvenOdd fills the cells that have an odd number of facets under them.
func (p *Polytope) paintEvenOdd(columns []hyper.Column) {
	var nearness []float64
	fill := func(col hyper.Column, crossings []float64) {
		if len(crossings) == 0 {
			return
		}
		slices.Sort(crossings)
		for i := 1; i < len(crossings); i += 2 {
			end := rowAt(crossings[i], col.Cells)
			for y := rowAt(crossings[i-1], col.Cells); y < end; y++ {
				col.Cells[y] = core
			}
		}
		at := col.Foot.Vec().Add(probe)
		nearness = append(nearness[:0], make([]float64, len(col.Cells))...)
		for _, number := range p.grid.facets[p.grid.cubeOf(col.Foot)] {
			f := &p.facets[number]
			if f.isNearColumn(&at) {
				f.tint(col.Cells, at, nearness)
			}
		}
	}
	if p.grid.sweep != nil {
		p.grid.sweep.cross(columns, fill)
		return
	}
	var crossings []float64
	for _, col := range columns {
		crossings = p.grid.appendCrossings(crossings[:0], p.grid.cubeOf(col.Foot), col.Foot.Vec().Add(probe))
		fill(col, crossings)
	}
}

// appendCrossings adds the heights above a point of a cube at which the upright line through it crosses the surface.
func (g *grid) appendCrossings(crossings []float64, cube int64, at hyper.Vec) []float64 {
	for _, number := range g.over[cube] {
		crossings = g.shadows[number].appendCrossing(crossings, &at)
	}
	return crossings
}

// appendCrossing adds the height above a point at which the upright line through it crosses the tetrahedron, if it does.
func (s *shadow) appendCrossing(crossings []float64, at *hyper.Vec) []float64 {
	offset := alongGround(*at).Sub(s.origin)
	a := s.weights[0].Dot(offset)
	if a <= 0 || a >= 1 {
		return crossings
	}
	b := s.weights[1].Dot(offset)
	c := s.weights[2].Dot(offset)
	if b > 0 && c > 0 && a+b+c < 1 {
		return append(crossings, s.height+s.rises.Dot(slice.Vec{a, b, c})-at[hyper.Y])
	}
	return crossings
}

// rowAt returns the index of the first of a column's cells that is at or above a height, or their count if none is.
func rowAt(y float64, cells []hyper.Block) int {
	return int(min(max(math.Ceil(y), 0), float64(len(cells))))
}

// isNearColumn reports whether the upright line through a point comes within a cell of the facet's bounds.
func (f *facet) isNearColumn(at *hyper.Vec) bool {
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		if at[a] < f.low[a]-1 || at[a] > f.high[a]+1 {
			return false
		}
	}
	return true
}

// tint gives the facet's block to the solid cells of a column that are within a cell of it, and nearer to it than to
// the facets before it. The first cell is sampled at foot, and nearness holds 1 less each cell's least distance so far.
func (f *facet) tint(cells []hyper.Block, foot hyper.Vec, nearness []float64) {
	height := f.normal.Dot(foot) - f.offset
	rise := f.normal[hyper.Y] + 1e-12
	from, to := (-1-height)/rise, (1-height)/rise
	first := rowAt(max(min(from, to), f.low[hyper.Y]-1-foot[hyper.Y]), cells)
	end := rowAt(min(max(from, to), f.high[hyper.Y]+1-foot[hyper.Y]), cells)
	for y := first; y < end; y++ {
		near := 1 - math.Abs(height+float64(rise*float64(y)))
		if cells[y] != hyper.Air && near > nearness[y] {
			nearness[y] = near
			cells[y] = f.block
		}
	}
}
