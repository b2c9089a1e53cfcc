package terrain4d

import (
	"golang.org/x/sys/cpu"

	"github.com/hypercut/hypercut/hyper"
)

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (b *noiseBatch) run(n int) {
	if hasVector && n > 0 {
		noiseAVX2(b, n)
	} else {
		b.runPortable(n)
	}
}

func (p *patch) sample(dst *sample, w *weights) {
	if hasVector {
		sampleAVX2(dst, p, w)
	} else {
		p.samplePortable(dst, w)
	}
}

// pairedWeights has the negated weights of each pair of nodes, for one column after another.
var pairedWeights = func() (t [4][patchColumns][2]int16) {
	for i, w := range &weightTable {
		for node, share := range w {
			t[node/2][i][node%2] = -share
		}
	}
	return t
}()

func (b *blends) set(v *[8]int16) {
	if hasVector {
		blendAllAVX2(b, v, &pairedWeights)
	} else {
		b.setPortable(v)
	}
}

func markSpan(words *[patchColumns]uint64, low, high *blends, bit int) {
	if hasVector {
		markSpanAVX2(words, low, high, bit)
	} else {
		markSpanPortable(words, low, high, bit)
	}
}

func layRock(dst []hyper.Block, set *column, rock *stack) {
	if hasVector {
		blendAVX2(&dst[0], len(dst), set, &rock[0], &open[0])
	} else {
		layRockPortable(dst, set, rock)
	}
}

func carve(cells []hyper.Block, set *column) {
	if hasVector {
		blendAVX2(&cells[0], min(len(cells), caveWords*64), set, &empty[0], &cells[0])
	} else {
		carvePortable(cells, set)
	}
}

// caveWords is how many of a column's may have a cave.
const caveWords = (highestCave+2*pitch)/64 + 1

// blendAVX2 writes n cells, in whole words: those that are set from one column, and the rest from another.
//
//go:noescape
func blendAVX2(dst *hyper.Block, n int, set *column, chosen, rest *hyper.Block)

// noiseAVX2 rounds n up to a multiple of eight.
//
//go:noescape
func noiseAVX2(b *noiseBatch, n int)

//go:noescape
func blendAllAVX2(dst *blends, v *[8]int16, weights *[4][patchColumns][2]int16)

//go:noescape
func markSpanAVX2(words *[patchColumns]uint64, low, high *blends, bit int)

//go:noescape
func sampleAVX2(dst *sample, p *patch, w *weights)
