package catalog

import (
	"context"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// edgeSpecks stand in for those of an array that is too large to search: they are points along the edges of its box.
func (s *sampled) edgeSpecks() (points []hyper.Vec) {
	const perEdge = 40
	size, centre := s.volume.Region.Size().Vec(), s.subject.Centre.Sub(hyper.Point{})
	for corner := range 16 {
		var start hyper.Vec
		for axis := range start {
			start[axis] = float64(corner>>axis&1)*size[axis] - centre[axis]
		}
		for axis := range start {
			for i := 0; i < perEdge && corner>>axis&1 == 0; i++ {
				p := start
				p[axis] += (float64(i) + 0.5) / perEdge * size[axis]
				points = append(points, p)
			}
		}
	}
	return points
}

func (s *sampled) Fit(c camera.Camera, aspect float64) (fit camera.Fit, ok bool) {
	cut, fitter := c.Pose.Cut(), c.Fitter(aspect)
	faces := cut.Solid(s.volume.Region, s.subject.Centre)
	for _, face := range faces {
		for _, corner := range face {
			fit = fit.Union(fitter.Of(corner, 0.5))
		}
	}
	return fit, len(faces) > 0
}

// FitSolid also makes room for the rest of the surface, so that the pictures of a series of layers are framed alike.
func (s *sampled) FitSolid(c camera.Camera, aspect float64) (camera.Fit, bool) {
	const mostSearched, closest = 20_000_000, 0.3
	whole, ok := s.Fit(c, aspect)
	cut, fitter := c.Pose.Cut(), c.Fitter(aspect)
	cubes, _ := s.volume.Finest(&cut)
	if !ok || s.volume.Array.IsChunked() || cubes.Count() > mostSearched {
		return whole, ok
	}
	var fit camera.Fit
	for _, speck := range s.Specks() {
		fit = fit.Union(fitter.Of(cut.Project(speck), 1))
	}
	var mutex sync.Mutex
	sampler, centre := s.volume.Sampler(cubes, 0), cut.To3D(s.subject.Centre)
	// A file that has changed is reported with the picture.
	_ = sampler.Visit(context.Background(), func(run volume.Run) {
		first, last := s.volume.SolidEnds(run.Bits)
		if first > last {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		for _, end := range [...]int{first, last} {
			at := run.At
			at[sampler.Along] += end
			fit = fit.Union(fitter.Of(cubes.Point(at).Sub(centre), 1))
		}
	})
	if fit == (camera.Fit{}) {
		return whole, true
	}
	fit = fit.Union(camera.Fit{Distance: closest * whole.Distance, Span: closest * whole.Span})
	return camera.Fit{Distance: min(fit.Distance, whole.Distance), Span: min(fit.Span, whole.Span)}, true
}
