//go:build !amd64

package terrain4d

import "github.com/hypercut/hypercut/hyper"

func (b *noiseBatch) run(n int) { b.runPortable(n) }

func layRock(dst []hyper.Block, set *column, rock *stack) { layRockPortable(dst, set, rock) }

func carve(cells []hyper.Block, set *column) { carvePortable(cells, set) }

func (p *patch) sample(dst *sample, w *weights) { p.samplePortable(dst, w) }

func (b *blends) set(v *[8]int16) { b.setPortable(v) }

func markSpan(words *[patchColumns]uint64, low, high *blends, bit int) {
	markSpanPortable(words, low, high, bit)
}
