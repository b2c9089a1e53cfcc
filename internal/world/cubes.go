package world

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream"
	"github.com/hypercut/hypercut/slice"
)

// cubeView is one cut as an ordinary 3D world: a source with one layer in w, seen through the flat cut.
type cubeView struct {
	cut    slice.Cut
	angles hyper.Angles
	source hyper.Source
	stream *stream.Stream
}

func (w *World) newCubeView(pose slice.Pose) *cubeView {
	c := &cubeView{cut: pose.Cut(), angles: pose.Angles}
	c.source = c.cut.Cubes(w.source)
	c.stream = stream.New(c.source, stream.Config{
		Style:   stream.Style{Naive: w.config.Naive, Flat: true},
		Workers: w.config.Workers,
		Budget:  w.config.Budget / 8,
	})
	return c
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

func (w *World) settleCubes(r Request) error {
	if w.shown == nil || w.shown.cut != r.Pose.Cut() {
		w.dropCubes()
		w.shown = w.newCubeView(r.Pose)
	}
	w.shown.stream.Aim(stream.Goal{Pose: r.Pose.InCubes(&w.shown.cut), Radius: r.Radius})
	err := w.shown.stream.Wait()
	w.showCubes(r)
	return err
}

// cubeMargin is how far past the radius cubes are built, for the eye to move in while they are.
const cubeMargin = 8

// updateCubes reports whether there is a cube view to show. A new one is finished even if the cut has moved on,
// or a turning player would never get one, and it replaces the old one whole.
func (w *World) updateCubes(r Request) bool {
	if w.next != nil && w.next.stream.Stats().Idle {
		w.shown.close()
		w.shown, w.next = w.next, nil
	}
	if w.next == nil && (w.shown == nil || w.shown.cut != r.Pose.Cut()) {
		w.next = w.newCubeView(r.Pose)
		w.next.stream.Aim(stream.Goal{Pose: r.Pose.InCubes(&w.next.cut), Radius: r.Radius + cubeMargin})
	}
	if w.shown == nil {
		return false
	}
	w.shown.stream.Aim(stream.Goal{Pose: r.Pose.InCubes(&w.shown.cut), Radius: r.Radius + cubeMargin})
	w.showCubes(r)
	return true
}

func (w *World) showCubes(r Request) {
	c := w.shown
	w.view.Update(c.stream, r.Pose.InCubes(&c.cut), r.Radius)
	pose := r.Pose
	if c.cut != pose.Cut() {
		pose = slice.Pose{Eye: pose.Eye.Add(c.cut.Frame().N.Scale(-c.cut.Distance(pose.Eye))), Angles: c.angles}
	}
	w.sight.View, w.sight.Source, w.sight.Pose, w.sight.Cubes = &w.view, c.source, pose, true
}
