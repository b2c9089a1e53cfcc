package app

import (
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/clip"
	"github.com/hypercut/hypercut/internal/format/model"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// usedFile is a file that a run reads or writes.
type usedFile struct {
	path string
	id   atomicfile.Identity
	// setting is the one that names it, and role what an error calls it.
	setting *config.Setting[string]
	role    string
}

// usedFiles are a run's inputs and outputs. No output may be another of them.
type usedFiles struct{ inputs, outputs []usedFile }

// filesOf returns the files that some settings name. Of a clip's numbered pictures it has the first alone.
func filesOf(s config.Values) (f usedFiles) {
	input := func(setting *config.Setting[string], role string, paths ...string) {
		for _, path := range paths {
			f.inputs = append(f.inputs, usedFile{path, atomicfile.Identify(path), setting, role})
		}
	}
	input(config.World, "the world's own file", catalog.Files(config.World.Get(s))...)
	if path, given := config.Save.Lookup(s); given {
		// SQLite keeps a write in hand beside the save.
		input(config.Save, "the save", path, path+"-journal", path+"-wal")
	}
	if path := config.Script.Get(s); path == "-" {
		input(config.Script, "the script", "/dev/stdin")
	} else if path != "" {
		input(config.Script, "the script", path)
	}
	if path, given := config.ConfigFile.Lookup(s); given {
		input(config.ConfigFile, "the settings file", path)
	}
	if path, given := config.From.Lookup(s); given {
		input(config.From, "the picture of --from", path)
	}
	for _, setting := range outputSettings {
		for _, path := range outputPaths(s, setting) {
			f.outputs = append(f.outputs, output(setting, path))
		}
	}
	return f
}

var outputSettings = [...]*config.Setting[string]{
	config.ShotFile, config.SVGFile, config.DepthFile, config.DumpFile, config.SliceFile, config.ClipFile, config.Export,
	config.CPUProfile, config.Trace,
}

func outputPaths(s config.Values, setting *config.Setting[string]) []string {
	path, given := setting.Lookup(s)
	switch {
	case !given:
		return nil
	case setting == config.Export:
		return model.Files(path)
	case setting == config.ClipFile:
		first, _ := clipFrames(s)
		return []string{new(clip.OutputOf(s)).FileOf(first)}
	}
	return []string{path}
}

func output(setting *config.Setting[string], path string) usedFile {
	return usedFile{path, atomicfile.Identify(path), setting, "written by --" + setting.Name}
}

// checkAll refuses the first output that is another of the files, or cannot be written.
func (f usedFiles) checkAll() error {
	for _, out := range f.outputs {
		if err := f.check(out); err != nil {
			return err
		}
	}
	return nil
}

func (f usedFiles) check(out usedFile) error {
	if err := f.checkClash(out); err != nil {
		return err
	}
	return atomicfile.Check(out.path)
}

func (f usedFiles) checkClash(out usedFile) error {
	// A picture may be made again in its own place, since the new one has the settings too.
	isPicture := out.setting == nil || out.setting == config.ShotFile || out.setting == config.ClipFile
	for _, other := range slices.Concat(f.inputs, f.outputs) {
		harmless := other.setting == out.setting || other.setting == config.From && isPicture
		if !harmless && out.id.Is(other.id) {
			return fmt.Errorf("cannot write %q: it is %s", out.path, other.role)
		}
	}
	return nil
}

// files returns those of the visit, with the ones that were found and not typed.
func (a *app) files() usedFiles {
	s := config.World.With(a.settings, a.world.Source.Origin().Name())
	if a.keeper.path != "" {
		s = config.Save.With(s, a.keeper.path)
	}
	if a.preferences.path != "" {
		s = config.ConfigFile.With(s, a.preferences.path)
	}
	return filesOf(s)
}

// checkPicture refuses a path that a command or a key must not write a picture to.
func (a *app) checkPicture(path string) error {
	return a.files().check(usedFile{path: path, id: atomicfile.Identify(path)})
}

// checkClip refuses a clip that ffmpeg cannot make, or that has a later frame where another file is.
func (a *app) checkClip() error {
	files, out := a.files(), clip.OutputOf(a.settings)
	first, end := clipFrames(a.settings)
	for number := first + 1; number < end && out.IsNumbered(); number++ {
		if err := files.checkClash(output(config.ClipFile, out.FileOf(number))); err != nil {
			return err
		}
	}
	return out.CheckTools()
}
