package mesher

import (
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

// unlike stands for a layer of a plane in which nothing joins.
var unlike [wide * wide]uint64

func (g *merger) join(here, before *layer, w int) {
	if !hasAVX512 {
		g.joinPortable(here, before, w)
		return
	}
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

func (l *layer) take(dst []hyper.Box, corner hyper.Box, busy uint64) int {
	if hasAVX512 {
		return takeAVX512(&dst[0], &l[1], corner)
	}
	return l.takePortable(dst, corner, busy)
}

// startAVX512 fills a layer's rows with hyperfaces, and joins them along y and x.
//
//go:noescape
func startAVX512(rows *row, faces, likeY, likeX *uint64)

// joinAVX512 joins each of a layer's rows with one of some others, given how many axes are done.
//
//go:noescape
func joinAVX512(rows, before *row, like *uint64, done int)

//go:noescape
func takeAVX512(dst *hyper.Box, rows *row, corner hyper.Box) int
