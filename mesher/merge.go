package mesher

import (
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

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
	r := run{faces: &m.faces[dir>>2]}
	// A ceiling shows the block of the cell above the one that it is filed under.
	lift := 0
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
				y := bits.TrailingZeros64(left)
				ny := 1
				if axis != hyper.Y {
					// The run goes up while there is a hyperface, and the block is the same as the one below.
					sameAsBelow := m.bits.same[i+r.owner]>>y<<1 | 1
					ny = bits.TrailingZeros64(^(left >> y & sameAsBelow))
				}
				r.mask = ^uint64(0) >> ((64 - ny) & 63) << y
				r.height = y + lift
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
