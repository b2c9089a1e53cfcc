package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/terrain4d"
)

func TestTheSameFlagsGiveTheSameBytes(t *testing.T) {
	for _, flags := range []string{"", "--cubes --godrays 1 --seed 7 --slice-tilt -20deg --slice-w 3.5"} {
		one, four := t.TempDir(), t.TempDir()
		flags += " --radius 5 --size 400x225 --shot-file a.png --depth-file a.npy"
		run(t, one, flags+" --threads 1")
		run(t, four, flags+" --threads=4")
		for _, name := range []string{"a.png", "a.npy"} {
			if !bytes.Equal(read(t, one, name), read(t, four, name)) {
				t.Errorf("%s: %s differs between 1 thread and 4", flags, name)
			}
		}
	}
}

func TestWithNoDisplayAPlainRunMakesAPicture(t *testing.T) {
	slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("there is always a display")
	}
	dir := t.TempDir()
	for _, name := range []string{"hypercut.png", "hypercut-2.png"} {
		if out := run(t, dir, "--radius 2 --size 64x48"); !strings.Contains(out, "no display") || !strings.Contains(out, name) {
			t.Errorf("it said %q", out)
		}
		if size := pixels(t, dir, name).Bounds().Size(); size != image.Pt(64, 48) {
			t.Errorf("%s is %v", name, size)
		}
	}
}

func TestFailuresAreOneLineAndLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "d.png"), 0o700))
	attempt(t, dir, "--slice-tlit 1").wantOneLine(t, 2, "--slice-tlit", "--slice-tilt")
	attempt(t, dir, "--radius 65").wantOneLine(t, 2, "--radius", "64")
	attempt(t, dir, "--shot-file no/a.png").wantOneLine(t, 1, "no/a.png", "no folder")
	attempt(t, dir, "--shot-file d.png").wantOneLine(t, 1, "d.png", "folder")
	if runtime.GOOS == "linux" {
		for env, words := range map[string][]string{
			"MESA_GL_VERSION_OVERRIDE=3.3":                   {"OpenGL 4.1"},
			"__EGL_VENDOR_LIBRARY_FILENAMES=/no/driver.json": {"OpenGL 4.1", "no driver"},
		} {
			cmd := program(t, dir, "--shot-file", "a.png")
			cmd.Env = append(cmd.Env, "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json", env)
			finish(t, cmd).wantOneLine(t, 1, words...)
		}
		cmd := program(t, dir)
		cmd.Env = append(cmd.Env, "DISPLAY=nonsense")
		finish(t, cmd).wantOneLine(t, 1, "display", "nonsense")
	}
	wantOnly(t, dir, "d.png")
}

func TestDumpIsIndexedXYZW(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--seed 9 --dump-cells -1000000011,-3,5,-9,-1000000001,290,16,3 --dump-file c.npy")
	got := array(t, read(t, dir, "c.npy"), "|u1", "10, 293, 11, 12")
	region := hyper.Region{Min: hyper.Cell{-1000000011, -3, 5, -9}, Max: hyper.Cell{-1000000001, 290, 16, 3}}
	var want hyper.Grid
	want.Load(terrain4d.New(9), region)
	for c := range region.Cells() {
		if got[rowMajor(c.Sub(region.Min), region.Size())] != byte(want.At(c)) {
			t.Fatalf("cell %v differs", c)
		}
	}
}

// rowMajor returns where a cell is in an array of some size whose last axis runs fastest.
func rowMajor(c, size hyper.Cell) int64 { return ((c[0]*size[1]+c[1])*size[2]+c[2])*size[3] + c[3] }

func TestDepthFileHasTheTopRowFirst(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--pose-4d 0.5,193,0.5,0.5,0,-50 --fov 120 --slice-tilt 0.3 --size 40x30 --radius 6 --depth-file d.npy")
	data := array(t, read(t, dir, "d.npy"), "<f4", "30, 40")
	at := func(row int) float64 {
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*(row*40+20):])))
	}
	if len(data) != 4*1200 || !math.IsInf(at(0), 1) || at(26) < 10 || at(26) > 193 {
		t.Errorf("%d bytes, sky at %v and ground at %v", len(data), at(0), at(26))
	}
}

func TestTheBlocksAreListedAsTextAndJSON(t *testing.T) {
	type block struct {
		ID     int
		Name   string
		Opaque bool
	}
	blocks := runJSON[struct{ Blocks []block }](t, "--list-blocks").Blocks
	if blocks[0] != (block{0, "air", false}) || !slices.Contains(blocks, block{int(terrain4d.Glow), "glow", true}) {
		t.Errorf("blocks: %v", blocks)
	}
	lines := strings.Split(run(t, t.TempDir(), "--list-blocks"), "\n")
	if len(lines) != len(blocks)+1 || !strings.HasPrefix(lines[0], "air ") {
		t.Errorf("the list is %q", lines)
	}
}

func TestValidateFindsNoBadTriangle(t *testing.T) {
	counts := runJSON[map[string]int](t, "--validate --radius 2")
	if counts["triangles"] == 0 || counts["bad_triangles"] != 0 {
		t.Errorf("--validate: %v", counts)
	}
}

func TestVerifyPassesEveryCheck(t *testing.T) {
	slow(t)
	checks := runJSON[struct {
		Checks []struct {
			Name, Detail string
			OK           bool
		}
	}](t, "--verify-4d").Checks
	for _, c := range checks {
		if !c.OK || c.Name == "" || c.Detail == "" {
			t.Errorf("%+v", c)
		}
	}
	if len(checks) < 20 {
		t.Errorf("there are %d checks", len(checks))
	}
}

// These gates are on counts, which are the same on every machine. Clocks belong in the benchmarks.
func TestBenchCountsStayWithinBudget(t *testing.T) {
	slow(t)
	const leastSaving = 1.9
	for _, flags := range []string{"--slice-tilt 0.45 --slice-tilt-xw 0.45", "--slice-tilt 0 --slice-tilt-xw 0"} {
		c := runJSON[struct {
			Polygons float64 `json:"polygons"`
			Naive    float64 `json:"naive_polygons"`
			Bytes    float64 `json:"gpu_bytes"`
		}](t, "--bench --radius 12 "+flags)
		if c.Bytes >= 5e6 || c.Bytes > 12*c.Polygons || c.Naive < leastSaving*c.Polygons {
			t.Errorf("%s: %+v", flags, c)
		}
	}
}

func TestBenchCountsDoNotDependOnTheThreads(t *testing.T) {
	dir := t.TempDir()
	if run(t, dir, "--bench --radius 3 --threads 1") != run(t, dir, "--bench --radius 3 --threads 5") {
		t.Error("--bench depends on the threads")
	}
}
