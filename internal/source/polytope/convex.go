package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// facetsBy returns the facets that come within a cell of the upright box about some columns.
func (p *Polytope) facetsBy(columns []hyper.Column) (by []*facet) {
	var box hyper.Region
	for i := range columns {
		if foot := columns[i].Foot.Region(); i == 0 {
			box = foot
		} else {
			box = box.Union(foot)
		}
	}
	low, high := box.Min.Vec().Sub(hyper.Vec{1, math.Inf(1), 1, 1}), box.Max.Vec().Add(hyper.Vec{1, math.Inf(1), 1, 1})
	for i := range p.facets {
		f, meets := &p.facets[i], true
		for a := range low {
			meets = meets && f.low[a] <= high[a] && f.high[a] >= low[a]
		}
		if meets {
			by = append(by, f)
		}
	}
	return by
}

func (p *Polytope) paintConvex(columns []hyper.Column) {
	// If any of the polytope is over those columns, these facets alone bound that part. One cell shows whether it is.
	facets, proven := p.facetsBy(columns), false
	heights := make([]float64, len(facets))
	for _, col := range columns {
		at, low, high := col.Foot.Vec().Add(probe), 0.0, float64(len(col.Cells)-1)
		for i := 0; i < len(facets) && low <= high; i++ {
			// How far the column's foot is outside the facet.
			f := facets[i]
			heights[i] = f.normal.Dot(at) - f.offset
			if rise := f.normal[hyper.Y]; rise > 1e-12 {
				high = min(high, math.Floor(-heights[i]/rise))
			} else if rise < -1e-12 {
				low = max(low, math.Ceil(-heights[i]/rise))
			} else if heights[i] > 0 {
				high = -1
			}
		}
		if low > high {
			continue
		}
		if at[hyper.Y] += low; !proven && slices.ContainsFunc(p.facets, func(f facet) bool { return f.normal.Dot(at)-f.offset > 1e-9 }) {
			return
		}
		proven = true

		// paint gives a cell the block of its nearest facet, and reports whether there is one within a cell.
		paint := func(y int) bool {
			best, b := -1.0, core
			for i, f := range facets {
				if h := heights[i] + float64(f.normal[hyper.Y]*float64(y)); h > best {
					best, b = h, f.block
				}
			}
			col.Cells[y] = b
			return best > -1
		}
		// The core is convex too, so it is one run.
		first, last := int(low), int(high)
		for first <= last && paint(first) {
			first++
		}
		for first < last && paint(last) {
			last--
		}
		for y := first; y < last; y++ {
			col.Cells[y] = core
		}
	}
}
