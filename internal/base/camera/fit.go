package camera

import (
	"math"

	"github.com/hypercut/hypercut/slice"
)

// Fit is how a camera that looks at a subject's centre just takes in some points: from a Distance, or with an orthographic Span.
type Fit struct{ Distance, Span float64 }

// Fitter finds the fits of points, which are from the centre.
type Fitter struct {
	forward, right, up slice.Vec
	aspect, spread     float64
}

// Fitter returns the camera's, for a picture whose width over its height is aspect.
func (c Camera) Fitter(aspect float64) Fitter {
	f := Fitter{aspect: aspect}
	f.forward, f.right, f.up = c.Axes()
	_, f.spread = Lens{Fov: c.Fov}.Spread(aspect)
	return f
}

// Of returns the fit of a ball about a point, with a margin round the picture.
func (f *Fitter) Of(p slice.Vec, radius float64) Fit {
	const filled = 0.88
	half := max((math.Abs(p.Dot(f.right))+radius)/f.aspect, math.Abs(p.Dot(f.up))+radius) / filled
	return Fit{Distance: half/f.spread - p.Dot(f.forward) + radius, Span: 2 * half}
}

// Union returns the fit that takes in all that two do.
func (f Fit) Union(o Fit) Fit { return Fit{max(f.Distance, o.Distance), max(f.Span, o.Span)} }

// Approach returns a viewpoint that looks at the centre, moved along its line of sight to be a distance from that.
func (s Subject) Approach(v Viewpoint, distance float64) slice.Pose {
	forward, _, _ := v.Axes()
	to, _ := s.ToCentre(v.Pose)
	return v.Pose.Walk(forward.Scale(to.Dot(forward) - math.Ceil(distance)))
}
