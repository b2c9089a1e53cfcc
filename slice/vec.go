package slice

import "math"

// Vec is a position or an offset in a cut's own three axes: along the frame's U, Up and V.
type Vec [3]float64

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v[0] + o[0], v[1] + o[1], v[2] + o[2]} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v[0] - o[0], v[1] - o[1], v[2] - o[2]} }

// Scale returns k times v.
func (v Vec) Scale(k float64) Vec {
	return Vec{float64(v[0] * k), float64(v[1] * k), float64(v[2] * k)}
}

// Dot returns the inner product.
func (v Vec) Dot(o Vec) float64 { return float64(v[0]*o[0]) + float64(v[1]*o[1]) + float64(v[2]*o[2]) }

// Cross returns the vector product.
func (v Vec) Cross(o Vec) Vec {
	return Vec{v[1]*o[2] - v[2]*o[1], v[2]*o[0] - v[0]*o[2], v[0]*o[1] - v[1]*o[0]}
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1.
func (v Vec) Unit() Vec { return v.Scale(1 / v.Len()) }
