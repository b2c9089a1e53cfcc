package hyper

import "slices"

// Grid holds the cells of a region. The zero Grid is empty, and ready for [Grid.Load].
type Grid struct {
	Region Region
	// Cells runs y fastest, then x, z and w.
	Cells []Block

	columns []Column
}

// Load fills the grid with a region of a source, in the memory that it already has if that is enough.
func (g *Grid) Load(src Source, r Region) {
	size := r.Size()
	height := int(size[Y])
	count := int(size[X] * size[Z] * size[W])
	g.Region = r
	g.Cells = slices.Grow(g.Cells[:0], height*count)[:height*count]
	g.columns = slices.Grow(g.columns[:0], count)[:count]
	i := 0
	for w := r.Min[W]; w < r.Max[W]; w++ {
		for z := r.Min[Z]; z < r.Max[Z]; z++ {
			for x := r.Min[X]; x < r.Max[X]; x++ {
				col := &g.columns[i]
				col.Foot[X], col.Foot[Y], col.Foot[Z], col.Foot[W] = x, r.Min[Y], z, w
				col.Cells = g.Cells[i*height : (i+1)*height]
				i++
			}
		}
	}
	src.Fill(g.columns)
}

// Index returns where a cell of the region is in Cells.
func (g *Grid) Index(c Cell) int {
	at := c.Sub(g.Region.Min)
	size := g.Region.Size()
	return int(((at[W]*size[Z]+at[Z])*size[X]+at[X])*size[Y] + at[Y])
}

// At returns a cell of the region.
func (g *Grid) At(c Cell) Block { return g.Cells[g.Index(c)] }
