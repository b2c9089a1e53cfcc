package mesher

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// merger covers one direction's hyperfaces with boxes. It takes a vertical run of like hyperfaces, and looks for it again in the
// columns beside it.
type merger struct {
	faces *plane
	cells []hyper.Block
	// same and start are those of the column whose block shows, by the column that a hyperface is filed under.
	same  *plane
	start *[planeMask + 1]int
	// Along its own axis a box does not grow, so the columns beside it lack all heights that way. Along y there is one to a run.
	lacks [4]uint64
	// lift is 1 for a ceiling, which shows the block of the cell above the one that it is filed under.
	lift int
	dir  hyper.Box
}

// merge covers a direction's hyperfaces with boxes, and leaves its faceSet empty.
func (m *Mesher) merge(dst []hyper.Box, dir hyper.Dir) []hyper.Box {
	set, owner := &m.faces[dir>>2&1], 0
	g := merger{faces: &set.columns, cells: m.cells, dir: hyper.Box(dir) << 30}
	g.lacks[dir.Axis()] = ^uint64(0)
	if dir.Negative() {
		owner = stride[dir.Axis()]
	}
	if dir == hyper.NewDir(hyper.Y, true) {
		g.lift = 1
	}
	g.same, g.start = (*plane)(m.bits.same[owner:]), (*[planeMask + 1]int)(m.start[owner:])
	for w, busy := range &set.busy {
		dst = slices.Grow(dst, bits.OnesCount64(busy)*hyper.BrickHeight)
		dst = dst[:len(dst)+g.mergeLayer(dst[len(dst):cap(dst)], w, busy)]
	}
	clear(set.busy[:])
	return dst
}

// mergeLayer writes the boxes that start in some columns of one w, and returns how many there are.
func (g *merger) mergeLayer(dst []hyper.Box, w int, busy uint64) (count int) {
	for ; busy != 0; busy &= busy - 1 {
		at := bits.TrailingZeros64(busy)
		// The limit is never reached, but spares the checks of bounds.
		i := min(uint(w*wide*wide+at+at>>3), columns)
		faces := g.faces
		// This is the start of hyper.NewBox, without the round trip through memory that its arrays cost.
		column := hyper.Box(at|w<<6)*(1<<15+1) | g.dir
		for left := faces[i]; left != 0; {
			// The run goes up while there is a hyperface, and the block is the same as the one below.
			lowest := left & -left
			joined := left&(g.same[i]&^g.lacks[hyper.Y]<<1) | lowest
			run := joined &^ (joined + lowest)
			left &^= run
			y := bits.TrailingZeros64(run)
			block := g.cells[g.start[i]+y+g.lift]
			dst[count] = column | hyper.Box(y)<<9 | hyper.Box(bits.Len64(run)-1)<<24 | hyper.Box(block)<<33
			count++
			lackX := run & (^faces[i+1] | g.lacks[hyper.X])
			lackZ := run & (^faces[i+wide] | g.lacks[hyper.Z])
			lackW := run & (^faces[i+wide*wide] | g.lacks[hyper.W])
			if min(lackX, lackZ, lackW) == 0 {
				dst[count-1] += g.grow(run, y+g.lift, block, int(i)) << 15
			}
		}
		faces[i] = 0
	}
	return count
}

// grow covers a run in as many columns from the i-th on as make a box, and returns how far its last cell has moved. The
// halo's columns hold no hyperfaces, so growth stops at the brick's edge by itself.
func (g *merger) grow(run uint64, height int, block hyper.Block, i int) hyper.Box {
	faces, joins := g.faces, run&(run>>1)
	has := func(i int) bool {
		i &= planeMask
		return run&^faces[i]|joins&^g.same[i] == 0 && g.cells[g.start[i]+height] == block
	}
	nx, nz, nw := 1, 1, 1
	for g.lacks[hyper.X] == 0 && has(i+nx) {
		faces[(i+nx)&planeMask] &^= run
		nx++
	}
rows:
	for next := i + wide; g.lacks[hyper.Z] == 0; next += wide {
		for x := range nx {
			if !has(next + x) {
				break rows
			}
		}
		for x := range nx {
			faces[(next+x)&planeMask] &^= run
		}
		nz++
	}
layers:
	for next := i + wide*wide; g.lacks[hyper.W] == 0; next += wide * wide {
		for row := next; row < next+nz*wide; row += wide {
			for x := range nx {
				if !has(row + x) {
					break layers
				}
			}
		}
		for row := next; row < next+nz*wide; row += wide {
			for x := range nx {
				faces[(row+x)&planeMask] &^= run
			}
		}
		nw++
	}
	return hyper.Box((nx - 1) | (nz-1)<<3 | (nw-1)<<6)
}
