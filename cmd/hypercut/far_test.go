package main

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

const overLand = "--pose-4d 172.5,150,108.5,0.5,10,-12 --slice-tilt 0.6 --slice-tilt-xw -0.75 --size 96x64 --quality low "

func farthestDepth(t *testing.T, dir string) (farthest float32) {
	t.Helper()
	for word := range slices.Chunk(array(t, read(t, dir, "d.npy"), "<f4", "64, 96"), 4) {
		if d := math.Float32frombits(binary.LittleEndian.Uint32(word)); !math.IsInf(float64(d), 1) {
			farthest = max(farthest, d)
		}
	}
	return farthest
}

func TestOnlyWhatAsksForTheFarViewGetsIt(t *testing.T) {
	dir := t.TempDir()
	picture := func(flags string) []byte {
		run(t, dir, flags+" --shot-file a.png")
		var all bytes.Buffer
		img := pixels(t, dir, "a.png")
		for i := range 96 * 64 {
			r, g, b, _ := img.At(i%96, i/96).RGBA()
			all.Write([]byte{byte(r), byte(g), byte(b)})
		}
		return all.Bytes()
	}
	run(t, dir, overLand+"--shot-file far.png --depth-file d.npy")
	if d := farthestDepth(t, dir); d > 230 {
		t.Errorf("without --far, depths reach %v", d)
	}
	run(t, dir, "--from far.png --depth-file d.npy")
	if d := farthestDepth(t, dir); d > 230 {
		t.Errorf("from a picture, depths reach %v", d)
	}
	run(t, dir, "--from far.png --far 900 --depth-file d.npy")
	if d := farthestDepth(t, dir); d < 800 || d > 920 {
		t.Errorf("with --far 900, depths reach %v", d)
	}

	far, near := picture(overLand+"--far 2048 --threads 1"), picture(overLand+"--far 0")
	if bytes.Equal(far, near) || !bytes.Equal(far, picture("--from far.png --threads 5")) {
		t.Error("the usual picture is not that of --far 2048")
	}
	for _, flags := range []string{overLand + "--radius 12", "--from a.png", "--from far.png --radius 12"} {
		if !bytes.Equal(near, picture(flags)) {
			t.Errorf("%s has a far view", flags)
		}
	}
	attempt(t, dir, "--far 8193").wantOneLine(t, 2, "--far", "8192")
}

func TestAnExportLeavesTheFarViewOut(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, overLand+"--radius 1 --export near.stl")
	run(t, dir, overLand+"--radius 1 --far 500 --export far.stl")
	if near := read(t, dir, "near.stl"); len(near) < 1000 || !bytes.Equal(near, read(t, dir, "far.stl")) {
		t.Error("--far changes an export")
	}
}

func TestAPlacedSceneShowsFromAfar(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "moon.lua", `place(ball(40):paint("gold"), 600, 300, 0, 0)`)
	run(t, dir, "--world moon.lua --pose-4d 0,300,0,0,0,0 --slice-tilt 0.3 --fov 10 --size 96x64 --radius 2 --far 1000 --depth-file d.npy")
	if d := farthestDepth(t, dir); d < 560 || d > 620 {
		t.Errorf("the ball's rim is %v away", d)
	}
}
