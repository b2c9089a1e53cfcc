package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// measureOBJ returns what a model encloses, its triangles, and how many of its corners are at least some way from the origin.
func measureOBJ(text []byte, far float64) (volume float64, triangles, tips int) {
	var corners [][3]float64
	for line := range strings.Lines(string(text)) {
		var (
			v [3]float64
			f [3]int
		)
		if n, _ := fmt.Sscanf(line, "v %g %g %g", &v[0], &v[1], &v[2]); n == 3 {
			if corners = append(corners, v); v[0]*v[0]+v[1]*v[1]+v[2]*v[2] > far*far {
				tips++
			}
		} else if n, _ := fmt.Sscanf(line, "f %d %d %d", &f[0], &f[1], &f[2]); n == 3 {
			a, b, c := corners[f[0]-1], corners[f[1]-1], corners[f[2]-1]
			volume += (a[0]*(b[1]*c[2]-b[2]*c[1]) + a[1]*(b[2]*c[0]-b[0]*c[2]) + a[2]*(b[0]*c[1]-b[1]*c[0])) / 6
			triangles++
		}
	}
	return volume, triangles, tips
}

func TestTheTesseractsMiddleSectionExportsAsAnOctahedron(t *testing.T) {
	dir := t.TempDir()
	for _, exact := range []bool{false, true} {
		out := run(t, dir, fmt.Sprint("--world tesseract --resolution 24 --normal 1,1,1,1 --export a.obj --exact=", exact))
		volume, triangles, tips := measureOBJ(read(t, dir, "a.obj"), 23.99)
		if math.Abs(volume/(4.0/3*24*24*24)-1) > 1e-5 || tips != 6 {
			t.Errorf("it encloses %v, and has %d tips", volume, tips)
		}
		if exact && (out != "8 faces, 12 edges, 6 corners, volume 18432\n" || triangles != 8) {
			t.Errorf("it says %q, and has %d triangles", out, triangles)
		}
	}
}

func TestAnExactExportIsThePolyhedronThatIsPrinted(t *testing.T) {
	dir := t.TempDir()
	var faces, edges, corners int
	var want float64
	out := run(t, dir, "--world 120-cell --resolution 301 --normal 3,-1,2,5 --slice-w -40.5 --exact --export a.obj")
	if _, err := fmt.Sscanf(out, "%d faces, %d edges, %d corners, volume %g", &faces, &edges, &corners, &want); err != nil {
		t.Fatal(out, err)
	}
	if volume, triangles, all := measureOBJ(read(t, dir, "a.obj"), 0); math.Abs(volume/want-1) > 1e-6 || all != corners || triangles != 2*corners-4 {
		t.Errorf("%d triangles on %d corners enclose %v, and it says %s", triangles, all, volume, out)
	}
	if out := run(t, dir, "--world tesseract --resolution 101 --exact --export a.obj"); !strings.HasSuffix(out, " 1030301\n") {
		t.Errorf("101 cubed is given as %s", out)
	}
}

func TestADumpedPieceOfTerrainLoadsBackTheSame(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--dump-cells 150,30,100,-9,190,90,130,4 --dump-file a.npy")
	run(t, dir, "--world a.npy --dump-cells 0,0,0,0,40,60,30,13 --dump-file b.npy")
	if wantSame(t, dir, "a.npy", "b.npy", true); !bytes.Contains(read(t, dir, "a.npy"), []byte{1, 1, 1}) {
		t.Error("the piece has no water")
	}
	run(t, dir, "--world a.npy --axes wzyx --spacing 2,1,1,1 --dump-cells 0,0,0,0,13,30,60,80 --dump-file b.npy")
	a, b := array(t, read(t, dir, "a.npy"), "|u1", "40, 60, 30, 13"), array(t, read(t, dir, "b.npy"), "|u1", "13, 30, 60, 80")
	for i, got := range b {
		if got != a[((i%80/2*60+i/80%60)*30+i/4800%30)*13+i/144000] {
			t.Fatalf("with its axes reversed, cell %d differs", i)
		}
	}
}

func TestAFilesWorldIsEditedSavedAndPicturedAgain(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "é s.LUA", "return ball(9):paint(block('jade', '#30a070'))")
	write(t, dir, "s.txt", "set 0,-11,0,0 JADE\nturn yw 0.4\nbreak\nget 0,-11,0,0\ncutaway")
	if o := finish(t, program(t, dir, "--world", "é s.LUA", "--save", "w.hypercut", "--script", "s.txt", "--size", "96x64", "--shot-file", "a.png")); o.stdout != "jade\n" {
		t.Fatal(o)
	}
	run(t, dir, "--from a.png --shot-file b.png")
	wantSame(t, dir, "a.png", "b.png", true)
	if out := run(t, dir, "--save w.hypercut --validate --list-blocks"); !strings.Contains(out, "jade") {
		t.Errorf("the save does not bring its world: %s", out)
	}
	finish(t, program(t, dir, "--save", "w.hypercut", "--world", "ball", "--bench")).wantOneLine(t, 1, "é s.LUA", "ball")
	write(t, dir, "é s.LUA", "return ball(8)")
	finish(t, program(t, dir, "--from", "a.png", "--shot-file", "b.png", "--log-level", "warn")).wantOneLine(t, 0, "é s.LUA", "has changed")
	finish(t, program(t, dir, strings.Fields("--world ball --slice-w 60 --size 32x32 --shot-file b.png --log-level warn")...)).wantOneLine(t, 0, "misses the object")
}

func TestBadWorldsAreRefusedUnderAMemoryCap(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "huge.npy", "\x93NUMPY\x01\x00\x4b\x00{'descr': '<f8', 'fortran_order': False, 'shape': (999, 999, 999, 999), } \n")
	write(t, dir, "huge.off", "4OFF\n999999 999999 1 999999\n")
	write(t, dir, "huge.lua", "t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) .. i end")
	for args, want := range map[string][]string{
		"--world huge.npy":              {"1", "huge.npy", "claims"},
		"--world huge.off":              {"1", "truncated"},
		"--world huge.lua":              {"1", "memory"},
		"--world gone.nii.gz":           {"1", "gone.nii.gz"},
		"--world teseract":              {"2", "the nearest is tesseract"},
		"--world ball --threshold 3":    {"2", "--threshold needs a volume"},
		"--world ball --exact":          {"2", "convex polytope"},
		"--world ball --view noon":      {"2", "--view"},
		"--world a.npy --axes xyzz":     {"2", "--axes"},
		"--world a.npy --threshold 3:2": {"2", "--threshold"},
		"--normal 0,0,0,0":              {"2", "--normal"},
	} {
		cmd := program(t, dir, strings.Fields(args+" --shot-file a.png")...)
		if runtime.GOOS == "linux" {
			cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -d 1048576; exec "$@"`, "sh"}, cmd.Args...)
		}
		finish(t, cmd).wantOneLine(t, int(want[0][0]-'0'), want[1:]...)
	}
}

func TestTheViewerInTheRealWindow(t *testing.T) {
	d := newDesktop(t)
	write(t, d.dir, "a.lua", "return box(20)")
	g := d.start("--world tesseract --resolution 16")
	first := g.until("the start", func(command) bool { return true })
	g.xdo("keydown", "Alt_L", "click", "4", "keyup", "Alt_L")
	g.until("Alt + wheel", func(c command) bool {
		return slices.Contains(c, "--slice-tilt-yw") && c.flag("--slice-tilt-yw") == "0.015"
	})
	g.xdo("key", "r", "mousedown", "1")
	g.nudge(10, 0)
	g.xdo("mouseup", "1", "key", "x")
	turned := g.until("the drag", func(c command) bool { return c.number("--pose-4d", 4) > 65 && !slices.Contains(c, "--slice-tilt-yw") })
	distance := func(c command) float64 {
		return math.Hypot(math.Hypot(c.number("--pose-4d", 0), c.number("--pose-4d", 1)), c.number("--pose-4d", 2))
	}
	if math.Abs(distance(turned)-distance(first)) > 1e-3 || !slices.Contains(turned, "--exact") {
		t.Errorf("from %v the orbit led to %v", first, turned)
	}
	run(t, d.dir, "--shot-file again.png --from "+turned.flag("--shot-file"))
	wantSame(t, d.dir, "again.png", turned.flag("--shot-file"), true)

	g.console("open no.off")
	await(t, g.logs, "cannot open")
	g.console("open a.lua")
	await(t, g.logs, "20 cells across")
	before := g.until("the scene", func(c command) bool { return slices.Contains(c, "a.lua") })
	write(t, d.dir, "a.lua", "\nreturn ball(nil)")
	await(t, g.logs, "line 2")
	look := func(c command) string { return fmt.Sprint(pixels(t, d.dir, c.flag("--shot-file"))) }
	if look(g.until("the old scene", func(command) bool { return true })) != look(before) {
		t.Error("the old scene did not stay")
	}
	write(t, d.dir, "a.lua", "return ball(10)")
	await(t, g.logs, "Scene reloaded")
	g.until("the new scene", func(c command) bool { return look(c) != look(before) })
	g.quit()
	if saves, _ := os.ReadDir(filepath.Join(d.dir, "hypercut")); len(saves) != 1 {
		t.Errorf("only looking left %v", saves)
	}
}

func TestAnObjectsPictureOrSaveTakesOtherFlags(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--world tesseract --resolution 12 --slice-tilt 0.3 --exact --size 64x48 --shot-file t.png")
	for flags, want := range map[string]string{"--normal 1,1,1,1": "2304", "--3d": "1728", "--resolution 40 --slice-tilt 0": "64000", "--world 16-cell --3d": "288"} {
		if got := run(t, dir, "--from t.png --export a.stl "+flags); !strings.HasSuffix(got, " volume "+want+"\n") {
			t.Errorf("with %s the section is %s", flags, got)
		}
	}
	run(t, dir, "--dump-cells 170,60,100,0,180,70,110,4 --dump-file a.npy")
	run(t, dir, "--from t.png --world a.npy --shot-file u.png")

	// A save keeps a threshold that was moved, and finds its file beside it.
	write(t, dir, "s.txt", "threshold-up")
	run(t, dir, "--world a.npy --save v.hypercut --script s.txt")
	moved := filepath.Join(t.TempDir(), "moved")
	if err := os.Rename(dir, moved); err != nil {
		t.Fatal(err)
	}
	if got := run(t, t.TempDir(), "--save "+filepath.Join(moved, "v.hypercut")+" --script "+filepath.Join(moved, "s.txt")); got != "threshold 2\n" {
		t.Errorf("it says %q", got)
	}

	run(t, moved, "--world ball --resolution 12 --sheet tilt --grid 3x1 --size 200x200 --transparent --shot-file q.png")
	for y, sheet := 0, pixels(t, moved, "q.png"); y < 180; y++ {
		if _, _, _, alpha := sheet.At(2, y).RGBA(); alpha > 1<<15 {
			t.Fatal("a tall tile crops the ball")
		}
	}
}
