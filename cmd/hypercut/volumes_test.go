package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/format/save"
)

// withNumPy runs some Python in a folder.
func withNumPy(t *testing.T, dir, code string) {
	t.Helper()
	tool(t, dir, testenv.Python(t, "numpy", "nibabel"), "-c", "import numpy as np, nibabel as nib\n"+code)
}

// solidCells counts those of a volume with at most 8 along each axis.
func solidCells(t *testing.T, dir, flags string) int {
	t.Helper()
	run(t, dir, flags+" --dump-cells 0,0,0,0,8,8,8,8 --dump-file cells.npy")
	cells := array(t, read(t, dir, "cells.npy"), "|u1", "8, 8, 8, 8")
	return len(cells) - bytes.Count(cells, []byte{0})
}

func TestAThresholdOfSizeIsKeptUntilAnotherIsTyped(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withNumPy(t, dir, "a = np.zeros((8, 4, 4), 'f4'); a[1, 1:3, 1:3] = 3.5; a[5:7, 1:3, 1:3] = -4.5; np.save('a.npy', a)")
	run(t, dir, "--world a.npy --legend --size 64x48 --shot-file size.png")
	run(t, dir, "--world a.npy --values continuous --threshold -2.25 --size 64x48 --shot-file plain.png")
	write(t, dir, "s.txt", "threshold-up")
	if got := run(t, dir, "--world a.npy --threshold-abs 3.4 --save v.hypercut --script s.txt"); got != "threshold-abs 3.56\n" {
		t.Errorf("a step says %q", got)
	}
	for flags, want := range map[string]int{
		"--world a.npy":                      12,
		"--from size.png":                    12,
		"--from size.png --threshold 1":      4,
		"--from plain.png":                   120,
		"--from plain.png --threshold-abs 4": 8,
		"--from plain.png --threshold auto":  12,
		"--save v.hypercut":                  8,
		"--save v.hypercut --threshold 1":    4,
	} {
		if got := solidCells(t, dir, flags); got != want {
			t.Errorf("%s has %d solid cells, not %d", flags, got, want)
		}
	}
	attempt(t, dir, "--world a.npy --threshold 1 --threshold-abs 1 --bench").wantOneLine(t, 2, "give one")
	attempt(t, dir, "--world a.npy --threshold-abs -1 --bench").wantOneLine(t, 2, "negative")
	attempt(t, dir, "--world ball --threshold-abs 1 --bench").wantOneLine(t, 2, "needs a volume")
}

func TestAPairOpensByEitherNameAndIsSummedWhole(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withNumPy(t, dir, `
a = np.arange(72, dtype='f4').reshape(4, 3, 2, 3) + 0.5
# These data start with the two bytes that gzip does.
a[0, 0, 0, 0] = np.frombuffer(bytes([0x1f, 0x8b, 0, 0x3f]), '<f4')[0]
nib.Nifti1Pair(a, np.eye(4)).to_filename('a.img')
nib.Nifti1Pair(a, np.eye(4)).to_filename('B.IMG')
nib.Nifti2Pair(a, np.eye(4)).to_filename('c.img.gz')
nib.AnalyzeImage(a, np.eye(4)).to_filename('old.img')`)
	for _, name := range strings.Fields("a.hdr a.img B.HDR B.IMG c.hdr.gz c.img.gz") {
		if got := solidCells(t, dir, "--threshold 50 --world "+name); got != 22 {
			t.Errorf("%s has %d solid cells", name, got)
		}
	}
	run(t, dir, "--world a.img --size 32x32 --shot-file a.png")
	sum := sha256.Sum256(append(read(t, dir, "a.hdr"), read(t, dir, "a.img")...))
	if !bytes.Contains(read(t, dir, "a.png"), fmt.Appendf(nil, "%x", sum)) {
		t.Error("the picture lacks the sum of both files")
	}
	check(t, os.Remove(filepath.Join(dir, "a.img")))
	attempt(t, dir, "--world a.hdr --bench").wantOneLine(t, 1, "pair", "a.img")
	attempt(t, dir, "--world old.img --bench").wantOneLine(t, 1, "Analyze")
}

func TestNoOutputOverwritesEitherFileOfAPair(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withNumPy(t, dir, `
pair = nib.Nifti1Pair(np.ones((2, 2, 2), 'f4'), np.eye(4))
pair.to_filename('a.img')
pair.to_filename('b.img.gz')
pair.to_filename('c.img')
import os, shutil
os.remove('c.img')
shutil.copy('b.img.gz', 'c.img.gz')`)
	before := contents(t, dir)
	for world, partner := range map[string]string{
		"a.hdr": "a.img", "a.img": "a.hdr", "b.hdr.gz": "b.img.gz", "b.img.gz": "b.hdr.gz", "c.hdr": "c.img.gz", "c.img.gz": "c.hdr",
	} {
		attempt(t, dir, "--log-level warn --bench --world "+world+" --trace "+partner).wantOneLine(t, 1, partner, "the world's own file")
		if !maps.Equal(contents(t, dir), before) {
			t.Fatalf("opening %s changes the files", world)
		}
	}
}

func TestDumpsOldAndNewAreBlocksAndAreNotSmoothed(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	run(t, dir, "--dump-cells 170,60,100,0,178,68,108,8 --dump-file new.npy")
	withNumPy(t, dir, `
a = np.load('new.npy')
np.save('labels.npy', a)
header = "{'descr': '|u1', 'fortran_order': False, 'shape': (8, 8, 8, 8), } # hypercut blocks".ljust(117)
open('old.npy', 'wb').write(b'\x93NUMPY\x01\x00\x76\x00' + header.encode() + b'\n' + a.tobytes())`)
	for _, name := range []string{"old.npy", "new.npy"} {
		solidCells(t, dir, "--world "+name)
		wantSame(t, dir, "cells.npy", "new.npy")
	}
	solidCells(t, dir, "--world labels.npy")
	wantDifferent(t, dir, "cells.npy", "new.npy")
	for _, name := range []string{"labels.npy", "new.npy"} {
		attempt(t, dir, "--slice-file s.npy --slice-smooth --world "+name).wantOneLine(t, 2, "--slice-smooth", "labels")
	}
	run(t, dir, "--world labels.npy --values continuous --slice-file s.npy --slice-smooth")
}

func TestNothingIsWrittenFromAMappedFileThatHasChanged(t *testing.T) {
	slow(t)
	const header = "\x93NUMPY\x01\x00\x4b\x00{'descr': '<f8', 'fortran_order': False, 'shape': (55, 55, 55, 55), }     \n"
	cutShort := func(f *os.File) error { return f.Truncate(100) }
	rewrite := func(f *os.File) error {
		_, err := f.WriteAt([]byte{0x40}, int64(len(header))+7)
		return err
	}
	for flags, change := range map[string]func(*os.File) error{
		"--slice-file out.npy":                             cutShort,
		"--dump-cells 0,0,0,0,4,4,4,4 --dump-file out.npy": rewrite,
	} {
		dir := t.TempDir()
		write(t, dir, "a.npy", header)
		path := filepath.Join(dir, "a.npy")
		check(t, os.Truncate(path, int64(len(header))+8*55*55*55*55))
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
		cmd := program(t, dir, strings.Fields("--world a.npy --log-level warn --script - "+flags)...)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		script, err := cmd.StdinPipe()
		check(t, err)
		lines := linesOf(t, cmd.StdoutPipe)
		check(t, cmd.Start())
		_, err = fmt.Fprintln(script, "get 0,0,0,0")
		check(t, err)
		await(t, lines, "air")

		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		check(t, err)
		check(t, change(f))
		check(t, f.Close())
		check(t, script.Close())
		if cmd.Wait() == nil || strings.Count(stderr.String(), "\n") != 1 || !strings.Contains(stderr.String(), "has been changed") {
			t.Errorf("with %s it says %q", flags, stderr.String())
		}
		wantOnly(t, dir, "a.npy")
	}
}

func TestAGuessOfValuesIsNotCarriedToAnotherArray(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	withNumPy(t, dir, `
a = np.zeros((8, 4, 4), 'i2'); a[1], a[5] = 1, 2; np.save('labels.npy', a); np.save('v.npy', a)
np.save('map.npy', np.random.default_rng(1).uniform(0.1, 0.2, a.shape) + 5 * (a == 1))`)
	const shot = " --size 32x32 --shot-file "
	run(t, dir, "--world labels.npy"+shot+"guessed.png")
	run(t, dir, "--world labels.npy --values labels"+shot+"typed.png")
	run(t, dir, "--world map.npy"+shot+"map.png")
	script(t, dir, "--world v.npy --save guessed.db", "")
	script(t, dir, "--world v.npy --values labels --save typed.db", "")
	old := config.ValuesAre.With(config.World.With(config.Values{}, filepath.Join(dir, "v.npy")), config.Labels)
	file, err := save.Create(filepath.Join(dir, "old.db"), save.State{Source: old})
	check(t, err)
	check(t, file.Close())
	write(t, dir, "v.npy", string(read(t, dir, "map.npy")))

	const asMap, asLabels = 16, 128
	for flags, want := range map[string]struct {
		solid int
		warns bool
	}{
		"--from guessed.png --world map.npy":                 {asMap, true},
		"--from guessed.png --world map.npy --values labels": {asLabels, false},
		"--from typed.png --world map.npy":                   {asLabels, false},
		"--save guessed.db":                                  {asMap, true},
		"--save typed.db":                                    {asLabels, false},
		"--save old.db":                                      {asLabels, true},
	} {
		o := script(t, dir, flags, "")
		if solid := solidCells(t, dir, flags); solid != want.solid || strings.Contains(o.stderr, "--values") != want.warns {
			t.Errorf("%s has %d solid cells: %+v", flags, solid, o)
		}
	}
	attempt(t, dir, "--from map.png --world labels.npy --slice-smooth --slice-file s.npy").wantOneLine(t, 2, "blend labels")
}

func TestAShearedScanIsSaidToBeAndHasNoMillimetres(t *testing.T) {
	dir := t.TempDir()
	withNumPy(t, dir, `
a, m = np.ones((4, 4, 4), 'u1'), np.eye(4)
m[1, 2] = 0.5; nib.Nifti1Image(a, m).to_filename('sheared.nii')
m[1:3, 1:3] = [[0.866, 0.5], [-0.5, 0.866]]; nib.Nifti1Image(a, m).to_filename('turned.nii')`)
	attempt(t, dir, "--world sheared.nii --export-units mm --export a.stl").wantOneLine(t, 1, "sheared")
	attempt(t, dir, "--world sheared.nii --export a.stl --log-level warn").wantOneLine(t, 0, "sheared by 26.6 degrees")
	if o := attempt(t, dir, "--world turned.nii --export-units mm --export a.stl --log-level warn"); o != (outcome{}) {
		t.Errorf("a scan that is only turned gives %+v", o)
	}
}
