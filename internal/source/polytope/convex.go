package polytope

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// facetsNear returns the facets that come within some cells of the upright box about some columns.
func (p *Polytope) facetsNear(columns []hyper.Column, within float64) (near []*facet) {
	var box hyper.Region
	for i := range columns {
		foot := columns[i].Foot.Region()
		if i == 0 {
			box = foot
		} else {
			box = box.Union(foot)
		}
	}
	margin := hyper.Vec{within, math.Inf(1), within, within}
	low, high := box.Min.Vec().Sub(margin), box.Max.Vec().Add(margin)
	for i := range p.facets {
		f := &p.facets[i]
		meets := true
		for a := range low {
			meets = meets && f.low[a] <= high[a] && f.high[a] >= low[a]
		}
		if meets {
			near = append(near, f)
		}
	}
	return near
}

// holds reports whether a point is behind every facet.
func (p *Polytope) holds(at hyper.Vec) bool {
	return !slices.ContainsFunc(p.facets, func(f facet) bool { return f.normal.Dot(at)-f.offset > 1e-9 })
}

// paintConvex fills the cells that are behind every facet, and colours them to some depth.
func (p *Polytope) paintConvex(columns []hyper.Column, skin float64) {
	// If any of the polytope is over those columns, these facets alone bound that part. One cell shows whether it is.
	facets := p.facetsNear(columns, skin)
	proven := false
	// heights says how far the column's foot is outside each facet.
	heights := make([]float64, len(facets))
	for _, col := range columns {
		at := col.Foot.Vec().Add(probe)
		low, high := 0.0, float64(len(col.Cells)-1)
		for i := 0; i < len(facets) && low <= high; i++ {
			f := facets[i]
			heights[i] = f.normal.Dot(at) - f.offset
			rise := f.normal[hyper.Y]
			switch {
			case rise > 1e-12:
				high = min(high, math.Floor(-heights[i]/rise))
			case rise < -1e-12:
				low = max(low, math.Ceil(-heights[i]/rise))
			case heights[i] > 0:
				high = -1
			}
		}
		if low > high {
			continue
		}
		at[hyper.Y] += low
		if !proven && !p.holds(at) {
			return
		}
		proven = true

		// paint gives a cell the block of its nearest facet, and reports whether there is one within the skin.
		paint := func(y int) bool {
			best, b := -skin, core
			for i, f := range facets {
				h := heights[i] + float64(f.normal[hyper.Y]*float64(y))
				if h > best {
					best, b = h, f.block
				}
			}
			col.Cells[y] = b
			return best > -skin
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
