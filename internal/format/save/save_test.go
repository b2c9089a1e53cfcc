package save

import (
	"bytes"
	"database/sql"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var void = hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return hyper.Water }}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var speckled = hyper.Region{Min: hyper.Cell{-1e9 - 9, 50, -9, 3}, Max: hyper.Cell{-1e9 + 9, 80, 9, 12}}

// speckle asks for each cell of speckled, brick by brick, which is the order that the fixture was made in.
func speckle(t *testing.T, layer *edit.Layer, next func() (hyper.Block, bool)) {
	var bricks []hyper.Brick
	cellsIn := map[hyper.Brick][]hyper.Cell{}
	for c := range speckled.Cells() {
		if cellsIn[c.Brick()] == nil {
			bricks = append(bricks, c.Brick())
		}
		cellsIn[c.Brick()] = append(cellsIn[c.Brick()], c)
	}
	cellsOf := map[hyper.Block][]hyper.Cell{}
	for _, brick := range bricks {
		for _, c := range cellsIn[brick] {
			if b, ok := next(); ok {
				cellsOf[b] = append(cellsOf[b], c)
			}
		}
	}
	for b, cells := range cellsOf {
		_, err := layer.Apply(edit.Set{Cells: cells, Block: b})
		check(t, err)
	}
}

// sample is the world of testdata/format-1.hypercut.
func sample(t *testing.T) (State, *edit.Layer) {
	layer, rng := edit.New(void, nil), rand.New(rand.NewPCG(1, 1))
	speckle(t, layer, func() (hyper.Block, bool) { return hyper.Block(rng.IntN(10)), rng.IntN(40) == 0 })
	pose := slice.Pose{Eye: hyper.Point{-3999999999999999999, 70500000001, 1, -2}, Angles: hyper.Angles{ZW: -5, XW: 1 << 30}}
	return State{
		Source: config.Seed.With(config.Values{}, 4294967295),
		Player: player.State{Viewpoint: camera.Viewpoint{Pose: pose, Yaw: -12.345678901234567, Pitch: 1e-9}, Flying: true, Brush: 1},
		World: world.State{
			Hour:  0.123,
			Marks: map[string]hyper.Point{"home": {1, 2, 3, 4}, `l'été "à"; DROP TABLE marks 🏔`: {-5, 6, 7, 8}},
			Edits: layer.Snapshot(),
		},
	}, layer
}

func wantSample(t *testing.T, path string) {
	t.Helper()
	s := must(Open(path))
	defer func() { check(t, s.Close()) }()
	got := s.State()
	want, layer := sample(t)
	var gotCells, wantCells hyper.Grid
	gotCells.Load(edit.New(void, got.World.Edits), speckled)
	wantCells.Load(layer, speckled)
	if config.Changed(got.Source, want.Source) != nil || got.Player != want.Player || got.World.Hour != want.World.Hour ||
		!maps.Equal(got.World.Marks, want.World.Marks) || got.World.Edits.Len() != want.World.Edits.Len() ||
		!slices.Equal(gotCells.Cells, wantCells.Cells) {
		t.Errorf("got %+v", got)
	}
}

func TestASaveComesBackWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my wörld?#%41.hypercut")
	w, layer := sample(t)
	s := must(Create(path, State{Source: w.Source}))
	must(layer.Apply(edit.Fill{Region: hyper.Cell{5, 5, 5, 5}.Region(), Block: terrain4d.Gold}))
	check(t, s.Write(State{World: world.State{Edits: layer.Snapshot(), Marks: map[string]hyper.Point{"gone": {}}}}))
	check(t, s.Write(w))
	check(t, s.Close())
	wantSample(t, path)
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("it left %v", files)
	}
}

func fixture(t *testing.T, change func([]byte) []byte) string {
	path := filepath.Join(t.TempDir(), "w")
	check(t, os.WriteFile(path, change(must(os.ReadFile("testdata/format-1.hypercut"))), 0o600))
	return path
}

func TestFormat1StillOpens(t *testing.T) { wantSample(t, fixture(t, slices.Clone)) }

func TestABadFileIsRefusedAndLeftAlone(t *testing.T) {
	altered := func(statement string) string {
		path := fixture(t, slices.Clone)
		db := must(sql.Open("sqlite", path))
		must(db.Exec(statement))
		check(t, db.Close())
		return path
	}
	held := fixture(t, slices.Clone)
	before := must(os.ReadFile(held))
	first := must(Open(held))
	if _, err := Open(held); err == nil || !strings.Contains(err.Error(), "another hypercut") {
		t.Errorf("a second instance: %v", err)
	}
	check(t, first.Close())
	if !bytes.Equal(before, must(os.ReadFile(held))) {
		t.Error("merely opening a save changed it")
	}

	for path, want := range map[string]string{
		fixture(t, func([]byte) []byte { return nil }):                      "empty",
		fixture(t, func(b []byte) []byte { return b[:9] }):                  "truncated",
		fixture(t, func(b []byte) []byte { return b[:len(b)-1] }):           "truncated",
		fixture(t, func([]byte) []byte { return []byte("dear diary") }):     "not a hypercut save",
		fixture(t, func(b []byte) []byte { clear(b[4096:8192]); return b }): "damaged",
		altered("PRAGMA application_id = 0"):                                "not a hypercut save",
		altered("PRAGMA user_version = 5"):                                  "format 5, from a newer",
		altered("UPDATE world SET generator = 2"):                           "generator 2",
		altered("UPDATE world SET pitch = 100"):                             "damaged",
		altered(`UPDATE world SET source = '["--script=s"]'`):               "no place",
		altered("UPDATE bricks SET cells = x'00'"):                          "damaged",
	} {
		before := must(os.ReadFile(path))
		_, err := Open(path)
		untouched := bytes.Equal(before, must(os.ReadFile(path))) && len(must(os.ReadDir(filepath.Dir(path)))) == 1
		if err == nil || !strings.Contains(err.Error(), want) || !untouched {
			t.Errorf("want %q and the file as it was, got %v", want, err)
		}
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	path := fixture(t, slices.Clone)
	before, s := must(os.ReadFile(path)), must(Open(path))
	// SQLite then fails as it does on a full disk.
	must(s.db.Exec("PRAGMA max_page_count = 1"))
	state := s.State()
	layer, rng := edit.New(void, state.World.Edits), rand.New(rand.NewPCG(2, 2))
	speckle(t, layer, func() (hyper.Block, bool) { return hyper.Block(rng.IntN(10)), true })
	state.World.Edits = layer.Snapshot()
	if err := s.Write(state); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Fatalf("got %v", err)
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the file changed")
	}
	must(s.db.Exec("PRAGMA max_page_count = 100000"))
	check(t, s.Write(state))
	check(t, s.Close())
	s = must(Open(path))
	for _, key := range state.World.Edits.Keys() {
		if !bytes.Equal(new(edit.Encoder).Encode(s.State().World.Edits.At(key)), new(edit.Encoder).Encode(state.World.Edits.At(key))) {
			t.Errorf("once there was room, brick %v was not written", key)
		}
	}
	check(t, s.Close())
}
