package terrain4d

import "golang.org/x/sys/cpu"

var hasVector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

func (b *noiseBatch) run(n int) {
	if hasVector && n > 0 {
		noiseAVX2(b, n)
	} else {
		b.runPortable(n)
	}
}

func (d *density) positive(dst *column, w *weights) {
	if hasVector {
		positiveAVX2(dst, d, w)
	} else {
		d.positivePortable(dst, w)
	}
}

func layRock(dst *stack, set *column, rock, rest *stack) {
	if hasVector {
		layRockAVX2(dst, set, rock, rest)
	} else {
		layRockPortable(dst, set, rock, rest)
	}
}

//go:noescape
func layRockAVX2(dst *stack, set *column, rock, rest *stack)

// noiseAVX2 rounds n up to a multiple of eight.
//
//go:noescape
func noiseAVX2(b *noiseBatch, n int)

//go:noescape
func positiveAVX2(dst *column, d *density, w *weights)
