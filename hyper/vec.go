package hyper

import "math"

// Vec is a direction or an offset in the lattice, in cells.
// Its methods round every product, so that no processor fuses one with a sum.
type Vec [4]float64

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v[0] + o[0], v[1] + o[1], v[2] + o[2], v[3] + o[3]} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v[0] - o[0], v[1] - o[1], v[2] - o[2], v[3] - o[3]} }

// Scale returns k times v.
func (v Vec) Scale(k float64) Vec {
	return Vec{float64(v[0] * k), float64(v[1] * k), float64(v[2] * k), float64(v[3] * k)}
}

// Dot returns the inner product.
func (v Vec) Dot(o Vec) float64 {
	return float64(v[0]*o[0]) + float64(v[1]*o[1]) + float64(v[2]*o[2]) + float64(v[3]*o[3])
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1.
func (v Vec) Unit() Vec {
	l := v.Len()
	return Vec{v[0] / l, v[1] / l, v[2] / l, v[3] / l}
}
