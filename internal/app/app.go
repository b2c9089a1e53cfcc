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

	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/cli"
	"github.com/hypercut/hypercut/internal/edit"
	"github.com/hypercut/hypercut/internal/engine"
	"github.com/hypercut/hypercut/internal/game"
	"github.com/hypercut/hypercut/internal/life"
	"github.com/hypercut/hypercut/internal/recipe"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/store"
	"github.com/hypercut/hypercut/internal/views"
	"github.com/hypercut/hypercut/internal/window"
	"github.com/hypercut/hypercut/internal/world"
	"github.com/hypercut/hypercut/render"
	"github.com/hypercut/hypercut/terrain4d"
)

// app is one run of the program.
type app struct {
	options  *cli.Options
	out      io.Writer
	printErr error
	settings *settingsFile
	terrain  *terrain4d.Terrain
	game     *game.Game
	config   world.Config

	// These are nil or empty in a run that has no use for them.
	recipe   *recipe.Recipe // of --from
	savePath string
	// onlyLooking is set if the save is read and then let go.
	onlyLooking bool
	save        *store.Save
	saving      chan error // the result of an autosave
	context     window.Context
	engine      *engine.Engine
	shaders     *shaderFolder
	session     *session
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

	a, inWindow := &app{options: o, out: out}, !o.Batch() && window.HasDisplay()
	defer a.close()
	if err := a.prepare(inWindow); err != nil {
		return err
	}
	o = a.options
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
	o.ShotFile = capture.Unused("hypercut.png")
	if err := a.batch(); err != nil {
		return err
	}
	fmt.Fprintf(out, "There is no display to open a window on, so the view was rendered to %s\n", o.ShotFile)
	return nil
}

// cacheBudget is in bytes. By default it holds the half of the ball nearest the cut at radius 12, and about two views at a large radius.
func cacheBudget(megabytes, radius int) int {
	if megabytes == 0 {
		megabytes = max(200, radius*radius/3)
	}
	return megabytes << 20
}

// prepare reads the settings and the save, and sets the game up.
func (a *app) prepare(inWindow bool) (err error) {
	if err := a.readRecipe(); err != nil {
		return err
	}
	o := a.options
	if a.settings, err = openSettings(o.Config, inWindow); err == nil {
		err = a.openSave(inWindow)
	}
	if err != nil {
		return err
	}
	spec, state := shot.Default(), store.State{Flying: !inWindow}
	spec.Seed = o.Seed
	spec.Fov, spec.Quality = a.settings.Fov, a.settings.Quality
	if a.save != nil {
		state = a.save.World().State
		spec.Pose, spec.Yaw, spec.Pitch, spec.Hour = state.Pose, state.Yaw, state.Pitch, state.Hour
	}
	if err := a.followRecipe(&state); err != nil {
		return err
	}
	a.terrain = terrain4d.New(o.Seed)
	if spec, err = o.Spec(spec, a.save != nil, func(view *views.View, spec *shot.Spec) { view.Find(a.terrain, spec) }); err != nil {
		return err
	}
	a.game = game.New(spec, edit.New(a.terrain, state.Edits), state.Marks, a)
	a.game.Locked, a.game.HUD, a.game.Flying = o.ThreeD, o.HUD, state.Flying
	a.config = world.Config{Workers: o.Threads, Budget: cacheBudget(o.CacheMB, spec.Radius), Naive: o.Naive}
	if a.onlyLooking {
		_, a.save = a.save.Close(), nil
	}
	return a.restoreOverlay()
}

// start is called once the run is sure to, so that a failure before it is one line alone and makes no save.
func (a *app) start() error {
	err := a.createSave()
	if err == nil {
		slog.Info(fmt.Sprint("seed ", a.options.Seed))
	}
	return err
}

// openEngine makes the engine in a context, which it takes over.
func (a *app) openEngine(context window.Context) error {
	a.context = context
	renderer, err := render.New(context.ProcAddress)
	if err != nil {
		return err
	}
	a.engine = engine.New(world.New(a.game.Edits, a.config), life.New(a.options.Seed, a.terrain, a.game.Edits), renderer, a.options.Threads)
	if a.options.ShaderDir != "" {
		a.shaders = &shaderFolder{path: a.options.ShaderDir}
		_, err = a.shaders.reload(renderer)
	}
	return err
}

// engineNow returns the engine, told of every edit so far. A batch run that never draws never makes one.
func (a *app) engineNow() (*engine.Engine, error) {
	if a.engine == nil {
		context, err := window.Headless()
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
		a.engine.World.Close()
		a.engine.Life.Close()
		a.engine.Renderer.Close()
	}
	if a.context != nil {
		a.context.Close()
	}
	if a.save != nil {
		// All that was written is committed already.
		_ = a.save.Close()
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
