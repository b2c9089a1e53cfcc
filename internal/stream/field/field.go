// Package field makes what is drawn of a volume's own values: a cloud, a projection or three slices. It samples the cut, and leaves
// the colours and the threshold to the renderer, so that those change with no new samples.
package field

import (
	"context"
	"image"
	"time"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// View is the field of one shot.
type View struct {
	scene.Field
	Mode config.VolumeMode
	// Current is false while the texels are those of an earlier cut, or of none, and Settled until they are as fine as they will be.
	Current, Settled bool
	// Range is the volume's, unless that is of one value. Labels is set if the colours are those of labels instead.
	Range  config.Interval
	Labels bool
	// Slices are for the panes.
	Slices [3]Slice

	volume  *volume.Volume
	samples *samples
}

// IsMissed reports whether the cut meets nothing of the volume.
func (v *View) IsMissed() bool { return v.Current && len(v.samples.parts) == 0 }

// Maker makes the fields of one array, and keeps what the next may share. It is used from one goroutine.
type Maker struct {
	// A large field has quick samples while the cut moves, and fine ones once that rests.
	quick, fine job
	// last is the request of the last frame, and standIn that of its quick samples.
	last, standIn request
	resting       float64
	progress      *volume.Progress
	encoders      encoders
}

// job is a task whose samples' memory is used again once they are no longer shown.
type job struct {
	parallel.Task[request, *samples]
	held  *samples
	spare []float32
}

// Close gives up the work in hand.
func (m *Maker) Close() {
	m.quick.Cancel()
	m.fine.Cancel()
}

// Settle returns a shot's field, which depends on the shot alone. Its panes are laid out in whichever of some rooms suits them.
func (m *Maker) Settle(source catalog.Sampled, shot *scene.Shot, rooms []image.Rectangle) (*View, error) {
	r := requestFor(source, shot)
	r.isFine = true
	var bar *progress.Bar
	var shown int64
	for !m.seek(&m.fine, r, source, time.Second/4) {
		if total := m.progress.Total.Load(); bar == nil && total > 0 {
			bar = progress.Start("reading", total)
			defer bar.Close()
		}
		if done := m.progress.Done.Load(); bar != nil {
			bar.Add(done - shown)
			shown = done
		}
	}
	view := viewOf(source, shot, m.fine.Value, rooms)
	view.Current, view.Settled = true, true
	return view, m.fine.Err
}

// Timing is that of a window's frame.
type Timing struct {
	// Seconds is how long the last one took, and Wait how long this one may wait for its samples.
	Seconds float64
	Wait    time.Duration
	// Thorough is set if the cut waits for each picture, so that none need be coarse.
	Thorough bool
}

// Update returns a shot's field. If that is not ready in time it is that of an earlier cut, or empty. A chunk that cannot be read
// is left for [catalog.Check] to tell of.
func (m *Maker) Update(source catalog.Sampled, shot *scene.Shot, rooms []image.Rectangle, t Timing) *View {
	const rest = 0.15
	fine := requestFor(source, shot)
	m.resting += t.Seconds
	if fine != m.last {
		m.last, m.standIn, m.resting = fine, m.hurried(fine, source.Volume(), t), 0
		m.fine.Cancel()
	}
	current, settled := m.seek(&m.quick, m.standIn, source, t.Wait), m.standIn == fine
	shown := m.quick.Value
	if !settled && current && m.resting > rest && m.seek(&m.fine, fine, source, 0) {
		shown, settled = m.fine.Value, true
	}
	view := viewOf(source, shot, shown, rooms)
	view.Current, view.Settled = current, current && settled
	return view
}

// While the cut moves there are from fewestQuick to mostQuick samples, and a slice from a pyramid has a side of quickSide.
const fewestQuick, mostQuick, quickSide = 500_000, 9_000_000, 128

// hurried returns the request that stands in for one while the cut moves. That is itself, if the last samples came so quickly that
// its own would make a frame little longer.
func (m *Maker) hurried(r request, v *volume.Volume, t Timing) request {
	const shareOfFrame, leastSeconds = 0.15, 0.006
	most := mostQuick
	switch took, _ := m.quick.Took(); {
	case t.Thorough:
	case v.Levels() > 1 && r.sliced:
		most = quickSide
	case v.Levels() > 1:
		most = fewestQuick
	case m.quick.Value != nil && !r.sliced:
		perSecond := float64(len(m.quick.Value.Values)) / max(took.Seconds(), 1e-6)
		most = int(min(max(perSecond*max(shareOfFrame*t.Seconds, leastSeconds), fewestQuick), mostQuick))
	}
	r.most, r.pooled = min(r.most, most), r.pooled && r.most <= most
	return r
}

// Progress returns how many of the chunks that the work in hand needs it has been through.
func (m *Maker) Progress() (done, total int64) {
	if m.progress == nil {
		return 0, 0
	}
	return m.progress.Done.Load(), m.progress.Total.Load()
}

// seek reports whether a job's samples are those of a request, after waiting for some time at most.
func (m *Maker) seek(j *job, r request, source catalog.Sampled, wait time.Duration) bool {
	ready := j.SeekWith(r, wait, func() func(context.Context) (*samples, error) {
		v, encoder, room, counted := source.Volume(), m.encoders.of(source.Volume(), r.labels), j.spare, new(volume.Progress)
		j.spare, m.progress = nil, counted
		return func(ctx context.Context) (*samples, error) { return r.sample(ctx, v, encoder, room, counted) }
	})
	if j.Value != j.held {
		if j.held != nil {
			j.spare = j.held.Values
		}
		j.held = j.Value
	}
	return ready
}
