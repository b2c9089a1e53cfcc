package save

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// schema makes the tables. Opening holds a file to this very text, so it must never change within a format.
// Positions are in billionths of a cell, and the cut's angles in 2^-32 of a turn. The source is a JSON list of flags.
// Format 2 has the first three, and format 3 four.
var schema = [...]string{
	`CREATE TABLE world (
	id INTEGER PRIMARY KEY CHECK (id = 1), seed INTEGER NOT NULL, generator INTEGER NOT NULL,
	x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL,
	zw INTEGER NOT NULL, xw INTEGER NOT NULL, yw INTEGER NOT NULL,
	yaw REAL NOT NULL, pitch REAL NOT NULL, hour REAL NOT NULL, flying INTEGER NOT NULL, source TEXT NOT NULL,
	slot INTEGER NOT NULL, brush INTEGER NOT NULL, cubes INTEGER NOT NULL, sum INTEGER NOT NULL)`,
	`CREATE TABLE marks (name TEXT PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL)`,
	`CREATE TABLE runs (x INTEGER, y INTEGER, z INTEGER, w INTEGER, bricks BLOB NOT NULL, PRIMARY KEY (x, y, z, w))`,
	`CREATE TABLE toys (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL, hotbar BLOB NOT NULL)`,
	`CREATE TABLE guests (
	id INTEGER PRIMARY KEY, name TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, w INTEGER NOT NULL,
	zw INTEGER NOT NULL, xw INTEGER NOT NULL, yw INTEGER NOT NULL, yaw REAL NOT NULL, pitch REAL NOT NULL, flying INTEGER NOT NULL)`,
}

var (
	errDamaged = errors.New("it is damaged")
	errBricks  = errors.New("it is damaged: a brick of changes cannot be read")
	errSum     = errors.New("it is damaged: its check sum does not match")
)

// contents is what a file holds, and how.
type contents struct {
	State
	// format is 0 for a file that has no tables yet.
	format int
	row    worldRow
	runs   []run
	// sum tells one file's contents from another's. For format 1, which stores none, it is worked out on opening.
	sum uint32
}

// readContents reads and checks all of a file of some bytes, so that no damage is left to be found in play.
func readContents(db *sql.DB, size int) (c contents, err error) {
	if err := db.QueryRow("PRAGMA user_version").Scan(&c.format); err != nil {
		return c, err
	}
	if err := checkTables(db, c.format); err != nil {
		return c, err
	}
	var storedSum uint32
	if c.row, storedSum, err = readWorldRow(db, c.format); err != nil {
		return c, err
	}
	marks, err := readMarks(db)
	if err != nil {
		return c, err
	}
	var toyState toys.State
	if c.format > 2 {
		if toyState, c.row.player.Blocks, err = readToys(db); err != nil {
			return c, err
		}
	}
	var guests []world.Guest
	if c.format > 3 {
		if guests, err = readGuests(db); err != nil {
			return c, err
		}
	}
	packer := edit.NewPacker(size)
	if c.format == 1 {
		c.runs, err = readFormat1Bricks(db, packer)
	} else {
		c.runs, err = readRuns(db, packer)
	}
	if err != nil {
		return c, err
	}
	c.sum = checkSum(c.format, &c.row, marks, c.runs, toyState, guests)
	if c.format > 1 && c.sum != storedSum {
		return c, errSum
	}
	c.State, err = c.row.state()
	c.World.Marks = marks
	c.World.Edits = packer.Bricks()
	c.World.Toys = toyState
	c.World.Guests = guests
	return c, cmp.Or(err, toyState.Check())
}

// checkTables finds the damage that is in no value, and which would spoil a later write.
func checkTables(db *sql.DB, format int) error {
	if format == 1 {
		return askSQLite(db, "PRAGMA quick_check(1)")
	}
	if format < 1 || format > Format {
		return errDamaged
	}
	for _, statement := range schema[:format+1] {
		if err := askSQLite(db, "SELECT iif(count(*) = 1, 'ok', '') FROM sqlite_schema WHERE sql = ?", statement); err != nil {
			return err
		}
	}
	return askSQLite(db, "PRAGMA integrity_check(1)")
}

// askSQLite runs a query that answers "ok" of a sound file.
func askSQLite(db *sql.DB, query string, values ...any) error {
	var verdict string
	if err := db.QueryRow(query, values...).Scan(&verdict); err != nil || verdict != "ok" {
		return cmp.Or(err, errDamaged)
	}
	return nil
}

func readToys(db *sql.DB) (state toys.State, hotbar player.Blocks, err error) {
	var blocks []byte
	if db.QueryRow("SELECT state, hotbar FROM toys").Scan(&state, &blocks) != nil || len(blocks) != len(hotbar) {
		return state, hotbar, errDamaged
	}
	for i, b := range blocks {
		hotbar[i] = hyper.Block(b)
	}
	return state, hotbar, nil
}

func bytesOf(hotbar player.Blocks) (blocks []byte) {
	for _, b := range hotbar {
		blocks = append(blocks, byte(b))
	}
	return blocks
}

func readMarks(db *sql.DB) (map[string]hyper.Point, error) {
	marks := map[string]hyper.Point{}
	return marks, eachRow(db, "SELECT name, x, y, z, w FROM marks", func(rows *sql.Rows) error {
		var (
			name string
			p    hyper.Point
		)
		if rows.Scan(&name, &p[0], &p[1], &p[2], &p[3]) != nil {
			return errors.New("it is damaged: a mark cannot be read")
		}
		marks[name] = p
		return nil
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

// holds reports whether writing a state would store nothing new.
func (c *contents) holds(s *State) bool {
	return c.row == rowOf(s) && maps.Equal(c.World.Marks, s.World.Marks) && c.World.Toys == s.World.Toys &&
		sameGuests(c.World.Guests, s.World.Guests) && len(s.World.Edits.ChangedSince(c.World.Edits)) == 0
}

// writeContents makes a file hold another state, in the present format and in one transaction.
func writeContents(db *sql.DB, before *contents, state *State) (contents, error) {
	tx, err := db.Begin()
	if err != nil {
		return contents{}, err
	}
	after, err := writeChanges(tx, before, state)
	if err != nil {
		// SQLite may have rolled back already.
		_ = tx.Rollback()
		return contents{}, err
	}
	return after, tx.Commit()
}

func writeChanges(tx *sql.Tx, before *contents, state *State) (after contents, err error) {
	if before.format != Format {
		if err := makeTables(tx); err != nil {
			return after, err
		}
		before = new(contents)
	}
	after = contents{State: *state, format: Format, row: rowOf(state)}
	marks, edits := state.World.Marks, state.World.Edits
	if !maps.Equal(before.World.Marks, marks) {
		if err := writeMarks(tx, marks); err != nil {
			return after, err
		}
	}
	if after.runs, err = writeRuns(tx, before.runs, edits, edits.ChangedSince(before.World.Edits)); err != nil {
		return after, err
	}
	if hotbar := state.Player.Blocks; before.format == 0 || state.World.Toys != before.World.Toys || hotbar != before.Player.Blocks {
		if _, err := tx.Exec("INSERT OR REPLACE INTO toys VALUES (1, ?, ?)", string(state.World.Toys), bytesOf(hotbar)); err != nil {
			return after, err
		}
	}
	if !sameGuests(before.World.Guests, state.World.Guests) {
		if err := writeGuests(tx, state.World.Guests); err != nil {
			return after, err
		}
	}
	after.sum = checkSum(Format, &after.row, marks, after.runs, state.World.Toys, storedGuests(state.World.Guests))
	return after, writeWorldRow(tx, &after.row, after.sum)
}

// makeTables gives a file empty tables, in place of any of an older format.
func makeTables(tx *sql.Tx) error {
	const drop = "DROP TABLE IF EXISTS "
	dropOld := drop + strings.Join([]string{"world", "marks", "bricks", "runs", "toys"}, ";"+drop)
	_, err := tx.Exec(fmt.Sprintf("%s; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
		dropOld, applicationID, Format, strings.Join(schema[:], ";")))
	return err
}

func writeMarks(tx *sql.Tx, marks map[string]hyper.Point) error {
	if _, err := tx.Exec("DELETE FROM marks"); err != nil {
		return err
	}
	for name, p := range marks {
		if _, err := tx.Exec("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", name, p[0], p[1], p[2], p[3]); err != nil {
			return err
		}
	}
	return nil
}
