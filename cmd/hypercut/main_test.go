package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/terrain4d"
)

// The test binary is also the program, so that these tests run the real thing without building it twice.
const asProgram = "HYPERCUT_TEST_AS_PROGRAM"

func init() {
	if os.Getenv(asProgram) != "" {
		runtime.LockOSThread()
		plantPanic()
		main()
	}
}

// program returns a command that runs hypercut in dir, with no display and no home but dir.
func program(t *testing.T, dir string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), asProgram+"=1", "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir)
	return cmd
}

type outcome struct {
	code           int
	stdout, stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run expects success, and returns the standard output.
func run(t *testing.T, dir, args string) string {
	t.Helper()
	o := finish(t, program(t, dir, strings.Fields(args)...))
	if strings.Contains(o.stderr, "OpenGL 4.1 is needed") {
		testenv.Lacks(t, errors.New(o.stderr))
	}
	if o.code != 0 {
		t.Fatalf("hypercut %s: exit %d: %s", args, o.code, o.stderr)
	}
	return o.stdout
}

func runJSON[T any](t *testing.T, args string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(run(t, t.TempDir(), args+" --json")), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (o outcome) wantOneLine(t *testing.T, code int, words ...string) {
	t.Helper()
	ok := o.code == code && o.stdout == "" && strings.Count(o.stderr, "\n") == 1
	for _, w := range words {
		ok = ok && strings.Contains(o.stderr, w)
	}
	if !ok {
		t.Errorf("want exit %d and one line with %q, got %+v", code, words, o)
	}
}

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
	if runtime.GOOS != "linux" {
		t.Skip("there is always a display")
	}
	dir := t.TempDir()
	for _, name := range []string{"hypercut.png", "hypercut-2.png"} {
		if out := run(t, dir, "--radius 2 --size 64x48"); !strings.Contains(out, "no display") || !strings.Contains(out, name) {
			t.Errorf("it said %q", out)
		}
		if c, err := png.DecodeConfig(bytes.NewReader(read(t, dir, name))); err != nil || c.Width != 64 || c.Height != 48 {
			t.Errorf("%s: %+v, %v", name, c, err)
		}
	}
}

func TestFailuresAreOneLineAndLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "d.png"), 0o700); err != nil {
		t.Fatal(err)
	}
	finish(t, program(t, dir, "--slice-tlit", "1")).wantOneLine(t, 2, "--slice-tlit", "--slice-tilt")
	finish(t, program(t, dir, "--radius", "65")).wantOneLine(t, 2, "--radius", "64")
	finish(t, program(t, dir, "--shot-file", "no/a.png")).wantOneLine(t, 1, "no/a.png", "no folder")
	finish(t, program(t, dir, "--shot-file", "d.png")).wantOneLine(t, 1, "d.png", "folder")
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
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("it left %v", left)
	}
}

// array returns the data of a .npy file that has that type and shape.
func array(t *testing.T, file []byte, kind, shape string) []byte {
	t.Helper()
	end := 10 + int(binary.LittleEndian.Uint16(file[8:]))
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", kind, shape)
	if string(file[:8]) != "\x93NUMPY\x01\x00" || strings.TrimSuffix(strings.TrimSpace(string(file[10:end])), " # hypercut blocks") != header || end%64 != 0 {
		t.Fatalf("the header is %q", file[:end])
	}
	return file[end:]
}

func TestDumpIsIndexedXYZW(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--seed 9 --dump-cells -1000000011,-3,5,-9,-1000000001,290,16,3 --dump-file c.npy")
	got, r := array(t, read(t, dir, "c.npy"), "|u1", "10, 293, 11, 12"), hyper.Region{Min: hyper.Cell{-1000000011, -3, 5, -9}, Max: hyper.Cell{-1000000001, 290, 16, 3}}
	var g hyper.Grid
	g.Load(terrain4d.New(9), r)
	for c := range r.Cells() {
		if i := c.Sub(r.Min); got[((i[0]*293+i[1])*11+i[2])*12+i[3]] != byte(g.At(c)) {
			t.Fatalf("cell %v differs", c)
		}
	}
}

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

func TestListsAndChecksPrintJSON(t *testing.T) {
	type block struct {
		ID     int
		Name   string
		Opaque bool
	}
	blocks := runJSON[struct{ Blocks []block }](t, "--list-blocks").Blocks
	if blocks[0] != (block{0, "air", false}) || !slices.Contains(blocks, block{int(terrain4d.Glow), "glow", true}) {
		t.Errorf("blocks: %v", blocks)
	}
	if lines := strings.Split(run(t, t.TempDir(), "--list-blocks"), "\n"); len(lines) != len(blocks)+1 || !strings.HasPrefix(lines[0], "air ") {
		t.Errorf("the list is %q", lines)
	}
	if v := runJSON[map[string]int](t, "--validate --radius 2"); v["triangles"] == 0 || v["bad_triangles"] != 0 {
		t.Errorf("--validate: %v", v)
	}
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
	for flags, leastSaving := range map[string]float64{
		"--slice-tilt 0.45 --slice-tilt-xw 0.45": 1.9,
		"--slice-tilt 0 --slice-tilt-xw 0":       1.9,
	} {
		c := runJSON[struct {
			Polygons float64 `json:"polygons"`
			Naive    float64 `json:"naive_polygons"`
			Bytes    float64 `json:"gpu_bytes"`
		}](t, "--bench --radius 12 "+flags)
		if c.Bytes >= 5e6 || c.Bytes > 12*c.Polygons || c.Naive < leastSaving*c.Polygons {
			t.Errorf("%s: %+v", flags, c)
		}
	}
	dir := t.TempDir()
	if run(t, dir, "--bench --radius 3 --threads 1") != run(t, dir, "--bench --radius 3 --threads 5") {
		t.Error("--bench depends on the threads")
	}
}
