package app

import (
	"cmp"
	"image"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/shot"
)

// clipFrame returns a frame's settings, which depend on its number alone.
func (a *app) clipFrame(number int) shot.Spec {
	o, spec := a.options, a.game.Spec
	sweep := o.Clip(&spec)
	if o.ClipClock {
		spec.Clock += int64(number) * shot.TicksPerSecond / int64(o.Rate)
	}
	return sweep.At(spec, sweep.InLoop(number, o.Frames))
}

// paletteSamples returns small frames from all through the clip, whatever part of it is being made.
func (a *app) paletteSamples() (samples []*image.RGBA, err error) {
	// An odd number, so that those on the way back are not those on the way out.
	const most, width = 11, 256
	for i := range min(most, a.options.Frames) {
		spec := a.clipFrame(i * a.options.Frames / min(most, a.options.Frames))
		scale := max(1, max(spec.Width, spec.Height)/width)
		spec.Width, spec.Height, spec.Samples = max(spec.Width/scale, 1), max(spec.Height/scale, 1), 1
		img, err := a.picture(&spec)
		if err != nil {
			return nil, err
		}
		samples = append(samples, img)
	}
	return samples, nil
}

func (a *app) writeClip() error {
	o := a.options
	output := o.ClipOutput(&a.game.Spec)
	w, err := output.Open(a.paletteSamples)
	if err != nil {
		return err
	}
	defer w.Discard()
	end := cmp.Or(o.EndFrame, o.Frames)
	bar := progress.Start("clip", int64(end-o.FirstFrame))
	defer bar.Close()

	// Each frame is encoded while the next is drawn.
	encoded := make(chan error, 1)
	encoded <- nil
	for number := o.FirstFrame; number < end; number++ {
		spec := a.clipFrame(number)
		img, err := a.picture(&spec)
		if err = cmp.Or(<-encoded, err); err != nil {
			return err
		}
		frame := clip.Frame{Number: number, Picture: img, Recipe: a.recipeOf(&spec, output.FileOf(number))}
		go crash.Guarded(func() { encoded <- w.Add(frame) })()
		bar.Add(1)
	}
	if err := <-encoded; err != nil {
		return err
	}
	return w.Finish()
}
