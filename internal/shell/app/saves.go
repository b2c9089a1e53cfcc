package app

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/picture"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/shell/cli"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// dataFolder returns where this system keeps a user's own data for hypercut.
func dataFolder() (string, error) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		folder, err := os.UserConfigDir()
		return filepath.Join(folder, "hypercut"), err
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return filepath.Join(folder, "hypercut"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "hypercut"), err
}

// defaultSave returns the name of the save that a window keeps for a world. Users' saves are found by it, so it must
// never change.
func defaultSave(settings config.Values) string {
	name, seed := config.World.Get(settings), config.Seed.Get(settings)
	identity := catalog.Identity(name)
	switch identity {
	case catalog.Terrain:
		return fmt.Sprintf("seed-%d.hypercut", seed)
	case catalog.Flat:
		return fmt.Sprintf("flat-%d.hypercut", seed)
	}
	place := identity
	if catalog.IsFile(name) {
		place = catalog.Place(name)
	}
	resolution, given := config.Resolution.Lookup(settings)
	if !given {
		resolution = 0
	}
	key := fmt.Appendln(nil, place, seed, resolution, config.Axes.Get(settings), config.Spacing.Get(settings), config.Array.Get(settings))
	sum := sha256.Sum256(key)
	return fmt.Sprintf("%.40s-%x.hypercut", identity, sum[:6])
}

// open opens the run's save if it has one and that exists, and gives the options its seed and its world. from is the
// picture that the run starts from, if any.
func (k *keeper) open(options *cli.Options, from *sourcePicture, inWindow bool) (*save.State, error) {
	settings := options.Settings()
	if err := k.choose(settings, from, inWindow); err != nil || k.path == "" || !save.Exists(k.path) {
		return nil, err
	}
	// A picture must not lock or change the world that it only looks at.
	k.readOnly = config.Save.Given(settings) && !config.Save.Given(options.Typed) && cli.IsBatch(settings)
	saved, err := k.read()
	if err != nil {
		return nil, err
	}
	seed := config.Seed.Get(saved.Source)
	if asked, given := config.Seed.Lookup(settings); given && asked != seed {
		return nil, fmt.Errorf("--seed %d contradicts the save %q, whose seed is %d", asked, k.path, seed)
	}
	if config.Save.Given(settings) {
		err = takeWorld(options, saved.Source, k.path, from != nil)
	}
	options.Stored = config.Seed.With(options.Stored, seed)
	return &saved, err
}

// choose settles which save the run has, if any.
func (k *keeper) choose(settings config.Values, from *sourcePicture, inWindow bool) error {
	k.path = config.Save.Get(settings)
	k.keepsAngles = config.ThreeD.Get(settings)
	if k.path != "" || !inWindow {
		return nil
	}
	if from.carriesEdits() {
		slog.Warn("the picture has edits of its own, so this world is not saved; name a new save with --save")
		return nil
	}
	folder, err := dataFolder()
	if err != nil {
		return fmt.Errorf("there is nowhere to keep the world (%w); name a file with --save", err)
	}
	k.path = filepath.Join(folder, defaultSave(settings))
	k.inDataFolder = true
	k.editsOnly = catalog.KindOf(config.World.Get(settings)) != catalog.LandscapeKind
	return nil
}

func (k *keeper) read() (state save.State, err error) {
	if k.readOnly {
		return save.Peek(k.path)
	}
	if k.file, err = save.Open(k.path); err != nil {
		return state, err
	}
	return k.file.State(), nil
}

// takeWorld makes a save's world the run's, unless a picture has given one. Its file may have moved.
func takeWorld(options *cli.Options, saved config.Values, path string, fromPicture bool) error {
	was, is := config.World.Get(saved), config.World.Get(options.Settings())
	typed := config.World.Given(options.Typed)
	switch before, now := catalog.Identity(was), catalog.Identity(is); {
	case !typed && !fromPicture, before == now:
	case catalog.IsFile(is) && catalog.IsFile(was) && catalog.KindOf(is) == catalog.KindOf(was):
		slog.Warn(fmt.Sprintf("the save %q was made over %q, and its edits now lie over %q", path, before, now))
	default:
		return fmt.Errorf("the save %q is of the world %q, not %q", path, before, now)
	}
	if fromPicture || !config.World.Given(saved) {
		return nil
	}
	if !typed && catalog.IsFile(was) {
		found, err := (&picture.File{Path: was}).Find(path)
		if err != nil {
			return fmt.Errorf("%w; name it with --world", err)
		}
		saved = config.World.With(saved, found)
	}
	return options.LayOver(saved, path)
}
