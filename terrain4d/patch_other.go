package terrain4d

func (d *density) positive(dst *column, w *weights) { d.positivePortable(dst, w) }
