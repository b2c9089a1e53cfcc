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

// Create makes a save and opens it. The file appears whole or not at all, and never replaces another.
func Create(path string, state State) (*File, error) {
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".hypercut-%x.tmp", rand.Uint64()))
	defer func() { _, _ = os.Remove(temporary), os.Remove(temporary+"-journal") }()
	err := fill(temporary, &state)
	if err == nil {
		// Where there are no hard links, a rename does nearly as well.
		if err = os.Link(temporary, path); err != nil && !Exists(path) {
			err = os.Rename(temporary, path)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no folder %q", filepath.Dir(path))
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the save %q: %w", path, plainly(err))
	}
	return Open(path)
}

func fill(path string, state *State) error {
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return err
	}
	db, err := connect(path)
	if err != nil {
		return err
	}
	_, err = db.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, Format, schema))
	if err == nil {
		err = writeState(db, new(State), state)
	}
	return cmp.Or(err, db.Close())
}

// plainly puts a cause in a user's words.
func plainly(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return explainDatabase(err)
}
