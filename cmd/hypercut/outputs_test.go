package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/testenv"
)

// quick is a small view that needs no search.
const quick = "--pose-4d 172.5,74,108.5,0.5,10,-35 --slice-tilt 0.6 --slice-tilt-xw -0.75 --radius 2 --size 96x64 "

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func pixels(t *testing.T, dir, name string) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(read(t, dir, name)))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func wantSame(t *testing.T, dir, a, b string, same bool) {
	t.Helper()
	if bytes.Equal(read(t, dir, a), read(t, dir, b)) != same {
		t.Errorf("that %s and %s are the same is not %v", a, b, same)
	}
}

// tool runs another program, and returns all that it says.
func tool(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	testenv.Need(t, name)
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v: %s", name, args, err, out)
	}
	return string(out)
}

func TestFromGivesTheSameBytes(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "s.txt", "ball 178,68,110,2 3 gold\nmark a \"é\" mark\nbrush 3\nslot-3\nturn zw 0.01\nhold forward 0.13")
	for _, flags := range []string{
		"--seed 4 --weather 0.3 --screenshot-after 777 --fov 51.3 --wind 2 --script s.txt --hud",
		"--ortho --ortho-span 30 --transparent --supersample 2 --cubes --sheet tilt --grid 2x1 --sweep -5deg:9deg",
	} {
		run(t, dir, quick+flags+" --shot-file a.png")
		run(t, dir, "--from a.png --shot-file b.png --threads 1")
		wantSame(t, dir, "a.png", "b.png", true)
	}
	run(t, dir, "--from a.png --shot-file b.png --size 120x50")
	if img := pixels(t, dir, "b.png"); img.Bounds().Dx() != 120 || img.(*image.NRGBA).NRGBAAt(0, 0).A != 0 {
		t.Error("a flag does not override the picture's, or the rest were lost")
	}
}

func TestFromNamesItsSaveAndSaysWhenThatHasChanged(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "s.txt", "ball 178,68,110,2 3 gold")
	write(t, dir, "t.txt", "ball 178,68,110,2 3 glow")
	run(t, dir, quick+"--save w.hypercut --script s.txt --shot-file a.png")
	again := func() outcome {
		return finish(t, program(t, t.TempDir(), "--from", filepath.Join(dir, "a.png"), "--shot-file", filepath.Join(dir, "b.png"), "--log-level", "warn"))
	}
	if o := again(); o != (outcome{}) || fmt.Sprint(pixels(t, dir, "a.png")) != fmt.Sprint(pixels(t, dir, "b.png")) {
		t.Errorf("from another folder: %+v", o)
	}
	run(t, dir, "--save w.hypercut --script t.txt")
	again().wantOneLine(t, 0, "w.hypercut", "has changed")
	if err := os.Remove(filepath.Join(dir, "w.hypercut")); err != nil {
		t.Fatal(err)
	}
	again().wantOneLine(t, 1, "w.hypercut", "gone")
}

func TestFramesInRangesEqualOneRun(t *testing.T) {
	dir, clip := t.TempDir(), quick+"--clip tilt --frames 5 --clip-clock --clip-file "
	run(t, dir, clip+"all-%02d.png")
	run(t, dir, clip+"part-%02d.png --frame-range 2:5 --threads 1")
	run(t, dir, clip+"part-%02d.png --frame-range 0:2")
	for i := range 5 {
		wantSame(t, dir, fmt.Sprintf("all-%02d.png", i), fmt.Sprintf("part-%02d.png", i), true)
	}
	run(t, dir, quick+"--clip w --frames 4 --clip-file w%d.png --shot-file still.png")
	wantSame(t, dir, "w0.png", "w3.png", true)
	wantSame(t, dir, "w0.png", "still.png", true)
	wantSame(t, dir, "w0.png", "w1.png", false)
}

func TestFFprobeCountsTheFrames(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	dir := t.TempDir()
	for name, kind := range map[string]string{"-a b: é.mp4": "orbit", "-a b: é.WEBM": "cycle", "-a b: é.gif": "walk"} {
		if runtime.GOOS == "windows" {
			name = strings.ReplaceAll(name, ":", "")
		}
		if o := finish(t, program(t, dir, append(strings.Fields(quick+"--size 95x63 --quality low --frames 6 --clip "+kind), "--clip-file", name)...)); o.code != 0 {
			t.Fatal(o)
		}
		if n := tool(t, dir, "ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0", "file:"+name); strings.TrimSpace(n) != "6" {
			t.Errorf("%s has %q frames", name, n)
		}
	}
}

func TestOtherProgramsAcceptTheExports(t *testing.T) {
	dir := t.TempDir()
	for _, flags := range []string{"--radius 1", "--pose-4d 3e9,60,0,0,0,0 --slice-tilt 45deg --slice-tilt-xw 0 --radius 1 --export-centred", "--cubes --export-box 100,40,100,120.5,90,130"} {
		o := finish(t, program(t, dir, strings.Fields(quick+flags+" --export a.stl")...))
		number := func(text, before string) float64 {
			found := regexp.MustCompile(before + `\s*:?\s*([\d.]+)`).FindStringSubmatch(text)
			if found == nil {
				t.Fatalf("no %q in %s", before, text)
			}
			v, _ := strconv.ParseFloat(found[1], 64)
			return v
		}
		report := tool(t, dir, "admesh", "--exact", "a.stl")
		if number(report, "Total disconnected facets")+number(report, "Degenerate facets") != 0 || math.Abs(number(report, "Volume")/number(o.stderr, "enclose")-1) > 1e-3 {
			t.Errorf("%s: %s%s", flags, o.stderr, report)
		}
	}

	run(t, dir, quick+"--radius 1 --export a.obj")
	obj, mtl := string(read(t, dir, "a.obj")), string(read(t, dir, "a.mtl"))
	if !strings.Contains(obj, "mtllib a.mtl\n") || strings.Count(obj, "usemtl") != strings.Count(mtl, "newmtl") || !strings.Contains(mtl, "newmtl stone\nKd 0.") {
		t.Errorf("the materials are %q", mtl)
	}

	validator := os.Getenv("HYPERCUT_GLTF_VALIDATOR")
	if validator == "" {
		testenv.Lacks(t, fmt.Errorf("HYPERCUT_GLTF_VALIDATOR does not name Khronos's module; scripts/test sets it"))
	}
	for _, flags := range []string{"", "--pose-4d -3e9,60,0,7,0,0"} {
		run(t, dir, quick+flags+" --radius 1 --export a.glb")
		var issues struct{ NumErrors, NumWarnings *int }
		out := tool(t, dir, "node", "-e", "require(process.argv[1]).validateBytes(require('fs').readFileSync('a.glb')).then(r => console.log(JSON.stringify(r.issues)))", validator)
		if err := json.Unmarshal([]byte(out), &issues); err != nil || *issues.NumErrors+*issues.NumWarnings > 0 {
			t.Errorf("%s: %.600s", flags, out)
		}
	}
}

func TestOutputsAreRefusedBeforeAnyWork(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "plain.png", "GIF89a and so on")
	for args, want := range map[string][]string{
		"--clip tilt --clip-file a.avi":                   {"2", "--clip-file", ".webm"},
		"--clip tilt --clip-file a.png":                   {"2", "%04d"},
		"--clip w --clip-file a.gif --frame-range 90:101": {"2", "100 frames"},
		"--clip w --clip-file a.gif --sweep 1:5deg":       {"2", "--sweep"},
		"--clip w --clip-file a.mp4 --transparent":        {"2", "MP4"},
		"--clip w --clip-file no/a-%d.png":                {"1", "no folder"},
		"--clip w --clip-file a.webm":                     {"1", "ffmpeg"},
		"--sheet w --shot-file a.png --size 60x60":        {"2", "too few"},
		"--export a.ply":                                  {"2", ".stl"},
		"--export a.glb --radius 64":                      {"1", "at most"},
		"--export a.stl --pose-4d 1e6,0,0,0,0,0":          {"1", "--export-centred"},
		"--from plain.png":                                {"1", "not a PNG"},
	} {
		cmd := program(t, dir, strings.Fields(quick+args)...)
		cmd.Env = append(cmd.Env, "PATH="+dir)
		finish(t, cmd).wantOneLine(t, int(want[0][0]-'0'), want[1:]...)
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("it left %v", left)
	}
}

func TestAnInterruptOrAFullDiskLeavesTheOlderFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs signals and ulimit")
	}
	testenv.Need(t, "ffmpeg")
	for _, name := range []string{"a.gif", "a.mp4", "a.obj"} {
		dir := t.TempDir()
		write(t, dir, name, "older")
		if name == "a.obj" {
			cmd := program(t, dir, strings.Fields(quick+"--log-level warn --export a.obj")...)
			cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 64; exec "$@"`, "sh"}, cmd.Args...)
			finish(t, cmd).wantOneLine(t, 1, "a.obj", "too large")
		} else {
			cmd := program(t, dir, strings.Fields(quick+"--quality low --clip cycle --frames 99999 --clip-file "+name)...)
			logs := linesOf(t, cmd.StderrPipe)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			await(t, logs, "seed")
			for files := []os.DirEntry{}; len(files) < 2; time.Sleep(100 * time.Millisecond) {
				files, _ = os.ReadDir(dir)
			}
			_ = cmd.Process.Signal(syscall.SIGINT)
			if await(t, logs, "stopped by a signal"); cmd.Wait() == nil {
				t.Error("it exits with 0")
			}
		}
		if left, _ := os.ReadDir(dir); len(left) != 1 || string(read(t, dir, name)) != "older" {
			t.Errorf("it left %v", left)
		}
	}
}
