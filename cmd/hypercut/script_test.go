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

// nowhere spares a run the search for the spawn view.
const nowhere = "--pose-4d 0.5,100,0.5,0.5,0,0 --log-level warn "

func script(t *testing.T, dir, flags, text string) outcome {
	t.Helper()
	cmd := program(t, dir, strings.Fields(flags+" --script -")...)
	cmd.Stdin = strings.NewReader(text)
	return finish(t, cmd)
}

func TestAScriptGivesTheSameWhereHoweverItWasSaved(t *testing.T) {
	const text = "mode walk\nturn zw 0.45\nturn xw -20deg\n\nwait 4\nhold forward+up 6 # over the hills\nhold ana 2\nlook 30,-50\nbreak\nplace glow\nhold left 1\nwhere\n"
	want := script(t, t.TempDir(), nowhere+"--threads 1", text)
	if want.code != 0 || len(strings.Fields(want.stdout)) != 9 || strings.HasPrefix(want.stdout, "0.5") {
		t.Fatalf("%+v", want)
	}
	for _, variant := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, " ", "\t"), strings.ToUpper(strings.TrimSpace(text))} {
		if got := script(t, t.TempDir(), nowhere+"--threads 4", variant); got != want {
			t.Errorf("%q: got %+v, want %+v", variant, got, want)
		}
	}
	script(t, t.TempDir(), nowhere, "wait 1\r\n\r\n# note\r\nwalk 3\r\nwhere").wantOneLine(t, 1, "line 4", `"walk"`)
	script(t, t.TempDir(), nowhere, "save").wantOneLine(t, 1, "line 1", "--save")
	script(t, t.TempDir(), nowhere, "\n"+strings.Repeat("x", 5000)).wantOneLine(t, 1, "line 2", "4096")
}

func TestASaveResumesItsWorld(t *testing.T) {
	dir := t.TempDir()
	const mark = `l'été "à"`
	made := script(t, dir, nowhere+"--seed 5 --save w.db", "turn zw 0.3\nfill 0,150,0,0 32,182,32,32 wood\nmark "+mark+"\nwhere\nnonsense")
	if info, err := os.Stat(filepath.Join(dir, "w.db")); made.code != 1 || err != nil || info.Size() > 1e6 {
		t.Fatalf("%+v, %v", made, err)
	}
	got := script(t, dir, "--save w.db", "where\nget 31,181,31,31\nmarks")
	if want := made.stdout + "wood\n0.5,100,0.5,0.5 home\n0.5,100,0.5,0.5 " + mark + "\n"; got.stdout != want || !strings.Contains(got.stderr, "seed 5") {
		t.Errorf("got %+v, want %q", got, want)
	}
	before := read(t, dir, "w.db")
	script(t, dir, "--save w.db --seed 6", "where").wantOneLine(t, 1, "--seed 6", "seed is 5")
	script(t, dir, nowhere+"--save no/w.db", "where").wantOneLine(t, 1, "no folder")
	run(t, dir, "--save w.db --dump-cells 31,181,31,31,33,182,32,32 --dump-file c.npy")
	if cells := array(t, read(t, dir, "c.npy"), "|u1", "2, 1, 1, 1"); !bytes.Equal(cells, []byte{byte(terrain4d.Wood), 0}) || !bytes.Equal(before, read(t, dir, "w.db")) {
		t.Errorf("the dump is %v, or the save changed", cells)
	}
}

func TestNothingElseCostsASaveItsContents(t *testing.T) {
	dir := t.TempDir()
	script(t, dir, nowhere+"--save w.png", "turn zw 0.5\nmode walk\nset 0,190,0,0 gold\nshot ./w.png").wantOneLine(t, 1, "line 4", "it is the save")
	script(t, dir, "--log-level warn --save w.png --shot-file w.png", "").wantOneLine(t, 1, "it is the save")
	script(t, dir, "--save w.png --3d", "wait 0.1")
	if os.Symlink("away/w.db", filepath.Join(dir, "link")) == nil {
		script(t, dir, "--save link", "").wantOneLine(t, 1, "link")
	}

	// Whoever was reading the output has gone.
	cmd := program(t, dir, "--save", "w.png", "--script", "-")
	reader, writer, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal(err)
	}
	if cmd.Stdin, cmd.Stdout = strings.NewReader("set 1,190,0,0 glow\nwhere\nwhere"), writer; cmd.Run() == nil {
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
		if size := len(read(t, dir, "w.db")); o.code != 0 || strings.HasSuffix(o.stdout, "gold\n") || size > 1e6 || size < 25_000 {
			t.Errorf("%s: %+v, in %d bytes", region, o, size)
		}
	}
}

func TestAnEditShowsAsInAFreshRun(t *testing.T) {
	for _, shape := range []string{"--slice-prisms", "--cubes"} {
		dir, flags := t.TempDir(), " --save w.db --radius 2 --size 240x135 --time-of-day 0 --hud "+shape
		o := script(t, dir, "--pose-4d 0.5,186,0.5,0.5,0,-25 --slice-tilt 0.45 --slice-tilt-xw 0.45"+flags,
			"fill -9,180,-9,-9 9,183,9,9 snow\nshot a.png\nset 4,183,0,2 glow\nshot b.png\nset 0,300,0,0 stone\nundo\nundo\nshot c.png\nredo")
		run(t, dir, "--shot-file d.png"+flags)
		if same := func(a, b string) bool { return bytes.Equal(read(t, dir, a), read(t, dir, b)) }; o.code != 0 || same("a.png", "b.png") || !same("a.png", "c.png") || !same("b.png", "d.png") {
			t.Errorf("%s: %+v", shape, o)
		}
	}
}

func TestKilledAtAnyMomentItKeepsWhatItConfirmed(t *testing.T) {
	const shards = 4
	for shard := range uint64(shards) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir, rng, next := t.TempDir(), rand.New(rand.NewPCG(1, shard)), 0
			cell := func(i int) hyper.Cell { return hyper.Cell{int64(i % 400), 200, -int64(i / 400), 0} }
			var confirmed []int
			for range 200 / shards {
				cmd := program(t, dir, strings.Fields(nowhere+"--save w.db --script -")...)
				var text, out bytes.Buffer
				for i := next; i < next+300; i++ {
					fmt.Fprintf(&text, "ball 0,60,0,%d 6 %s\nset %v glow\nsave\n", i%50*20, []string{"sand", "wood"}[i/50%2], cell(i).Corner())
				}
				cmd.Stdin, cmd.Stdout = &text, &out
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				time.Sleep(time.Duration(rng.IntN(200_000)) * time.Microsecond)
				_ = cmd.Process.Kill()
				_ = cmd.Wait()
				for i := range strings.Count(out.String(), "saved\n") {
					confirmed = append(confirmed, next+i)
				}
				if next += strings.Count(out.String(), "saved\n") + 1; len(confirmed) == 0 && !save.Exists(filepath.Join(dir, "w.db")) {
					continue
				}
				save, err := save.Open(filepath.Join(dir, "w.db"))
				if err != nil {
					t.Fatal(err)
				}
				world := edit.New(hyper.FuncSource{At: func(hyper.Cell) hyper.Block { return 0 }}, save.World().Edits)
				for _, i := range confirmed {
					if hyper.BlockAt(world, cell(i)) != terrain4d.Glow {
						t.Fatalf("edit %d is lost", i)
					}
				}
				if err := save.Close(); err != nil {
					t.Fatal(err)
				}
			}
			if t.Logf("%d saves were confirmed", len(confirmed)); len(confirmed) == 0 {
				t.Fail()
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
		out := linesOf(t, cmd.StdoutPipe)
		if err != nil || cmd.Start() != nil {
			t.Fatal("it does not start")
		}
		_, _ = io.WriteString(in, "set 1,190,1,1 gold\nget 1,190,1,1\n")
		await(t, out, "gold")
		script(t, dir, "--save w.db", "where").wantOneLine(t, 1, "another hypercut")
		_ = cmd.Process.Signal(signal)
		if err := cmd.Wait(); err == nil || script(t, dir, "--save w.db", "get 1,190,1,1").stdout != "gold\n" {
			t.Errorf("after %v: %v, and the edit is lost", signal, err)
		}
	}
}
