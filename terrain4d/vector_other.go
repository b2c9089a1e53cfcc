//go:build !amd64

package terrain4d

func (b *noiseBatch) run(n int) { b.runPortable(n) }

func layRock(dst *stack, set *column, rock, rest *stack) { layRockPortable(dst, set, rock, rest) }

func (p *patch) sample(dst *sample, w *weights) { p.samplePortable(dst, w) }
