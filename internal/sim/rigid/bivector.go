package rigid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Bivector is an angular velocity, momentum or impulse. Its parts are in the planes xy, xz, xw, yz, yw and zw, and a
// positive one turns the plane's first axis towards its second.
type Bivector [6]float64

// planes has the two axes of each part.
var planes = [6][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}

// wedge returns the bivector that turns a towards b. The moment of a force f at r is wedge(r, f).
func wedge(a, b vec) Bivector {
	return Bivector{a.x*b.y - a.y*b.x, a.x*b.z - a.z*b.x, a.x*b.w - a.w*b.x, a.y*b.z - a.z*b.y, a.y*b.w - a.w*b.y, a.z*b.w - a.w*b.z}
}

// Plus returns it with a turn from one vector towards another added, as fast as the area that they span.
func (b *Bivector) Plus(from, to hyper.Vec) Bivector {
	sum := *b
	sum.addWedge(vecOf(from), vecOf(to))
	return sum
}

// at returns the velocity that an angular velocity gives a point.
func (b *Bivector) at(r vec) vec {
	return vec{
		-b[0]*r.y - b[1]*r.z - b[2]*r.w,
		b[0]*r.x - b[3]*r.z - b[4]*r.w,
		b[1]*r.x + b[3]*r.y - b[5]*r.w,
		b[2]*r.x + b[4]*r.y + b[5]*r.z,
	}
}

// add adds k times another to it.
func (b *Bivector) add(k float64, o *Bivector) {
	b[0] += k * o[0]
	b[1] += k * o[1]
	b[2] += k * o[2]
	b[3] += k * o[3]
	b[4] += k * o[4]
	b[5] += k * o[5]
}

// addWedge adds wedge(p, q) to it. In place, it spares a copy that the processor would stall on.
func (b *Bivector) addWedge(p, q vec) {
	b[0] += p.x*q.y - p.y*q.x
	b[1] += p.x*q.z - p.z*q.x
	b[2] += p.x*q.w - p.w*q.x
	b[3] += p.y*q.z - p.z*q.y
	b[4] += p.y*q.w - p.w*q.y
	b[5] += p.z*q.w - p.w*q.z
}

// set makes it k times another.
func (b *Bivector) set(k float64, o *Bivector) {
	b[0], b[1], b[2], b[3], b[4], b[5] = k*o[0], k*o[1], k*o[2], k*o[3], k*o[4], k*o[5]
}

func (b *Bivector) scaled(k float64) Bivector {
	return Bivector{k * b[0], k * b[1], k * b[2], k * b[3], k * b[4], k * b[5]}
}

func (b *Bivector) dot(o *Bivector) float64 {
	return b[0]*o[0] + b[1]*o[1] + b[2]*o[2] + (b[3]*o[3] + b[4]*o[4] + b[5]*o[5])
}

func (b *Bivector) length() float64 { return math.Sqrt(b.dot(b)) }

// limit shortens it to a length if it is longer.
func (b *Bivector) limit(length float64) {
	if square := b.dot(b); square > length*length {
		b.set(length/math.Sqrt(square), b)
	}
}

func (b *Bivector) flush() {
	for i := range b {
		b[i] = flushed(b[i])
	}
}

// inFrame returns its parts in the planes of some axes.
func (b *Bivector) inFrame(axes *matrix) Bivector {
	x, y, z := b.at(axes[0]), b.at(axes[1]), b.at(axes[2])
	return Bivector{x.dot(axes[1]), x.dot(axes[2]), x.dot(axes[3]), y.dot(axes[2]), y.dot(axes[3]), z.dot(axes[3])}
}

// drift returns how fast a momentum changes in the frame of a body that turns at some rate: the commutator [M, W].
func drift(m, w *Bivector) Bivector {
	var columns matrix
	for i, axis := range unitAxes[:3] {
		columns[i] = m.at(w.at(axis)).sub(w.at(m.at(axis)))
	}
	return Bivector{columns[0].y, columns[0].z, columns[0].w, columns[1].z, columns[1].w, columns[2].w}
}
