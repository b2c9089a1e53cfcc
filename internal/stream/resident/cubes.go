package resident

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// cubeView is one cut as an ordinary 3D world: a source with one layer in w, seen through the flat cut.
type cubeView struct {
	cut    slice.Cut
	angles hyper.Angles
	// from is what it was made for.
	from   Request
	source hyper.Source
	stream *cache.Stream
}

func (w *World) newCubeView(r Request) *cubeView {
	c := &cubeView{cut: r.Pose.Cut(), angles: r.Pose.Angles, source: Cubes(w.source, r.Pose, r.Radius), from: r}
	c.stream = w.config.newStream(c.source, Lattice{cache.Style{Flat: true}, r.Pose, r.Radius}, w.config.Budget/8)
	return c
}

// isOutOfHeight reports whether an eye has risen or sunk so far that slanted cubes need other heights.
func (c *cubeView) isOutOfHeight(pose slice.Pose) bool {
	return c.angles.YW != 0 && math.Abs(c.cut.Project(pose.Eye.Sub(c.from.Pose.Eye))[1]) > cubeMargin
}

func (c *cubeView) close() {
	if c != nil {
		c.stream.Close()
	}
}

func (w *World) dropCubes() {
	w.shown.close()
	w.next.close()
	w.shown, w.next = nil, nil
}

// settleCubes waits for the cube view of a request.
func (w *World) settleCubes(r Request) error {
	if w.shown == nil || w.shown.cut != r.Pose.Cut() || r.Pose.Angles.YW != 0 && w.shown.from != r {
		w.dropCubes()
		w.shown = w.newCubeView(r)
	}
	w.shown.stream.Aim(cache.Goal{Pose: r.Pose.InCubes(&w.shown.cut), Radius: r.Radius, Far: r.Far})
	err := w.shown.stream.Wait()
	w.showCubes(r, cache.Settled)
	return err
}

// cubeMargin is how far past the radius cubes are built, for the eye to move in while they are.
const cubeMargin = 8

// updateCubes reports whether there is a cube view to show. A new one is finished even if the cut has moved on,
// or a turning player would never get one, and it replaces the old one whole.
func (w *World) updateCubes(r Request, dt float64) bool {
	if w.next != nil && w.next.stream.Stats().Idle {
		w.shown.close()
		w.shown, w.next = w.next, nil
	}
	if w.next == nil && (w.shown == nil || w.shown.cut != r.Pose.Cut() || w.shown.isOutOfHeight(r.Pose)) {
		w.next = w.newCubeView(r)
		w.next.follow(r, true)
	}
	if w.shown == nil {
		return false
	}
	w.shown.follow(r, false)
	w.showCubes(r, dt)
	return true
}

// follow aims the workers at what a moving eye needs.
func (c *cubeView) follow(r Request, hidden bool) {
	c.stream.Aim(cache.Goal{Pose: r.Pose.InCubes(&c.cut), Radius: r.Radius + cubeMargin, Far: r.Far, StandIns: true, Hidden: hidden})
}

// showCubes puts the shown cube view in the sight. If its cut is an earlier one, the eye is moved onto that cut.
func (w *World) showCubes(r Request, dt float64) {
	c := w.shown
	w.show(c.stream, r.Pose.InCubes(&c.cut), r, dt)
	pose := r.Pose
	if c.cut != pose.Cut() {
		pose = slice.Pose{Eye: pose.Eye.Add(c.cut.Frame().N.Scale(-c.cut.Distance(pose.Eye))), Angles: c.angles}
	}
	w.sight.Source = c.source
	w.sight.Pose = pose
	w.sight.Cubes = true
}
