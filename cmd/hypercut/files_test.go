package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	return data
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700))
}

func pixels(t *testing.T, dir, name string) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(read(t, dir, name)))
	check(t, err)
	return img
}

// samePixels compares two pictures, leaving aside the recipes that they carry.
func samePixels(t *testing.T, dir, a, b string) bool {
	t.Helper()
	return reflect.DeepEqual(pixels(t, dir, a), pixels(t, dir, b))
}

func wantSame(t *testing.T, dir, a, b string) {
	t.Helper()
	if !bytes.Equal(read(t, dir, a), read(t, dir, b)) {
		t.Errorf("%s and %s differ", a, b)
	}
}

func wantDifferent(t *testing.T, dir, a, b string) {
	t.Helper()
	if bytes.Equal(read(t, dir, a), read(t, dir, b)) {
		t.Errorf("%s and %s are the same", a, b)
	}
}

func entries(t *testing.T, dir string) []os.DirEntry {
	t.Helper()
	list, err := os.ReadDir(dir)
	check(t, err)
	return list
}

// wantOnly expects a folder to hold one name and nothing else.
func wantOnly(t *testing.T, dir string, names ...string) {
	t.Helper()
	isNamed := func(entry os.DirEntry, name string) bool { return entry.Name() == name }
	if left := entries(t, dir); !slices.EqualFunc(left, names, isNamed) {
		t.Errorf("want only %s, and it left %v", names, left)
	}
}

// array returns the data of a .npy file that has that type and shape.
func array(t *testing.T, file []byte, kind, shape string) []byte {
	t.Helper()
	end := 10 + int(binary.LittleEndian.Uint16(file[8:]))
	header := strings.TrimRight(string(file[10:end]), " \n")
	want := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", kind, shape)
	if string(file[:8]) != "\x93NUMPY\x01\x00" || header != want || end%64 != 0 {
		t.Fatalf("the header is %q", file[:end])
	}
	return file[end:]
}
