package terrain4d

import "golang.org/x/sys/cpu"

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
func sampleAVX2(dst *sample, p *patch, w *weights)
