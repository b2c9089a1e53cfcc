package mesher

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Hyperfaces are merged into pieces along y, then x, z and w. A piece joins the one before it if they have the same block, and
// the same extent along the axes done so far. That takes no search, so all the heights of a column are done at once.

// row is the pieces in some columns along x. Each word has a bit for each height.
type row struct {
	// A piece is known by its last cell. Only those that have not been joined to a later one are left in ends.
	ends [side]uint64
	// starts has the lowest cell of each, and rises all of its cells but the highest.
	starts, rises [side]uint64
	// reach has the binary digits of how many columns it reaches back: three each for x, z and w.
	reach [3 * digits][side]uint64
}

const digits = 3

// layer is the rows of one w. The first is always empty, and stands before those of the brick.
type layer [1 + side]row

// across are the axes along which columns lie side by side.
var across = [3]int{hyper.X, hyper.Z, hyper.W}

// merger covers one direction's hyperfaces with boxes.
type merger struct {
	*Mesher
	dir   hyper.Dir
	faces *faceSet
	// owner is how far the column whose block shows is from the one that a hyperface is filed under, and shown how far its cell is.
	owner, shown int
}

// merge appends the boxes of a direction.
func (m *Mesher) merge(dst []hyper.Box, dir hyper.Dir) []hyper.Box {
	g := merger{Mesher: m, dir: dir, faces: &m.faces[dir>>2&1]}
	if dir.Negative() {
		g.owner, g.shown = stride[dir.Axis()], m.step[dir.Axis()]
	}
	// No piece reaches back along its own axis.
	if k := slices.Index(across[:], dir.Axis()); k >= 0 {
		for z := range side {
			clear(m.layers[0][1+z].reach[k*digits:][:digits])
			clear(m.layers[1][1+z].reach[k*digits:][:digits])
		}
	}
	first := len(dst)
	var busyBefore uint64
	for w, busy := range &g.faces.busy {
		here, before := &m.layers[w&1], &m.layers[1-w&1]
		if busy != 0 {
			g.join(here, before, w)
		}
		dst = g.finish(dst, before, w-1, busyBefore)
		busyBefore = busy
	}
	dst = g.finish(dst, &m.layers[(side-1)&1], side-1, busyBefore)
	clear(g.faces.busy[:])

	cells := m.cells[g.shown:]
	for i, b := range dst[first:] {
		dst[first+i] = b | hyper.Box(cells[m.start[b&511]+int(b>>9&63)])<<33
	}
	return dst
}

// finish appends the pieces that end in a layer, as boxes with no block, and leaves it empty. They are all in the busy columns.
func (g *merger) finish(dst []hyper.Box, l *layer, w int, busy uint64) []hyper.Box {
	if busy == 0 {
		return dst
	}
	// A vector routine may write a row's worth past the last box.
	dst = slices.Grow(dst, bits.OnesCount64(busy)*hyper.BrickHeight+side)
	corner := hyper.Cell{hyper.W: int64(w)}
	return dst[:len(dst)+l.take(dst[len(dst):cap(dst)], hyper.NewBox(corner, corner, g.dir, 0), busy)]
}

// joinPortable fills a layer with the hyperfaces of one w, and merges them with each other and with the layer before.
func (g *merger) joinPortable(here, before *layer, w int) {
	for busy := g.faces.busy[w]; busy != 0; busy &= busy - 1 {
		at := bits.TrailingZeros64(busy)
		r, x, i := &here[1+at/side], at%side, w*wide*wide+at+at/side
		faces, rises := g.faces.columns[i], uint64(0)
		if g.dir.Axis() != hyper.Y {
			rises = faces & (faces >> 1) & g.bits.same[i+g.owner]
		}
		r.ends[x], r.starts[x], r.rises[x] = faces&^rises, faces&^(rises<<1), rises
	}
	for done, axis := range &across {
		if axis == g.dir.Axis() {
			continue
		}
		for busy := g.faces.busy[w]; busy != 0; busy &= busy - 1 {
			at := bits.TrailingZeros64(busy)
			x, z := at%side, at/side
			r := &here[1+z]
			last, lastX := r, x
			switch {
			case axis == hyper.X && x == 0:
				last = &here[0]
			case axis == hyper.X:
				lastX--
			case axis == hyper.Z:
				last = &here[z]
			default:
				last = &before[1+z]
			}
			joined := r.matches(x, last, lastX, done)
			for left := joined; left != 0; left &= left - 1 {
				cell := g.start[w*side*side+at] + bits.TrailingZeros64(left) + g.shown
				if g.cells[cell] != g.cells[cell-g.step[axis]] {
					joined &^= left & -left
				}
			}
			r.extend(x, last, lastX, done, joined)
		}
	}
}

// matches returns a column's pieces that have the same extent as one in another column, along y and some axes that are done.
func (r *row) matches(x int, other *row, otherX, done int) uint64 {
	// From a start that they share, the carry runs up for as long as both rise.
	same := (r.starts[x]&other.starts[otherX] + r.rises[x]&other.rises[otherX]) & r.ends[x] & other.ends[otherX]
	for i := range done * digits {
		same &^= r.reach[i][x] ^ other.reach[i][otherX]
	}
	return same
}

// extend makes some pieces of a column take in those of the one before it along the next axis. The others reach back no way.
func (r *row) extend(x int, last *row, lastX, done int, joined uint64) {
	last.ends[lastX] &^= joined
	carry := joined
	for i := done * digits; i < (done+1)*digits; i++ {
		r.reach[i][x] = last.reach[i][lastX]&joined ^ carry
		carry &= last.reach[i][lastX]
	}
}

// takePortable writes a layer's pieces and returns how many there are. corner is the box of its first cell. Each row is gone
// through again and again, for the lowest piece of each column, as a vector routine would.
func (l *layer) takePortable(dst []hyper.Box, corner hyper.Box, busy uint64) (count int) {
	for z := range side {
		r := &l[1+z]
		for pending := uint8(busy >> (z * side)); pending != 0; {
			for left := pending; left != 0; left &= left - 1 {
				x := bits.TrailingZeros8(left)
				if r.ends[x] != 0 {
					dst[count] = corner + hyper.Box(z*side+x)*(1<<15+1) + r.takeLowest(x)
					count++
				}
				if r.ends[x] == 0 {
					pending &^= 1 << x
				}
			}
		}
	}
	return count
}

// takeLowest removes a column's lowest piece, and returns what it adds to the box of the column's foot.
func (r *row) takeLowest(x int) hyper.Box {
	ends := r.ends[x]
	r.ends[x] &= ends - 1
	top := bits.TrailingZeros64(ends)
	bottom := bits.Len64(r.starts[x]&(ends^(ends-1))) - 1
	var reach uint64
	for i := range r.reach {
		reach |= r.reach[i][x] >> top & 1 << i
	}
	return hyper.Box(bottom)<<9 + hyper.Box(top)<<24 - hyper.Box(reach)
}
