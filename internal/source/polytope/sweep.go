package polytope

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
)

// sweep finds the facets that columns cross from the faces alone, for cells so intricate that their tetrahedra overlap
// many times. A column crosses a facet if, seen from above, an odd number of that facet's faces lie before it along x.
type sweep struct {
	*Polytope
	// warps say how far each facet's vertices are from its plane.
	warps   []float64
	lowestW int64
	// layers keep the traces of each w once they are found, until there are maxTraces in all.
	layers []atomic.Pointer[[]trace]
	kept   atomic.Int64
}

const (
	maxTraces = 4_000_000
	// maxWarp is how nearly flat a facet must be, in cells, for a sweep to give the very cells that its tetrahedra do.
	maxWarp = 1e-3
)

// trace is where a face meets a layer of columns, seen from above. Its z rises.
type trace struct {
	x, z [2]float64
	face int32
}

func newSweep(p *Polytope, r hyper.Region) *sweep {
	s := &sweep{Polytope: p, lowestW: r.Min[hyper.W], layers: make([]atomic.Pointer[[]trace], r.Size()[hyper.W])}
	var points []hyper.Vec
	for i, f := range p.facets {
		points = p.appendPoints(points[:0], i)
		warp := 1e-9
		for _, v := range points {
			warp = max(warp, math.Abs(f.normal.Dot(v)-f.offset))
		}
		s.warps = append(s.warps, warp)
	}
	return s
}

// layer returns the traces of the faces in the columns of one w.
func (s *sweep) layer(w int64) []trace {
	slot := &s.layers[w-s.lowestW]
	if traces := slot.Load(); traces != nil {
		return *traces
	}
	traces := s.tracesAt(float64(w) + probe[hyper.W])
	if s.kept.Load() < maxTraces && slot.CompareAndSwap(nil, &traces) {
		s.kept.Add(int64(len(traces)))
	}
	return traces
}

func (s *sweep) tracesAt(w float64) (traces []trace) {
	var met []hyper.Vec
	for face, sides := range s.sides {
		met = met[:0]
		for _, edge := range sides {
			a, b := &s.Corners[s.Edges[edge][0]], &s.Corners[s.Edges[edge][1]]
			if (a[hyper.W] > w) != (b[hyper.W] > w) {
				met = append(met, a.Add(b.Sub(*a).Scale((w-a[hyper.W])/(b[hyper.W]-a[hyper.W]))))
			}
		}
		// The points are in a line, so any pairs of them cover the same part of it an odd number of times.
		for i := 0; i < len(met); i += 2 {
			a, b := met[i], met[i+1]
			if a[hyper.Z] > b[hyper.Z] {
				a, b = b, a
			}
			traces = append(traces, trace{[2]float64{a[hyper.X], b[hyper.X]}, [2]float64{a[hyper.Z], b[hyper.Z]}, int32(face)})
		}
	}
	return traces
}

// cross calls visit with each column and its crossings. Their steps are only good for the even-odd rule.
func (s *sweep) cross(columns []hyper.Column, visit func(hyper.Column, []crossing)) {
	columns = slices.Clone(columns)
	slices.SortFunc(columns, func(a, b hyper.Column) int {
		return cmp.Or(
			cmp.Compare(a.Foot[hyper.W], b.Foot[hyper.W]),
			cmp.Compare(a.Foot[hyper.Z], b.Foot[hyper.Z]),
			cmp.Compare(a.Foot[hyper.X], b.Foot[hyper.X]),
		)
	})
	r := row{masks: make([]uint64, len(s.facets))}
	var traces []trace
	var crossings []crossing
	for i, col := range columns {
		newLayer := i == 0 || col.Foot[hyper.W] != r.first[hyper.W]
		if newLayer {
			traces = s.layer(col.Foot[hyper.W])
		}
		if newLayer || col.Foot[hyper.Z] != r.first[hyper.Z] || col.Foot[hyper.X] >= r.first[hyper.X]+rowLength {
			r.start(col.Foot, traces, s.cellsAt)
		}
		at := col.Foot.Vec().Add(probe)
		bit := uint64(1) << (col.Foot[hyper.X] - r.first[hyper.X])
		crossings = crossings[:0]
		for _, number := range s.grid.facets[s.grid.cubeOf(col.Foot)] {
			if s.isInDoubt(number, &at, len(col.Cells)) {
				for _, tetrahedron := range s.shadows(int(number), int(number)+1) {
					crossings = tetrahedron.appendCrossing(crossings, &at)
				}
			} else if r.masks[number]&bit != 0 {
				crossings = append(crossings, crossing{s.facets[number].heightOver(at), 1})
			}
		}
		visit(col, crossings)
	}
}

// isInDoubt reports whether one of a column's samples is so near a facet's plane that only the tetrahedra can say which
// side it is on. For a facet that is far from flat that would be too often, and the plane decides.
func (s *sweep) isInDoubt(number int32, foot *hyper.Vec, cells int) bool {
	f := &s.facets[number]
	if s.warps[number] >= maxWarp || !f.isNearColumn(foot) {
		return false
	}
	height := f.normal.Dot(*foot) - f.offset
	rise := f.normal[hyper.Y]
	nearest := min(max(math.Round(-height/cmp.Or(rise, 1)), 0), float64(cells-1))
	return math.Abs(height+float64(rise*nearest)) <= s.warps[number]
}

// row says which facets are crossed by some columns in a line along x.
type row struct {
	first hyper.Cell
	// masks has a bit for each column in each facet's word. Those that are listed in facets have the top bit too.
	masks  []uint64
	facets []int32
}

const rowLength = 63

// start moves the row to begin at a column of the traces' layer.
func (r *row) start(first hyper.Cell, traces []trace, cellsAt [][]int32) {
	const listed = uint64(1) << rowLength
	for _, number := range r.facets {
		r.masks[number] = 0
	}
	r.facets = r.facets[:0]
	r.first = first
	at := first.Vec().Add(probe)
	z := at[hyper.Z]
	for i := range traces {
		t := &traces[i]
		if t.z[0] > z || t.z[1] <= z {
			continue
		}
		x := t.x[0] + float64((t.x[1]-t.x[0])*((z-t.z[0])/(t.z[1]-t.z[0])))
		before := max(0, int(math.Ceil(x-at[hyper.X])))
		if before >= rowLength {
			continue
		}
		for _, number := range cellsAt[t.face] {
			if r.masks[number] == 0 {
				r.masks[number] = listed
				r.facets = append(r.facets, number)
			}
			r.masks[number] ^= listed - 1<<before
		}
	}
}

// heightOver returns how far the facet is above a point. It keeps to the facet's bounds, in case that stands upright.
func (f *facet) heightOver(at hyper.Vec) float64 {
	height := (f.offset - f.normal.Dot(at)) / cmp.Or(f.normal[hyper.Y], 1)
	return min(max(height, f.low[hyper.Y]-at[hyper.Y]), f.high[hyper.Y]-at[hyper.Y])
}
