package edit

import "github.com/hypercut/hypercut/hyper"

// FillRegion sets every cell of a region.
func (l *Layer) FillRegion(r hyper.Region, b hyper.Block) error {
	return l.Apply(r, func(hyper.Cell) (hyper.Block, bool) { return b, true })
}

// Box makes a region's outermost cells walls, on all eight sides, and the rest air.
func (l *Layer) Box(r hyper.Region, b hyper.Block) error {
	one := hyper.Cell{1, 1, 1, 1}
	inside := hyper.Region{Min: r.Min.Add(one), Max: r.Max.Sub(one)}
	return l.Apply(r, func(c hyper.Cell) (hyper.Block, bool) {
		if inside.Contains(c) {
			return hyper.Air, true
		}
		return b, true
	})
}

// Ball sets the cells whose centres are within a radius of one cell's.
func (l *Layer) Ball(centre hyper.Cell, radius float64, b hyper.Block) error {
	n := int64(radius)
	r := hyper.Region{Min: centre.Sub(hyper.Cell{n, n, n, n}), Max: centre.Add(hyper.Cell{n + 1, n + 1, n + 1, n + 1})}
	return l.Apply(r, func(c hyper.Cell) (hyper.Block, bool) {
		d := c.Sub(centre)
		return b, float64(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]+d[3]*d[3]) <= radius*radius
	})
}

// Set changes some cells that lie close together.
func (l *Layer) Set(cells []hyper.Cell, b hyper.Block) error {
	r, set := cells[0].Region(), map[hyper.Cell]bool{}
	for _, c := range cells {
		for a := range c {
			r.Min[a], r.Max[a] = min(r.Min[a], c[a]), max(r.Max[a], c[a]+1)
		}
		set[c] = true
	}
	return l.Apply(r, func(c hyper.Cell) (hyper.Block, bool) { return b, set[c] })
}

// Paste writes a grid's cells, air included, with its low corner at a cell.
func (l *Layer) Paste(g *hyper.Grid, at hyper.Cell) error {
	shift := g.Region.Min.Sub(at)
	return l.Apply(hyper.Region{Min: at, Max: at.Add(g.Region.Size())}, func(c hyper.Cell) (hyper.Block, bool) { return g.At(c.Add(shift)), true })
}
