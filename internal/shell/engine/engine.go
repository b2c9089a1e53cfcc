// Package engine joins the world, its surroundings and the renderer: it takes a shot's settings to pixels.
package engine

import (
	"image"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/shell/verify"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render"
)

// Engine draws one world.
type Engine struct {
	World    *resident.World
	Outdoors *world.Outdoors
	Renderer *render.Renderer
	// Last is the frame last drawn, and Work the time that it took outside GL.
	Last struct {
		Sight    *resident.Sight
		Geometry *drawlist.Geometry
	}
	Work time.Duration

	shot  scene.Shot
	frame scene.Frame
}

// New returns an engine.
func New(w *resident.World, o *world.Outdoors, r *render.Renderer) *Engine {
	return &Engine{World: w, Outdoors: o, Renderer: r}
}

// Stop ends the work of the world and its life. The renderer is left to its owner.
func (e *Engine) Stop() {
	e.World.Close()
	e.Outdoors.Close()
}

// Invalidate takes the bricks whose cells have changed.
func (e *Engine) Invalidate(bricks []hyper.Brick) {
	e.World.Invalidate(bricks)
	e.Outdoors.Invalidate(bricks)
}

// Settle waits for the whole view and draws it.
func (e *Engine) Settle(spec *shot.Spec) error {
	sight, err := e.World.Settle(spec.LitRequest())
	if err != nil {
		return err
	}
	return e.draw(spec, sight, time.Now(), true)
}

// Draw draws what has arrived, dt seconds after the last frame.
func (e *Engine) Draw(spec *shot.Spec, dt float64) error {
	start := time.Now()
	return e.draw(spec, e.World.Update(spec.LitRequest(), dt), start, false)
}

// Picture returns the settled view.
func (e *Engine) Picture(spec *shot.Spec) (*image.RGBA, error) {
	sight, err := e.World.Settle(spec.LitRequest())
	if err != nil {
		return nil, err
	}
	img, err := e.Renderer.Picture(sight, e.frameOf(spec, sight, true))
	e.note(spec, sight)
	return img, err
}

// Distances returns the settled view's distances as [render.Renderer.Distances] does.
func (e *Engine) Distances(spec shot.Spec) ([]float32, error) {
	sight, err := e.World.Settle(spec.Request())
	if err != nil {
		return nil, err
	}
	return e.Renderer.Distances(sight, e.frameOf(&spec, sight, true))
}

// Validate reads back every triangle in range as the vertex shader makes it, and checks it against the cells.
func (e *Engine) Validate(spec *shot.Spec) (*verify.Triangles, error) {
	sight, err := e.World.Settle(spec.Request())
	if err != nil {
		return nil, err
	}
	g := new(drawlist.Builder).All(sight.View)
	result := verify.NewTriangles(sight, g)
	return result, e.Renderer.Triangles(sight, e.frameOf(spec, sight, true), g, result.Visit)
}

func (e *Engine) draw(spec *shot.Spec, sight *resident.Sight, start time.Time, wait bool) error {
	f := e.frameOf(spec, sight, wait)
	before := time.Since(start)
	err := e.Renderer.Draw(sight, f)
	e.Work = before + e.Renderer.CutTime()
	e.note(spec, sight)
	return err
}

func (e *Engine) note(spec *shot.Spec, sight *resident.Sight) {
	if spec.Ortho {
		sight.Medium = hyper.Air
	}
	e.Last.Sight, e.Last.Geometry = sight, e.Renderer.Geometry()
}

func (e *Engine) frameOf(spec *shot.Spec, sight *resident.Sight, wait bool) *scene.Frame {
	e.shot = shotOf(spec)
	s := &e.shot
	e.frame = scene.Frame{Camera: s.Camera, Look: s.Look, Output: s.Output}
	if spec.InStudio() {
		e.frame.Surroundings = scene.Studio(camera.Subject(spec.Subject), s.Camera.Viewpoint, s.Time)
	} else {
		e.frame.Surroundings = e.Outdoors.Surroundings(s, world.Onlooker{Pose: sight.Pose, Fog: sight.Fog, Patient: wait})
	}
	return &e.frame
}

func shotOf(s *shot.Spec) scene.Shot {
	return scene.Shot{
		Camera: s.Camera().Camera,
		Time:   scene.Time{Hour: s.Hour, Clock: s.Clock, Weather: scene.Weather{Pinned: s.Weather.Given, Fall: s.Weather.Value}},
		Output: scene.Output{Width: s.Width, Height: s.Height, Samples: s.Samples, Transparent: s.Transparent},
		Look: scene.Look{
			Quality: config.QualityLevel(s.Quality), Distance: s.Reach(),
			Cubes: s.Cubes, Wireframe: s.Wireframe, NoOcclusion: s.NoOcclusion,
			Shadows: s.Scale(shot.Shadows), Bloom: s.Scale(shot.Bloom), AO: s.Scale(shot.AO),
			Nature: scene.Nature{
				Godrays: s.Scale(shot.Godrays), Clouds: s.Scale(shot.Clouds), Mist: s.Scale(shot.Mist),
				Aurora: s.Scale(shot.Aurora), Wind: s.Scale(shot.Wind), Grass: s.Scale(shot.Grass),
				Motes: s.Scale(shot.Motes), Leaves: s.Scale(shot.Leaves), Butterflies: s.Scale(shot.Butterflies),
				Birds: s.Scale(shot.Birds), Creatures: s.Scale(shot.Creatures),
			},
		},
	}
}
