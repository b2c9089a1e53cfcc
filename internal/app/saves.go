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

	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/cli"
	"github.com/hypercut/hypercut/internal/crash"
	"github.com/hypercut/hypercut/internal/recipe"
	"github.com/hypercut/hypercut/internal/store"
	"github.com/hypercut/hypercut/internal/worlds"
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
	switch w.Name = worlds.Identity(w.Name); w.Name {
	case worlds.Terrain:
		return fmt.Sprintf("seed-%d.hypercut", o.Seed)
	case worlds.Flat:
		return fmt.Sprintf("flat-%d.hypercut", o.Seed)
	}
	if worlds.IsFile(o.World.Name) {
		w.Name, _ = filepath.Abs(o.World.Name)
	}
	sum := sha256.Sum256(fmt.Appendln(nil, w.Name, o.Seed, w.Resolution, w.Axes, w.Spacing, w.Array))
	return fmt.Sprintf("%.40s-%x.hypercut", worlds.Identity(w.Name), sum[:6])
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
		a.savePath, a.onlyEdits = filepath.Join(folder, "hypercut", defaultSave(o)), worlds.KindOf(o.World.Name) != worlds.Landscape
	}
	if a.savePath == "" || !store.Exists(a.savePath) {
		return nil
	}
	open := store.Open
	if a.onlyLooking {
		open = store.OpenCopy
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
	case !named || worlds.Identity(is) == worlds.Identity(was):
	case worlds.IsFile(is) && worlds.IsFile(was) && worlds.KindOf(is) == worlds.KindOf(was):
		slog.Warn(fmt.Sprintf("the save %q was made over %q, and its edits now lie over %q", a.savePath, worlds.Identity(was), worlds.Identity(is)))
	default:
		return fmt.Errorf("the save %q is of the world %q, not %q", a.savePath, worlds.Identity(was), worlds.Identity(is))
	}
	if a.recipe != nil || len(flags) == 0 {
		return nil
	}
	if a.options, err = o.Over(flags, a.savePath); err == nil && !o.WorldGiven() && worlds.IsFile(was) {
		if a.options.World.Name, err = (&recipe.File{Path: was}).Find(a.savePath); err != nil {
			return fmt.Errorf("%w; name it with --world", err)
		}
	}
	return err
}

func (v *visit) createSave(state store.State) (err error) {
	o := v.options
	if o.Save == "" {
		// If this fails, making the file says why.
		_ = os.MkdirAll(filepath.Dir(v.savePath), 0o777)
	}
	v.save, err = store.Create(v.savePath, store.World{Seed: o.Seed, Generator: terrain4d.Version, State: v.withSource(state)})
	return err
}

// withSource adds the flags that open the world as it now is.
func (v *visit) withSource(state store.State) store.State {
	state.Source = v.options.WorldFlags()
	if name := v.options.World.Name; worlds.IsFile(name) {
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
func (v *visit) stateToKeep() store.State {
	state := v.game.State()
	if was := v.away; was != nil && v.game.Edits.Version() == v.arrived {
		state.Pose, state.Yaw, state.Pitch, state.Hour, state.Flying = was.Pose, was.Yaw, was.Pitch, was.Hour, was.Flying
	}
	return state
}

// Save implements game.Host.
func (a *app) Save(state store.State) error {
	a.away = nil
	return a.keep(state)
}

func (a *app) keep(state store.State) error {
	if a.save == nil && a.onlyEdits {
		return a.createSave(state)
	} else if a.save == nil {
		return errNoSave
	}
	// An older state must not land after this one.
	_ = a.awaitAutosave()
	return a.write(state)
}

func (v *visit) write(state store.State) error {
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
	if input, _ := os.Stat(a.options.World.Name); worlds.IsFile(a.options.World.Name) && os.SameFile(output, input) {
		return fmt.Errorf("cannot write %q: it is the world's own file", path)
	}
	return capture.Check(path)
}

// Load implements game.Host.
func (a *app) Load() (store.State, error) {
	if a.save == nil {
		return store.State{}, errNoSave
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
