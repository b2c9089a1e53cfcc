package volume

import (
	"context"
	"math"
	"runtime/debug"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/slice"
)

// Reading is an element's number, with the values before and after it along w.
type Reading struct {
	Index  [4]int
	Number Number
	// Course has the values of evenly spaced layers from the first to the last. Along is how far through them the element is.
	Course []float64
	Along  float64
}

// Element returns the index of the one at a point, and reports false if there is none.
func (v *Volume) Element(p hyper.Vec) (index [4]int, ok bool) {
	for i, at := range v.IndexOf(p) {
		if !(at >= -0.5 && at < float64(v.Array.Shape[i])-0.5) {
			return index, false
		}
		index[i] = int(at + 0.5)
	}
	return index, true
}

// Cast returns the first solid element on a ray within some cells, outside a region. It reports false if there is none.
func (v *Volume) Cast(ctx context.Context, from slice.Pose, direction slice.Vec, reach float64, hidden hyper.Region) ([4]int, bool) {
	cut := from.Cut()
	for at := range cut.Ray(from.Eye, direction) {
		if at.Distance > reach || ctx.Err() != nil {
			break
		}
		if !v.Region.Contains(at.Cell) || hidden.Contains(at.Cell) {
			continue
		}
		if index, n := v.At(at.Cell); v.holds(n) {
			return index, true
		}
	}
	return [4]int{}, false
}

// Read returns an element's reading, with no course.
func (v *Volume) Read(index [4]int) (r Reading) {
	defer v.Array.recoverFault(debug.SetPanicOnFault(true))
	r = Reading{Index: index, Number: Number{Value: math.NaN()}}
	r.Number = v.number(v.Array.bits(v.Array.offsetOf(index)))
	return r
}

// A course leaves layers out sooner than read more than courseBytes, but it has between two numbers of chunks.
const courseBytes, fewestInCourse, mostInCourse = 64 << 20, 8, 64

// Follow adds its course to a reading.
func (v *Volume) Follow(ctx context.Context, r Reading) (Reading, error) {
	a, axis := v.Array, v.axisAlongW()
	layers, count, workers := a.Shape[axis], a.Shape[axis], 1
	if layers == 1 {
		return r, nil
	}
	if c := a.chunks; c != nil {
		workers = c.workers
		if most := min(max(courseBytes/c.bytes, fewestInCourse), mostInCourse); c.counts[axis] > most {
			count = most
		}
	}
	r.Course, r.Along = make([]float64, count), float64(r.Index[axis])/float64(layers-1)
	parallel.Among(workers, count, func(i int) {
		index := r.Index
		index[axis] = (i*(layers-1) + (count-1)/2) / (count - 1)
		if ctx.Err() == nil {
			r.Course[i] = v.Read(index).Number.Value
		}
	})
	return r, ctx.Err()
}
