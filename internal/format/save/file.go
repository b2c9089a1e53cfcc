package save

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// applicationID is "HCut", in the SQLite header.
const applicationID = 0x48437574

// checkHeader refuses a file that is not a save before SQLite, which might alter it, sees it.
func checkHeader(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is a folder or a device, not a file")
	}
	var h [100]byte
	n, _ := io.ReadFull(f, h[:])
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(h[at:])) }
	const magic = "SQLite format 3\x00"
	switch pageSize := int64(binary.BigEndian.Uint16(h[16:])); {
	case n == 0:
		return errors.New("the file is empty")
	case string(h[:min(n, len(magic))]) != magic[:min(n, len(magic))] || n == len(h) && number(68) != applicationID:
		return errors.New("it is not a hypercut save")
	case number(60) > Format:
		return fmt.Errorf("it has format %d, from a newer hypercut; this one reads up to %d", number(60), Format)
	case n < len(h) || info.Size() < pageSize*number(28) && !Exists(path+"-journal"):
		// With a journal, a write was cut short, and SQLite will take it back.
		return errors.New("the file is truncated")
	}
	return nil
}

// ErrTaken is the cause when another program has made or written a save that this one took for its own.
var ErrTaken = errors.New("another hypercut has just written it")

// errInUse is the cause when another program holds a save's lock.
var errInUse = errors.New("another hypercut has it open")

// Create makes a save and opens it. The file appears whole or not at all, and never replaces another. Of programs that
// race to make one, at most one succeeds, and the others get [ErrTaken].
func Create(path string, state State) (*File, error) {
	written, err := place(path, &state)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("there is no folder %q", filepath.Dir(path))
	case errors.Is(err, fs.ErrExist):
		err = ErrTaken
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the save %q: %w", path, plainly(err))
	}
	// Another program may have opened it since it appeared.
	f, err := (&File{path: path, onDisk: written}).Reopen()
	if errors.Is(err, errInUse) {
		return nil, fmt.Errorf("cannot make the save %q: %w", path, ErrTaken)
	}
	return f, err
}

// place writes a save under a passing name, and then gives it its own.
func place(path string, state *State) (contents, error) {
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".hypercut-%x.tmp", rand.Uint64()))
	defer func() {
		_ = os.Remove(temporary)
		_ = os.Remove(temporary + "-journal")
	}()
	written, err := fill(temporary, state)
	if err != nil {
		return written, err
	}
	err = os.Link(temporary, path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = renameToNew(temporary, path)
	}
	return written, err
}

// renameToNew stands in for a hard link where there are none. A rename replaces any file, so it first claims the name.
func renameToNew(from, to string) error {
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	// Nothing was written to it.
	_ = claim.Close()
	if err = os.Rename(from, to); err != nil {
		_ = os.Remove(to)
	}
	return err
}

func fill(path string, state *State) (contents, error) {
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return contents{}, err
	}
	db, err := connect(path)
	if err != nil {
		return contents{}, err
	}
	written, err := writeContents(db, new(contents), state)
	return written, cmp.Or(err, db.Close())
}

// plainly puts a cause in a user's words.
func plainly(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return explainDatabase(err)
}
