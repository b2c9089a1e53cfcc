package volume

import (
	"context"
	"math"
	"runtime/debug"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/contour"
	"github.com/hypercut/hypercut/slice"
)

// Field returns the volume as a smooth shape. Continuous values give their isosurface at the threshold. Labels and blocks
// give the surface at which half of what is around a point is solid.
func (v *Volume) Field() contour.Field {
	a := v.Array
	s := v.samplesOf(func(offset int) Number { return v.number(a.bits(offset)) })
	for i, axis := range v.Layout.Axes {
		s.Elements.Max[axis] = int64(a.Shape[i])
		s.Spacing[axis] = v.Layout.Spacing[i]
		s.Strides[axis] = a.strides[i]
		if v.Layout.Flipped[i] {
			s.First += (a.Shape[i] - 1) * s.Strides[axis]
			s.Strides[axis] *= -1
		}
	}
	if v.Survey.Values == config.Continuous {
		// This is the same, but quicker.
		s.Number = func(offset int) float64 { return finite(a.value(a.bits(offset))) }
	}
	return contour.Within(guarded{s, a}, contour.BoxOf(v.Region))
}

// samplesOf returns the shape of some numbers, with as yet no places for them.
func (v *Volume) samplesOf(numberAt func(index int) Number) *contour.Samples {
	s := &contour.Samples{}
	if v.Survey.Values == config.Continuous {
		s.Number = func(index int) float64 { return finite(numberAt(index).Value) }
		s.Solid, s.Ends, s.Blur = v.solid.Holds, []float64{v.solid.Low, v.solid.High}, 0.5
		if v.solid.Abs {
			s.Ends = append(s.Ends, -v.solid.Low)
		}
		s.Colour = func(number float64, _ int) hyper.Block { return v.level(number) }
		return s
	}
	s.Number = func(index int) float64 {
		if n := numberAt(index); v.holds(n) && v.isOpaque(n) {
			return 1
		}
		return 0
	}
	s.Solid, s.Ends, s.Blur = func(share float64) bool { return share > 0.5 }, []float64{0.5}, 1
	s.Colour = func(_ float64, nearest int) hyper.Block { return v.Block(numberAt(nearest)) }
	return s
}

// FieldIn returns a shape that is like the volume's within one cut, from no more than some samples. It reads each chunk once,
// where contouring the volume itself would read them in no useful order.
func (v *Volume) FieldIn(ctx context.Context, cut slice.Cut, most int) (contour.Field, error) {
	cubes, meets := v.Finest(&cut)
	if !meets {
		cubes.Size = [3]int{1, 1, 1}
	}
	plan := v.Plan(cubes, most)
	bits, known := make([]uint64, plan.Count()), make([]bool, plan.Count())
	s := v.samplesOf(func(index int) Number {
		if !known[index] {
			return Number{Value: math.NaN()}
		}
		return v.number(bits[index])
	})
	s.Elements.Max[hyper.W], s.Spacing[hyper.W] = 1, 1
	sampler, stride := v.Sampler(plan.Grid, plan.Level), 1
	for _, axis := range sampler.Order() {
		s.Elements.Max[axis], s.Spacing[axis], s.Strides[axis] = int64(plan.Size[axis]), plan.Step[axis], stride
		stride *= plan.Size[axis]
	}
	err := sampler.Visit(ctx, func(run Run) {
		first := run.At[0]*s.Strides[0] + run.At[1]*s.Strides[1] + run.At[2]*s.Strides[2]
		for i, element := range run.Bits {
			bits[first+i], known[first+i] = element, true
		}
	})
	return contour.Within(contour.InCut(s, cut, plan.First.Sub(plan.Step.Scale(0.5))), contour.BoxOf(v.Region)), err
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
