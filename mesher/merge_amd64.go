package mesher

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// AVX-512 merges all the heights of a row of columns at once.

// row is the pieces in some columns along x. Each word has a bit for each height.
type row struct {
	// A piece is known by its last cell. Only those that have not been joined to a later one are left in ends.
	ends [side]uint64 //nolint:unused // the assembly uses it
	// starts has the lowest cell of each, and rises all of its cells but the highest.
	starts, rises [side]uint64 //nolint:unused // and these
	// reach has the binary digits of how many columns it reaches back: three each for x, z and w.
	reach [3 * digits][side]uint64
}

const digits = 3

// layer is the rows of one w. The first is always empty, and stands before those of the brick.
type layer [1 + side]row

// across are the axes along which columns lie side by side.
var across = [3]int{hyper.X, hyper.Z, hyper.W}

// unlike stands for a layer of a plane in which nothing joins.
var unlike [wide * wide]uint64

func (g *merger) appendBoxes(dst []hyper.Box) []hyper.Box {
	if !hasAVX512 {
		return g.appendPortable(dst)
	}
	if g.layers == nil {
		g.layers = new([2]layer)
	}
	// No piece reaches back along its own axis.
	if k := slices.Index(across[:], g.dir.Axis()); k >= 0 {
		for z := range side {
			clear(g.layers[0][1+z].reach[k*digits:][:digits])
			clear(g.layers[1][1+z].reach[k*digits:][:digits])
		}
	}
	first := len(dst)
	for w, busy := range &g.faces.busy {
		if busy != 0 {
			g.join(&g.layers[w&1], &g.layers[1-w&1], w)
		}
		if w > 0 {
			dst = g.finish(dst, w-1)
		}
	}
	dst = g.finish(dst, side-1)

	cells := g.cells[g.shown:]
	for i, b := range dst[first:] {
		dst[first+i] = b | hyper.Box(cells[g.start[b&511]+int(b>>9&63)])<<33
	}
	return dst
}

// finish appends the pieces that end in a layer, as boxes with no block, and leaves it empty.
func (g *merger) finish(dst []hyper.Box, w int) []hyper.Box {
	busy := g.faces.busy[w]
	if busy == 0 {
		return dst
	}
	// The routine may write a row's worth past the last box.
	dst = slices.Grow(dst, bits.OnesCount64(busy)*hyper.BrickHeight+side)
	return dst[:len(dst)+takeAVX512(&dst[:cap(dst)][len(dst)], &g.layers[w&1][1], g.corner(w))]
}

// join fills a layer with the hyperfaces of one w, and merges them with each other and with the layer before.
func (g *merger) join(here, before *layer, w int) {
	first := w * wide * wide
	if g.dir == hyper.NewDir(hyper.Y, true) {
		g.liftLikeness(w)
	}
	var like [4]*uint64
	like[hyper.Y] = &g.bits.same[first+g.owner]
	for i, axis := range &across {
		like[axis] = &g.bits.like[i][first+g.owner]
	}
	like[g.dir.Axis()] = &unlike[0]
	startAVX512(&here[1], &g.faces.columns[first], like[hyper.Y], like[hyper.X])
	if g.dir.Axis() != hyper.Z {
		joinAVX512(&here[1], &here[0], like[hyper.Z], 1)
	}
	if g.dir.Axis() != hyper.W {
		joinAVX512(&here[1], &before[1], like[hyper.W], 2)
	}
}

// liftLikeness makes the planes speak of the cells above some columns' ceilings, since those are the blocks that show.
func (g *merger) liftLikeness(w int) {
	for busy := g.faces.busy[w]; busy != 0; busy &= busy - 1 {
		at := bits.TrailingZeros64(busy)
		i, top := w*wide*wide+at+at/side, g.start[w*side*side+at]+hyper.BrickHeight
		for k, axis := range &across {
			g.bits.like[k][i] >>= 1
			if before := top - g.step[axis]; g.faces.columns[i]>>63 != 0 && before >= 0 && g.cells[before] == g.cells[top] {
				g.bits.like[k][i] |= 1 << 63
			}
		}
	}
}

// startAVX512 fills a layer's rows with hyperfaces, and joins them along y and x.
//
//go:noescape
func startAVX512(rows *row, faces, likeY, likeX *uint64)

// joinAVX512 joins each of a layer's rows with one of some others, given how many axes are done.
//
//go:noescape
func joinAVX512(rows, before *row, like *uint64, done int)

// takeAVX512 writes a layer's pieces in the order that [sheet.take] has, and returns how many there are.
//
//go:noescape
func takeAVX512(dst *hyper.Box, rows *row, corner hyper.Box) int
