package app

import (
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/internal/block"
	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/engine"
	"github.com/hypercut/hypercut/internal/window"
)

// batch makes every file and report that was asked for.
func (a *app) batch() error {
	o := a.options
	for _, path := range [...]string{o.ShotFile, o.DepthFile, o.DumpFile} {
		if path == "" {
			continue
		}
		if err := capture.Check(path); err != nil {
			return err
		}
	}
	if !o.NeedsGL() {
		a.announce()
		return a.withoutGL()
	}
	context, err := window.Headless()
	if err != nil {
		return err
	}
	return a.withEngine(context, func(e *engine.Engine) error {
		if err := a.withoutGL(); err != nil {
			return err
		}
		return a.withGL(e)
	})
}

// task is one thing that a batch run may be asked for.
type task struct {
	asked bool
	run   func() error
}

func runAsked(tasks ...task) error {
	for _, t := range tasks {
		if !t.asked {
			continue
		}
		if err := t.run(); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) withoutGL() error {
	o := a.options
	return runAsked(
		task{o.Dump != nil, func() error { return capture.Cells(o.DumpFile, a.source, *o.Dump) }},
		task{o.Bench, a.count},
		task{o.Bench4D, a.benchCut},
		task{o.Verify, a.verify},
	)
}

func (a *app) withGL(e *engine.Engine) error {
	o := a.options
	return runAsked(
		task{o.ShotFile != "", func() error { return a.writePicture(e) }},
		task{o.DepthFile != "", func() error { return a.writeDepth(e) }},
		task{o.Validate, func() error { return a.validate(e) }},
		task{o.BenchFrame, func() error { return a.benchFrame(e) }},
		task{o.Soak > 0, func() error { return a.soak(e) }},
	)
}

func (a *app) writePicture(e *engine.Engine) error {
	if err := e.Settle(&a.spec); err != nil {
		return err
	}
	if medium := e.Last.Sight.Medium; medium.Opaque() {
		slog.Warn(fmt.Sprintf("the eye is inside %s, so the picture looks through the ground", block.Table[medium].Name))
	}
	return capture.PNG(a.options.ShotFile, e.Renderer.Picture())
}

func (a *app) writeDepth(e *engine.Engine) error {
	distances, err := e.Distances(a.spec)
	if err != nil {
		return err
	}
	return capture.Depth(a.options.DepthFile, distances, a.spec.Width, a.spec.Height)
}
