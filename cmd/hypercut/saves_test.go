package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/format/save"
)

func TestRacesToMakeASaveLoseNothing(t *testing.T) {
	races := 100
	if testing.Short() {
		races = 3
	}
	for range races {
		dir := t.TempDir()
		var (
			outcomes [2]outcome
			racers   sync.WaitGroup
		)
		for i := range outcomes {
			racers.Go(func() {
				outcomes[i] = script(t, dir, nowhere+"--save w.db", fmt.Sprintf("set %d,300,0,0 gold\nsave", 8*i))
			})
		}
		racers.Wait()
		kept := strings.Fields(script(t, dir, "--save w.db", "get 0,300,0,0\nget 8,300,0,0").stdout)
		if len(kept) != 2 || outcomes[0].code != 0 && outcomes[1].code != 0 {
			t.Fatalf("nobody won: %+v", outcomes)
		}
		for i, o := range outcomes {
			if (o.code == 0) != (kept[i] == "gold") {
				t.Fatalf("the save has %v after %+v", kept, outcomes)
			}
			if o.code != 0 {
				o.wantOneLine(t, 1, "w.db", "another hypercut")
			}
		}
		wantOnly(t, dir, "w.db")
	}
}

func TestResumingKeepsTheBlockTheBrushAndTheShape(t *testing.T) {
	dir := t.TempDir()
	script(t, dir, nowhere+"--save w.db", "slot-4\nbrush 5\nshape cubes")
	for _, text := range []string{"save", "slot-1\nbrush 1\nshape prisms\nload\nsave"} {
		o := script(t, dir, "--save w.db", text)
		saved, err := save.Peek(filepath.Join(dir, "w.db"))
		check(t, err)
		if p := saved.Player; o.code != 0 || p.Slot != 3 || p.Brush != 5 || !p.Cubes {
			t.Errorf("after %q the player is %+v: %+v", text, p, o)
		}
	}
}

func TestATypedShapeOrAPicturesCountsOverTheSaved(t *testing.T) {
	slow(t)
	const small = " --save w.db --radius 1 --size 64x36 "
	const view = "--pose-4d 0.5,186,0.5,0.5,0,-60 --slice-tilt 0.45 --slice-tilt-xw 0.45"
	dir := t.TempDir()
	script(t, dir, view+small, "fill -2,180,-2,-2 2,183,2,2 snow\nshot prisms.png\nshape cubes\nshot cubes.png")
	for flags, want := range map[string]string{
		small: "cubes.png", small + "--slice-prisms": "prisms.png", view + small: "prisms.png", "--from prisms.png": "prisms.png",
	} {
		run(t, dir, flags+" --shot-file got.png")
		if !bytes.Equal(read(t, dir, "got.png"), read(t, dir, want)) {
			t.Errorf("%s does not give %s", flags, want)
		}
	}
}

func TestAnOldSaveIsMigratedOnlyWhenItIsWritten(t *testing.T) {
	dir, old := t.TempDir(), read(t, "testdata/release-1", "terrain.hypercut")
	check(t, os.WriteFile(filepath.Join(dir, "w.db"), old, 0o600))
	const look = "where\nmarks\n"
	before := script(t, dir, "--save w.db", look)
	if before.code != 0 || !bytes.Equal(read(t, dir, "w.db"), old) {
		t.Errorf("a look at it changed it: %+v", before)
	}
	script(t, dir, "--save w.db", "save")
	migrated := read(t, dir, "w.db")
	if after := script(t, dir, "--save w.db", look); after != before || migrated[63] != 4 {
		t.Errorf("in format %d it gives %+v, and it gave %+v", migrated[63], after, before)
	}

	// This turns a space into a quotation mark, so that SQLite's own complaint has several lines.
	migrated[bytes.Index(migrated, []byte("world (\n"))+len("world")] ^= 2
	check(t, os.WriteFile(filepath.Join(dir, "w.db"), migrated, 0o600))
	script(t, dir, "--save w.db", look).wantOneLine(t, 1, "w.db", "damaged")
}

func TestALookAtASaveWithOtherFlagsLeavesItsWorld(t *testing.T) {
	dir := t.TempDir()
	withNumPy(t, dir, "a = np.zeros((4, 4, 4)); a[0] = 1; np.savez('two.npz', a=a, b=a[::-1]); np.savez('other.npz', a=a)")
	script(t, dir, "--world tesseract --resolution 16 --save shape.db", "set 12,0,0,0 gold")
	script(t, dir, "--world two.npz --array a --save array.db", "set 2,0,0,0 gold")
	for flags, warning := range map[string]string{
		"shape.db --resolution 64":   "--resolution",
		"shape.db --cutaway 0.5":     "",
		"array.db --array b":         "--array",
		"array.db --axes zyxw":       "--axes",
		"array.db --spacing 2,1,1,1": "--spacing",
		"array.db --threshold 5":     "",
		"array.db --world other.npz": "other.npz",
	} {
		name := strings.Fields(flags)[0]
		before := read(t, dir, name)
		o := script(t, dir, "--log-level warn --save "+flags, "where")
		if o.code != 0 || !strings.Contains(o.stderr, warning) || (o.stderr == "") != (warning == "") {
			t.Errorf("%s gives %+v", flags, o)
		}
		if !bytes.Equal(read(t, dir, name), before) {
			t.Errorf("a look with %s changed the save", flags)
		}
	}
	for resolution, text := range map[string]string{"32": "save", "48": "set 0,0,0,0 gold"} {
		script(t, dir, "--save shape.db --resolution "+resolution, text)
		saved, err := save.Peek(filepath.Join(dir, "shape.db"))
		if err != nil || config.Resolution.Text(saved.Source) != resolution {
			t.Errorf("after %q the save has %v: %v", text, saved.Source.Args(), err)
		}
	}
	check(t, os.Rename(filepath.Join(dir, "two.npz"), filepath.Join(dir, "renamed.npz")))
	script(t, dir, "--save array.db --world renamed.npz", "where")
	if o := script(t, dir, "--save array.db", "where"); o.code != 0 {
		t.Errorf("the file's new name was not kept: %+v", o)
	}
}
