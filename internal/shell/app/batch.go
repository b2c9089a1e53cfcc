package app

import (
	"cmp"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// task is a part of a batch run.
type task struct {
	asked bool
	run   func() error
}

// batch runs the script, if there is one, and then makes every file and report that was asked for.
func (a *app) batch() error {
	s := a.settings
	if err := a.checkOutputs(); err != nil {
		return err
	}
	var script *script
	if path, given := config.Script.Lookup(s); given {
		var err error
		if script, err = openScript(path); err != nil {
			return err
		}
		defer script.close()
	}
	if config.ShotFile.Given(s) && !s.HasAny(config.Script, config.Sheet) {
		a.anticipate(true)
	}
	for _, t := range [...]task{
		// GL comes first, so that a run that cannot draw has done nothing.
		{cli.NeedsGL(s), a.needGraphics},
		{true, a.start},
		// A scene's script may have spoken already.
		{true, func() error { return a.handle(a.player.TakeEvents()) }},
		{script != nil, func() error { return a.runScript(script) }},
		{a.guest != nil, a.fetchForFiles},
		// A script or a session hears signals itself, so that it can save.
		{!config.BenchSoak.Given(s), exitOnInterrupt},
		{config.Exact.Get(s), a.printSection},
		{config.SliceFile.Given(s), a.writeSlice},
		{config.Export.Given(s), a.export},
		{config.DumpCells.Given(s), a.writeDump},
		{config.Bench.Get(s), a.count},
		{config.Bench4D.Get(s), a.benchCut},
		{config.BenchBodies.Given(s), a.benchBodies},
		{config.BenchLoad.Given(s), a.benchLoad},
		{config.Verify.Get(s), a.verify},
		{config.ShotFile.Given(s), a.writeShot},
		{config.SVGFile.Given(s), func() error { return a.writeSVG(config.SVGFile.Get(s)) }},
		{config.ClipFile.Given(s), a.writeClip},
		{config.DepthFile.Given(s), a.writeDepth},
		{config.Validate.Get(s), a.validate},
		{config.BenchFrame.Get(s), a.benchFrame},
		{config.BenchSoak.Given(s), a.soak},
	} {
		if !t.asked {
			continue
		}
		err := t.run()
		// A file that has changed is the cause of whatever else went wrong.
		if err = cmp.Or(catalog.Check(a.world.Source), err); err != nil {
			return err
		}
	}
	return nil
}

// checkOutputs reports what would keep a clip or an export from being made, before work on it starts.
func (a *app) checkOutputs() error {
	s := a.settings
	if config.ClipFile.Given(s) {
		if err := a.checkClip(); err != nil {
			return err
		}
	}
	if config.Export.Given(s) {
		return a.checkExport()
	}
	return nil
}
