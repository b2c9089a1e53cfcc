package rigid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Rotor is a turn in four dimensions, as two unit quaternions: it takes the point q to Left q Right. Their real parts
// come first.
type Rotor struct{ Left, Right [4]float64 }

// Unturned leaves every point where it is.
var Unturned = Rotor{[4]float64{1}, [4]float64{1}}

// Turned returns the turn that an angular velocity makes in a second.
func Turned(b Bivector) Rotor {
	exp := func(v vec) [4]float64 {
		sin, cos := math.Sincos(v.length())
		return v.unit().scale(sin).add(vec{x: cos}).array()
	}
	left, right := b.halves()
	return Rotor{exp(left), exp(right)}
}

// Facing returns the turn that takes the lattice's axes to those of a cut, and w to its normal.
func Facing(a hyper.Angles) Rotor {
	return Turned(Bivector{4: a.YW.Radians()}).Then(Turned(Bivector{5: a.ZW.Radians()})).Then(Turned(Bivector{2: a.XW.Radians()}))
}

// halves splits an angular velocity into the two pure quaternions that multiply a point from the left and from the right.
func (b *Bivector) halves() (left, right vec) {
	return vec{0, b[0] + b[5], b[1] - b[4], b[2] + b[3]}.scale(0.5), vec{0, b[0] - b[5], b[1] + b[4], b[2] - b[3]}.scale(0.5)
}

// cayley returns about the turn that an angular velocity makes in some seconds. It is exactly the one that the midpoint rule
// gives a momentum in that time.
func cayley(b *Bivector, seconds float64) Rotor {
	left, right := b.halves()
	return Rotor{vec{x: 1}.plus(seconds, left).array(), vec{x: 1}.plus(seconds, right).array()}
}

// product pairs its terms so that it treats a quaternion and its mirror image in w alike, bit for bit.
func product(p, q vec) vec {
	return vec{
		p.x*q.x - p.w*q.w - (p.y*q.y + p.z*q.z),
		p.x*q.y + p.y*q.x + (p.z*q.w - p.w*q.z),
		p.x*q.z + p.z*q.x + (p.w*q.y - p.y*q.w),
		p.x*q.w + p.w*q.x + (p.y*q.z - p.z*q.y),
	}
}

// Then returns the turn r followed by another.
func (r Rotor) Then(next Rotor) Rotor {
	left := product(vecOf(next.Left), vecOf(r.Left))
	right := product(vecOf(r.Right), vecOf(next.Right))
	return Rotor{left.unit().array(), right.unit().array()}
}

// Towards returns the turn some share of the way to another that is near it.
func (r Rotor) Towards(to Rotor, share float64) Rotor {
	between := func(p, q vec) [4]float64 { return p.plus(share, q.sub(p)).unit().array() }
	return Rotor{between(vecOf(r.Left), vecOf(to.Left)), between(vecOf(r.Right), vecOf(to.Right))}
}

// IsUnit reports whether it is a turn, to within rounding.
func (r Rotor) IsUnit() bool {
	return math.Abs(vecOf(r.Left).length()-1) < 1e-9 && math.Abs(vecOf(r.Right).length()-1) < 1e-9
}

func (r Rotor) matrix() matrix {
	right := vecOf(r.Right)
	l := vecOf(r.Left)
	return matrix{
		product(l, right), product(vec{-l.y, l.x, l.w, -l.z}, right),
		product(vec{-l.z, -l.w, l.x, l.y}, right), product(vec{-l.w, l.z, -l.y, l.x}, right),
	}
}

// Axes returns where it takes x, y, z and w.
func (r Rotor) Axes() (axes [4]hyper.Vec) {
	for a, axis := range r.matrix() {
		// Adding zero leaves none that is negative.
		axes[a] = axis.add(vec{}).array()
	}
	return axes
}
