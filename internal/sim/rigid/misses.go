package rigid

import "slices"

// miss is a body that another was found clear of. In a large pile most pairs whose bounds meet are such.
type miss struct {
	other *Body
	// until is what the sum of their travels must reach for them to touch.
	until float64
}

// noteMiss remembers that it is some way clear of another body.
func (b *Body) noteMiss(other *Body, gap float64) {
	// Any change but a motion counts as a cell of travel, and must end the miss.
	const farthest = 0.5
	b.misses = slices.DeleteFunc(b.misses, func(m miss) bool {
		return m.other == other || m.other.isGone || b.travelled+m.other.travelled > m.until
	})
	b.misses = append(b.misses, miss{other, b.travelled + other.travelled + min(gap, farthest)})
}

// isClearOf reports whether it is known not to touch another body in this step.
func (b *Body) isClearOf(other *Body) bool {
	reach := b.travelled + other.travelled + b.pace + other.pace + b.slack + other.slack + margin
	return slices.ContainsFunc(b.misses, func(m miss) bool { return m.other == other && reach < m.until })
}
