package rigid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Two shapes that are their own mirror images in one hyperplane across w can only push each other within it. But the points that
// stand for their contact are chosen at ties, and any lopsidedness in those would grow as the bodies tumble. So they are laid in the
// hyperplane.

// isMirrored reports whether a body and its motion are the same on both sides of its centre along w.
func (b *Body) isMirrored() bool {
	axis := b.axes[hyper.W]
	lean := math.Abs(axis.x) + math.Abs(axis.y) + math.Abs(axis.z)
	motion := math.Abs(b.velocity.w) + math.Abs(b.spin[2]) + math.Abs(b.spin[4]) + math.Abs(b.spin[5])
	return !b.Shape().isLopsided && flushed(lean+motion) == 0
}

// areMirrored reports whether a body and a shape of another are, in one hyperplane, as far as the body reaches.
func areMirrored(a, b *Body, other *placed) bool {
	if !a.isMirrored() || !b.isMirrored() {
		return false
	}
	off := math.Abs(other.centre.w)
	return off == 0 || b.state.Fixed && other.form == boxForm && off+a.Shape().reach(unitAxes[hyper.W]) <= other.size.w/2
}

// flatten lays a normal and some touches in the hyperplane through the first shape's centre.
func flatten(normal vec, touches []touch) vec {
	for i := range touches {
		touches[i].point.w = 0
	}
	normal.w = 0
	return normal.unit()
}
