package mesh

import (
	"math/bits"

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
	// Columns of the brick and its halo, x fastest, then z and w.
	bits   bitPlanes
	start  [columns]int // where each begins in cells
	size   [4]int       // how many of them the grid has along each axis
	faces  [2]faceSet   // up and down the axis in hand
	varied bool         // whether any hyperface can exist
}

// faceSet is the hyperfaces of one direction that no box covers yet.
type faceSet struct {
	columns plane
	busy    [side]uint64 // by w, a bit for each (x, z) that had any
}

// stride is the distance between neighbouring columns along each axis.
var stride = [4]int{hyper.X: 1, hyper.Z: wide, hyper.W: wide * wide}

// Greedy appends the brick's surface to dst, with like hyperfaces merged along y, then x, z and w.
func (m *Mesher) Greedy(dst []hyper.Box, g *hyper.Grid, brick hyper.Brick) []hyper.Box {
	m.load(g, brick)
	if !m.varied {
		return dst
	}
	for axis := range 4 {
		m.findFaces(axis)
		dst = m.merge(dst, hyper.NewDir(axis, false))
		dst = m.merge(dst, hyper.NewDir(axis, true))
	}
	return dst
}

func (m *Mesher) load(g *hyper.Grid, brick hyper.Brick) {
	low, size := brick.Min(), g.Region.Size()
	if !g.Region.Contains(low) || !g.Region.Contains(low.Step(hyper.Y, hyper.BrickHeight)) {
		panic("mesher: the grid does not hold the brick's first column and the cell above it")
	}
	for a := range m.size {
		m.size[a] = int(min(wide, g.Region.Max[a]-low[a]))
	}
	m.cells = g.Cells
	origin, height := g.Index(low), int(size[hyper.Y])
	first, differs := g.Cells[origin], uint64(0)
	for w := range m.size[hyper.W] {
		for z := range m.size[hyper.Z] {
			row, at := (w*wide+z)*wide, origin+(w*int(size[hyper.Z])+z)*int(size[hyper.X])*height
			m.bits.classify(row, m.size[hyper.X], g.Cells[at:], height)
			for i := row; i < row+m.size[hyper.X]; i, at = i+1, at+height {
				m.start[i] = at
				differs |= ^m.bits.same[i] | uint64(g.Cells[at]^first)
			}
		}
	}
	m.varied = differs != 0
}

func (m *Mesher) findFaces(axis int) {
	n := m.size
	n[axis]--
	for a := range n {
		n[a] = min(n[a], side)
	}
	opaque, filled := m.bits.opaque[stride[axis]:], m.bits.filled[stride[axis]:]
	if axis == hyper.Y {
		opaque, filled = m.bits.opaqueAbove[:], m.bits.filledAbove[:]
	}
	m.bits.findFaces(&m.faces, opaque, filled, n)
}

// run is a box in the making: a vertical run of like hyperfaces, to be found again in the columns beside it.
type run struct {
	faces  *faceSet
	mask   uint64
	owner  int // the distance to the column whose block shows
	height int // and the height in it of the run's first cell
	block  hyper.Block
}

// merge covers a direction's hyperfaces with boxes, and leaves its faceSet empty.
func (m *Mesher) merge(dst []hyper.Box, dir hyper.Dir) []hyper.Box {
	axis := dir.Axis()
	r, lift := run{faces: &m.faces[dir>>2]}, 0
	if dir.Negative() {
		r.owner = stride[axis]
		if axis == hyper.Y {
			lift = 1
		}
	}
	for w := range side {
		for busy := r.faces.busy[w]; busy != 0; busy &= busy - 1 {
			at := bits.TrailingZeros64(busy)
			x, z := at%side, at/side
			i := (w*wide+z)*wide + x
			for r.faces.columns[i] != 0 {
				left := r.faces.columns[i]
				y, ny := bits.TrailingZeros64(left), 1
				if axis != hyper.Y {
					ny = bits.TrailingZeros64(^(left >> y & (m.bits.same[i+r.owner]>>y<<1 | 1)))
				}
				r.mask, r.height = ^uint64(0)>>((64-ny)&63)<<y, y+lift
				r.block = m.cells[m.start[i+r.owner]+r.height]
				r.faces.columns[i] = left &^ r.mask

				// The halo's columns hold no hyperfaces, so growth stops at the brick's edge by itself.
				nx, nz, nw := 1, 1, 1
				for axis != hyper.X && m.has(&r, i+nx) {
					r.faces.columns[i+nx] &^= r.mask
					nx++
				}
				for axis != hyper.Z && m.has(&r, i+nz*wide) && m.take(&r, i+nz*wide, nx, 1) {
					nz++
				}
				for axis != hyper.W && m.has(&r, i+nw*wide*wide) && m.take(&r, i+nw*wide*wide, nx, nz) {
					nw++
				}
				// This is hyper.NewBox, without the round trip through memory that its arrays cost.
				first := hyper.Box(x | z<<3 | w<<6 | y<<9)
				last := first + hyper.Box((nx-1)|(nz-1)<<3|(nw-1)<<6|(ny-1)<<9)
				dst = append(dst, first|last<<15|hyper.Box(dir)<<30|hyper.Box(r.block)<<33)
			}
		}
		r.faces.busy[w] = 0
	}
	return dst
}

// has reports whether column i has the whole run, uncovered and of the same block.
func (m *Mesher) has(r *run, i int) bool {
	return r.faces.columns[i]&r.mask == r.mask &&
		r.mask&(r.mask>>1)&^m.bits.same[i+r.owner] == 0 &&
		m.cells[m.start[i+r.owner]+r.height] == r.block
}

// take covers the run in nx by nz columns from column i, if they all have it.
func (m *Mesher) take(r *run, i, nx, nz int) bool {
	for z := range nz {
		for x := range nx {
			if !m.has(r, i+z*wide+x) {
				return false
			}
		}
	}
	for z := range nz {
		for x := range nx {
			r.faces.columns[i+z*wide+x] &^= r.mask
		}
	}
	return true
}
