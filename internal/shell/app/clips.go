package app

import (
	"cmp"
	"image"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/format/clip"
)

// loop is the shots of a clip.
type loop struct {
	start        scene.Shot
	sweep        clip.Sweep
	frames, rate int
	// clockRuns is set if time passes from frame to frame.
	clockRuns bool
}

// shot returns a frame's, which depends on its number alone.
func (l *loop) shot(number int) scene.Shot {
	shot := l.start
	if l.clockRuns {
		shot.Time.Clock += int64(number) * scene.TicksPerSecond / int64(l.rate)
	}
	return l.sweep.At(shot, l.sweep.InLoop(number, l.frames))
}

// paletteSamples returns small frames from all through a loop, whatever part of it is being made.
func (a *app) paletteSamples(l *loop) (samples []*image.RGBA, err error) {
	// The number is odd, so that those on the way back are not those on the way out.
	const most, width = 11, 256
	count := min(most, l.frames)
	for i := range count {
		shot := l.shot(i * l.frames / count)
		out := &shot.Output
		scale := max(1, max(out.Width, out.Height)/width)
		out.Width, out.Height = max(out.Width/scale, 1), max(out.Height/scale, 1)
		out.Samples = 1
		img, _, err := a.picture(shot)
		if err != nil {
			return nil, err
		}
		samples = append(samples, img)
	}
	return samples, nil
}

// clipFrames returns the half-open range of the frames that are written.
func clipFrames(s config.Values) (first, end int) {
	if part, given := config.FrameRange.Lookup(s); given {
		return part.X, part.Y
	}
	return 0, config.Frames.Get(s)
}

func (a *app) writeClip() error {
	s := a.settings
	sweep, err := clip.SweepOf(s, config.Clip, a.world.Source, a.player.Pose)
	if err != nil {
		return err
	}
	l := &loop{start: a.shot(), sweep: sweep, frames: config.Frames.Get(s), rate: config.FPS.Get(s), clockRuns: config.ClipClock.Get(s)}
	output := clip.OutputOf(s)
	w, err := output.Open(func() ([]*image.RGBA, error) { return a.paletteSamples(l) })
	if err != nil {
		return err
	}
	defer w.Discard()

	first, end := clipFrames(s)
	advance, finish := a.track("clip", int64(end-first))
	defer finish()
	// Each frame is encoded while the next is drawn.
	encoded := make(chan error, 1)
	encoded <- nil
	for number := first; number < end; number++ {
		shot := l.shot(number)
		img, _, err := a.picture(shot)
		if err = cmp.Or(<-encoded, err, a.breathe()); err != nil {
			return err
		}
		frame := clip.Frame{Number: number, Picture: img, Recipe: a.recipeOf(&shot, output.FileOf(number))}
		if number == first && output.IsNumbered() {
			a.warnIfIncomplete(frame.Recipe, output.Path)
		}
		go crash.Guarded(func() { encoded <- w.Add(frame) })()
		advance(1)
	}
	if err := <-encoded; err != nil {
		return err
	}
	return w.Finish()
}
