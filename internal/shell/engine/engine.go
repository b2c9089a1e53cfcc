// Package engine joins the world, the scene and the renderer: it takes a shot's settings to pixels.
package engine

import (
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shell/verify"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/internal/stream/drawlist"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render"
)

// Engine draws one world.
type Engine struct {
	World    *resident.World
	Life     *life.Life
	Renderer *render.Renderer
	Scene    drawlist.Builder
	// Last is the frame last drawn, and Work the time that it took outside GL.
	Last render.Frame
	Work time.Duration
}

// New returns an engine that cuts on up to that many threads.
func New(w *resident.World, l *life.Life, r *render.Renderer, threads int) *Engine {
	return &Engine{World: w, Life: l, Renderer: r, Scene: drawlist.Builder{Cutter: drawlist.Cutter{Threads: threads}}}
}

// Stop ends the work of the world and its life. The renderer is left to its owner.
func (e *Engine) Stop() {
	e.World.Close()
	e.Life.Close()
}

// Invalidate takes the bricks whose cells have changed.
func (e *Engine) Invalidate(bricks []hyper.Brick) {
	e.World.Invalidate(bricks)
	e.Life.Invalidate(bricks)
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

// depthRows is the least height at which depths are taken. Polygons are grown and their corners rounded by shares of
// a pixel, which in a small picture would put too many pixels on the wrong side of a silhouette.
const depthRows = 1000

// Distances returns the settled view's distances as [render.Renderer.Distances] does.
func (e *Engine) Distances(spec shot.Spec) ([]float32, error) {
	width, height := spec.Width, spec.Height
	// Odd, so that the middle of each pixel is the middle of a smaller one.
	scale := max(min((depthRows-1)/height+1, 4096/width)|1, 1)
	spec.Width, spec.Height, spec.Quality, spec.Samples = width*scale, height*scale, shot.High, 1
	sight, err := e.World.Settle(spec.Request())
	if err != nil {
		return nil, err
	}
	return e.Renderer.Distances(render.Frame{Spec: &spec, Sight: sight, Geometry: e.Scene.Build(sight.View, spec.Lists(sight))}, scale)
}

// Validate reads back every triangle in range as the vertex shader makes it, and checks it against the cells.
func (e *Engine) Validate(spec *shot.Spec) (*verify.Triangles, error) {
	sight, err := e.World.Settle(spec.Request())
	if err != nil {
		return nil, err
	}
	g := e.Scene.All(sight.View)
	result := verify.NewTriangles(sight, g)
	return result, e.Renderer.Triangles(render.Frame{Spec: spec, Sight: sight, Geometry: g}, result.Visit)
}

func (e *Engine) draw(spec *shot.Spec, sight *resident.Sight, start time.Time, wait bool) error {
	if spec.Ortho {
		// The picture is not taken from the eye, so it does not matter what that is in.
		sight.Medium = hyper.Air
	}
	e.Last = render.Frame{Spec: spec, Sight: sight, Geometry: e.Scene.Build(sight.View, spec.Lists(sight)), Life: e.Life.At(spec.Life(sight), wait)}
	e.Work = time.Since(start)
	return e.Renderer.Draw(e.Last)
}
