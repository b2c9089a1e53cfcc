// Package app wires the parts together for each way of running.
package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"runtime/trace"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/glcontext"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/engine"
	"github.com/hypercut/hypercut/internal/shell/window"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/terrain4d"
)

// app is one run of the program.
type app struct {
	visit
	out      io.Writer
	printErr error
	// quiet is set while nobody is there to read what the game prints.
	quiet      bool
	checkpoint checkpoint
	settings   *settingsFile

	// These are nil in a run that has no use for them.
	context glcontext.Context
	engine  *engine.Engine
	shaders *shaderFolder
	session *session
}

// Main runs the program on the main thread, and returns its exit status. Results go to out, and logs to standard error.
func Main(args []string, out io.Writer) int {
	o, err := cli.Parse(args)
	slog.SetDefault(slog.New(newLogHandler(o.LogLevel, o.LogJSON)))
	a := &app{visit: visit{options: o}, out: out}
	fail := func(p *crash.Panic) {
		a.crashed(p, os.Stderr)
		atomicfile.Abandon()
		os.Exit(1)
	}
	crash.Handle(fail)
	// Closing is not deferred: after a panic the save is still needed, and the rest may hang.
	defer crash.Guard()
	if err == nil {
		err = recorded(o.CPUProfile, pprof.StartCPUProfile, pprof.StopCPUProfile, func() error {
			return recorded(o.Trace, trace.Start, trace.Stop, a.run)
		})
	}
	if bug := (*crash.Panic)(nil); errors.As(err, &bug) {
		fail(bug)
	}
	if a.close(); err == nil {
		return 0
	}
	if slog.Error(err.Error()); errors.As(err, new(cli.UsageError)) {
		return 2
	}
	return 1
}

// recorded runs f with a profiler writing to path, unless that is empty.
func recorded(path string, start func(io.Writer) error, stop func(), f func() error) error {
	if path == "" {
		return f()
	}
	var result error
	err := atomicfile.Write(path, func(w io.Writer) error {
		if err := start(w); err != nil {
			return err
		}
		defer stop()
		result = f()
		return nil
	})
	return cmp.Or(result, err)
}

func (a *app) run() (err error) {
	o, out := a.options, a.out
	switch {
	case o.Help:
		cli.WriteHelp(out)
		return nil
	case o.Version:
		fmt.Fprintf(out, "hypercut %s, terrain generator %d\n", Version(), terrain4d.Version)
		return nil
	case o.ListViews:
		return listViews(out, o.JSON)
	case o.ListWorlds:
		return listWorlds(out, o.JSON)
	}

	inWindow := !o.Batch() && !o.ListBlocks && window.HasDisplay()
	if a.settings, err = openSettings(o.Config, inWindow); err == nil {
		err = a.prepare(inWindow)
	}
	if err != nil {
		return err
	}
	if o = a.options; o.ListBlocks {
		return listBlocks(out, a.game.Edits.Blocks(), o.JSON)
	}
	// The heap is nearly all meshes, which hold no pointers, so collecting often is cheap and halves the peak.
	// The ballast is never touched, so it takes no memory; it keeps a small heap from being collected all the time.
	debug.SetGCPercent(10)
	ballast := make([]byte, 48<<20)
	defer runtime.KeepAlive(ballast)

	switch {
	case o.Batch():
		return a.batch()
	case inWindow:
		return a.play()
	}
	o.ShotFile = atomicfile.Unused("hypercut.png")
	if err := a.batch(); err != nil {
		return err
	}
	fmt.Fprintf(out, "There is no display to open a window on, so the view was rendered to %s\n", o.ShotFile)
	return nil
}

// openEngine makes the engine in a context, which it takes over.
func (a *app) openEngine(context glcontext.Context) error {
	a.context = context
	renderer, err := render.NewRenderer(context, a.options.Threads)
	if err != nil {
		return err
	}
	a.engine = a.newEngine(renderer)
	if a.options.ShaderDir != "" {
		a.shaders = &shaderFolder{path: a.options.ShaderDir}
		_, err = a.shaders.reload(renderer)
	}
	return err
}

func (a *app) newEngine(renderer *render.Renderer) *engine.Engine {
	g := a.game
	return engine.New(resident.New(g.Edits, a.config), world.NewOutdoors(a.options.Seed, g.World.Land, g.Edits), renderer)
}

// restartEngine stops all that reads the world, lets change replace that, and starts again.
func (a *app) restartEngine(change func()) {
	if a.engine == nil {
		change()
		return
	}
	a.engine.Stop()
	change()
	a.engine = a.newEngine(a.engine.Renderer)
}

// engineNow returns the engine, told of every edit so far. A batch run that never draws never makes one.
func (a *app) engineNow() (*engine.Engine, error) {
	if a.engine == nil {
		context, err := render.Headless()
		if err != nil && window.HasX() {
			context, err = window.Hidden()
		}
		if err == nil {
			err = a.openEngine(context)
		}
		if err != nil {
			return nil, err
		}
	}
	a.engine.Invalidate(a.game.Edits.TakeChanged())
	return a.engine, nil
}

func (a *app) close() {
	if a.engine != nil {
		a.engine.Stop()
		a.engine.Renderer.Close()
	}
	if a.context != nil {
		a.context.Close()
	}
	a.closeSave()
}

// stamped is set by the linker when an archive is built.
var stamped string

// Version returns the program's.
func Version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
