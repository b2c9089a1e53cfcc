package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// contents returns what the plain files in a folder hold.
func contents(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	files, err := os.ReadDir(dir)
	check(t, err)
	for _, f := range files {
		if f.Type().IsRegular() {
			all[f.Name()] = string(read(t, dir, f.Name()))
		}
	}
	return all
}

func TestNoOutputOverwritesAnotherFileOfTheRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links")
	}
	dir := t.TempDir()
	const small = "--size 32x32 --quality low --log-level warn "
	write(t, dir, "a.lua", "return ball(3)")
	write(t, dir, "play.png", "set 0,0,0,0 gold")
	write(t, dir, "shoot.txt", "shot ./b.png")
	write(t, dir, "f-2.png", "")
	check(t, os.MkdirAll(filepath.Join(dir, "d", "e"), 0o777))
	check(t, os.Symlink("d/e", filepath.Join(dir, "link")))
	run(t, dir, small+"--world a.lua --save w.db --script play.png --shot-file a.png")
	before := contents(t, dir)

	// In these, % is where the file is spelt another way.
	for args, role := range map[string]string{
		"--world a.lua --bench --cpuprofile %a.lua":                          "the world's own file",
		"--save w.db --bench --trace %a.lua":                                 "the world's own file",
		"--save w.db --bench --trace %w.db":                                  "the save",
		"--save new.db --bench --cpuprofile %new.db":                         "the save",
		"--from a.png --list-blocks --cpuprofile %w.db":                      "the save",
		"--from a.png --bench --trace %a.png":                                "--from",
		"--version --script play.png --trace %play.png":                      "the script",
		"--script play.png --shot-file %play.png":                            "the script",
		"--config f-2.png --clip w --clip-file %f-%d.png":                    "the settings file",
		"--bench --cpuprofile p --trace %p":                                  "--trace",
		"--shot-file b.png --cpuprofile %b.png":                              "--cpuprofile",
		"--export b.obj --trace %b.mtl":                                      "--trace",
		"--shot-file g-7.png --clip w --clip-file %g-%d.png":                 "--shot-file",
		"--depth-file b.npy --dump-cells 0,0,0,0,1,1,1,1 --dump-file %b.npy": "--dump-file",
		"--world a.lua --script shoot.txt --shot-file %b.png":                "--shot-file",
	} {
		for _, prefix := range []string{dir + "/", "link/../../"} {
			attempt(t, dir, small+strings.Replace(args, "%", prefix, 1)).wantOneLine(t, 1, "cannot write", role)
			if !maps.Equal(contents(t, dir), before) {
				t.Fatalf("%s changes the files", args)
			}
		}
	}
	run(t, dir, "--from a.png --shot-file ./a.png")
}

func TestAViewLeavesTheSavedPlayerWhereTheyWere(t *testing.T) {
	dir := t.TempDir()
	home := script(t, dir, nowhere+"--save w.db", "where").stdout
	for _, c := range []struct {
		text  string
		moves bool
	}{{"where", false}, {"where\nset 0,190,0,0 gold", true}} {
		viewed := script(t, dir, "--save w.db --view noon", c.text).stdout
		if after := script(t, dir, "--save w.db", "where").stdout; viewed == home || (after != home) != c.moves {
			t.Errorf("from %q, the script %q at %q leaves the player at %q", home, c.text, viewed, after)
		}
	}
}

func TestItSaysWhatDidNotFit(t *testing.T) {
	slow(t)
	var text strings.Builder
	const fills = 40
	for i := range fills {
		fmt.Fprintf(&text, "fill 0,128,0,0 64,192,32,32 %s\n", [...]string{"gold", "wood"}[i%2])
	}
	text.WriteString(strings.Repeat("undo\n", fills))
	o := script(t, t.TempDir(), nowhere+"--world flat", text.String())
	if o.code != 0 || strings.Count(o.stderr, "undo history is full") != 1 || !strings.Contains(o.stderr, "nothing was undone") {
		t.Errorf("of the history it says %+v", o)
	}

	text.Reset()
	for i := range edit.MaxBricks + 1 {
		fmt.Fprintf(&text, "set %d,190,0,0 gold\n", 16*i)
	}
	script(t, t.TempDir(), nowhere+"--world flat --radius 1 --size 8x8 --shot-file a.png", text.String()).
		wantOneLine(t, 0, "too many", "a.png", "--save")
}

// startScript starts a command that reads a script from standard input, and gives it an edit to make.
func startScript(t *testing.T, cmd *exec.Cmd, then string) (in io.WriteCloser, out <-chan string) {
	if runtime.GOOS == "windows" {
		t.Skip("there are no signals to send")
	}
	in, err := cmd.StdinPipe()
	check(t, err)
	out = linesOf(t, cmd.StdoutPipe)
	check(t, cmd.Start())
	_, err = io.WriteString(in, "set 1,190,1,1 gold\nget 1,190,1,1\n"+then)
	check(t, err)
	await(t, out, "gold")
	return in, out
}

func TestASignalCutsAHoldShortAndSaves(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := t.TempDir()
		cmd := program(t, dir, strings.Fields(nowhere+"--save w.db --script -")...)
		logs := linesOf(t, cmd.StderrPipe)
		startScript(t, cmd, "flight\nhold forward+ana+up+turn-zw 3600\nset 1,190,1,1 wood\n")
		// By then the hold has most likely begun. If not, the test passes with less to show.
		time.Sleep(100 * time.Millisecond)
		check(t, cmd.Process.Signal(signal))
		await(t, logs, "stopped by a signal")
		if cmd.Wait() == nil || script(t, dir, "--save w.db", "get 1,190,1,1").stdout != "gold\n" {
			t.Errorf("after %v it exits with 0, goes on, or loses the edit", signal)
		}
	}
}

func TestNohupIsHonoured(t *testing.T) {
	testenv.Need(t, "nohup")
	cmd := program(t, t.TempDir(), strings.Fields(nowhere+"--script -")...)
	cmd.Path, _ = exec.LookPath("nohup")
	cmd.Args = append([]string{"nohup"}, cmd.Args...)
	in, out := startScript(t, cmd, "")
	check(t, cmd.Process.Signal(syscall.SIGHUP))
	for range 50 {
		_, err := io.WriteString(in, "get 1,190,1,1\n")
		check(t, err)
		await(t, out, "gold")
	}
	check(t, in.Close())
	check(t, cmd.Wait())
}
