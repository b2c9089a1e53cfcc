//go:build !js

package save

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const pageQuery = "SELECT data FROM sqlite_dbpage WHERE pgno = ?"

// connect takes the file for this program alone, and makes sure that it can be written.
func connect(path string) (*sql.DB, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	location := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(full), "/"),
		// On macOS a plain fsync stops at the drive's cache. The wait lets one of two programs that start at once go ahead.
		RawQuery: "mode=rw&_pragma=busy_timeout(100)&_pragma=synchronous(full)&_pragma=fullfsync(on)",
	}
	db, err := sql.Open("sqlite", location.String())
	if err != nil {
		return nil, err
	}
	// The lock lives with the connection.
	db.SetMaxOpenConns(1)
	// It is kept only once it is whole, or two programs could each keep a part and shut the other out.
	if _, err := db.Exec("BEGIN EXCLUSIVE; PRAGMA locking_mode = exclusive; CREATE TABLE probe(x); ROLLBACK"); err != nil {
		return nil, cmp.Or(err, db.Close())
	}
	return db, nil
}

// explainDatabase puts an error of SQLite's in a user's words, and leaves any other as it is.
func explainDatabase(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch cause.Code() & 0xff {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return errInUse
	case sqlite3.SQLITE_FULL:
		return errors.New("the disk is full")
	case sqlite3.SQLITE_IOERR:
		return errors.New("the disk is full or failing")
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return errors.New("the file or its folder is read-only")
	}
	// SQLite may quote several lines of a damaged schema.
	detail, _, _ := strings.Cut(err.Error(), "\n")
	return fmt.Errorf("it is damaged (%.100q)", detail)
}
