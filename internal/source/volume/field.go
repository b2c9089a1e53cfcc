package volume

import (
	"math"
	"runtime/debug"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/contour"
)

// Field returns the volume as a smooth shape. Continuous values give their isosurface at the threshold. Labels and blocks
// give the surface at which half of what is around a point is solid.
func (v *Volume) Field() contour.Field {
	s := &contour.Samples{}
	for i, axis := range v.Layout.Axes {
		s.Elements.Max[axis] = int64(v.Array.Shape[i])
		s.Spacing[axis] = v.Layout.Spacing[i]
		s.Strides[axis] = v.Array.strides[i]
		if v.Layout.Flipped[i] {
			s.First += (v.Array.Shape[i] - 1) * s.Strides[axis]
			s.Strides[axis] *= -1
		}
	}
	numberAt := func(offset int) Number { return v.number(v.Array.bits(offset)) }
	if v.Survey.Values == config.Continuous {
		s.Number = func(offset int) float64 { return finite(v.Array.value(v.Array.bits(offset))) }
		s.Solid, s.Ends, s.Blur = v.solid.Holds, []float64{v.solid.Low, v.solid.High}, 0.5
		if v.solid.Abs {
			s.Ends = append(s.Ends, -v.solid.Low)
		}
		s.Colour = func(number float64, _ int) hyper.Block { return v.level(number) }
	} else {
		s.Number = func(offset int) float64 {
			if n := numberAt(offset); v.solid.Holds(n.Value) && v.isOpaque(n) {
				return 1
			}
			return 0
		}
		s.Solid, s.Ends, s.Blur = func(share float64) bool { return share > 0.5 }, []float64{0.5}, 1
		s.Colour = func(_ float64, nearest int) hyper.Block { return v.Block(numberAt(nearest)) }
	}
	return contour.Within(guarded{s, v.Array}, contour.BoxOf(v.Region))
}

// isOpaque reports whether a label's cell is, as all are but a dump's water.
func (v *Volume) isOpaque(n Number) bool {
	return v.Survey.Values != config.Blocks || v.Block(n).Opaque()
}

// finite keeps an infinity from becoming NaN when it is interpolated.
func finite(value float64) float64 {
	if math.IsInf(value, 0) {
		return math.Copysign(1e300, value)
	}
	return value
}

// guarded is samples of an array whose file may be cut short while they are read.
type guarded struct {
	samples *contour.Samples
	array   *Array
}

func (g guarded) Holds(p hyper.Vec) bool {
	defer g.array.recoverFault(debug.SetPanicOnFault(true))
	return g.samples.Holds(p)
}

func (g guarded) Block(p hyper.Vec) hyper.Block {
	defer g.array.recoverFault(debug.SetPanicOnFault(true))
	return g.samples.Block(p)
}

func (g guarded) Normal(in, out hyper.Vec) contour.Normal {
	defer g.array.recoverFault(debug.SetPanicOnFault(true))
	return g.samples.Normal(in, out)
}

func (g guarded) Near(place contour.Place) (contour.Field, bool) {
	defer g.array.recoverFault(debug.SetPanicOnFault(true))
	if near, crosses := g.samples.Near(place); near != nil {
		return g, crosses
	}
	return nil, false
}
