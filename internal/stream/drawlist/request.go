package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
)

// Culling is how hard a Builder tries to leave out what the camera cannot see.
type Culling uint8

// The kinds of culling. They all give the same picture.
const (
	// Occlusion drops what is hidden, as well as what Frustum drops.
	Occlusion Culling = iota
	// Frustum drops what is outside the picture or faces away.
	Frustum
	// None keeps every polygon in range.
	None
)

// Request says which lists a frame needs.
type Request struct {
	Camera camera.Camera
	// Aspect is the picture's width over its height.
	Aspect  float64
	Culling Culling
	// Fog is the distance past which nothing shows.
	Fog float64
	// Far has the levels of detail, or is nil. FarVersion is its version.
	Far        *cache.FarView
	FarVersion uint64
	// Relief asks for that of the far view.
	Relief bool
	// Light is the unit vector towards what casts shadows, or zero for none. The lists hold for any within lightError of it.
	Light slice.Vec
	// NearShadows asks for the first cascade alone, and Shafts for shadows in the air as far as those reach.
	NearShadows, Shafts bool
	// Cover asks for the floors that the sky may see.
	Cover bool
	// Buried is set if the eye is in the ground, where it would see the seams.
	Buried bool
	// Sway asks for the foliage, and Lawn for the lawn.
	Sway, Lawn bool
	// Subject is a ball around all that there is, or zero in a landscape.
	Subject Cascade
}

// RequestFor returns what a frame needs of a sight.
func RequestFor(f *scene.Frame, sight *resident.Sight) Request {
	r := Request{
		Camera: f.Camera, Aspect: f.Output.Aspect(), Fog: sight.Fog,
		Cover: f.Backdrop == scene.OpenSky, Sway: f.Air.Wind > 0, Lawn: f.Life.Grass > 0,
	}
	if sight.Far != nil {
		r.Far, r.FarVersion = sight.Far, sight.Far.Version
		r.Relief = f.Look.Shadows > 0 && sight.Fog > f.Look.Distance && f.Backdrop == scene.OpenSky
	}
	if sight.Medium == hyper.Water {
		// Sight ends long before that under water.
		r.Fog = min(r.Fog, f.Look.Distance)
	}
	r.Buried = sight.Medium.Opaque()
	if f.Look.Shadows > 0 || f.Air.Godrays > 0 {
		r.Light = roughly(f.Light.Towards)
	}
	r.Shafts = f.Air.Godrays > 0
	if r.Light == (slice.Vec{}) && f.Look.NearShadows && f.Backdrop == scene.OpenSky {
		r.Light, r.NearShadows = roughly(f.Light.Towards), true
	}
	if f.Subject.Radius > 0 {
		r.Subject.Centre, _ = f.Subject.ToCentre(f.Camera.Pose)
		r.Subject.Radius = f.Subject.Radius + 2
	}
	// From inside the ground the player sees through it, to find a way out.
	if f.Look.NoOcclusion || r.Buried {
		r.Culling = Frustum
	}
	if f.Camera.Ortho() {
		r.Culling = None
	} else if f.Output.Samples > 1 {
		// The samples reach half a pixel past the picture.
		r.Camera.Fov += 4 * f.Camera.Fov / float64(min(f.Output.Width, f.Output.Height)+40)
	}
	return r
}

// lightError is an angle that the sun passes in about ten frames.
const lightError = 1.0 / 1024

// roughly rounds a direction to within lightError, so that the sun alone seldom makes a request new.
func roughly(light slice.Vec) slice.Vec {
	for i, v := range light {
		light[i] = math.Round(v/lightError) * lightError
	}
	return light.Unit()
}

// sightRequest is all that decides what the camera may see.
type sightRequest struct {
	view                *cache.View
	far                 *cache.FarView
	version, farVersion uint64
	camera              camera.Camera
	aspect, fog         float64
	culling             Culling
	buried              bool
}

func sightRequestOf(v *cache.View, r *Request) sightRequest {
	return sightRequest{v, r.Far, v.Version, r.FarVersion, r.Camera, r.Aspect, r.Fog, r.Culling, r.Buried}
}

// isNear reports whether the camera draws one of a view's stacks with the view. The far view may have it instead, or
// something coarser.
func (r *Request) isNear(entry *cache.Entry) bool {
	// The margin holds the stack of the next level, by which the far view goes.
	return r.Far == nil || float64(entry.Distance) < r.Far.Detail()-6*cache.HalfDiagonal || r.Far.IsNear(entry.Key)
}

// airReach returns how far from the eye light is needed in the air: for motes and leaves, or for shafts.
func (r *Request) airReach() float64 {
	if r.Shafts {
		return ShaftReach
	}
	return 64
}

// ShaftReach is how far from the eye the air shows shafts of light.
const ShaftReach = 90
