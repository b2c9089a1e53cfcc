package app

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/model"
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
	for _, t := range [...]task{
		// GL comes first, so that a run that cannot draw has done nothing.
		{cli.NeedsGL(s), a.needGraphics},
		{true, a.start},
		{script != nil, func() error { return a.runScript(script) }},
		// A script or a session hears signals itself, so that it can save.
		{!config.BenchSoak.Given(s), exitOnInterrupt},
		{config.Exact.Get(s), a.printSection},
		{config.SliceFile.Given(s), a.writeSlice},
		{config.Export.Given(s), a.export},
		{config.DumpCells.Given(s), a.writeDump},
		{config.Bench.Get(s), a.count},
		{config.Bench4D.Get(s), a.benchCut},
		{config.Verify.Get(s), a.verify},
		{config.ShotFile.Given(s), a.writeShot},
		{config.ClipFile.Given(s), a.writeClip},
		{config.DepthFile.Given(s), a.writeDepth},
		{config.Validate.Get(s), a.validate},
		{config.BenchFrame.Get(s), a.benchFrame},
		{config.BenchSoak.Given(s), a.soak},
	} {
		if !t.asked {
			continue
		}
		if err := t.run(); err != nil {
			return err
		}
	}
	return nil
}

// checkOutputs reports what would keep any file from being written, before work on it starts.
func (a *app) checkOutputs() error {
	s := a.settings
	var paths []string
	for _, file := range [...]*config.Setting[string]{config.ShotFile, config.DepthFile, config.DumpFile, config.SliceFile} {
		if path, given := file.Lookup(s); given {
			paths = append(paths, path)
		}
	}
	if config.ClipFile.Given(s) {
		output := clip.OutputOf(s)
		if err := output.CheckTools(); err != nil {
			return err
		}
		paths = append(paths, output.FileOf(config.FrameRange.Get(s).X))
	}
	if path, given := config.Export.Lookup(s); given {
		// A script may yet move the eye, and an exact section has no bounds.
		if _, _, err := a.exported(); err != nil && !config.Script.Given(s) && !config.Exact.Get(s) {
			return err
		}
		paths = append(paths, model.Files(path)...)
	}
	for _, path := range paths {
		if err := a.checkOutput(path); err != nil {
			return err
		}
	}
	return nil
}

// checkOutput refuses a path that cannot be written, or that is the save or the world.
func (a *app) checkOutput(path string) error {
	output, _ := os.Stat(path)
	isOutput := func(other string) bool {
		info, _ := os.Stat(other)
		return os.SameFile(output, info)
	}
	if save := a.keeper.path; save != "" && (isOutput(save) || filepath.Clean(path) == filepath.Clean(save)) {
		return fmt.Errorf("cannot write %q: it is the save", path)
	}
	if name := a.world.Source.Origin().Name(); catalog.IsFile(name) && isOutput(name) {
		return fmt.Errorf("cannot write %q: it is the world's own file", path)
	}
	return atomicfile.Check(path)
}
