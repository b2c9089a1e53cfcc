package contour

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// InCut returns a field whose x, y and z lie along a cut's axes, from a point of that. It is the same all along the normal.
func InCut(f Field, cut slice.Cut, origin slice.Vec) Field { return &inCut{f, cut, origin} }

type inCut struct {
	field  Field
	cut    slice.Cut
	origin slice.Vec
}

func (f *inCut) own(p hyper.Vec) hyper.Vec {
	in := f.cut.Project(p).Sub(f.origin)
	return hyper.Vec{in[0], in[1], in[2]}
}

func (f *inCut) Holds(p hyper.Vec) bool { return f.field.Holds(f.own(p)) }

func (f *inCut) Block(p hyper.Vec) hyper.Block { return f.field.Block(f.own(p)) }

func (f *inCut) Normal(in, out hyper.Vec) Normal {
	n := f.field.Normal(f.own(in), f.own(out))
	n.Outward = f.cut.Lift(slice.Vec(n.Outward[:3]))
	return n
}

func (f *inCut) Near(place Place) (Field, bool) {
	own, frame := Place{Centre: f.own(place.Centre), Radius: place.Radius}, f.cut.Frame()
	for axis, way := range [...]hyper.Vec{frame.U, frame.Up, frame.V} {
		for a, part := range way {
			own.Reach[axis] += math.Abs(part) * place.Reach[a]
		}
		own.Reach[axis] = min(own.Reach[axis], place.Radius)
	}
	near, crosses := f.field.Near(own)
	if near == nil {
		return nil, false
	}
	return f, crosses
}
