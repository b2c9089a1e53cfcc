package save

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

// Positions are in billionths of a cell, and the cut's angles in 2^-32 of a turn. The source is a JSON list. See edit.Encoder for cells.
const schema = `
CREATE TABLE world (
	id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL, generator INTEGER NOT NULL,
	x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL,
	zw INTEGER NOT NULL, xw INTEGER NOT NULL, yw INTEGER NOT NULL,
	yaw REAL NOT NULL, pitch REAL NOT NULL, hour REAL NOT NULL, flying INTEGER NOT NULL,
	source TEXT NOT NULL DEFAULT '[]');
CREATE TABLE marks (name TEXT PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL);
CREATE TABLE bricks (x INTEGER, y INTEGER, z INTEGER, w INTEGER, cells BLOB NOT NULL, PRIMARY KEY (x, y, z, w)) WITHOUT ROWID;`

func readWorld(db *sql.DB) (w World, err error) {
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict != "ok" {
		return w, cmp.Or(err, errors.New("it is damaged"))
	}
	var source []byte
	eye, angles := &w.Pose.Eye, &w.Pose.Angles
	err = db.QueryRow("SELECT seed, generator, x, y, z, w, zw, xw, yw, yaw, pitch, hour, flying, source FROM world").Scan(
		&w.Seed, &w.Generator, &eye[0], &eye[1], &eye[2], &eye[3], &angles.ZW, &angles.XW, &angles.YW, &w.Yaw, &w.Pitch, &w.Hour, &w.Flying, &source)
	switch {
	case err != nil || !eye.InBounds() || json.Unmarshal(source, &w.Source) != nil || !(math.Abs(w.Yaw) <= 1e6 && math.Abs(w.Pitch) <= 90 && w.Hour >= 0 && w.Hour <= 1):
		return w, errors.New("it is damaged: its seed or pose is missing or out of range")
	case w.Generator != terrain4d.Version:
		return w, fmt.Errorf("its terrain is of generator %d, and this hypercut has %d", w.Generator, terrain4d.Version)
	}

	if len(w.Source) == 0 {
		w.Source = nil
	}
	w.Marks, w.Edits = map[string]hyper.Point{}, edit.Bricks{}
	err = eachRow(db, "SELECT name, x, y, z, w FROM marks", func(rows *sql.Rows) error {
		var (
			name string
			p    hyper.Point
		)
		err := rows.Scan(&name, &p[0], &p[1], &p[2], &p[3])
		w.Marks[name] = p
		return err
	})
	return w, cmp.Or(err, eachRow(db, "SELECT x, y, z, w, cells FROM bricks", func(rows *sql.Rows) (err error) {
		var (
			key   hyper.Brick
			cells sql.RawBytes
		)
		if err = rows.Scan(&key[0], &key[1], &key[2], &key[3], &cells); err == nil {
			w.Edits[key], err = edit.Decode(key, cells)
		}
		return err
	}))
}

func eachRow(db *sql.DB, query string, f func(*sql.Rows) error) error {
	rows, err := db.Query(query)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = f(rows)
	}
	return cmp.Or(err, rows.Err(), rows.Close())
}

// writeWorld turns a file that holds one world into another, in one transaction.
func writeWorld(db *sql.DB, old, w *World) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	// After the first failure nothing more is tried.
	exec := func(statement string, values ...any) {
		if err == nil {
			_, err = tx.Exec(statement, values...)
		}
	}
	eye, angles := w.Pose.Eye, w.Pose.Angles
	// Strings always encode.
	source, _ := json.Marshal(append([]string{}, w.Source...))
	exec("INSERT OR REPLACE INTO world VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		w.Seed, w.Generator, eye[0], eye[1], eye[2], eye[3], angles.ZW, angles.XW, angles.YW, w.Yaw, w.Pitch, w.Hour, w.Flying, string(source))
	if !maps.Equal(old.Marks, w.Marks) {
		exec("DELETE FROM marks")
		for name, p := range w.Marks {
			exec("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", name, p[0], p[1], p[2], p[3])
		}
	}
	for key := range old.Edits {
		if w.Edits[key] == nil {
			exec("DELETE FROM bricks WHERE (x, y, z, w) = (?, ?, ?, ?)", key[0], key[1], key[2], key[3])
		}
	}
	// Bricks never change, so the same one is the same cells. In key order they fill the file's pages.
	changed := slices.DeleteFunc(w.Edits.Keys(), func(key hyper.Brick) bool { return old.Edits[key] == w.Edits[key] })
	var encoder edit.Encoder
	for _, key := range changed {
		exec("INSERT OR REPLACE INTO bricks VALUES (?, ?, ?, ?, ?)", key[0], key[1], key[2], key[3], encoder.Encode(w.Edits[key]))
	}
	if err == nil {
		return tx.Commit()
	}
	// SQLite may have rolled back already.
	_ = tx.Rollback()
	return err
}
