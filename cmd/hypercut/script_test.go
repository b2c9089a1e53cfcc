package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/format/save"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestAScriptGivesTheSameWhereHoweverItWasSaved(t *testing.T) {
	const text = "mode walk\nturn zw 0.45\nturn xw -20deg\n\nwait 4\nhold forward+up 6 # over the hills\n" +
		"hold ana 2\nlook 30,-50\nbreak\nplace glow\nhold left 1\nwhere\n"
	want := script(t, t.TempDir(), nowhere+"--threads 1", text)
	if want.code != 0 || len(strings.Fields(want.stdout)) != 9 || strings.HasPrefix(want.stdout, "0.5") {
		t.Fatalf("%+v", want)
	}
	for _, variant := range []string{
		text,
		"\ufeff" + text,
		strings.ReplaceAll(text, "\n", "\r\n"),
		strings.ReplaceAll(text, " ", "\t"),
		strings.ToUpper(strings.TrimSpace(text)),
	} {
		if got := script(t, t.TempDir(), nowhere+"--threads 4", variant); got != want {
			t.Errorf("%q: got %+v, want %+v", variant, got, want)
		}
	}
}

func TestAScriptsMistakeIsGivenWithItsLine(t *testing.T) {
	script(t, t.TempDir(), nowhere, "wait 1\r\n\r\n# note\r\nwalk 3\r\nwhere").wantOneLine(t, 1, "line 4", `"walk"`)
	script(t, t.TempDir(), nowhere, "save").wantOneLine(t, 1, "line 1", "--save")
	script(t, t.TempDir(), nowhere, "\n"+strings.Repeat("x", 5000)).wantOneLine(t, 1, "line 2", "4096")
}

func TestASaveResumesItsWorld(t *testing.T) {
	dir := t.TempDir()
	const mark = `l'été "à"`
	made := script(t, dir, nowhere+"--seed 5 --save w.db", "turn zw 0.3\nfill 0,150,0,0 32,182,32,32 wood\nmark "+mark+"\nwhere\nnonsense")
	size := len(read(t, dir, "w.db"))
	if made.code != 1 || size > 1e6 {
		t.Fatalf("%+v, in %d bytes", made, size)
	}
	got := script(t, dir, "--save w.db", "where\nget 31,181,31,31\nmarks")
	want := made.stdout + "wood\n0.5,100,0.5,0.5 home\n0.5,100,0.5,0.5 " + mark + "\n"
	if got.stdout != want || !strings.Contains(got.stderr, "seed 5") {
		t.Errorf("got %+v, want %q", got, want)
	}
	before := read(t, dir, "w.db")
	script(t, dir, "--save w.db --seed 6", "where").wantOneLine(t, 1, "--seed 6", "seed is 5")
	script(t, dir, nowhere+"--save no/w.db", "where").wantOneLine(t, 1, "no folder")
	run(t, dir, "--save w.db --dump-cells 31,181,31,31,33,182,32,32 --dump-file c.npy")
	cells := array(t, read(t, dir, "c.npy"), "|u1", "2, 1, 1, 1")
	if !bytes.Equal(cells, []byte{byte(terrain4d.Wood), 0}) {
		t.Errorf("the dump is %v", cells)
	}
	if !bytes.Equal(before, read(t, dir, "w.db")) {
		t.Error("the save changed")
	}
}

func TestNothingElseCostsASaveItsContents(t *testing.T) {
	dir := t.TempDir()
	const text = "turn zw 0.5\nmode walk\nset 0,190,0,0 gold\nshot ./w.png"
	script(t, dir, nowhere+"--save w.png", text).wantOneLine(t, 1, "line 4", "it is the save")
	script(t, dir, "--log-level warn --save w.png --shot-file w.png", "").wantOneLine(t, 1, "it is the save")
	script(t, dir, "--save w.png --3d", "wait 0.1")
	if os.Symlink("away/w.db", filepath.Join(dir, "link")) == nil {
		script(t, dir, "--save link", "").wantOneLine(t, 1, "link")
	}

	// Whoever was reading the output has gone.
	cmd := program(t, dir, "--save", "w.png", "--script", "-")
	reader, writer, err := os.Pipe()
	check(t, err)
	check(t, reader.Close())
	cmd.Stdin = strings.NewReader("set 1,190,0,0 glow\nwhere\nwhere")
	cmd.Stdout = writer
	if cmd.Run() == nil {
		t.Error("it printed to a closed pipe")
	}
	got := strings.Fields(script(t, dir, "--save w.png", "get 0,190,0,0\nget 1,190,0,0\nwait 5\nwhere").stdout)
	if len(got) != 11 || got[0] != "gold" || got[1] != "glow" || got[6] != "0.5" || got[3] == "100" {
		t.Errorf("the edits, the cut and walking should all have been kept: %v", got)
	}
}

func TestAMillionCellsAddLittleToASave(t *testing.T) {
	for _, region := range []string{"-3,40,-3,-3 29,72,29,29", "0,80,0,0 1000,81,1000,1"} {
		dir := t.TempDir()
		o := script(t, dir, nowhere+"--save w.db", "fill "+region+" gold\nget 9,70,9,0\nundo\nget 9,80,9,0\nredo")
		size := len(read(t, dir, "w.db"))
		if o.code != 0 || strings.HasSuffix(o.stdout, "gold\n") || size > 1e6 || size < 25_000 {
			t.Errorf("%s: %+v, in %d bytes", region, o, size)
		}
	}
}

func TestAnEditShowsAsInAFreshRun(t *testing.T) {
	const text = `fill -9,180,-9,-9 9,183,9,9 snow
		shot before.png
		set 4,183,0,2 glow
		shot edited.png
		set 0,300,0,0 stone
		undo
		undo
		shot undone.png
		redo`
	for _, shape := range []string{"--slice-prisms", "--cubes"} {
		t.Run(shape, func(t *testing.T) {
			dir := t.TempDir()
			flags := " --save w.db --radius 2 --size 240x135 --time-of-day 0 --hud " + shape
			o := script(t, dir, "--pose-4d 0.5,186,0.5,0.5,0,-25 --slice-tilt 0.45 --slice-tilt-xw 0.45"+flags, text)
			run(t, dir, "--shot-file fresh.png"+flags)
			if o.code != 0 {
				t.Fatalf("%+v", o)
			}
			wantDifferent(t, dir, "before.png", "edited.png")
			wantSame(t, dir, "before.png", "undone.png")
			wantSame(t, dir, "edited.png", "fresh.png")
		})
	}
}

// numberedCell is the cell that the edit of that number makes glow.
func numberedCell(i int) hyper.Cell { return hyper.Cell{int64(i % 400), 200, -int64(i / 400), 0} }

// editUntilKilled makes and saves edits, numbered from first, and kills the program after a while. It returns how many
// saves the program confirmed.
func editUntilKilled(t *testing.T, dir string, first int, after time.Duration) int {
	var text, out bytes.Buffer
	for i := first; i < first+300; i++ {
		// The ball gives each save some bricks to write.
		block := []string{"sand", "wood"}[i/50%2]
		fmt.Fprintf(&text, "ball 0,60,0,%d 6 %s\nset %v glow\nsave\n", i%50*20, block, numberedCell(i).Corner())
	}
	cmd := program(t, dir, strings.Fields(nowhere+"--save w.db --script -")...)
	cmd.Stdin, cmd.Stdout = &text, &out
	check(t, cmd.Start())
	time.Sleep(after)
	// It may have finished already, so neither error tells anything.
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	return strings.Count(out.String(), "saved\n")
}

func wantEditsSaved(t *testing.T, path string, numbers []int) {
	store, err := save.Open(path)
	check(t, err)
	void := hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return hyper.Air }}
	world := edit.New(void, store.State().World.Edits)
	for _, i := range numbers {
		if hyper.BlockAt(world, numberedCell(i)) != terrain4d.Glow {
			t.Fatalf("edit %d is lost", i)
		}
	}
	check(t, store.Close())
}

func TestKilledAtAnyMomentItKeepsWhatItConfirmed(t *testing.T) {
	slow(t)
	const kills, shards = 200, 4
	for shard := range uint64(shards) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			path := filepath.Join(dir, "w.db")
			rng := rand.New(rand.NewPCG(1, shard))
			var confirmed []int
			next := 0
			for range kills / shards {
				saved := editUntilKilled(t, dir, next, time.Duration(rng.IntN(200_000))*time.Microsecond)
				for i := range saved {
					confirmed = append(confirmed, next+i)
				}
				// The edit after those may have been saved without a word, so its number is not used again.
				next += saved + 1
				if len(confirmed) > 0 || save.Exists(path) {
					wantEditsSaved(t, path, confirmed)
				}
			}
			if len(confirmed) == 0 {
				t.Error("no save was ever confirmed")
			}
		})
	}
}

func TestASignalSavesAndASecondInstanceIsRefused(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there are no signals to send")
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		dir := t.TempDir()
		cmd := program(t, dir, strings.Fields(nowhere+"--save w.db --script -")...)
		in, err := cmd.StdinPipe()
		check(t, err)
		out := linesOf(t, cmd.StdoutPipe)
		check(t, cmd.Start())
		_, err = io.WriteString(in, "set 1,190,1,1 gold\nget 1,190,1,1\n")
		check(t, err)
		await(t, out, "gold")
		script(t, dir, "--save w.db", "where").wantOneLine(t, 1, "another hypercut")
		check(t, cmd.Process.Signal(signal))
		if cmd.Wait() == nil {
			t.Errorf("after %v it exits with 0", signal)
		}
		if script(t, dir, "--save w.db", "get 1,190,1,1").stdout != "gold\n" {
			t.Errorf("after %v the edit is lost", signal)
		}
	}
}
