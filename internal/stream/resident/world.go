// Package resident keeps the stacks that a moving player needs, as cross-sections or as cubes, and places the fog.
package resident

import (
	"cmp"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// Config sets a world up.
type Config struct {
	Workers int
	Budget  int // bytes
	Naive   bool
}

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

// World is used from one goroutine.
type World struct {
	source hyper.Source
	config Config
	prisms *cache.Stream
	view   cache.View
	lights *lamps.Lights
	// shown is the cube view on screen, and next the one being built to replace it.
	shown, next *cubeView
	motion      motion
	extent      cache.Extent // of the cached stacks
	// edited is set until a change has been lit, and regrown until a change of the world's height has been meshed.
	edited, regrown bool
	sight           Sight

	probe [1]hyper.Column
	cell  [1]hyper.Block
}

// New starts a world's workers.
func New(source hyper.Source, config Config) *World {
	w := &World{source: source, config: config, lights: lamps.New(source)}
	w.sight.Blocks = traits.Blocks(source)
	w.open()
	return w
}

func (w *World) open() {
	w.extent = cache.ExtentOf(w.source)
	w.prisms = cache.New(w.source, cache.Config{Style: cache.Style{Naive: w.config.Naive}, Workers: w.config.Workers, Budget: w.config.Budget})
}

// Close stops the workers without waiting for their backlog.
func (w *World) Close() {
	w.dropCubes()
	w.prisms.Close()
	w.lights.Close()
}

// Source returns the world's cells.
func (w *World) Source() hyper.Source { return w.source }

// Stats returns the counts of the cache of cross-sections.
func (w *World) Stats() cache.Stats { return w.prisms.Stats() }

// Err returns the first failure of a job.
func (w *World) Err() error {
	if w.shown != nil {
		return cmp.Or(w.prisms.Err(), w.shown.stream.Err())
	}
	return w.prisms.Err()
}

// Settle waits for the whole view. What it returns depends on the request alone, and is good until the next call.
func (w *World) Settle(r Request) (*Sight, error) {
	goal := cache.Goal{Pose: r.Pose, Radius: r.Radius, Flanks: r.Lamps}
	if r.Cubes {
		goal.Radius = 0
	}
	w.prisms.Aim(goal)
	err := w.prisms.Wait()
	if r.Cubes {
		err = cmp.Or(err, w.settleCubes(r))
	} else {
		w.showPrisms(r)
	}
	w.sight.Fog = w.view.Complete
	w.finish(r, true)
	return &w.sight, err
}

// Update returns at once with what has arrived, dt seconds after the last call. It is good until the next call.
func (w *World) Update(r Request, dt float64) *Sight {
	if w.regrown {
		// A failure shows in Err.
		_, _ = w.Settle(r)
	}
	ahead := w.motion.predict(r.Pose, dt)
	if r.Cubes && w.updateCubes(r) {
		w.prisms.Aim(cache.Goal{Pose: w.sight.Pose, Flanks: r.Lamps})
	} else {
		w.prisms.Aim(cache.Goal{Pose: r.Pose, Radius: r.Radius, Flanks: r.Lamps, Eager: !r.Cubes, Ahead: ahead})
		w.showPrisms(r)
	}
	w.sight.Fog = easeFog(w.sight.Fog, w.view.Complete, r.Radius, dt)
	w.finish(r, w.edited)
	return &w.sight
}

func (w *World) showPrisms(r Request) {
	if !r.Cubes {
		w.dropCubes()
	}
	w.view.Update(w.prisms, r.Pose, r.Radius)
	w.sight.View, w.sight.Source, w.sight.Pose, w.sight.Cubes = &w.view, w.source, r.Pose, false
}

// easeFog draws the fog in at once and lets it out over about a second.
func easeFog(fog, complete, radius, dt float64) float64 {
	return min(complete, fog+dt*(radius/4+3*(complete-fog)))
}

// finish adds what is near the eye to the sight.
func (w *World) finish(r Request, wait bool) {
	w.edited, w.regrown = false, false
	if w.sight.Light = nil; r.Lamps {
		w.sight.Light = w.lights.Update(w.prisms, w.sight.Pose, wait)
	}
	w.probe[0] = hyper.Column{Foot: w.view.EyeCell(), Cells: w.cell[:]}
	w.sight.Source.Fill(w.probe[:])
	w.sight.Medium = w.cell[0]
}
