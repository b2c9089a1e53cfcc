package volume

import (
	"math"
	"runtime/debug"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Extent is where a label's cells lie in a cut, and how many they are.
type Extent struct {
	Bounds hyper.Region
	Cells  int
}

// LabelSearch finds the solid labels that a cut meets, a few rows of cells at a time.
type LabelSearch struct {
	// Found holds the labels so far. It stops growing at maxDistinct.
	Found map[Number]*Extent

	volume *Volume
	cut    slice.Cut
	hidden hyper.Region
	// A row runs along one axis, and has the few cells across the cut at each step. The other two axes number the rows.
	across, along int
	others        [2]int
	done, rows    int64
}

// SearchLabels starts a search that leaves out the cells of a region.
func (v *Volume) SearchLabels(cut slice.Cut, hidden hyper.Region) *LabelSearch {
	s := &LabelSearch{Found: map[Number]*Extent{}, volume: v, cut: cut, hidden: hidden}
	normal := hyper.Cell(cut.Normal()).Vec()
	for axis, n := range normal {
		if math.Abs(n) > math.Abs(normal[s.across]) {
			s.across = axis
		}
	}
	// Rows are quickest along the axis that has the shortest steps in the file.
	shortest := math.MaxInt
	s.along = (s.across + 1) % 4
	for i, axis := range v.Layout.Axes[:v.Array.Rank] {
		if axis != s.across && v.Array.Shape[i] > 1 && v.Array.strides[i] < shortest {
			shortest = v.Array.strides[i]
			s.along = axis
		}
	}
	others := s.others[:0]
	for axis := range 4 {
		if axis != s.across && axis != s.along {
			others = append(others, axis)
		}
	}
	s.rows = v.Region.Max[s.others[0]] * v.Region.Max[s.others[1]]
	return s
}

// Continue looks at about some more cells, and reports whether the search is complete.
func (s *LabelSearch) Continue(cells int64) (complete bool) {
	// The prime is greater than any side, so its multiples reach every row, and the first few are spread over the cut.
	const stride = 2654435761
	v := s.volume
	defer v.Array.recoverFault(debug.SetPanicOnFault(true))
	width := v.Region.Max[s.others[0]]
	for ; cells > 0 && s.done < s.rows; cells -= v.Region.Max[s.along] {
		row := s.done * stride % s.rows
		s.done++
		var start hyper.Cell
		start[s.others[0]] = row % width
		start[s.others[1]] = row / width
		s.searchRow(start)
	}
	return s.done == s.rows
}

// searchRow adds the cells of a row, given as a cell that is 0 along it and across the cut.
func (s *LabelSearch) searchRow(c hyper.Cell) {
	v, normal := s.volume, s.cut.Normal()
	// The cut meets a cell if its level there is from low up to high.
	var low, high int64
	for _, n := range normal {
		low += min(n, 0)
		high += max(n, 0)
	}
	step, level := normal[s.across], s.cut.Level(c)
	offset := v.offsets[s.others[0]][c[s.others[0]]] + v.offsets[s.others[1]][c[s.others[1]]]
	var current run
	for i, alongOffset := range v.offsets[s.along] {
		c[s.along] = int64(i)
		// The first is an estimate from below, which the exact test then settles.
		first := max(min((level-high)/step, (level-low)/step)-1, 0)
		for k := first; k < v.Region.Max[s.across]; k++ {
			here := level - k*step
			if step > 0 && here < low || step < 0 && here >= high {
				break
			}
			if here >= low && here < high {
				c[s.across] = k
				s.add(&current, v.Array.bits(offset+alongOffset+v.offsets[s.across][k]), c)
			}
		}
		level -= normal[s.along]
	}
}

// run remembers what the last element was, since most are like the one before.
type run struct {
	begun, solid bool
	bits         uint64
	extent       *Extent
}

func (s *LabelSearch) add(r *run, bits uint64, c hyper.Cell) {
	v := s.volume
	if !r.begun || bits != r.bits {
		*r = run{begun: true, bits: bits, solid: v.holds(v.number(bits))}
	}
	if !r.solid || s.hidden.Contains(c) {
		return
	}
	if r.extent == nil {
		r.extent = s.extentOf(v.number(bits), c)
	}
	r.extent.Cells++
	if !r.extent.Bounds.Contains(c) {
		r.extent.Bounds = r.extent.Bounds.Union(c.Region())
	}
}

// extentOf returns a label's extent, which starts at a cell if the label is new.
func (s *LabelSearch) extentOf(label Number, c hyper.Cell) *Extent {
	extent := s.Found[label]
	if extent == nil {
		extent = &Extent{Bounds: c.Region()}
		if len(s.Found) < maxDistinct {
			s.Found[label] = extent
		}
	}
	return extent
}
