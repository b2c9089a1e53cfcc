package hyper

import "iter"

// Region is the half-open block of cells from Min to Max. One that is flat along an axis is a piece of surface.
type Region struct{ Min, Max Cell }

// Region returns the region that holds c alone.
func (c Cell) Region() Region { return Region{c, c.Add(Cell{1, 1, 1, 1})} }

// Size returns the number of cells along each axis.
func (r Region) Size() Cell { return r.Max.Sub(r.Min) }

// Contains reports whether c is one of the region's cells.
func (r Region) Contains(c Cell) bool {
	for a := range c {
		if c[a] < r.Min[a] || c[a] >= r.Max[a] {
			return false
		}
	}
	return true
}

// Union returns the least region that holds both.
func (r Region) Union(o Region) Region {
	for a := range r.Min {
		r.Min[a], r.Max[a] = min(r.Min[a], o.Min[a]), max(r.Max[a], o.Max[a])
	}
	return r
}

// Side returns one of the region's eight sides, which is flat along that direction's axis.
func (r Region) Side(dir Dir) Region {
	a := dir.Axis()
	if dir.Negative() {
		r.Max[a] = r.Min[a]
	} else {
		r.Min[a] = r.Max[a]
	}
	return r
}

// Cells yields the region's cells, y fastest, then x, z and w.
func (r Region) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for w := r.Min[W]; w < r.Max[W]; w++ {
			for z := r.Min[Z]; z < r.Max[Z]; z++ {
				for x := r.Min[X]; x < r.Max[X]; x++ {
					for y := r.Min[Y]; y < r.Max[Y]; y++ {
						if !yield(Cell{x, y, z, w}) {
							return
						}
					}
				}
			}
		}
	}
}

// Hyperfaces yields the unit pieces of a region that is flat along an axis.
func (r Region) Hyperfaces(axis int) iter.Seq[Region] {
	return func(yield func(Region) bool) {
		for c := range (Region{r.Min, r.Max.Step(axis, 1)}).Cells() {
			if !yield(Region{c, c.Region().Max.Step(axis, -1)}) {
				return
			}
		}
	}
}
