package main

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
)

func TestADumpedPieceOfTerrainLoadsBackTheSame(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--dump-cells 150,30,100,-9,190,90,130,4 --dump-file a.npy")
	run(t, dir, "--world a.npy --dump-cells 0,0,0,0,40,60,30,13 --dump-file b.npy")
	wantSame(t, dir, "a.npy", "b.npy")
	if !bytes.Contains(read(t, dir, "a.npy"), []byte{1, 1, 1}) {
		t.Error("the piece has no water")
	}
	run(t, dir, "--world a.npy --axes wzyx --spacing 2,1,1,1 --dump-cells 0,0,0,0,13,30,60,80 --dump-file b.npy")
	original := array(t, read(t, dir, "a.npy"), "|u1", "40, 60, 30, 13")
	reversed := array(t, read(t, dir, "b.npy"), "|u1", "13, 30, 60, 80")
	size := hyper.Cell{13, 30, 60, 80}
	for c := range (hyper.Region{Max: size}).Cells() {
		// The spacing makes two cells of each one along the file's first axis.
		from := hyper.Cell{c[3] / 2, c[2], c[1], c[0]}
		if reversed[rowMajor(c, size)] != original[rowMajor(from, hyper.Cell{40, 60, 30, 13})] {
			t.Fatalf("with its axes reversed, cell %v differs", c)
		}
	}
}

func TestAFilesWorldIsEditedSavedAndPicturedAgain(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "é s.LUA", "return ball(9):paint(block('jade', '#30a070'))")
	write(t, dir, "s.txt", "set 0,-11,0,0 JADE\nturn yw 0.4\nbreak\nget 0,-11,0,0\ncutaway")
	args := strings.Fields("--save w.hypercut --script s.txt --size 96x64 --shot-file a.png")
	o := finish(t, program(t, dir, append(args, "--world", "é s.LUA")...))
	if o.stdout != "jade\n" {
		t.Fatal(o)
	}
	run(t, dir, "--from a.png --shot-file b.png")
	wantSame(t, dir, "a.png", "b.png")
	if out := run(t, dir, "--save w.hypercut --validate --list-blocks"); !strings.Contains(out, "jade") {
		t.Errorf("the save does not bring its world: %s", out)
	}
	attempt(t, dir, "--save w.hypercut --world ball --bench").wantOneLine(t, 1, "é s.LUA", "ball")
	write(t, dir, "é s.LUA", "return ball(8)")
	attempt(t, dir, "--from a.png --shot-file b.png --log-level warn").wantOneLine(t, 0, "é s.LUA", "has changed")
	attempt(t, dir, "--world ball --slice-w 60 --size 32x32 --shot-file b.png --log-level warn").wantOneLine(t, 0, "misses the object")
}

func TestBadWorldsAreRefusedUnderAMemoryCap(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "huge.npy", "\x93NUMPY\x01\x00\x4b\x00{'descr': '<f8', 'fortran_order': False, 'shape': (999, 999, 999, 999), } \n")
	write(t, dir, "huge.off", "4OFF\n999999 999999 1 999999\n")
	write(t, dir, "huge.lua", "t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) .. i end")
	for _, r := range []refusal{
		{"--world huge.npy", 1, []string{"huge.npy", "claims"}},
		{"--world huge.off", 1, []string{"truncated"}},
		{"--world huge.lua", 1, []string{"memory"}},
		{"--world gone.nii.gz", 1, []string{"gone.nii.gz"}},
		{"--world teseract", 2, []string{"the nearest is tesseract"}},
		{"--world ball --threshold 3", 2, []string{"--threshold needs a volume"}},
		{"--world ball --exact", 2, []string{"needs a polytope"}},
		{"--world ball --view noon", 2, []string{"--view"}},
		{"--world a.npy --axes xyzz", 2, []string{"--axes"}},
		{"--world a.npy --threshold 3:2", 2, []string{"--threshold"}},
		{"--normal 0,0,0,0", 2, []string{"--normal"}},
	} {
		cmd := program(t, dir, strings.Fields(r.args+" --shot-file a.png")...)
		if runtime.GOOS == "linux" {
			underLimit(cmd, "-d 1048576")
		}
		finish(t, cmd).wantOneLine(t, r.code, r.words...)
	}
}

func TestAnObjectsPictureTakesOtherFlags(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--world tesseract --resolution 12 --slice-tilt 0.3 --exact --size 64x48 --shot-file t.png")
	for flags, want := range map[string]string{
		"--normal 1,1,1,1":               "2304",
		"--3d":                           "1728",
		"--resolution 40 --slice-tilt 0": "64000",
		"--world 16-cell --3d":           "288",
	} {
		if got := run(t, dir, "--from t.png --export a.stl "+flags); !strings.HasSuffix(got, " volume "+want+"\n") {
			t.Errorf("with %s the section is %s", flags, got)
		}
	}
	run(t, dir, "--dump-cells 170,60,100,0,180,70,110,4 --dump-file a.npy")
	run(t, dir, "--from t.png --world a.npy --shot-file u.png")
}

func TestAMovedSaveKeepsItsThresholdAndFindsItsFile(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--dump-cells 170,60,100,0,180,70,110,4 --dump-file a.npy")
	write(t, dir, "s.txt", "threshold-up")
	run(t, dir, "--world a.npy --save v.hypercut --script s.txt")
	moved := filepath.Join(t.TempDir(), "moved")
	check(t, os.Rename(dir, moved))
	got := run(t, t.TempDir(), "--save "+filepath.Join(moved, "v.hypercut")+" --script "+filepath.Join(moved, "s.txt"))
	if got != "threshold 2\n" {
		t.Errorf("it says %q", got)
	}
}

func TestATallTileHoldsAllOfAnObject(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "--world ball --resolution 12 --sheet tilt --grid 3x1 --size 200x200 --transparent --shot-file q.png")
	sheet := pixels(t, dir, "q.png")
	for y := range 180 {
		if _, _, _, alpha := sheet.At(2, y).RGBA(); alpha > 1<<15 {
			t.Fatal("a tall tile crops the ball")
		}
	}
}
