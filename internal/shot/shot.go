// Package shot says what a picture shows.
package shot

import (
	"math"

	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
)

// RadiusUnit is how many cells one step of the view radius is.
const RadiusUnit = 16

// MaxSpan is the most cells high that an orthographic picture can be.
const MaxSpan = 16384

// Spec is all that a settled picture depends on, besides the world's cells.
type Spec struct {
	Seed       uint32
	Pose       slice.Pose
	Yaw, Pitch float64 // degrees
	Fov        float64 // degrees, vertical
	Radius     int     // in RadiusUnits; 0 is enough for all of an object
	Width      int
	Height     int
	// Samples is how many there are along each side of a pixel.
	Samples int
	// Ortho takes the perspective away, and the picture is then Span cells high.
	Ortho       bool
	Span        float64
	Transparent bool
	Cubes       bool
	Wireframe   bool
	// Hour is the time of day: 0.25 is sunrise, 0.5 noon and 0.75 sunset.
	Hour float64
	// Clock is in ticks. All that moves by itself goes by it.
	Clock   int64
	Quality Quality
	Scales  [EffectCount]Scale
	// Weather pins the precipitation, if it is given.
	Weather Scale
	Subject Subject
	// Exact outlines a convex polytope's true section, and Legend explains a volume's colours.
	Exact, Legend bool
	// NoOcclusion changes what is drawn but not the picture.
	NoOcclusion bool
}

// Reach returns the view radius in cells.
func (s *Spec) Reach() float64 {
	if s.Radius > 0 {
		return float64(s.Radius * RadiusUnit)
	}
	// In steps, and with room for the fog's edge and for what is built beside the object.
	const step, most = 128, 1 << 16
	return min(math.Ceil((s.Subject.Centre.Sub(s.Pose.Eye).Len()+2*s.Subject.Radius)*1.25/step)*step, most)
}

// Camera is a camera with the shape of its picture.
type Camera struct {
	camera.Camera
	Aspect float64
}

// Spread returns half the picture's width and height.
func (c Camera) Spread() (x, y float64) { return c.Lens.Spread(c.Aspect) }

// Camera returns where the eye looks.
func (s *Spec) Camera() Camera {
	c := Camera{camera.Camera{Viewpoint: camera.Viewpoint{Pose: s.Pose, Yaw: s.Yaw, Pitch: s.Pitch}, Lens: camera.Lens{Fov: s.Fov}}, float64(s.Width) / float64(s.Height)}
	if s.Ortho {
		c.Span = s.Span
	}
	return c
}

// Default returns the settings that hold where nothing else is asked for. Its pose is the origin's.
func Default() Spec {
	return Spec{Fov: 70, Radius: 12, Width: 1280, Height: 720, Samples: 1, Span: 64, Hour: 0.36, Quality: High}
}

// Request returns what the picture's geometry needs of the world.
func (s *Spec) Request() resident.Request {
	return resident.Request{Pose: s.Pose, Radius: s.Reach(), Cubes: s.Cubes}
}

// LitRequest is Request with the lamps' light.
func (s *Spec) LitRequest() resident.Request {
	r := s.Request()
	r.Lamps = true
	return r
}

// Life returns what it needs of the weather and the creatures.
func (s *Spec) Life(sight *resident.Sight) life.Request {
	r := life.Request{Pose: sight.Pose, Clock: float64(s.Clock) / TicksPerSecond, Hour: s.Hour, Fall: -1, Creatures: s.Scale(Creatures), Reach: sight.Fog}
	if s.InStudio() {
		r.Fall = 0
	} else if s.Weather.Given {
		r.Fall = s.Weather.Value
	}
	return r
}

// Lists returns what it needs of a scene.
func (s *Spec) Lists(sight *resident.Sight) drawlist.Request {
	r := drawlist.Request{Camera: s.Camera().Camera, Aspect: s.Camera().Aspect, Fog: sight.Fog, Cover: !s.InStudio(), Sway: s.Scale(Wind) > 0, Lawn: s.Scale(Grass) > 0}
	if s.Scale(Shadows) > 0 || s.Scale(Godrays) > 0 {
		r.Light = s.Light()
	}
	if s.InStudio() {
		r.Subject.Centre, _ = s.ToCentre()
		r.Subject.Radius = s.Subject.Radius + 2
	}
	// From inside the ground the player sees through it, to find a way out.
	if s.NoOcclusion || sight.Medium.Opaque() {
		r.Culling = drawlist.Frustum
	}
	if s.Ortho {
		r.Culling = drawlist.None
	} else if s.Samples > 1 {
		// The samples reach half a pixel past the picture.
		r.Camera.Fov += 4 * s.Fov / float64(min(s.Width, s.Height)+40)
	}
	return r
}
