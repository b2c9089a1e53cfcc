package app

import (
	"fmt"
	"log/slog"

	"github.com/hypercut/hypercut/internal/block"
	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/engine"
	"github.com/hypercut/hypercut/internal/hud"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/ui"
)

// batch runs the script, if there is one, and then makes every file and report that was asked for.
func (a *app) batch() error {
	o := a.options
	for _, path := range [...]string{o.ShotFile, o.DepthFile, o.DumpFile} {
		if path == "" {
			continue
		}
		if err := a.checkOutput(path); err != nil {
			return err
		}
	}
	script := func() error { return nil }
	if o.Script != "" {
		text, name, err := openScript(o.Script)
		if err != nil {
			return err
		}
		defer func() { _ = text.Close() }()
		script = func() error { return a.saved(func() error { return a.runScript(text, name) }) }
	}
	drawing := func(f func(*engine.Engine) error) func() error {
		return func() error {
			e, err := a.engineNow()
			if err != nil {
				return err
			}
			return f(e)
		}
	}

	for _, task := range [...]struct {
		asked bool
		run   func() error
	}{
		// GL comes first, so that a run that cannot draw has done nothing.
		{o.NeedsGL(), drawing(func(*engine.Engine) error { return nil })},
		{true, a.start},
		{true, script},
		{o.Dump != nil, func() error { return capture.Cells(o.DumpFile, a.game.Edits, *o.Dump) }},
		{o.Bench, a.count},
		{o.Bench4D, a.benchCut},
		{o.Verify, a.verify},
		{o.ShotFile != "", func() error { return a.Shot(o.ShotFile) }},
		{o.DepthFile != "", drawing(a.writeDepth)},
		{o.Validate, drawing(a.validate)},
		{o.BenchFrame, drawing(a.benchFrame)},
		{o.Soak > 0, drawing(a.soak)},
	} {
		if !task.asked {
			continue
		}
		if err := task.run(); err != nil {
			return err
		}
	}
	return nil
}

// Shot implements game.Host.
func (a *app) Shot(path string) error {
	return a.writePicture(path, &a.game.Spec, a.session == nil)
}

// writePicture settles the view, so that the same settings give the same bytes.
func (a *app) writePicture(path string, spec *shot.Spec, withOverlay bool) error {
	if err := a.checkOutput(path); err != nil {
		return err
	}
	e, err := a.engineNow()
	if err == nil {
		err = e.Settle(spec)
	}
	if err != nil {
		return err
	}
	if medium := e.Last.Sight.Medium; medium.Opaque() {
		slog.Warn(fmt.Sprintf("the eye is inside %s, so the picture looks through the ground", block.Table[medium].Name))
	}
	if withOverlay && (a.game.HUD || a.game.Ghosts) {
		var canvas ui.Canvas
		canvas.Begin(spec.Width, spec.Height)
		new(hud.HUD).Draw(&canvas, a.game, spec)
		if err := e.Renderer.Stamp(&canvas); err != nil {
			return err
		}
	}
	return capture.PNG(path, e.Renderer.Picture())
}

func (a *app) writeDepth(e *engine.Engine) error {
	distances, err := e.Distances(a.game.Spec)
	if err != nil {
		return err
	}
	return capture.Depth(a.options.DepthFile, distances, a.game.Spec.Width, a.game.Spec.Height)
}
