package app

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/terrain4d"
)

// dataFolder returns where this system keeps a user's own data.
func dataFolder() (string, error) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return os.UserConfigDir()
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// defaultSave returns the name of the save that a window keeps for a world.
func defaultSave(o *cli.Options) string {
	w := o.World
	switch w.Name = catalog.Identity(w.Name); w.Name {
	case catalog.Terrain:
		return fmt.Sprintf("seed-%d.hypercut", o.Seed)
	case catalog.Flat:
		return fmt.Sprintf("flat-%d.hypercut", o.Seed)
	}
	if catalog.IsFile(o.World.Name) {
		w.Name, _ = filepath.Abs(o.World.Name)
	}
	sum := sha256.Sum256(fmt.Appendln(nil, w.Name, o.Seed, w.Resolution, w.Axes, w.Spacing, w.Array))
	return fmt.Sprintf("%.40s-%x.hypercut", catalog.Identity(w.Name), sum[:6])
}

// openSave opens the run's save if it has one and it exists, and takes the seed and the world from it.
func (a *app) openSave(inWindow bool) (err error) {
	o := a.options
	if a.savePath = o.Save; o.Save == "" && inWindow {
		if a.recipe != nil && len(a.recipe.Edits) > 0 {
			slog.Warn("the picture has edits of its own, so this world is not saved; name a new save with --save")
			return nil
		}
		folder, err := dataFolder()
		if err != nil {
			return fmt.Errorf("there is nowhere to keep the world (%w); name a file with --save", err)
		}
		a.savePath, a.onlyEdits = filepath.Join(folder, "hypercut", defaultSave(o)), catalog.KindOf(o.World.Name) != catalog.Landscape
	}
	if a.savePath == "" || !save.Exists(a.savePath) {
		return nil
	}
	open := save.Open
	if a.onlyLooking {
		open = save.OpenCopy
	}
	if a.save, err = open(a.savePath); err != nil {
		return err
	}
	saved := a.save.World()
	if o.SeedGiven && saved.Seed != o.Seed {
		return fmt.Errorf("--seed %d contradicts the save %q, whose seed is %d", o.Seed, a.savePath, saved.Seed)
	}
	if o.Save != "" {
		err = a.takeWorld(saved.Source)
	}
	a.options.Seed = saved.Seed
	return err
}

// takeWorld makes the save's world the run's. Its file may have moved, and other flags may differ.
func (a *app) takeWorld(flags []string) error {
	o := a.options
	bare, _ := cli.Parse(nil)
	own, err := bare.Over(flags, a.savePath)
	if err != nil {
		return err
	}
	was, is := own.World.Name, o.World.Name
	switch named := o.WorldGiven() || a.recipe != nil; {
	case !named || catalog.Identity(is) == catalog.Identity(was):
	case catalog.IsFile(is) && catalog.IsFile(was) && catalog.KindOf(is) == catalog.KindOf(was):
		slog.Warn(fmt.Sprintf("the save %q was made over %q, and its edits now lie over %q", a.savePath, catalog.Identity(was), catalog.Identity(is)))
	default:
		return fmt.Errorf("the save %q is of the world %q, not %q", a.savePath, catalog.Identity(was), catalog.Identity(is))
	}
	if a.recipe != nil || len(flags) == 0 {
		return nil
	}
	if a.options, err = o.Over(flags, a.savePath); err == nil && !o.WorldGiven() && catalog.IsFile(was) {
		if a.options.World.Name, err = (&picture.File{Path: was}).Find(a.savePath); err != nil {
			return fmt.Errorf("%w; name it with --world", err)
		}
	}
	return err
}

func (v *visit) createSave(state save.State) (err error) {
	o := v.options
	if o.Save == "" {
		// If this fails, making the file says why.
		_ = os.MkdirAll(filepath.Dir(v.savePath), 0o777)
	}
	v.save, err = save.Create(v.savePath, save.World{Seed: o.Seed, Generator: terrain4d.Version, State: v.withSource(state)})
	return err
}

// withSource adds the flags that open the world as it now is.
func (v *visit) withSource(state save.State) save.State {
	state.Source = v.options.WorldFlags()
	if name := v.options.World.Name; catalog.IsFile(name) {
		path, _ := filepath.Abs(name)
		state.Source = append(state.Source, "--world="+path)
	}
	return state
}

func (a *app) closeSave() {
	if a.save != nil {
		_ = a.awaitAutosave()
		// All that was written is committed already.
		_, a.save = a.save.Close(), nil
	}
}

// hasWorkToSave reports whether there is a save, or edits that should have one.
func (v *visit) hasWorkToSave() bool { return v.save != nil || v.onlyEdits && !v.game.Edits.Empty() }

var errNoSave = errors.New("there is no save; name one with --save")

// stateToKeep is the game's, except that looking at a picture does not move the player until they build or ask to save.
func (v *visit) stateToKeep() save.State {
	state := v.game.State()
	if was := v.away; was != nil && v.game.Edits.Version() == v.arrived {
		state.Pose, state.Yaw, state.Pitch, state.Hour, state.Flying = was.Pose, was.Yaw, was.Pitch, was.Hour, was.Flying
	}
	return state
}

// Save implements game.Host.
func (a *app) Save(state save.State) error {
	a.away = nil
	return a.keep(state)
}

func (a *app) keep(state save.State) error {
	if a.save == nil && a.onlyEdits {
		return a.createSave(state)
	} else if a.save == nil {
		return errNoSave
	}
	// An older state must not land after this one.
	_ = a.awaitAutosave()
	return a.write(state)
}

func (v *visit) write(state save.State) error {
	// --3d forces the flat cut, which is no reason to lose the player's own.
	if v.options.ThreeD {
		state.Pose.Angles = v.save.World().Pose.Angles
	}
	return v.save.Write(v.withSource(state))
}

// checkOutput refuses a path that cannot be written, or that is the save or the world.
func (a *app) checkOutput(path string) error {
	output, _ := os.Stat(path)
	save, _ := os.Stat(a.savePath)
	if a.savePath != "" && (os.SameFile(output, save) || filepath.Clean(path) == filepath.Clean(a.savePath)) {
		return fmt.Errorf("cannot write %q: it is the save", path)
	}
	if input, _ := os.Stat(a.options.World.Name); catalog.IsFile(a.options.World.Name) && os.SameFile(output, input) {
		return fmt.Errorf("cannot write %q: it is the world's own file", path)
	}
	return atomicfile.Check(path)
}

// Load implements game.Host.
func (a *app) Load() (save.State, error) {
	if a.save == nil {
		return save.State{}, errNoSave
	}
	_ = a.awaitAutosave()
	return a.save.World().State, nil
}

// autosave starts writing on another goroutine, unless the last write is still going. It returns how that one ended.
func (a *app) autosave() error {
	if a.save == nil {
		return a.keep(a.stateToKeep())
	}
	if a.saving != nil && len(a.saving) == 0 {
		return nil
	}
	err, state, done := a.awaitAutosave(), a.stateToKeep(), make(chan error, 1)
	a.saving = done
	// A copy, because the visit and its options may change meanwhile.
	v := a.visit
	v.options = new(*a.options)
	go crash.Guarded(func() { done <- v.write(state) })()
	return err
}

func (a *app) awaitAutosave() (err error) {
	if a.saving != nil {
		err, a.saving = <-a.saving, nil
	}
	return err
}

// saved runs f, and saves whether or not it fails.
func (a *app) saved(f func() error) error {
	err := f()
	if a.hasWorkToSave() {
		// That the player's work is at risk matters more than whatever else went wrong.
		err = cmp.Or(a.keep(a.stateToKeep()), err)
	}
	return err
}
