//go:build !amd64

package terrain4d

func (b *noiseBatch) run(n int) { b.runPortable(n) }

func layRock(dst *stack, set *column, rock, rest *stack) { layRockPortable(dst, set, rock, rest) }

func (d *density) positive(dst *column, w *weights) { d.positivePortable(dst, w) }
