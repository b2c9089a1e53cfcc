package mesher

import (
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

// run is a box in the making: a vertical run of like hyperfaces, to be found again in the columns beside it. It is small
// enough to stay in registers.
type run struct {
	mask uint64
	// owner is the distance to the column whose block shows, and height that of the run's first cell in it.
	owner, height int
	block         hyper.Block
}

// merge covers a direction's hyperfaces with boxes, and leaves its faceSet empty.
func (m *Mesher) merge(dst []hyper.Box, dir hyper.Dir) []hyper.Box {
	axis := dir.Axis()
	set := &m.faces[dir>>2&1]
	faces := &set.columns
	var r run
	// A ceiling shows the block of the cell above the one that it is filed under.
	lift := 0
	if dir.Negative() {
		r.owner = stride[axis]
		if axis == hyper.Y {
			lift = 1
		}
	}
	// Along its own axis a box does not grow. The step that stands for that leads to a column with no hyperfaces.
	steps := stride
	steps[axis] = columns
	// A floor's run is one cell high.
	var upward uint64
	if axis != hyper.Y {
		upward = ^upward
	}
	for w := range side {
		for busy := set.busy[w]; busy != 0; busy &= busy - 1 {
			at := bits.TrailingZeros64(busy)
			i := (w*wide+at>>3)*wide + at&7
			same := m.bits.same[(i+r.owner)&planeMask] & upward
			start := m.start[(i+r.owner)&planeMask]
			// These are the heights that the columns beside it lack. Growing a run takes only its own from them.
			lackX, lackZ, lackW := ^faces[(i+steps[hyper.X])&planeMask], ^faces[(i+steps[hyper.Z])&planeMask], ^faces[(i+steps[hyper.W])&planeMask]
			for left := faces[i&planeMask]; left != 0; left &^= r.mask {
				// The run goes up while there is a hyperface, and the block is the same as the one below.
				y := bits.TrailingZeros64(left) & 63
				lowest := left & -left
				joined := left&(same<<1) | lowest
				r.mask = joined &^ (joined + lowest) &^ (lowest - 1)
				r.height = y + lift
				r.block = m.cells[start+r.height]

				// This is hyper.NewBox, without the round trip through memory that its arrays cost.
				first := hyper.Box(at | w<<6 | y<<9)
				last := hyper.Box(at | w<<6 | (bits.Len64(r.mask)-1)<<9)
				if min(r.mask&lackX, r.mask&lackZ, r.mask&lackW) == 0 {
					last += m.grow(faces, r, i, &steps)
				}
				dst = append(dst, first|last<<15|hyper.Box(dir)<<30|hyper.Box(r.block)<<33)
			}
			faces[i&planeMask] = 0
		}
		set.busy[w] = 0
	}
	return dst
}

// grow covers a run in as many columns from the i-th on as make a box, and returns how far its last cell has moved. The
// halo's columns hold no hyperfaces, so growth stops at the brick's edge by itself.
func (m *Mesher) grow(faces *plane, r run, i int, steps *[4]int) hyper.Box {
	nx, nz, nw := 1, 1, 1
	for m.has(faces, r, i+nx*steps[hyper.X]) {
		faces[(i+nx)&planeMask] &^= r.mask
		nx++
	}
	for next := i + steps[hyper.Z]; m.has(faces, r, next) && m.take(faces, r, next, nx, 1); next += wide {
		nz++
	}
	for next := i + steps[hyper.W]; m.has(faces, r, next) && m.take(faces, r, next, nx, nz); next += wide * wide {
		nw++
	}
	return hyper.Box((nx - 1) | (nz-1)<<3 | (nw-1)<<6)
}

// has reports whether column i has the whole run, uncovered and of the same block.
func (m *Mesher) has(faces *plane, r run, i int) bool {
	owner := (i + r.owner) & planeMask
	return r.mask&^faces[i&planeMask]|r.mask&(r.mask>>1)&^m.bits.same[owner] == 0 && m.cells[m.start[owner]+r.height] == r.block
}

// take covers the run in nx by nz columns from column i, which has it, if the others do too.
func (m *Mesher) take(faces *plane, r run, i, nx, nz int) bool {
	if nx*nz == 1 {
		faces[i&planeMask] &^= r.mask
		return true
	}
	for z := range nz {
		for x := range nx {
			if !m.has(faces, r, i+z*wide+x) {
				return false
			}
		}
	}
	for z := range nz {
		for x := range nx {
			faces[(i+z*wide+x)&planeMask] &^= r.mask
		}
	}
	return true
}
