package app

import (
	"fmt"
	"log/slog"
	"os"
	"slices"
	"syscall"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/format/model"
	"github.com/hypercut/hypercut/internal/format/npy"
	"github.com/hypercut/hypercut/internal/shell/engine"
)

// batch runs the script, if there is one, and then makes every file and report that was asked for.
func (a *app) batch() error {
	o := a.options
	if err := a.checkOutputs(); err != nil {
		return err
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
		// A script or a session hears signals itself, so that it can save.
		{o.Soak == 0, exitOnInterrupt},
		{a.game.Spec.Exact, a.printSection},
		{o.SliceFile != "", a.writeSlice},
		{o.Export != "", a.export},
		{o.Dump != nil, func() error { return npy.WriteCells(o.DumpFile, a.game.Edits, *o.Dump) }},
		{o.Bench, a.count},
		{o.Bench4D, a.benchCut},
		{o.Verify, a.verify},
		{o.ShotFile != "", a.writeShot},
		{o.ClipFile != "", a.writeClip},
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

// checkOutputs reports what would keep any file from being written, before work on it starts.
func (a *app) checkOutputs() error {
	o := a.options
	paths := []string{o.ShotFile, o.DepthFile, o.DumpFile, o.SliceFile}
	if o.ClipFile != "" {
		output := o.ClipOutput(&a.game.Spec)
		if err := output.CheckTools(); err != nil {
			return err
		}
		paths = append(paths, output.FileOf(o.FirstFrame))
	}
	if o.Export != "" {
		// A script may yet move the eye.
		if _, _, err := a.exported(); err != nil && o.Script == "" && !a.game.Spec.Exact {
			return err
		}
		paths = append(paths, model.Files(o.Export)...)
	}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == "" }) {
		if err := a.checkOutput(path); err != nil {
			return err
		}
	}
	return nil
}

// exitOnInterrupt makes a signal take away the files that are not whole yet, and end the run.
func exitOnInterrupt() error {
	signals, _ := interrupts()
	go func() {
		// A closed pipe shows as an error where it is written to.
		s := <-signals
		for ; s == syscall.SIGPIPE; s = <-signals {
		}
		atomicfile.Abandon()
		slog.Error(fmt.Sprintf("stopped by a signal (%v)", s))
		os.Exit(1)
	}()
	return nil
}
