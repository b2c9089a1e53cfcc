// Package app wires the parts together for each way of running. frame.go has a window's frame from top to bottom, and
// batch.go a run with no window.
package app

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/format/library"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/shell/display"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/terrain4d"
)

// app is one run of the program.
type app struct {
	*visit
	system      display.System
	preferences *settingsFile
	library     *library.Library
	// chosen is what opened the world, if the menu has led to it.
	chosen     *config.Values
	checkpoint checkpoint
	// lasting are the typed settings that hold for a world that is opened later too.
	lasting       config.Values
	beganAtObject bool
	// isPlainStart is set if the command line has asked for no world or place.
	isPlainStart bool
	// labels are nil, for the usual ones, unless there is a window.
	labels *action.Labels

	out      io.Writer
	printErr error
	// quiet is set while nobody is there to read what the game prints.
	quiet bool
	quit  bool
	// filesChecked is set once it is known that no output is another of the run's files.
	filesChecked bool
	// signals has those that ask a script or a window to stop.
	signals <-chan os.Signal

	// These are nil in a run that has no use for them.
	graphics *graphics
	session  *session
	job      *job
	page     display.Page
	serving  serving
}

// Main runs the program on the main thread, and returns its exit status. Results go to out, and logs to standard error.
func Main(args []string, out io.Writer, system display.System) int {
	options, err := cli.Parse(args)
	typed := options.Typed
	slog.SetDefault(slog.New(newLogHandler(typed)))
	a := &app{system: system, out: out}
	fail := func(p *crash.Panic) {
		a.checkpoint.report(p, os.Stderr)
		atomicfile.Abandon()
		os.Exit(1)
	}
	crash.Handle(fail)
	// Closing is not deferred: after a panic the save is still needed, and the rest may hang.
	defer crash.Guard()

	if err == nil {
		err = a.runProfiled(options)
	}
	if bug, ok := errors.AsType[*crash.Panic](err); ok {
		fail(bug)
	}
	a.close()
	if err == nil {
		return 0
	}
	slog.Error(err.Error())
	if errors.As(err, new(cli.UsageError)) {
		return 2
	}
	return 1
}

func (a *app) run(options cli.Options) error {
	typed := options.Typed
	asJSON := config.JSON.Get(typed)
	switch {
	case config.Help.Get(typed):
		cli.WriteHelp(a.out)
		return nil
	case config.Version.Get(typed):
		fmt.Fprintf(a.out, "hypercut %s, terrain generator %d\n", Version(), terrain4d.Version)
		return nil
	case config.ListViews.Get(typed):
		return listViews(a.out, asJSON)
	case config.ListWorlds.Get(typed):
		return listWorlds(a.out, asJSON)
	case config.ListLessons.Get(typed):
		return listLessons(a.out, asJSON)
	}

	inWindow := !cli.IsBatch(typed) && !config.Host.Given(typed) && a.system.HasScreen()
	if err := a.open(options, inWindow); err != nil {
		return err
	}
	if config.ListBlocks.Get(typed) {
		return listBlocks(a.out, a.world.Edits.Blocks(), asJSON)
	}

	// The heap is nearly all meshes, which hold no pointers, so collecting often is cheap and halves the peak.
	// The ballast is never touched, so it takes no memory; it keeps a small heap from being collected all the time.
	debug.SetGCPercent(10)
	ballast := make([]byte, 48<<20)
	defer runtime.KeepAlive(ballast)

	switch {
	case config.Host.Given(typed):
		// Its heap is not meshes, and costs more to collect.
		debug.SetGCPercent(40)
		return a.serve()
	case cli.IsBatch(typed):
		return a.batch()
	case inWindow:
		return a.play()
	}
	path := atomicfile.Unused("hypercut.png")
	if err := atomicfile.Check(path); err != nil {
		return err
	}
	a.configure(config.ShotFile.With(a.settings, path))
	if err := a.batch(); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "There is no display to open a window on, so the view was rendered to %s\n", path)
	return nil
}

// open reads the settings file, and opens the first world.
func (a *app) open(options cli.Options, inWindow bool) (err error) {
	if a.preferences, err = openSettings(config.ConfigFile.Get(options.Typed), inWindow); err != nil {
		return err
	}
	a.library = openLibrary(inWindow)
	options.Preferred = a.preferred()
	if err = a.openFirst(options, inWindow); err != nil {
		return err
	}
	a.page, _ = a.system.(display.Page)
	a.hire()
	a.lasting = options.Typed.Lasting()
	_, a.beganAtObject = a.world.Source.(catalog.Object)
	err = a.files().checkAll()
	a.filesChecked = err == nil
	return err
}

// start is called once the run is sure to go ahead, so that a failure before it is one line alone and makes no save.
func (a *app) start() error {
	if err := a.keeper.ensure(a.state()); err != nil {
		return err
	}
	a.note(a.shot())
	origin := a.world.Source.Origin()
	slog.Info(origin.About, "world", parse.WithoutSecrets(origin.Name()), "seed", origin.Seed())
	for _, warning := range append(a.warnings, a.shortfall()) {
		if warning != "" {
			slog.Warn(warning)
		}
	}
	return nil
}

func (a *app) close() {
	if a.visit != nil {
		a.logChunks()
		a.stop()
	}
	if a.graphics != nil {
		a.graphics.close()
	}
}

// stamped is set by the linker when an archive is built.
var stamped string

// Version returns the program's version.
func Version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
