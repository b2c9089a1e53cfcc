package hyper

import "math"

// Angles turn a cut away from the flat one, w = constant. XW is applied first, then ZW, then YW, so that ZW
// always turns the cut's own z axis into its normal.
type Angles struct{ ZW, XW, YW Angle }

// Add returns the angles summed one by one.
func (a Angles) Add(b Angles) Angles { return Angles{a.ZW + b.ZW, a.XW + b.XW, a.YW + b.YW} }

// Sub returns the turn that leads from b to a.
func (a Angles) Sub(b Angles) Angles { return Angles{a.ZW - b.ZW, a.XW - b.XW, a.YW - b.YW} }

// Scale returns a share of each angle.
func (a Angles) Scale(share float64) Angles {
	part := func(a Angle) Angle { return Angle(int64(math.Round(float64(a) * share))) }
	return Angles{part(a.ZW), part(a.XW), part(a.YW)}
}

// Size returns the length of the three angles as a vector, in radians.
func (a Angles) Size() float64 { return Vec{a.ZW.Radians(), a.XW.Radians(), a.YW.Radians()}.Len() }

// Facing returns the angles whose normal points along n, with ZW and YW within a quarter turn of 0.
func Facing(n Vec) Angles {
	return Angles{
		ZW: Radians(math.Atan2(-n[Z], math.Hypot(n[X], n[W]))),
		XW: Radians(math.Atan2(0-n[X], 0+n[W])),
		YW: Radians(math.Atan2(-n[Y], math.Hypot(math.Hypot(n[X], n[W]), n[Z]))),
	}
}

// Frame is an orthonormal basis of the lattice's space: the three axes of a cut, and its normal.
type Frame struct{ U, Up, V, N Vec }

// Frame returns the basis that the angles name.
func (a Angles) Frame() Frame {
	sinT, cosT := a.ZW.Sincos()
	sinF, cosF := a.XW.Sincos()
	sinS, cosS := a.YW.Sincos()
	y, z, w := Vec{Y: 1}, Vec{Z: 1}, Vec{X: -sinF, W: cosF}
	n := w.Scale(cosT).Sub(z.Scale(sinT))
	return Frame{
		U:  Vec{X: cosF, W: sinF},
		Up: y.Scale(cosS).Add(n.Scale(sinS)),
		V:  z.Scale(cosT).Add(w.Scale(sinT)),
		N:  n.Scale(cosS).Sub(y.Scale(sinS)),
	}
}
