package resident

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// Request is what the player wants to see.
type Request struct {
	Pose   slice.Pose
	Radius float64 // cells
	Cubes  bool
	// Far is the coarse land beyond the radius, which also stands in for what has not arrived within it.
	Far cache.Far
	// Lamps asks for their light too.
	Lamps bool
}

// fineness is that of the far view at each quality.
var fineness = [...]float64{config.Low: 52, config.Medium: 80, config.High: 104}

// RequestFor returns what a shot needs, with the lamps' light.
func RequestFor(shot *scene.Shot) Request {
	look := &shot.Look
	r := Request{Pose: shot.Camera.Pose, Radius: look.Distance, Cubes: look.Cubes, Lamps: true}
	if distance := max(look.Far, look.Distance); look.Far > 0 && distance <= cache.MaxFar {
		r.Far = cache.Far{Distance: distance, Fineness: fineness[look.Quality]}
	}
	return r
}

// Near returns the request for the world's own cells alone.
func (r Request) Near() Request {
	r.Far = cache.Far{}
	return r
}

// settled returns the request without a far view that could only stand in, for when nothing will be missing.
func (r Request) settled() Request {
	if r.Far.Distance <= r.Radius {
		return r.Near()
	}
	return r
}

// Unlit returns the request for the geometry alone.
func (r Request) Unlit() Request {
	r.Lamps = false
	return r
}

// Sight is what there is to draw. It shows one cut.
type Sight struct {
	// View is in the lattice that is drawn: the world's, or in cube mode the cut's own grid.
	View *cache.View
	// Source has the cells of that lattice.
	Source hyper.Source
	// Pose is the player's, on the cut that is shown. Only cubes may show an earlier cut than the one asked for.
	Pose  slice.Pose
	Cubes bool
	// Far has the levels of detail, in the same lattice. It is nil if there is only the View.
	Far *cache.FarView
	// Detail is the distance within which the View shows, and Fog that past which nothing may. Without Far they are the
	// same, and never past View.Complete.
	Detail, Fog float64
	// Blocks is what the cells look like.
	Blocks *block.Palette
	// Medium is the block that the eye is in.
	Medium hyper.Block
	// Light is the lamps', in the world's own lattice, if it was asked for.
	Light *lamps.Lights
}

// Bare returns a sight of a source that has none of its cells, for when its true shape is drawn in their place.
func Bare(source hyper.Source, r Request) *Sight {
	view := new(cache.View)
	view.Pose, view.Cut, view.Complete = r.Pose, r.Pose.Cut(), r.Radius
	return &Sight{View: view, Source: source, Pose: r.Pose, Detail: r.Radius, Fog: r.Radius, Blocks: traits.Blocks(source)}
}

// Near returns the sight as it would be with no far view.
func (s Sight) Near() Sight {
	s.Far = nil
	s.Fog = s.Detail
	return s
}

// IsComplete reports whether it shows all that a request asks for.
func (s *Sight) IsComplete(r Request) bool {
	return s.Detail == r.Radius && s.Cubes == r.Cubes && (s.Far == nil || s.Far.IsComplete())
}
