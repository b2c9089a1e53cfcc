package polytope

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
)

// MaxSolidSide is the most cells across that a solid fill may be, since all of it is searched for pockets.
const MaxSolidSide = 256

var errSolidSide = fmt.Errorf("--fill solid makes cells at a --resolution of %d at most; --smooth needs none", MaxSolidSide)

// run is the cells of a column from one index up to another.
type run struct{ first, end int16 }

// pockets are the runs of air that no path from outside reaches, by the foot of their column.
type pockets map[hyper.Cell][]run

// layerOfRuns has the solid runs of the columns at one w.
type layerOfRuns struct {
	runs []run
	// Column i has the runs from starts[i] up to starts[i+1].
	starts []int32
	// firstGap numbers the gaps: that over run k is firstGap + k.
	firstGap int32
}

func (l *layerOfRuns) column(i int) []run { return l.runs[l.starts[i]:l.starts[i+1]] }

// findPockets joins each gap between solid runs to the air beside it, and returns those that are not joined to the outside.
func (p *Polytope) findPockets(r hyper.Region) pockets {
	size := r.Size()
	width, depth := int(size[hyper.X]), int(size[hyper.Z])
	footOf := func(i, w int) hyper.Cell {
		return r.Min.Add(hyper.Cell{int64(i % width), 0, int64(i / width), int64(w)})
	}
	layers := make([]layerOfRuns, size[hyper.W])
	parallel.For(len(layers), func(w int) {
		columns := make([]hyper.Column, width*depth)
		cells := make([]hyper.Block, size[hyper.Y])
		for i := range columns {
			columns[i] = hyper.Column{Foot: footOf(i, w), Cells: cells}
		}
		layers[w] = p.runsOf(columns)
	})

	// The outside is number 0.
	gaps := int32(1)
	for w := range layers {
		layers[w].firstGap = gaps
		gaps += int32(len(layers[w].runs))
	}
	air := newUnion(gaps)
	for w := range layers {
		for i := range width * depth {
			x, z := i%width, i/width
			for _, step := range [...][3]int{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}} {
				x, z, otherW := x+step[0], z+step[1], w+step[2]
				if min(x, z, otherW) < 0 || x >= width || z >= depth || otherW >= len(layers) {
					air.joinGaps(&layers[w], i, &layerOfRuns{starts: []int32{0, 0}}, 0)
				} else {
					air.joinGaps(&layers[w], i, &layers[otherW], z*width+x)
				}
			}
		}
	}

	found := pockets{}
	for w := range layers {
		l := &layers[w]
		for i := range width * depth {
			runs := l.column(i)
			for k := 1; k < len(runs); k++ {
				if air.root(l.firstGap+l.starts[i]+int32(k-1)) != 0 {
					found[footOf(i, w)] = append(found[footOf(i, w)], run{runs[k-1].end, runs[k].first})
				}
			}
		}
	}
	return found
}

// runsOf returns the solid runs of the columns of one layer, which come in the order of the lattice.
func (p *Polytope) runsOf(columns []hyper.Column) layerOfRuns {
	l := layerOfRuns{starts: make([]int32, 1, len(columns)+1)}
	p.cross(columns, func(col hyper.Column, crossings []crossing) {
		start := len(l.runs)
		for first, end := range p.inside(crossings, col.Cells) {
			if last := len(l.runs) - 1; last >= start && int(l.runs[last].end) == first {
				l.runs[last].end = int16(end)
			} else if first < end {
				l.runs = append(l.runs, run{int16(first), int16(end)})
			}
		}
		l.starts = append(l.starts, int32(len(l.runs)))
	})
	return l
}

// fill makes the pockets of a column solid. The bottom of the region that was searched is at some height.
func (all pockets) fill(col hyper.Column, bottom int64) {
	foot := col.Foot
	foot[hyper.Y] = bottom
	skipped := int(col.Foot[hyper.Y] - bottom)
	for _, pocket := range all[foot] {
		for y := max(int(pocket.first)-skipped, 0); y < min(int(pocket.end)-skipped, len(col.Cells)); y++ {
			col.Cells[y] = core
		}
	}
}

// union is disjoint sets of numbers. Each set's root is its lowest number.
type union []int32

func newUnion(count int32) union {
	u := make(union, count)
	for i := range u {
		u[i] = int32(i)
	}
	return u
}

func (u union) root(i int32) int32 {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

func (u union) join(a, b int32) {
	a, b = u.root(a), u.root(b)
	u[max(a, b)] = min(a, b)
}

// joinGaps joins the gaps of a column to the air that is level with them in another.
func (u union) joinGaps(l *layerOfRuns, i int, other *layerOfRuns, otherI int) {
	runs, beside := l.column(i), other.column(otherI)
	for k := 1; k < len(runs); k++ {
		gap, low, high := l.firstGap+l.starts[i]+int32(k-1), runs[k-1].end, runs[k].first
		if len(beside) == 0 || low < beside[0].first || high > beside[len(beside)-1].end {
			u.join(gap, 0)
		}
		for n := 1; n < len(beside); n++ {
			if low < beside[n].first && high > beside[n-1].end {
				u.join(gap, other.firstGap+other.starts[otherI]+int32(n-1))
			}
		}
	}
}
