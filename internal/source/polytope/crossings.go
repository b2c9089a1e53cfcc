package polytope

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// tetrahedra yields those between a corner of a cell and fans of its faces' triangles, each with its face's place in the
// cell. They may overlap, and then cancel.
func (p *Polytope) tetrahedra(cell int) iter.Seq2[[4]hyper.Vec, int] {
	return func(yield func([4]hyper.Vec, int) bool) {
		apex := p.faces[p.cells[cell][0]][0]
		for place, number := range p.cells[cell] {
			face := p.faces[number]
			for k := 2; k < len(face); k++ {
				if apex == face[0] || apex == face[k-1] || apex == face[k] {
					continue
				}
				if !yield([4]hyper.Vec{p.Corners[apex], p.Corners[face[0]], p.Corners[face[k-1]], p.Corners[face[k]]}, place) {
					return
				}
			}
		}
	}
}

// shadows yields the tetrahedra that a column can cross, of the cells from first up to end.
func (p *Polytope) shadows(first, end int) iter.Seq2[[4]hyper.Vec, shadow] {
	return func(yield func([4]hyper.Vec, shadow) bool) {
		signs := p.signs()
		for cell := first; cell < end; cell++ {
			for corners, face := range p.tetrahedra(cell) {
				s, ok := shadowOf(corners)
				if signs != nil {
					s.step *= int(signs[cell][face])
				}
				if ok && !yield(corners, s) {
					return
				}
			}
		}
	}
}

// crossing is where a column passes through the surface: how far above its first sample, and how the winding changes.
type crossing struct {
	height float64
	step   int
}

// shadow is a tetrahedron as a column sees it.
type shadow struct {
	// origin and height are where its first corner is, along the ground and up.
	origin slice.Vec
	// weights give a point's share of the three corners after the first, and rises those corners' heights over it.
	weights [3]slice.Vec
	height  float64
	rises   slice.Vec
	// step is 1 or -1, by which way round it is.
	step int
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
	s.step = int(math.Copysign(1, volume))
	for i := range sides {
		s.weights[i] = sides[(i+1)%3].Cross(sides[(i+2)%3]).Scale(1 / volume)
	}
	return s, true
}

// paintCrossed fills the cells that the surface winds about, by the facets under them.
func (p *Polytope) paintCrossed(columns []hyper.Column) {
	if p.prepare() != nil {
		return
	}
	var nearness []float64
	p.cross(columns, func(col hyper.Column, crossings []crossing) {
		if len(crossings) == 0 {
			return
		}
		for first, end := range p.inside(crossings, col.Cells) {
			for y := first; y < end; y++ {
				col.Cells[y] = core
			}
		}
		p.pockets.fill(col, p.grid.region.Min[hyper.Y])
		at := col.Foot.Vec().Add(probe)
		nearness = append(nearness[:0], make([]float64, len(col.Cells))...)
		for _, number := range p.grid.facets[p.grid.cubeOf(col.Foot)] {
			f := &p.facets[number]
			if f.isNearColumn(&at) {
				f.tint(col.Cells, at, nearness)
			}
		}
	})
}

// inside sorts a column's crossings, and yields the half-open ranges of its cells that are inside.
func (p *Polytope) inside(crossings []crossing, cells []hyper.Block) iter.Seq2[int, int] {
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.height, b.height) })
	oriented := p.signs() != nil
	return func(yield func(int, int) bool) {
		winding := 0
		for i := 1; i < len(crossings); i++ {
			winding += crossings[i-1].step
			isInside := winding%2 != 0 || oriented && winding != 0
			if isInside && !yield(rowAt(crossings[i-1].height, cells), rowAt(crossings[i].height, cells)) {
				return
			}
		}
	}
}

// cross calls visit with each column and its crossings.
func (p *Polytope) cross(columns []hyper.Column, visit func(hyper.Column, []crossing)) {
	g := &p.grid
	if g.sweep != nil {
		g.sweep.cross(columns, visit)
		return
	}
	var crossings []crossing
	for _, col := range columns {
		at := col.Foot.Vec().Add(probe)
		crossings = crossings[:0]
		for _, number := range g.over[g.cubeOf(col.Foot)] {
			crossings = g.shadows[number].appendCrossing(crossings, &at)
		}
		visit(col, crossings)
	}
}

// appendCrossing adds where the upright line through a point crosses the tetrahedron, if it does.
func (s *shadow) appendCrossing(crossings []crossing, at *hyper.Vec) []crossing {
	offset := alongGround(*at).Sub(s.origin)
	a := s.weights[0].Dot(offset)
	if a <= 0 || a >= 1 {
		return crossings
	}
	b := s.weights[1].Dot(offset)
	c := s.weights[2].Dot(offset)
	if b > 0 && c > 0 && a+b+c < 1 {
		return append(crossings, crossing{s.height + s.rises.Dot(slice.Vec{a, b, c}) - at[hyper.Y], s.step})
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
