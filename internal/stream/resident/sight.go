package resident

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// Request is what the player wants to see.
type Request struct {
	Pose   slice.Pose
	Radius float64 // cells
	Cubes  bool
	// Lamps asks for their light too.
	Lamps bool
}

// RequestFor returns what a shot needs, with the lamps' light.
func RequestFor(shot *scene.Shot) Request {
	return Request{Pose: shot.Camera.Pose, Radius: shot.Look.Distance, Cubes: shot.Look.Cubes, Lamps: true}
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
	// Fog is the distance past which nothing may show. It is never past View.Complete.
	Fog float64
	// Blocks is what the cells look like.
	Blocks *block.Palette
	// Medium is the block that the eye is in.
	Medium hyper.Block
	// Light is the lamps', in the world's own lattice, if it was asked for.
	Light *lamps.Atlas
}
