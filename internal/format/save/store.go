// Package save keeps a world in one SQLite file.
package save

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
)

// Format is the version of the files that this program writes, and the newest that it reads.
const Format = 1

// State is what changes in a world as it is played. Its maps are not altered once it is made.
type State struct {
	Pose       slice.Pose
	Yaw, Pitch float64
	Hour       float64
	Flying     bool
	Marks      map[string]hyper.Point
	Edits      edit.Bricks
	// Source is the flags that open the world under the edits. The terrain has none.
	Source []string
}

// World is all that a save holds.
type World struct {
	Seed      uint32
	Generator int
	State
}

// Save is an open file, which no other program can use until it is closed. Its methods are safe for concurrent use.
type Save struct {
	path string
	mu   sync.Mutex
	db   *sql.DB
	// onDisk is what the file holds.
	onDisk World
}

// Exists reports whether anything has that name. A link counts even if its target is away.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Open reads a save. Whatever is wrong with one, it is left as it was.
func Open(path string) (*Save, error) { return open(path, path) }

// OpenCopy reads a save as it stands, even if it is read-only or another program has it open. It cannot be written.
func OpenCopy(path string) (*Save, error) {
	folder, err := os.MkdirTemp("", "hypercut")
	if err != nil {
		return nil, fmt.Errorf("cannot copy the save %q: %w", path, plainly(err))
	}
	defer func() { _ = os.RemoveAll(folder) }()
	copied := filepath.Join(folder, "save")
	err = checkHeader(path)
	// The journal is there if a write was cut short.
	for _, suffix := range [...]string{"", "-journal"} {
		if err == nil && Exists(path+suffix) {
			var data []byte
			if data, err = os.ReadFile(path + suffix); err == nil {
				err = os.WriteFile(copied+suffix, data, 0o600)
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the save %q: %w", path, plainly(err))
	}
	s, err := open(path, copied)
	if err != nil {
		return nil, err
	}
	return s, s.Close()
}

func open(path, file string) (*Save, error) {
	s := &Save{path: path}
	err := checkHeader(file)
	if err == nil {
		s.db, err = connect(file)
	}
	if err == nil {
		if s.onDisk, err = readWorld(s.db); err != nil {
			_ = s.db.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the save %q: %w", path, plainly(err))
	}
	return s, nil
}

// World returns what the file holds.
func (s *Save) World() World {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.onDisk
}

// Write stores a state, whole or not at all, and returns once it is on the disk.
func (s *Save) Write(state State) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := World{s.onDisk.Seed, s.onDisk.Generator, state}
	if err := writeWorld(s.db, &s.onDisk, &next); err != nil {
		return fmt.Errorf("cannot write the save %q, which is as it was: %w", s.path, plainly(err))
	}
	s.onDisk = next
	return nil
}

// Close lets go of the file.
func (s *Save) Close() error { return s.db.Close() }
