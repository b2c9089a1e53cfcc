package mesher

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

const (
	side    = hyper.BrickSide
	wide    = side + 1 // with the halo
	columns = wide * wide * wide
)

// Mesher holds the working memory of the greedy mesher. The zero value is ready; use one for each goroutine.
type Mesher struct {
	cells []hyper.Block
	step  [4]int                  // the distance between neighbours in cells
	start [side * side * side]int // where each of the brick's columns begins there
	// Columns of the brick and its halo, x fastest, then z and w.
	bits  bitPlanes
	size  [4]int     // how many of them the grid has along each axis
	faces [2]faceSet // up and down the axis in hand
	// These have the pieces of the w that is being merged, and of the one before. Layers are for AVX-512, and an allocation of
	// their own aligns them.
	sheets *[2]sheet
	layers *[2]layer //nolint:unused,nolintlint // see above
	// Unless they are varied, all the cells are the uniform block, and there are no bits.
	varied  bool
	uniform hyper.Block
}

// faceSet is the hyperfaces of one direction.
type faceSet struct {
	columns plane
	busy    [side]uint64 // by w, a bit for each (x, z) that has any
}

// stride is the distance between neighbouring columns along each axis.
var stride = [4]int{hyper.X: 1, hyper.Z: wide, hyper.W: wide * wide}

// Greedy appends the brick's surface to dst, with like hyperfaces merged along y, then x, z and w.
func (m *Mesher) Greedy(dst []hyper.Box, g *hyper.Grid, brick hyper.Brick) []hyper.Box {
	m.load(g, brick)
	if !m.varied {
		return dst
	}
	// Ceilings come last, since merging them changes the planes.
	for _, axis := range [...]int{hyper.X, hyper.Z, hyper.W, hyper.Y} {
		m.findFaces(axis)
		dst = m.merge(dst, hyper.NewDir(axis, false))
		dst = m.merge(dst, hyper.NewDir(axis, true))
	}
	return dst
}

// Opaque returns which cells are opaque in one column of the brick last given to [Mesher.Greedy]. The column is counted
// from the brick's corner, and the halo's are at [hyper.BrickSide]. Bit y of cells is for the cell at height y in the
// brick, and bit y of above for the cell over that one. A column that the grid did not hold counts as opaque.
func (m *Mesher) Opaque(x, z, w int) (cells, above uint64) {
	row, over := m.OpaqueRow(z, w)
	if uint(x) >= uint(len(row)) {
		return ^uint64(0), ^uint64(0)
	}
	return row[x], over[x]
}

// OpaqueRow is [Mesher.Opaque] for all the columns along x that the grid held. The results must not be changed, and are good
// until the next brick.
func (m *Mesher) OpaqueRow(z, w int) (cells, above []uint64) {
	n := m.size[hyper.X]
	switch {
	case uint(z) >= uint(m.size[hyper.Z]) || uint(w) >= uint(m.size[hyper.W]) || !m.varied && m.uniform.Opaque():
		return solidRow[:n], solidRow[:n]
	case !m.varied:
		return openRow[:n], openRow[:n]
	}
	i := (w*wide + z) * wide
	return m.bits.opaque[i : i+n], m.bits.opaqueAbove[i : i+n]
}

var (
	solidRow = slices.Repeat([]uint64{^uint64(0)}, wide)
	openRow  [wide]uint64
)

// load classifies the cells of the brick and its halo.
func (m *Mesher) load(g *hyper.Grid, brick hyper.Brick) {
	low := brick.Min()
	size := g.Region.Size()
	if !g.Region.Contains(low) || !g.Region.Contains(low.Step(hyper.Y, hyper.BrickHeight)) {
		panic("mesher: the grid does not hold the brick's first column and the cell above it")
	}
	for a := range m.size {
		m.size[a] = int(min(wide, g.Region.Max[a]-low[a]))
	}
	m.cells = g.Cells
	origin := g.Index(low)
	height := int(size[hyper.Y])
	m.step = [4]int{height, 1, height * int(size[hyper.X]), height * int(size[hyper.X]*size[hyper.Z])}
	rowAt := func(z, w int) int { return origin + z*m.step[hyper.Z] + w*m.step[hyper.W] }
	first := g.Cells[origin]
	// Many bricks are all air, which is quicker to see than to classify.
	m.uniform = first
	m.varied = false
	for w := 0; w < m.size[hyper.W] && !m.varied; w++ {
		for z := 0; z < m.size[hyper.Z] && !m.varied; z++ {
			m.varied = differs(first, m.size[hyper.X], g.Cells[rowAt(z, w):], height)
		}
	}
	if !m.varied {
		return
	}
	for w := range m.size[hyper.W] {
		for z := range m.size[hyper.Z] {
			m.classify(z, w, g.Cells[rowAt(z, w):])
		}
	}
	for row := range side * side {
		at := rowAt(row%side, row/side)
		for x := range side {
			m.start[row*side+x] = at + x*height
		}
	}
}

// findFaces sets m.faces to the hyperfaces between each cell and the next along an axis.
func (m *Mesher) findFaces(axis int) {
	n := m.size
	n[axis]--
	for a := range n {
		n[a] = min(n[a], side)
	}
	if n[hyper.X] < side || n[hyper.Z] < side {
		m.faces = [2]faceSet{}
	}
	opaque, filled := m.bits.opaque[stride[axis]:], m.bits.filled[stride[axis]:]
	if axis == hyper.Y {
		opaque, filled = m.bits.opaqueAbove[:], m.bits.filledAbove[:]
	}
	m.bits.findFaces(&m.faces, opaque, filled, n)
}
