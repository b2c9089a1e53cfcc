package hyper

// Cell names one cell of the lattice, or the lattice corner at its low end.
type Cell [4]int64

// Add returns c + o.
func (c Cell) Add(o Cell) Cell { return Cell{c[0] + o[0], c[1] + o[1], c[2] + o[2], c[3] + o[3]} }

// Sub returns c - o.
func (c Cell) Sub(o Cell) Cell { return Cell{c[0] - o[0], c[1] - o[1], c[2] - o[2], c[3] - o[3]} }

// Step returns c moved n cells along an axis.
func (c Cell) Step(axis int, n int64) Cell {
	c[axis] += n
	return c
}

// Vec returns c as an offset.
func (c Cell) Vec() Vec { return Vec{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3])} }

// Corner returns the cell's low corner.
func (c Cell) Corner() Point {
	return Point{Fixed(c[0]) * Unit, Fixed(c[1]) * Unit, Fixed(c[2]) * Unit, Fixed(c[3]) * Unit}
}

// Centre returns the middle of the cell.
func (c Cell) Centre() Point { return c.Corner().Add(Vec{0.5, 0.5, 0.5, 0.5}) }
