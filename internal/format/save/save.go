// Package save keeps a world and its player in one SQLite file.
package save

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// Format is the version of the files that this program writes, and the newest that it reads.
const Format = 4

// State is all that a save holds.
type State struct {
	// Source is the settings that open the world under the edits, with its seed.
	Source config.Values
	World  world.State
	Player player.State
}

// File is an open save, which no other program can use until it is closed. Its methods are safe for concurrent use.
type File struct {
	path string
	mu   sync.Mutex
	db   *sql.DB
	// onDisk is what the file holds.
	onDisk contents
}

// Exists reports whether anything has that name. A link counts even if its target is away.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Open reads a save. Whatever is wrong with one, it is left as it was.
func Open(path string) (*File, error) { return open(path, path) }

// Peek reads a save as it stands, even if it is read-only or another program has it open.
func Peek(path string) (State, error) {
	folder, err := os.MkdirTemp("", "hypercut")
	if err != nil {
		return State{}, fmt.Errorf("cannot copy the save %q: %w", path, plainly(err))
	}
	defer func() { _ = os.RemoveAll(folder) }()
	copied := filepath.Join(folder, "save")
	if err := copySave(path, copied); err != nil {
		return State{}, fmt.Errorf("cannot open the save %q: %w", path, plainly(err))
	}
	f, err := open(path, copied)
	if err != nil {
		return State{}, err
	}
	return f.onDisk.State, f.Close()
}

// copySave copies a save with its journal, which is there if a write was cut short.
func copySave(from, to string) error {
	if err := checkHeader(from); err != nil {
		return err
	}
	for _, suffix := range [...]string{"", "-journal"} {
		if !Exists(from + suffix) {
			continue
		}
		if err := copyFile(from+suffix, to+suffix); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return cmp.Or(err, copied.Close())
}

// open reads the save of a path from a file, which may be a copy of it.
func open(path, file string) (*File, error) {
	f := &File{path: path}
	if err := f.read(file); err != nil {
		return nil, fmt.Errorf("cannot open the save %q: %w", path, plainly(err))
	}
	return f, nil
}

func (f *File) read(file string) (err error) {
	if err := checkHeader(file); err != nil {
		return err
	}
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	if f.db, err = connect(file); err != nil {
		return err
	}
	if f.onDisk, err = readContents(f.db, int(info.Size())); err != nil {
		_ = f.db.Close()
	}
	return err
}

// State returns what the file holds.
func (f *File) State() State {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.onDisk.State
}

// Holds reports whether writing a state would store nothing new.
func (f *File) Holds(state State) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.onDisk.holds(&state)
}

// Write stores a state, whole or not at all, and returns once it is on the disk. A file of an older format
// gets the present one.
func (f *File) Write(state State) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	written, err := writeContents(f.db, &f.onDisk, &state)
	if err != nil {
		return fmt.Errorf("cannot write the save %q, which is as it was: %w", f.path, plainly(err))
	}
	f.onDisk = written
	return nil
}

// Reopen opens a file that was closed. It fails with [ErrTaken] if the file no longer holds what it did, since writing
// would then undo another program's work.
func (f *File) Reopen() (*File, error) {
	again, err := Open(f.path)
	if err != nil {
		return nil, err
	}
	if again.onDisk.sum != f.onDisk.sum {
		_ = again.Close()
		return nil, fmt.Errorf("cannot open the save %q: %w", f.path, ErrTaken)
	}
	// These are the same cells, but as the bricks that the caller's world shares.
	again.onDisk.State = f.onDisk.State
	return again, nil
}

// Close lets go of the file.
func (f *File) Close() error { return f.db.Close() }
