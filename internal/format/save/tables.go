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
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

// Positions are in billionths of a cell, and the cut's angles in 2^-32 of a turn.
// The source is a JSON list of flags. See edit.Encoder for cells.
const schema = `
CREATE TABLE world (
	id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL, generator INTEGER NOT NULL,
	x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL,
	zw INTEGER NOT NULL, xw INTEGER NOT NULL, yw INTEGER NOT NULL,
	yaw REAL NOT NULL, pitch REAL NOT NULL, hour REAL NOT NULL, flying INTEGER NOT NULL,
	source TEXT NOT NULL DEFAULT '[]');
CREATE TABLE marks (name TEXT PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL);
CREATE TABLE bricks (x INTEGER, y INTEGER, z INTEGER, w INTEGER, cells BLOB NOT NULL, PRIMARY KEY (x, y, z, w)) WITHOUT ROWID;`

func readState(db *sql.DB) (s State, err error) {
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict != "ok" {
		return s, cmp.Or(err, errors.New("it is damaged"))
	}
	if s, err = readWorldRow(db); err != nil {
		return s, err
	}
	if s.World.Marks, err = readMarks(db); err != nil {
		return s, err
	}
	s.World.Edits, err = readBricks(db)
	return s, err
}

func readWorldRow(db *sql.DB) (s State, err error) {
	var (
		seed      uint32
		generator int
		source    []byte
		flags     []string
	)
	p, eye, angles := &s.Player, &s.Player.Pose.Eye, &s.Player.Pose.Angles
	err = db.QueryRow("SELECT seed, generator, x, y, z, w, zw, xw, yw, yaw, pitch, hour, flying, source FROM world").Scan(
		&seed, &generator, &eye[0], &eye[1], &eye[2], &eye[3], &angles.ZW, &angles.XW, &angles.YW,
		&p.Yaw, &p.Pitch, &s.World.Hour, &p.Flying, &source)
	inRange := eye.InBounds() && math.Abs(p.Yaw) <= 1e6 && math.Abs(p.Pitch) <= 90 && s.World.Hour >= 0 && s.World.Hour <= 1
	if err != nil || !inRange || json.Unmarshal(source, &flags) != nil {
		return s, errors.New("it is damaged: its seed or pose is missing or out of range")
	}
	if generator != terrain4d.Version {
		return s, fmt.Errorf("its terrain is of generator %d, and this hypercut has %d", generator, terrain4d.Version)
	}
	if s.Source, err = config.ReadStored(flags, config.Saves); err != nil {
		return s, fmt.Errorf("the settings of its world: %w", err)
	}
	s.Source = config.Seed.With(s.Source, seed)
	return s, nil
}

func readMarks(db *sql.DB) (map[string]hyper.Point, error) {
	marks := map[string]hyper.Point{}
	return marks, eachRow(db, "SELECT name, x, y, z, w FROM marks", func(rows *sql.Rows) error {
		var (
			name string
			p    hyper.Point
		)
		err := rows.Scan(&name, &p[0], &p[1], &p[2], &p[3])
		marks[name] = p
		return err
	})
}

func readBricks(db *sql.DB) (edit.Bricks, error) {
	bricks := edit.Bricks{}
	return bricks, eachRow(db, "SELECT x, y, z, w, cells FROM bricks", func(rows *sql.Rows) (err error) {
		var (
			key   hyper.Brick
			cells sql.RawBytes
		)
		if err := rows.Scan(&key[0], &key[1], &key[2], &key[3], &cells); err != nil {
			return err
		}
		bricks[key], err = edit.Decode(key, cells)
		return err
	})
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

// writeState turns a file that holds one state into another, in one transaction.
func writeState(db *sql.DB, before, after *State) error {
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
	old, w, p := &before.World, &after.World, &after.Player
	eye, angles := p.Pose.Eye, p.Pose.Angles
	// Strings always encode.
	source, _ := json.Marshal(append([]string{}, after.Source.In(config.Saves).Args()...))
	exec("INSERT OR REPLACE INTO world VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		config.Seed.Get(after.Source), terrain4d.Version, eye[0], eye[1], eye[2], eye[3], angles.ZW, angles.XW, angles.YW,
		p.Yaw, p.Pitch, w.Hour, p.Flying, string(source))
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
