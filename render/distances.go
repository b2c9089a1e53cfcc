package render

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render/internal/passes"
	"github.com/hypercut/hypercut/slice"
)

// depthRows is the least height at which depths are taken. Polygons are grown and their corners rounded by shares of
// a pixel, which in a small picture would put too many pixels on the wrong side of a silhouette.
const depthRows = 1000

// Distances returns for the middle of each pixel, top row first, the distance from the eye to the first opaque block,
// or infinity if there is none within the fog. With no perspective it is from the plane through the eye, and negative
// behind that. There is no last frame afterwards.
func (r *Renderer) Distances(sight *resident.Sight, f *scene.Frame) ([]float32, error) {
	width, height := f.Output.Width, f.Output.Height
	distances := make([]float32, width*height)
	if sight.Medium.Opaque() && !f.Camera.Ortho() {
		return distances, nil
	}
	// The scale is odd, so that the middle of each pixel is the middle of a smaller one.
	scale := max(min((depthRows-1)/height+1, 4096/width)|1, 1)
	large := *f
	large.Output = scene.Output{Width: width * scale, Height: height * scale, Samples: 1}
	large.Look.Quality = config.High
	r.buildLists(sight, &large)
	if err := r.pipeline.DrawSurfaces(&r.frame); err != nil {
		return nil, err
	}
	finder := newRangefinder(&r.frame)
	row := make([]passes.Surface, width*scale)
	for y := range height {
		largeY := y*scale + scale/2
		r.pipeline.ReadSurfaces(largeY, row)
		for x := range width {
			largeX := x*scale + scale/2
			distances[y*width+x] = finder.distance(largeX, largeY, row[largeX])
		}
	}
	return distances, r.device.EndFrame()
}

// rangefinder turns the depths of a frame into distances.
type rangefinder struct {
	frame   *passes.Frame
	rays    camera.Rays
	forward slice.Vec
	// eye is from the corner of its cell.
	eye    hyper.Vec
	behind float64
}

func newRangefinder(f *passes.Frame) rangefinder {
	forward, _, _ := f.Camera.Axes()
	eye := f.Sight.View.Pose.Eye
	return rangefinder{
		frame: f, rays: f.Camera.Rays(f.Output.Width, f.Output.Height), forward: forward,
		eye: eye.Sub(eye.Cell().Corner()), behind: f.Behind(),
	}
}

func (r *rangefinder) distance(x, y int, seen passes.Surface) float32 {
	if seen.Face == 0 {
		return float32(math.Inf(1))
	}
	var start slice.Vec
	ray := r.rays.Through(x, y)
	depth := float64(seen.Depth)
	if r.frame.Camera.Ortho() {
		start = ray.Sub(r.forward)
		ray = r.forward
		depth -= r.behind
	}
	if r.frame.Figure != nil || seen.Face < 0 {
		return float32(depth * ray.Len())
	}
	// The surface is at a whole coordinate along its axis, which takes the rasteriser's rounding out of the depth.
	cut := &r.frame.Sight.View.Cut
	axis := int(seen.Face) >> 8 & 3
	from := r.eye[axis] + cut.Lift(start)[axis]
	rate := cut.Lift(ray)[axis]
	if exact := (math.Round(from+rate*depth) - from) / rate; math.Abs(exact-depth) < 1 {
		depth = exact
	}
	alongGround := cut.Lift(start.Add(ray.Scale(depth)))
	alongGround[hyper.Y] = 0
	if alongGround.Len() > r.frame.Sight.Fog {
		return float32(math.Inf(1))
	}
	return float32(depth * ray.Len())
}
