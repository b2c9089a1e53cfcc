package save

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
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

// connect takes the file for this program alone, and makes sure that it can be written.
func connect(path string) (*sql.DB, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	location := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(full), "/"),
		RawQuery: "mode=rw&_pragma=locking_mode(exclusive)&_pragma=synchronous(full)",
	}
	db, err := sql.Open("sqlite", location.String())
	if err != nil {
		return nil, err
	}
	// The lock lives with the connection.
	db.SetMaxOpenConns(1)
	if _, err := db.Exec("BEGIN EXCLUSIVE; CREATE TABLE probe(x); ROLLBACK"); err != nil {
		return nil, cmp.Or(err, db.Close())
	}
	return db, nil
}

// Create makes a save and opens it. The file appears whole or not at all, and never replaces another.
func Create(path string, w World) (*Save, error) {
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".hypercut-%x.tmp", rand.Uint64()))
	defer func() { _, _ = os.Remove(temporary), os.Remove(temporary+"-journal") }()
	err := fill(temporary, &w)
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

func fill(path string, w *World) error {
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return err
	}
	db, err := connect(path)
	if err != nil {
		return err
	}
	if _, err = db.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, Format, schema)); err == nil {
		err = writeWorld(db, new(World), w)
	}
	return cmp.Or(err, db.Close())
}

// plainly puts a cause in a user's words.
func plainly(err error) error {
	if path := (*fs.PathError)(nil); errors.As(err, &path) {
		return path.Err
	}
	cause := (*sqlite.Error)(nil)
	if !errors.As(err, &cause) {
		return err
	}
	switch cause.Code() & 0xff {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return errors.New("another hypercut has it open")
	case sqlite3.SQLITE_FULL:
		return errors.New("the disk is full")
	case sqlite3.SQLITE_IOERR:
		return errors.New("the disk is full or failing")
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return errors.New("the file or its folder is read-only")
	}
	return fmt.Errorf("it is damaged (%w)", err)
}
