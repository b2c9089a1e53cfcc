package mesher

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// Hyperfaces are merged into pieces along y, then x, z and w. A piece joins the one before it if they have the same block, and
// the same extent along the axes done so far. That takes no search.

// merger covers one direction's hyperfaces with boxes.
type merger struct {
	*Mesher
	dir   hyper.Dir
	faces *faceSet
	// origin is the box of the brick's first cell, with no block.
	origin hyper.Box
	// owner is how far the column whose block shows is from the one that a hyperface is filed under, and shown how far its cell is.
	owner, shown int
}

// merge appends the boxes of a direction.
func (m *Mesher) merge(dst []hyper.Box, dir hyper.Dir) []hyper.Box {
	g := merger{Mesher: m, dir: dir, faces: &m.faces[dir>>2&1], origin: hyper.NewBox(hyper.Cell{}, hyper.Cell{}, dir, 0)}
	if dir.Negative() {
		g.owner, g.shown = stride[dir.Axis()], m.step[dir.Axis()]
	}
	dst = g.appendBoxes(dst)
	clear(g.faces.busy[:])
	return dst
}

// bothCells times the number of a column moves a box's first cell and its last by that.
const bothCells = 1<<15 + 1

// corner returns the box of the first cell of a layer, with no block.
func (g *merger) corner(w int) hyper.Box {
	return g.origin + hyper.Box(w*side*side)*bothCells
}

// A piece has how many columns it reaches back along x, z and w in three bits each, then its lowest height, and then its block.
// So it is never 0.
type piece uint32

const bottomShift, blockShift = 9, 15

// A place is that of a piece's last cell in its layer. From the lowest bits up it has 8 + x, 1 + z and y, so that there is an empty
// place before each row and each layer.
type place uint16

const (
	stepZ, stepY = 1 << 4, 1 << 8
	firstPlace   = stepZ + side
	places       = hyper.BrickHeight * stepY
)

// sheet is the pieces of one w.
type sheet struct {
	pieces [places]piece
	// list has their places, in the order of their columns and then upward. Some of those may have been emptied.
	list []place
}

// appendPortable is appendBoxes a piece at a time. Which pieces join is too random to branch on, so its loops do not.
func (g *merger) appendPortable(dst []hyper.Box) []hyper.Box {
	if g.sheets == nil {
		g.sheets = new([2]sheet)
	}
	for w := range side {
		here, before := &g.sheets[w&1], &g.sheets[1-w&1]
		g.lay(here, w)
		if g.dir.Axis() != hyper.X {
			here.join(here, 1, 0)
		}
		if g.dir.Axis() != hyper.Z {
			here.join(here, stepZ, 3)
		}
		if g.dir.Axis() != hyper.W {
			here.join(before, 0, 6)
		}
		dst = before.take(dst, g.corner(max(w-1, 0)))
	}
	return g.sheets[(side-1)&1].take(dst, g.corner(side-1))
}

// lay fills an empty sheet with the hyperfaces of one w, merged along y.
func (g *merger) lay(s *sheet, w int) {
	list := s.list
	for busy := g.faces.busy[w]; busy != 0; busy &= busy - 1 {
		at := bits.TrailingZeros64(busy)
		i := w*wide*wide + at + at>>3
		faces, rises := g.faces.columns[i], uint64(0)
		if g.dir.Axis() != hyper.Y {
			rises = faces & (faces >> 1) & g.bits.same[i+g.owner]
		}
		foot, cells := place(firstPlace+at+at&^7), g.cells[g.start[w*side*side+at]+g.shown:]
		for starts, ends := faces&^(rises<<1), faces&^rises; ends != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
			bottom, top := bits.TrailingZeros64(starts), bits.TrailingZeros64(ends)
			last := foot + place(top)*stepY
			s.pieces[last%places] = piece(cells[top])<<blockShift | piece(bottom)<<bottomShift
			list = append(list, last)
		}
	}
	s.list = list
}

// join has each piece take in a like one that is some places back in a sheet, given where its reach along that axis is.
func (s *sheet) join(before *sheet, back place, shift uint) {
	step := piece(1) << (shift & 31)
	list, count := s.list, 0
	for _, at := range list {
		own, other := &s.pieces[at%places], &before.pieces[(at-back)%places]
		p, q := *own, *other
		gone := (p - 1) >> 31
		list[count] = at
		count += int(1 - gone)
		if (p^q)&^(7*step)|gone == 0 {
			p, q = q+step, 0
		}
		*own, *other = p, q
	}
	s.list = list[:count]
}

// take appends a sheet's pieces as boxes, and empties it. corner is the box of its first cell. It goes through the sheet again and
// again, for the lowest piece of each column, as a vector routine does.
func (s *sheet) take(dst []hyper.Box, corner hyper.Box) []hyper.Box {
	count := len(dst)
	dst = slices.Grow(dst, len(s.list))[:count+len(s.list)]
	for list := s.list; len(list) > 0; {
		left, taken := 0, place(0)
		for _, at := range list {
			p, column := s.pieces[at%places], at%stepY
			last := hyper.Box(at&7 | (column-firstPlace)>>4<<3)
			dst[count] = corner + last*bothCells + hyper.Box(at/stepY)<<24 +
				hyper.Box(p&(63<<bottomShift)) - hyper.Box(p&511) + hyper.Box(p>>blockShift)<<33
			waiting := p
			if column != taken {
				waiting = 0
			}
			if p != 0 {
				taken = column
			}
			s.pieces[at%places], list[left] = waiting, at
			left += int(-waiting >> 31)
			count += int(-(p - waiting) >> 31)
		}
		list = list[:left]
	}
	s.list = s.list[:0]
	return dst[:count]
}
