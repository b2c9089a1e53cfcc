package save

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

// describe puts all of a state in words that can be compared.
func describe(s State) string {
	return fmt.Sprintf("%v %+v %v %v %s %s", s.Source.Args(), s.Player, s.World.Hour, s.World.Marks, s.World.Edits.Sum(), s.World.Toys)
}

// with returns a state with some cells made gold.
func with(s State, cells ...hyper.Cell) State {
	layer := edit.New(void, s.World.Edits)
	for _, c := range cells {
		must(layer.Apply(edit.Fill{Region: c.Region(), Block: terrain4d.Gold}))
	}
	s.World.Edits = layer.Snapshot()
	return s
}

// scatter returns cells up to some way from the origin.
func scatter(rng *rand.Rand, count int, reach int64) (cells []hyper.Cell) {
	far := func() int64 { return rng.Int64N(2*reach) - reach }
	for range count {
		cells = append(cells, hyper.Cell{far(), 1 + rng.Int64N(500), far(), far()})
	}
	return cells
}

const someToys = `{"gravity":9.5,"bodies":[{"id":3,"shape":"box","size":[1,2,3,4],"position":[-5,70000000000,0,1],"left":[0.6,0.8,0,0],` +
	`"right":[0,0,1,0],"velocity":[1,2,3,4],"angular_momentum":[1,2,3,4,5,6],"density":2,"friction":0.5,"bounce":0.2,"drag":0,` +
	`"colour":255}],"lights":[{"id":5,"position":[1,2,3,4],"velocity":[0,0,0,1],"radius":8,"colour":16744512}]}`

var someBlocks = player.Blocks{27, 28, 29, 1, 2, 3, 47, 254}

// migrated returns the fixture in the present format, with tools, toys and more bricks than one run holds.
func migrated(t *testing.T) string {
	path := fixture(t, slices.Clone)
	f := must(Open(path))
	state := with(f.State(), scatter(rand.New(rand.NewPCG(3, 3)), 900, 4e9)...)
	state.Player.Slot = 5
	state.Player.Brush = 7
	state.Player.Cubes = true
	state.World.Toys, state.Player.Blocks = someToys, someBlocks
	check(t, f.Write(state))
	if len(f.onDisk.runs) < 2 {
		t.Fatal("there is only one run")
	}
	check(t, f.Close())
	return path
}

func alter(t *testing.T, path, statement string) {
	db := must(sql.Open("sqlite", path))
	must(db.Exec(statement))
	check(t, db.Close())
}

func TestAFlippedBitIsRefusedOrHarmless(t *testing.T) {
	path := migrated(t)
	sound, state := must(os.ReadFile(path)), must(Peek(path))
	want, wantEdited := describe(state), describe(with(state, hyper.Cell{1, 1, 1, 1}))
	flips := 1000
	if testing.Short() {
		flips = 40
	}
	rng, refused := rand.New(rand.NewPCG(4, 4)), 0
	for i := range flips {
		// Most of a file is cells, so half of the flips go to the ends of pages, where the structure and the short rows are.
		at := rng.IntN(len(sound))
		if i%2 == 0 {
			at = (at&^4095 + rng.IntN(200) - 100 + len(sound)) % len(sound)
		}
		damaged := slices.Clone(sound)
		damaged[at] ^= 1 << rng.IntN(8)
		check(t, os.WriteFile(path, damaged, 0o600))
		f, err := Open(path)
		if err != nil {
			refused++
			if strings.Contains(err.Error(), "\n") || !bytes.Equal(damaged, must(os.ReadFile(path))) {
				t.Fatalf("byte %d: the file changed, or this is not one line: %v", at, err)
			}
			continue
		}
		got := describe(f.State())
		check(t, f.Write(with(f.State(), hyper.Cell{1, 1, 1, 1})))
		check(t, f.Close())
		if got != want || describe(must(Peek(path))) != wantEdited {
			t.Fatalf("byte %d: it opens as another world, now or after a write", at)
		}
	}
	t.Logf("%d of %d were refused", refused, flips)
}

func TestEveryStoredThingIsChecked(t *testing.T) {
	statements := []string{
		"PRAGMA user_version = 0", "PRAGMA user_version = 1",
		"DELETE FROM world", "UPDATE world SET source = '[ ]'", "UPDATE world SET hour = 0.5",
		"DELETE FROM marks WHERE name = 'home'", "INSERT INTO marks VALUES ('new', 0, 0, 0, 0)",
		"UPDATE marks SET name = 'hole' WHERE name = 'home'", "UPDATE marks SET w = w + 1",
		"DELETE FROM runs", "DELETE FROM runs WHERE x = (SELECT max(x) FROM runs)", "UPDATE runs SET z = z + 1",
		"INSERT INTO runs SELECT x + 1, y, z, w, bricks FROM runs", "UPDATE runs SET bricks = substr(bricks, 1, 17)",
		"ALTER TABLE runs ADD COLUMN more",
	}
	for _, column := range strings.Split("seed generator x y z w zw xw yw yaw pitch flying slot brush cubes sum", " ") {
		statements = append(statements, fmt.Sprintf("UPDATE world SET %s = %[1]s - 1", column))
	}
	path := migrated(t)
	sound := must(os.ReadFile(path))
	for _, statement := range statements {
		check(t, os.WriteFile(path, sound, 0o600))
		alter(t, path, statement)
		if _, err := Peek(path); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("after %s: %v", statement, err)
		}
	}
}

func TestDamageAfterOpeningGetsNoNewCheckSum(t *testing.T) {
	f := must(Open(migrated(t)))
	defer func() { check(t, f.Close()) }()
	key := f.onDisk.runs[1].first
	must(f.db.Exec("UPDATE runs SET bricks = unhex(hex(substr(bricks, 1, length(bricks) - 1)) || '00') WHERE x = ?", key[0]))
	if err := f.Write(with(f.State(), key.Min().Step(hyper.Y, 1))); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheFirstToMakeASaveHasIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "w")
	winner := must(Create(path, with(State{}, hyper.Cell{1, 1, 1, 1})))
	check(t, winner.Close())
	want := describe(must(Peek(path)))
	if _, err := Create(path, State{}); !errors.Is(err, ErrTaken) {
		t.Errorf("the loser got %v", err)
	}
	other := filepath.Join(filepath.Dir(path), "other")
	check(t, os.WriteFile(other, nil, 0o600))
	if err := renameToNew(other, path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("without hard links the loser got %v", err)
	}
	check(t, renameToNew(path, path+"2"))
	if describe(must(Peek(path+"2"))) != want {
		t.Error("the winner's save changed")
	}
}

func TestReopeningNoticesAnotherProgramsWrite(t *testing.T) {
	path := migrated(t)
	first := must(Open(path))
	check(t, first.Close())
	again := must(first.Reopen())
	if !again.Holds(first.State()) {
		t.Error("it would write every brick again")
	}
	check(t, again.Write(with(again.State(), hyper.Cell{1, 1, 1, 1})))
	check(t, again.Close())
	if _, err := first.Reopen(); !errors.Is(err, ErrTaken) {
		t.Errorf("got %v", err)
	}
}

func TestAWriteGoesAllTheWayToTheDisk(t *testing.T) {
	f := must(Open(fixture(t, slices.Clone)))
	var full, level int
	check(t, f.db.QueryRow("SELECT * FROM pragma_fullfsync, pragma_synchronous").Scan(&full, &level))
	check(t, f.Close())
	if full != 1 || level != 2 {
		t.Errorf("fullfsync is %d and synchronous %d", full, level)
	}
}
