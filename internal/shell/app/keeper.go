package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// keeper looks after a visit's save. The zero keeper has none.
type keeper struct {
	path string
	// file is nil until the save has been made, and for one that was only read.
	file *save.File
	// autosaving has the result of a write on another goroutine.
	autosaving chan error

	// readOnly is set if the save is read and then let go.
	readOnly bool
	// editsOnly is set if nobody asked for the save, and its world is mostly looked at. It is then made once there are
	// edits or marks, and its pose is not resumed.
	editsOnly bool
	// inDataFolder is set if the save is in the program's own folder, which may have yet to be made.
	inDataFolder bool
	// keepsAngles is set under --3d, whose flat cut is no reason to lose the player's own.
	keepsAngles bool

	// held is the saved state from before a picture or a view was opened, and heldAt the version of the edits then.
	held   *save.State
	heldAt uint64
	// heldWorld is nil once the run's own world is the one to store.
	heldWorld *heldWorld
}

var errNoSave = errors.New("there is no save; name one with --save")

// wants reports whether there is a save to write to, or should be one.
func (k *keeper) wants(hasWork bool) bool { return k.file != nil || k.editsOnly && hasWork }

// ensure makes a save that was asked for and is not there yet.
func (k *keeper) ensure(state save.State) error {
	if k.path == "" || k.file != nil || k.readOnly || k.editsOnly {
		return nil
	}
	return k.create(state)
}

func (k *keeper) create(state save.State) (err error) {
	if k.inDataFolder {
		// If this fails, making the file says why.
		_ = os.MkdirAll(filepath.Dir(k.path), 0o777)
	}
	state.Source = storedSource(state.Source)
	k.file, err = save.Create(k.path, state)
	return err
}

// createLate makes a save for edits that are there already. If another program has taken its name since this one
// started, they get a save beside that one, and the error says where.
func (k *keeper) createLate(state save.State) error {
	taken := k.create(state)
	if !errors.Is(taken, save.ErrTaken) {
		return taken
	}
	k.path = atomicfile.Unused(k.path)
	if err := k.create(state); err != nil {
		return err
	}
	return fmt.Errorf("%w; these edits are saved in %q instead", taken, k.path)
}

// storedSource returns a source's settings as a save keeps them: with a file's whole path, and no name for the terrain.
func storedSource(settings config.Values) config.Values {
	name := config.World.Get(settings)
	if name == catalog.Terrain {
		return settings.Without(config.World)
	}
	return config.World.With(settings, catalog.Place(name))
}

// keep returns once a state is on the disk.
func (k *keeper) keep(state save.State) error {
	// An older state must not land after this one.
	_ = k.await()
	return k.keepNow(state)
}

// keepIfNew is keep, but leaves a save alone that holds the state already. So a look at an old one does not migrate it.
func (k *keeper) keepIfNew(state save.State) error {
	_ = k.await()
	if k.file != nil && k.file.Holds(k.toStore(state)) {
		return nil
	}
	return k.keepNow(state)
}

// keepNow is keep, without waiting for an autosave.
func (k *keeper) keepNow(state save.State) error {
	switch {
	case k.file != nil:
		return k.stepAside(k.file.Write(k.toStore(state)), state)
	case k.editsOnly:
		return k.createLate(state)
	}
	return errNoSave
}

// stepAside takes how a write has ended. If another tab has written the save meanwhile, the state gets one beside that.
func (k *keeper) stepAside(err error, state save.State) error {
	if !errors.Is(err, save.ErrTaken) {
		return err
	}
	k.close()
	k.inDataFolder = false
	return k.createLate(state)
}

// collect returns how an autosave has ended, if one has.
func (k *keeper) collect(state func() save.State) error {
	if len(k.autosaving) == 0 {
		return nil
	}
	return k.stepAside(k.await(), state())
}

func (k *keeper) toStore(state save.State) save.State {
	state.Source = storedSource(state.Source)
	if k.keepsAngles {
		state.Player.Pose.Angles = k.file.State().Player.Pose.Angles
	}
	return state
}

// autosave starts writing on another goroutine, unless the last write is still going. It returns how that one ended.
func (k *keeper) autosave(state save.State) error {
	if k.file == nil {
		return k.keep(state)
	}
	if k.autosaving != nil && len(k.autosaving) == 0 {
		return nil
	}
	err := k.await()
	k.keepBeside(state)
	return err
}

// keepBeside starts writing on another goroutine, and returns what waits for that on any.
func (k *keeper) keepBeside(state save.State) (wait func() error) {
	if k.file == nil {
		err := k.keep(state)
		return func() error { return err }
	}
	// An older state must not land after this one.
	_ = k.await()
	file, stored, done := k.file, k.toStore(state), make(chan error, 1)
	k.autosaving = done
	write := sync.OnceValue(func() error { return file.Write(stored) })
	go crash.Guarded(func() { done <- write() })()
	return write
}

// await returns how the autosave in hand ends, if there is one.
func (k *keeper) await() error {
	if k.autosaving == nil {
		return nil
	}
	err := <-k.autosaving
	k.autosaving = nil
	return err
}

// load returns what is saved.
func (k *keeper) load() (save.State, error) {
	if k.file == nil {
		return save.State{}, errNoSave
	}
	_ = k.await()
	return k.file.State(), nil
}

// holdPlace keeps the saved player where they are for as long as the edits stay at a version.
func (k *keeper) holdPlace(saved *save.State, version uint64) { k.held, k.heldAt = saved, version }

func (k *keeper) withHeldPlace(state save.State, version uint64) save.State {
	if k.held != nil && version == k.heldAt {
		state.Player = k.held.Player
		state.World.Hour = k.held.World.Hour
	}
	return state
}

// reopen takes back a save that was closed, unless another program has written it since.
func (k *keeper) reopen(closed *save.File) (err error) {
	if closed != nil {
		k.file, err = closed.Reopen()
	}
	return err
}

func (k *keeper) close() {
	if k.file != nil {
		_ = k.await()
		// All that was written is committed already.
		_ = k.file.Close()
		k.file = nil
	}
}
