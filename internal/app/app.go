// Package app wires the parts together for each way of running.
package app

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"runtime/trace"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/cli"
	"github.com/hypercut/hypercut/internal/engine"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/views"
	"github.com/hypercut/hypercut/internal/window"
	"github.com/hypercut/hypercut/internal/world"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/terrain4d"
)

// app is one run of the program.
type app struct {
	options *cli.Options
	out     io.Writer
	terrain *terrain4d.Terrain
	source  hyper.Source
	spec    shot.Spec
	config  world.Config
	shaders *shaderFolder // nil without --shader-dir
}

// Run does what the options ask, on the main thread. Results go to out, and logs to standard error.
func Run(o *cli.Options, out io.Writer) error {
	slog.SetDefault(slog.New(newLogHandler(o.LogLevel)))
	return recorded(o.CPUProfile, pprof.StartCPUProfile, pprof.StopCPUProfile, func() error {
		return recorded(o.Trace, trace.Start, trace.Stop, func() error { return run(o, out) })
	})
}

// recorded runs f with a profiler writing to path, unless that is empty.
func recorded(path string, start func(io.Writer) error, stop func(), f func() error) error {
	if path == "" {
		return f()
	}
	var result error
	err := capture.Write(path, func(w io.Writer) error {
		if err := start(w); err != nil {
			return err
		}
		defer stop()
		result = f()
		return nil
	})
	return cmp.Or(result, err)
}

func run(o *cli.Options, out io.Writer) error {
	switch {
	case o.Help:
		cli.WriteHelp(out)
		return nil
	case o.Version:
		fmt.Fprintf(out, "hypercut %s, terrain generator %d\n", version(), terrain4d.Version)
		return nil
	case o.ListBlocks:
		return listBlocks(out, o.JSON)
	case o.ListViews:
		return listViews(out, o.JSON)
	}

	terrain := terrain4d.New(o.Seed)
	spec, err := o.Spec(func(view *views.View, spec *shot.Spec) { view.Find(terrain, spec) })
	if err != nil {
		return err
	}
	a := &app{options: o, out: out, terrain: terrain, source: terrain, spec: spec}
	a.config = world.Config{Workers: o.Threads, Budget: cacheBudget(o.CacheMB, spec.Radius), Naive: o.Naive}
	// The heap is nearly all meshes, which hold no pointers, so collecting often is cheap and halves the peak.
	// The ballast is never touched, so it takes no memory; it keeps a small heap from being collected all the time.
	debug.SetGCPercent(10)
	ballast := make([]byte, 96<<20)
	defer runtime.KeepAlive(ballast)

	switch {
	case o.Batch():
		return a.batch()
	case window.HasDisplay():
		return a.play()
	}
	o.ShotFile = capture.Unused("hypercut.png")
	if err := a.batch(); err != nil {
		return err
	}
	fmt.Fprintf(out, "There is no display to open a window on, so the view was rendered to %s\n", o.ShotFile)
	return nil
}

// cacheBudget is in bytes. By default it holds most of the ball at radius 12, and about two views at a large radius.
func cacheBudget(megabytes, radius int) int {
	if megabytes == 0 {
		megabytes = max(256, radius*radius/3)
	}
	return megabytes << 20
}

// withEngine runs f with an engine that draws in the context, and frees both.
func (a *app) withEngine(context window.Context, f func(*engine.Engine) error) error {
	defer context.Close()
	renderer, err := render.New(context.ProcAddress)
	if err != nil {
		return err
	}
	defer renderer.Close()
	if a.options.ShaderDir != "" {
		a.shaders = &shaderFolder{path: a.options.ShaderDir}
		if _, err := a.shaders.reload(renderer); err != nil {
			return err
		}
	}
	w := world.New(a.source, a.config)
	defer w.Close()
	a.announce()
	return f(engine.New(w, renderer, a.options.Threads))
}

// announce waits until the run is sure to start, so that a failure to is one line alone.
func (a *app) announce() { slog.Info(fmt.Sprint("seed ", a.options.Seed)) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
