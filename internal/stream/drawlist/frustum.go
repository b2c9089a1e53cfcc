package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// frustum is the inward normals of the four planes through the eye that bound the picture. The zero frustum holds everything.
type frustum [4]slice.Vec

func (r *Request) frustum() frustum {
	if r.Camera.Ortho() {
		return frustum{}
	}
	forward, right, up := r.Camera.Axes()
	sx, sy := r.Camera.Spread(r.Aspect)
	wide, tall := forward.Scale(sx), forward.Scale(sy)
	return frustum{wide.Add(right), wide.Sub(right), tall.Add(up), tall.Sub(up)}
}

// heights returns the range of heights above the eye at which an upright prism may be in the picture. The prism is
// centred on (a, c), and reaches slack[i] towards plane i.
func (f *frustum) heights(a, c float64, slack *[4]float64) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	for i := range f {
		inside := f[i][0]*a + f[i][2]*c + slack[i]
		rise := f[i][1]
		switch {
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

// touches reports whether any of a ball may be in the picture.
func (f *frustum) touches(middle slice.Vec, radius float64) bool {
	for _, normal := range f {
		if normal.Dot(middle) < -radius*normal.Len() {
			return false
		}
	}
	return true
}
