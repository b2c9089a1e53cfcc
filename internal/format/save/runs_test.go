package save

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

func formatOf(path string) uint32 { return binary.BigEndian.Uint32(must(os.ReadFile(path))[60:]) }

func TestFormat1IsMigratedByItsFirstWriteAlone(t *testing.T) {
	path := fixture(t, slices.Clone)
	before := must(os.ReadFile(path))
	// The first release gives this sum.
	if sum := must(Peek(path)).World.Edits.Sum(); sum != "d51258247582dda8e3a115b3dbe3c0593012ef1924f683152076563be531a977" {
		t.Errorf("the sum of its cells is %s", sum)
	}
	f := must(Open(path))
	if !f.Holds(f.State()) || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("looking at it changed it, or would")
	}
	check(t, f.Write(f.State()))
	check(t, f.Close())
	if format := formatOf(path); format != Format {
		t.Errorf("it has format %d", format)
	}
	wantSample(t, path)
}

func TestFormats2And3StillOpen(t *testing.T) {
	want := must(Peek(migrated(t)))
	for _, format := range []uint32{2, 3} {
		path := filepath.Join(t.TempDir(), "w")
		check(t, os.WriteFile(path, must(os.ReadFile(fmt.Sprintf("testdata/format-%d.hypercut", format))), 0o600))
		f := must(Open(path))
		state := f.State()
		if format == 2 && state.World.Toys == "" {
			state.World.Toys, state.Player.Blocks = someToys, someBlocks
		}
		if f.Holds(state) != (format == 3) || formatOf(path) != format {
			t.Errorf("format %d has other toys, or looking at it changed it", format)
		}
		check(t, f.Write(state))
		check(t, f.Close())
		if got := must(Peek(path)); describe(got) != describe(want) || formatOf(path) != Format {
			t.Errorf("format %d becomes %s, not %s", format, describe(got), describe(want))
		}
	}
}

func TestANegativeZeroKeepsTheCheckSum(t *testing.T) {
	var state State
	state.Player.Yaw = math.Copysign(0, -1)
	path := filepath.Join(t.TempDir(), "w")
	check(t, must(Create(path, state)).Close())
	if yaw := must(Peek(path)).Player.Yaw; yaw != 0 || math.Signbit(yaw) {
		t.Errorf("the yaw is %v", yaw)
	}
}

func TestRowsOfFormat1AreReadAsSQLiteReadsThem(t *testing.T) {
	for _, pageSize := range []string{"512", "4096", "65536"} {
		db := must(sql.Open("sqlite", filepath.Join(t.TempDir(), "w")))
		// Keys of every width, and cells that overflow by every amount, in a tree of several levels.
		must(db.Exec("PRAGMA page_size = " + pageSize + `;
			CREATE TABLE bricks (x INTEGER, y INTEGER, z INTEGER, w INTEGER, cells BLOB NOT NULL, PRIMARY KEY (x, y, z, w)) WITHOUT ROWID;
			WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1200)
			INSERT INTO bricks SELECT i - 600, i % 3 - 1, (i - 600) * 3000000, -1 << i % 32,
				randomblob(iif(i % 50 = 0, 30 * i, i)) FROM n`))
		var got, want []byte
		check(t, eachRecord(db, "bricks", func(record []byte) error {
			key, cells, ok := brickOfRecord(record)
			if !ok {
				return errBricks
			}
			got = appendBrick(got, key, cells)
			return nil
		}))
		check(t, eachRow(db, "SELECT * FROM bricks ORDER BY x", func(rows *sql.Rows) error {
			var (
				key   hyper.Brick
				cells []byte
			)
			err := rows.Scan(&key[0], &key[1], &key[2], &key[3], &cells)
			want = appendBrick(want, key, cells)
			return err
		}))
		check(t, db.Close())
		if len(want) < 1e6 || !bytes.Equal(got, want) {
			t.Errorf("with pages of %s bytes the rows differ", pageSize)
		}
	}
}

func TestEditsAndUndoingComeBackAcrossRuns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "w")
	rng, plain := rand.New(rand.NewPCG(5, 5)), edit.New(void, nil)
	check(t, must(Create(path, State{})).Close())
	sessions := 8
	if testing.Short() {
		sessions = 3
	}
	for range sessions {
		f := must(Open(path))
		state := f.State()
		layer := edit.New(void, state.World.Edits)
		store := func() {
			state.World.Edits = layer.Snapshot()
			check(t, f.Write(state))
		}
		var history, plainHistory edit.History
		for _, c := range scatter(rng, 700, 40) {
			e := edit.Fill{Region: c.Region(), Block: terrain4d.Gold}
			check(t, history.Do(layer, e))
			check(t, plainHistory.Do(plain, e))
		}
		store()
		for range 200 {
			history.Undo(layer)
			plainHistory.Undo(plain)
		}
		store()
		check(t, f.Close())
		got, want := must(Peek(path)).World.Edits, plain.Snapshot()
		if got.Sum() != want.Sum() || got.Len() != want.Len() {
			t.Fatalf("the save has other cells, in %d bricks for %d", got.Len(), want.Len())
		}
	}
}

func TestAWriteTouchesOnlyTheRunThatChanged(t *testing.T) {
	f := must(Open(migrated(t)))
	defer func() { check(t, f.Close()) }()
	check(t, f.Write(with(f.State(), hyper.Cell{-4e9, 1, 1, 1})))
	var rows int
	check(t, f.db.QueryRow("SELECT total_changes()").Scan(&rows))
	// The run goes and comes back, and the world's row is replaced.
	if rows != 3 {
		t.Errorf("%d rows were written", rows)
	}
}

func BenchmarkOpenAMillionBricks(b *testing.B) {
	first := hyper.Cell{1, 1, 1, 1}
	cells := with(State{}, first).World.Edits.Encoded(first.Brick(), new(edit.Encoder))
	packer := edit.NewPacker(0)
	for x := range int32(1e6) {
		if err := packer.Add(hyper.Brick{x}, cells); err != nil {
			b.Fatal(err)
		}
	}
	var state State
	state.World.Edits = packer.Bricks()
	path := filepath.Join(b.TempDir(), "w")
	_ = must(Create(path, state)).Close()
	for b.Loop() {
		_ = must(Open(path)).Close()
	}
}
