package main

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/testenv"
)

func TestFromGivesTheSameBytes(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	write(t, dir, "s.txt", "ball 178,68,110,2 3 gold\nmark a \"é\" mark\nbrush 3\nslot-3\nturn zw 0.01\nhold forward 0.13")
	for _, flags := range []string{
		"--seed 4 --weather 0.3 --screenshot-after 777 --fov 51.3 --wind 2 --script s.txt --hud",
		"--ortho --ortho-span 30 --transparent --supersample 2 --cubes --sheet tilt --grid 2x1 --sweep -5deg:9deg",
	} {
		run(t, dir, quick+flags+" --shot-file a.png")
		run(t, dir, "--from a.png --shot-file b.png --threads 1")
		wantSame(t, dir, "a.png", "b.png")
	}
	run(t, dir, "--from a.png --shot-file b.png --size 120x50")
	img := pixels(t, dir, "b.png")
	if img.Bounds().Dx() != 120 || img.(*image.NRGBA).NRGBAAt(0, 0).A != 0 {
		t.Error("a flag does not override the picture's, or the rest were lost")
	}
}

func TestFromNamesItsSaveAndSaysWhenThatHasChanged(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "s.txt", "ball 178,68,110,2 3 gold")
	write(t, dir, "t.txt", "ball 178,68,110,2 3 glow")
	run(t, dir, quick+"--save w.hypercut --script s.txt --shot-file a.png")
	again := func() outcome {
		from, to := filepath.Join(dir, "a.png"), filepath.Join(dir, "b.png")
		return finish(t, program(t, t.TempDir(), "--from", from, "--shot-file", to, "--log-level", "warn"))
	}
	if o := again(); o != (outcome{}) || !samePixels(t, dir, "a.png", "b.png") {
		t.Errorf("from another folder: %+v", o)
	}
	run(t, dir, "--save w.hypercut --script t.txt")
	again().wantOneLine(t, 0, "w.hypercut", "has changed")
	check(t, os.Remove(filepath.Join(dir, "w.hypercut")))
	again().wantOneLine(t, 1, "w.hypercut", "gone")
}

func TestFramesInRangesEqualOneRun(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	const clip = quick + "--clip tilt --frames 5 --clip-clock --clip-file "
	run(t, dir, clip+"all-%02d.png")
	run(t, dir, clip+"part-%02d.png --frame-range 2:5 --threads 1")
	run(t, dir, clip+"part-%02d.png --frame-range 0:2")
	for i := range 5 {
		wantSame(t, dir, fmt.Sprintf("all-%02d.png", i), fmt.Sprintf("part-%02d.png", i))
	}
	run(t, dir, quick+"--clip w --frames 4 --clip-file w%d.png --shot-file still.png")
	wantSame(t, dir, "w0.png", "w3.png")
	wantSame(t, dir, "w0.png", "still.png")
	wantDifferent(t, dir, "w0.png", "w1.png")
}

func TestFFprobeCountsTheFrames(t *testing.T) {
	slow(t)
	testenv.Need(t, "ffmpeg")
	dir := t.TempDir()
	for name, kind := range map[string]string{"-a b: é.mp4": "orbit", "-a b: é.WEBM": "cycle", "-a b: é.gif": "walk"} {
		if runtime.GOOS == "windows" {
			name = strings.ReplaceAll(name, ":", "")
		}
		args := strings.Fields(quick + "--size 95x63 --quality low --frames 6 --clip " + kind)
		args = append(args, "--clip-file", name)
		if o := finish(t, program(t, dir, args...)); o.code != 0 {
			t.Fatal(o)
		}
		args = strings.Fields("-v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0")
		frames := tool(t, dir, "ffprobe", append(args, "file:"+name)...)
		if strings.TrimSpace(frames) != "6" {
			t.Errorf("%s has %q frames", name, frames)
		}
	}
}

func TestAnFFmpegThatLacksTheBestCodecs(t *testing.T) {
	slow(t)
	if runtime.GOOS == "windows" {
		t.Skip("it needs a shell")
	}
	testenv.Need(t, "ffmpeg")
	dir := t.TempDir()
	ffmpeg, _ := exec.LookPath("ffmpeg")
	write(t, dir, "ffmpeg", `#!/bin/sh
case "$*" in *264*|*vp9*) echo "Unknown encoder" >&2; exit 1;; esac
exec `+ffmpeg+` "$@"`)
	check(t, os.Chmod(filepath.Join(dir, "ffmpeg"), 0o700))
	for args, want := range map[string]string{"a.mp4": "mpeg4,3", "a.webm --transparent": "vp8,3"} {
		cmd := program(t, dir, strings.Fields(quick+"--log-level warn --quality low --frames 3 --clip cycle --clip-file "+args)...)
		cmd.Env = append(cmd.Env, "PATH="+dir)
		finish(t, cmd).wantOneLine(t, 0, "this ffmpeg cannot use")
		probe := strings.Fields("-v error -count_frames -show_entries stream=codec_name,nb_read_frames -of csv=p=0")
		if got := tool(t, dir, "ffprobe", append(probe, strings.Fields(args)[0])...); strings.TrimSpace(got) != want {
			t.Errorf("%s is %q", args, got)
		}
	}
}

func TestOutputsAreRefusedBeforeAnyWork(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "plain.png", "GIF89a and so on")
	for _, r := range []refusal{
		{"--clip tilt --clip-file a.avi", 2, []string{"--clip-file", ".webm"}},
		{"--clip tilt --clip-file a.png", 2, []string{"%04d"}},
		{"--clip w --clip-file a.gif --frame-range 90:101", 2, []string{"100 frames"}},
		{"--clip w --clip-file a.gif --sweep 1:5deg", 2, []string{"--sweep"}},
		{"--clip w --clip-file a.mp4 --transparent", 2, []string{"MP4"}},
		{"--clip w --clip-file no/a-%d.png", 1, []string{"no folder"}},
		{"--clip w --clip-file a.webm", 1, []string{"ffmpeg"}},
		{"--sheet w --shot-file a.png --size 60x60", 2, []string{"too few"}},
		{"--export a.ply", 2, []string{".stl"}},
		{"--export a.glb --radius 64", 1, []string{"at most"}},
		{"--export a.stl --pose-4d 1e6,0,0,0,0,0", 1, []string{"--export-centred"}},
		{"--from plain.png", 1, []string{"not a PNG"}},
	} {
		cmd := program(t, dir, strings.Fields(quick+r.args)...)
		cmd.Env = append(cmd.Env, "PATH="+dir)
		finish(t, cmd).wantOneLine(t, r.code, r.words...)
	}
	wantOnly(t, dir, "plain.png")
}

func TestAFullDiskLeavesTheOlderFile(t *testing.T) {
	slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("it needs ulimit")
	}
	dir := t.TempDir()
	write(t, dir, "a.obj", "older")
	cmd := program(t, dir, strings.Fields(quick+"--log-level warn --export a.obj")...)
	underLimit(cmd, "-f 64")
	finish(t, cmd).wantOneLine(t, 1, "a.obj", "too large")
	wantOnlyTheOlder(t, dir, "a.obj")
}

func TestAnInterruptLeavesTheOlderFile(t *testing.T) {
	slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("it needs signals")
	}
	testenv.Need(t, "ffmpeg")
	for _, name := range []string{"a.gif", "a.mp4"} {
		dir := t.TempDir()
		write(t, dir, name, "older")
		cmd := program(t, dir, strings.Fields(quick+"--quality low --clip cycle --frames 99999 --clip-file "+name)...)
		logs := linesOf(t, cmd.StderrPipe)
		check(t, cmd.Start())
		await(t, logs, "seed")
		// The interrupt is to come once the draft is there, and being written.
		for len(entries(t, dir)) < 2 {
			time.Sleep(100 * time.Millisecond)
		}
		time.Sleep(100 * time.Millisecond)
		check(t, cmd.Process.Signal(syscall.SIGINT))
		await(t, logs, "stopped by a signal")
		if cmd.Wait() == nil {
			t.Error("it exits with 0")
		}
		wantOnlyTheOlder(t, dir, name)
	}
}

func wantOnlyTheOlder(t *testing.T, dir, name string) {
	t.Helper()
	wantOnly(t, dir, name)
	if string(read(t, dir, name)) != "older" {
		t.Errorf("%s was overwritten", name)
	}
}
