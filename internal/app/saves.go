package app

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hypercut/hypercut/internal/capture"
	"github.com/hypercut/hypercut/internal/store"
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

// openSave opens the run's save if it has one and it exists, and takes the seed from it.
// In a window each seed has its own.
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
		a.savePath = filepath.Join(folder, "hypercut", fmt.Sprintf("seed-%d.hypercut", o.Seed))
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
	seed := a.save.World().Seed
	if o.SeedGiven && seed != o.Seed {
		return fmt.Errorf("--seed %d contradicts the save %q, whose seed is %d", o.Seed, a.savePath, seed)
	}
	o.Seed = seed
	return nil
}

// createSave makes the save, if the run is to have one and there is none yet.
func (a *app) createSave() (err error) {
	if a.savePath != "" && a.save == nil && !a.onlyLooking {
		if a.options.Save == "" {
			// If this fails, making the file says why.
			_ = os.MkdirAll(filepath.Dir(a.savePath), 0o777)
		}
		a.save, err = store.Create(a.savePath, store.World{Seed: a.options.Seed, Generator: terrain4d.Version, State: a.game.State()})
	}
	return err
}

var errNoSave = errors.New("there is no save; name one with --save")

// Save implements game.Host.
func (a *app) Save(state store.State) error {
	if a.save == nil {
		return errNoSave
	}
	// An older state must not land after this one.
	_ = a.awaitAutosave()
	return a.write(state)
}

func (a *app) write(state store.State) error {
	// --3d forces the flat cut, which is no reason to lose the player's own.
	if a.options.ThreeD {
		state.Pose.Angles = a.save.World().Pose.Angles
	}
	return a.save.Write(state)
}

// checkOutput refuses a path that cannot be written, or that is the save.
func (a *app) checkOutput(path string) error {
	output, _ := os.Stat(path)
	save, _ := os.Stat(a.savePath)
	if a.savePath != "" && (os.SameFile(output, save) || filepath.Clean(path) == filepath.Clean(a.savePath)) {
		return fmt.Errorf("cannot write %q: it is the save", path)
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
	if a.saving != nil && len(a.saving) == 0 {
		return nil
	}
	err, state, done := a.awaitAutosave(), a.game.State(), make(chan error, 1)
	a.saving = done
	go func() { done <- a.write(state) }()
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
	if a.save != nil {
		// That the player's work is at risk matters more than whatever else went wrong.
		err = cmp.Or(a.Save(a.game.State()), err)
	}
	return err
}
