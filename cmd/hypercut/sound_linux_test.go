package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// ALSA's own file plugin is the device here, and the test reads what it is given.
func TestAWindowPlaysOnADeviceAndABatchRunOpensNone(t *testing.T) {
	d := newDesktop(t)
	pipe := filepath.Join(d.dir, "heard")
	check(t, syscall.Mkfifo(pipe, 0o600))
	device := `pcm.default { type file; file "FILE"; format raw; slave.pcm { type null } }`
	write(t, d.dir, "alsa.conf", strings.Replace(device, "FILE", filepath.Join(d.dir, "unwanted"), 1))
	script(t, d.dir, "--lesson wall --sound 1 --radius 1 --size 64x36 --shot-file a.png", "hold forward 2")
	d.start("--world flat --sound 0").quit()
	if exists(filepath.Join(d.dir, "unwanted")) {
		t.Error("the device was opened")
	}

	write(t, d.dir, "alsa.conf", strings.Replace(device, "FILE", pipe, 1))
	heard, err := os.OpenFile(pipe, os.O_RDWR, 0)
	check(t, err)
	defer func() { check(t, heard.Close()) }()
	check(t, heard.SetReadDeadline(time.Now().Add(patience)))
	g := d.start("--world flat --weather 1")
	for samples := make([]float32, 1<<14); slices.Max(samples) < 0.01; {
		check(t, binary.Read(heard, binary.LittleEndian, samples))
		if slices.Max(samples) > 0.5 {
			t.Fatalf("the rain is as loud as %v", slices.Max(samples))
		}
	}
	g.quit()
}
