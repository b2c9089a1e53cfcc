// Package resident keeps the stacks that a moving player needs, as cross-sections or as cubes, and places the fog.
package resident

import (
	"cmp"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/lamps"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// Config sets a world up.
type Config struct {
	Workers int
	Budget  int // bytes
	Naive   bool
	// Ortho is set if the camera has no perspective.
	Ortho bool
	// Farm, if it is set, builds the stacks.
	Farm Farm
}

// Farm builds stacks of the same world somewhere else.
type Farm interface {
	// Depth is how many orders it takes to keep it busy.
	Depth() int
	Build(Order) (*cache.Stack, error)
}

// Order asks for a stack that is known from some height up. It holds no pointers.
type Order struct {
	Lattice
	Node cache.Node
	Low  int32
}

// Lattice is the world's own, or with a flat style its cubes.
type Lattice struct {
	Style cache.Style
	// Pose and Radius are those that [Cubes] takes.
	Pose   slice.Pose
	Radius float64
}

// newStream starts the workers on a source, which is that of a lattice.
func (c Config) newStream(source hyper.Source, lattice Lattice, budget int) *cache.Stream {
	lattice.Style.Naive, lattice.Style.Closed = c.Naive, c.Ortho
	config := cache.Config{Style: lattice.Style, Workers: c.Workers, Budget: budget}
	if c.Farm != nil {
		config.Workers = c.Farm.Depth()
		config.Fetch = func(node cache.Node, low int32) (*cache.Stack, error) { return c.Farm.Build(Order{lattice, node, low}) }
	}
	return cache.New(source, config)
}

// World keeps the stacks and the light around one eye. It is used from one goroutine.
type World struct {
	source   hyper.Source
	config   Config
	sections *cache.Stream
	view     cache.View
	far      cache.FarView
	lights   *lamps.Lights
	// shown is the cube view on screen, and next the one being built to replace it.
	shown, next *cubeView
	motion      motion
	extent      cache.Extent // of the cached stacks
	// reshaped is set until a change of the world's extent has been meshed.
	reshaped bool
	sight    Sight

	// These read the cell at the eye without allocating.
	probe [1]hyper.Column
	cell  [1]hyper.Block
}

// New starts a world's workers.
func New(source hyper.Source, config Config) *World {
	w := &World{source: source, config: config, lights: lamps.New(source, config.Workers)}
	w.sight.Blocks = traits.Blocks(source)
	w.openStream()
	return w
}

func (w *World) openStream() {
	w.extent = cache.ExtentOf(w.source)
	w.sections = w.config.newStream(w.source, Lattice{}, w.config.Budget)
}

// Close stops the workers without waiting for their backlog.
func (w *World) Close() {
	w.dropCubes()
	w.sections.Close()
	w.lights.Close()
}

// Source returns the world's cells.
func (w *World) Source() hyper.Source { return w.source }

// Sight returns what the last call of Settle or Update did.
func (w *World) Sight() *Sight { return &w.sight }

// Stats returns the counts of the cache of cross-sections.
func (w *World) Stats() cache.Stats { return w.sections.Stats() }

// Err returns the first failure of a job.
func (w *World) Err() error {
	if w.shown != nil {
		return cmp.Or(w.sections.Err(), w.shown.stream.Err())
	}
	return w.sections.Err()
}

// Prepare sets the workers going on what Settle will wait for.
func (w *World) Prepare(r Request) {
	r = r.settled()
	goal := cache.Goal{Pose: r.Pose, Radius: r.Radius, Flanks: r.Lamps, Far: r.Far}
	if r.Cubes {
		goal = cache.Goal{Pose: r.Pose, Flanks: r.Lamps}
	}
	w.sections.Aim(goal)
}

// Settle waits for the whole view. What it returns depends on the request alone, and is good until the next call.
func (w *World) Settle(r Request) (*Sight, error) {
	r = r.settled()
	w.Prepare(r)
	err := w.sections.Wait()
	if r.Cubes {
		err = cmp.Or(err, w.settleCubes(r))
	} else {
		w.showSections(r, cache.Settled)
	}
	if r.Lamps {
		w.lights.Update(w.sections, w.sight.Pose, true)
	}
	w.finish(r)
	return &w.sight, err
}

// Update returns at once with what has arrived, dt seconds after the last call. It is good until the next call.
func (w *World) Update(r Request, dt float64) *Sight {
	if w.reshaped {
		// A failure shows in Err.
		_, _ = w.Settle(r.Near())
	}
	ahead := w.motion.predict(r.Pose, dt)
	if r.Cubes && w.updateCubes(r, dt) {
		w.sections.Aim(cache.Goal{Pose: w.sight.Pose, Flanks: r.Lamps})
		w.followLamps(r, w.sight.Pose)
	} else {
		w.sections.Aim(cache.Goal{
			Pose: r.Pose, Radius: r.Radius, Flanks: r.Lamps, Eager: !r.Cubes, Ahead: ahead, Far: r.Far, StandIns: true,
		})
		w.followLamps(r, r.Pose)
		w.showSections(r, dt)
	}
	w.finish(r)
	return &w.sight
}

func (w *World) followLamps(r Request, pose slice.Pose) {
	if r.Lamps {
		w.lights.Follow(w.sections, pose)
	}
}

func (w *World) showSections(r Request, dt float64) {
	if !r.Cubes {
		w.dropCubes()
	}
	w.show(w.sections, r.Pose, r, dt)
	w.sight.Source = w.source
	w.sight.Pose = r.Pose
	w.sight.Cubes = false
}

// show puts what a stream has in the sight, from a pose in that stream's lattice.
func (w *World) show(stream *cache.Stream, pose slice.Pose, r Request, dt float64) {
	w.sight.View = &w.view
	if r.Far.Distance == 0 {
		w.view.Update(stream, pose, r.Radius)
		w.sight.Detail = cache.Ease(w.sight.Detail, w.view.Complete, r.Radius, dt)
		w.sight = w.sight.Near()
		return
	}
	if w.sight.Far == nil {
		// There is nothing to blend from.
		dt = cache.Settled
	}
	w.far.Update(stream, pose, r.Radius, r.Far, dt)
	w.far.Await()
	// The view comes second, so that it has every stack that the far view leaves to it.
	w.view.Update(stream, pose, r.Radius)
	w.sight.Far = &w.far
	w.sight.Fog = w.far.Horizon
	w.sight.Detail = min(w.far.Detail(), w.far.Horizon)
}

// finish adds what is near the eye to the sight.
func (w *World) finish(r Request) {
	w.reshaped = false
	w.sight.Light = nil
	if r.Lamps {
		w.sight.Light = w.lights
	}
	w.probe[0] = hyper.Column{Foot: w.view.EyeCell(), Cells: w.cell[:]}
	w.sight.Source.Fill(w.probe[:])
	w.sight.Medium = w.cell[0]
}
