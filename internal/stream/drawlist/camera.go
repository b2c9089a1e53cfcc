package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Camera is where the eye looks within the cut. Its angles are in degrees.
type Camera struct {
	Yaw, Pitch float64
	Fov        float64 // vertical
	Aspect     float64 // width over height
	// Span, if it is not 0, is the height in cells of a picture with no perspective. That shows what is behind the eye too.
	Span float64
}

// Axes returns the unit vectors into the picture, across it and up it.
func (c Camera) Axes() (forward, right, up slice.Vec) {
	sinYaw, cosYaw := hyper.Degrees(c.Yaw).Sincos()
	sinPitch, cosPitch := hyper.Degrees(c.Pitch).Sincos()
	forward, right = slice.Vec{cosYaw * cosPitch, sinPitch, sinYaw * cosPitch}, slice.Vec{-sinYaw, 0, cosYaw}
	return forward, right, right.Cross(forward)
}

// Spread returns half the picture's width and height, at distance 1.
func (c Camera) Spread() (x, y float64) {
	if y = math.Tan(c.Fov * math.Pi / 360); c.Span > 0 {
		y = c.Span / 2
	}
	return y * c.Aspect, y
}

// Rays are the directions through a picture's pixels.
type Rays struct{ topLeft, across, down slice.Vec }

// Rays returns them for a picture of that size.
func (c Camera) Rays(width, height int) Rays {
	forward, right, up := c.Axes()
	sx, sy := c.Spread()
	return Rays{
		forward.Sub(right.Scale(sx)).Add(up.Scale(sy)),
		right.Scale(2 * sx / float64(width)), up.Scale(-2 * sy / float64(height)),
	}
}

// Through returns the ray through a pixel's centre. It reaches depth 1 along the forward axis.
func (r *Rays) Through(x, y int) slice.Vec {
	return r.topLeft.Add(r.across.Scale(float64(x) + 0.5)).Add(r.down.Scale(float64(y) + 0.5))
}

// frustum is the inward normals of the four planes through the eye that bound the picture. The zero frustum holds everything.
type frustum [4]slice.Vec

func (c Camera) frustum() frustum {
	if c.Span > 0 {
		return frustum{}
	}
	forward, right, up := c.Axes()
	sx, sy := c.Spread()
	wide, tall := forward.Scale(sx), forward.Scale(sy)
	return frustum{wide.Add(right), wide.Sub(right), tall.Add(up), tall.Sub(up)}
}

// heights returns the range of heights above the eye at which an upright prism may be in the picture. The prism is
// centred on (a, c), and reaches slack[i] towards plane i.
func (f *frustum) heights(a, c float64, slack *[4]float64) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	for i := range f {
		inside := f[i][0]*a + f[i][2]*c + slack[i]
		switch rise := f[i][1]; {
		case rise > 1e-9:
			if h := -inside / rise; h > low {
				low = h
			}
		case rise < -1e-9:
			if h := -inside / rise; h < high {
				high = h
			}
		case inside < 0:
			return 1, 0
		}
	}
	return low, high
}

// slack returns how far a stack's section may reach towards each plane from its middle.
func (f *frustum) slack(cut *slice.Cut) (s [4]float64) {
	for i, n := range f {
		for _, v := range cut.Lift(slice.Vec{n[0], 0, n[2]}) {
			s[i] += math.Abs(v) * (hyper.BrickSide/2 + 0.01)
		}
	}
	return s
}
