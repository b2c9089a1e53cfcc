package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/testenv/meshcheck"
	"github.com/hypercut/hypercut/slice"
)

// trianglesOfOBJ reads the numbers in 32 bits, as most programs do.
func trianglesOfOBJ(t *testing.T, data []byte) (triangles []meshcheck.Triangle) {
	t.Helper()
	var corners []slice.Vec
	for line := range strings.Lines(string(data)) {
		switch {
		case strings.HasPrefix(line, "v "):
			var x, y, z float32
			_, err := fmt.Sscanf(line, "v %g %g %g", &x, &y, &z)
			check(t, err)
			corners = append(corners, slice.Vec{float64(x), float64(y), float64(z)})
		case strings.HasPrefix(line, "f "):
			var a, b, c int
			_, err := fmt.Sscanf(line, "f %d %d %d", &a, &b, &c)
			check(t, err)
			triangles = append(triangles, meshcheck.Triangle{corners[a-1], corners[b-1], corners[c-1]})
		}
	}
	return triangles
}

// trianglesOfGLB returns those of all the primitives, moved by the node's translation.
func trianglesOfGLB(t *testing.T, data []byte) (triangles []meshcheck.Triangle) {
	t.Helper()
	var file struct {
		Nodes  []struct{ Translation slice.Vec }
		Meshes []struct {
			Primitives []struct {
				Attributes struct{ Position int }
				Indices    int
			}
		}
		Accessors   []struct{ BufferView, Count int }
		BufferViews []struct{ ByteOffset int }
	}
	textEnd := 20 + int(binary.LittleEndian.Uint32(data[12:]))
	check(t, json.Unmarshal(data[20:textEnd], &file))
	word := func(accessor, i int) uint32 {
		view := file.BufferViews[file.Accessors[accessor].BufferView]
		return binary.LittleEndian.Uint32(data[textEnd+8+view.ByteOffset+4*i:])
	}
	for _, p := range file.Meshes[0].Primitives {
		for first := 0; first < file.Accessors[p.Indices].Count; first += 3 {
			var triangle meshcheck.Triangle
			for i := range 9 {
				bits := word(p.Attributes.Position, 3*int(word(p.Indices, first+i/3))+i%3)
				triangle[i/3][i%3] = float64(math.Float32frombits(bits)) + file.Nodes[0].Translation[i%3]
			}
			triangles = append(triangles, triangle)
		}
	}
	return triangles
}

// readSolid reads a model of any format, which must be a manifold.
func readSolid(t *testing.T, dir, name string) (triangles []meshcheck.Triangle, solid meshcheck.Solid) {
	t.Helper()
	var err error
	switch data := read(t, dir, name); filepath.Ext(name) {
	case ".obj":
		triangles = trianglesOfOBJ(t, data)
	case ".glb":
		triangles = trianglesOfGLB(t, data)
	default:
		triangles, err = meshcheck.ReadSTL(data)
		check(t, err)
	}
	solid, err = meshcheck.Judge(triangles)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return triangles, solid
}

func TestEveryFormatHoldsAManifoldWithTheShellsThatAreLogged(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	for _, flags := range []string{
		"--world tiger --resolution 24 --normal 1,2,3,4",
		"--world tiger --resolution 16 --normal 1,1,0,1 --cubes",
		"--world 600-cell --normal 1,1,1,1.00001 --exact",
		"--seed 5 --normal 1,0,1,1 --export-box 9000,20,-7010,9010,120,-7000",
	} {
		for _, name := range []string{"a.stl", "a.obj", "a.glb"} {
			o := attempt(t, dir, flags+" --log-format json --export "+name)
			if o.code != 0 {
				t.Fatalf("%s: %s", flags, o.stderr)
			}
			var logged struct {
				Triangles, Shells, Cavities int
				Volume                      float64
			}
			lines := strings.Split(strings.TrimSpace(o.stderr), "\n")
			check(t, json.Unmarshal([]byte(lines[len(lines)-1]), &logged))
			triangles, solid := readSolid(t, dir, name)
			sameCounts := logged.Triangles == len(triangles) && logged.Shells == solid.Shells && logged.Cavities == solid.Cavities
			if !sameCounts || math.Abs(solid.Volume/logged.Volume-1) > 1e-9 {
				t.Errorf("%s: %s has %d triangles that make %+v, and the log says %s", flags, name, len(triangles), solid, o.stderr)
			}
		}
	}
}

// writePost writes a NIfTI file of 4 by 4 by 10 voxels of 3 mm. One voxel inside is empty, and is off every mirror plane.
func writePost(t *testing.T, dir string) {
	t.Helper()
	const headerBytes = 352
	file := append(make([]byte, headerBytes), slices.Repeat([]byte{1}, 160)...)
	file[headerBytes+1+4*2+16*3] = 0
	filled := func(_ int, err error) { check(t, err) }
	filled(binary.Encode(file, binary.LittleEndian, int32(348)))
	filled(binary.Encode(file[40:], binary.LittleEndian, []int16{3, 4, 4, 10, 1, 1, 1, 1}))
	filled(binary.Encode(file[70:], binary.LittleEndian, []int16{2, 8})) // The voxels are unsigned, of 8 bits.
	filled(binary.Encode(file[76:], binary.LittleEndian, []float32{1, 3, 3, 3, 1, 1, 1, 1, headerBytes}))
	file[123] = 2 // The unit is the millimetre.
	copy(file[344:], "n+1\x00")
	write(t, dir, "post.nii", string(file))
}

func TestAScanIsExportedUprightAtItsTrueSize(t *testing.T) {
	dir := t.TempDir()
	writePost(t, dir)
	log := attempt(t, dir, "--world post.nii --export cells.stl").stderr
	if !strings.Contains(log, "159.000 cubic cells, in 2 shells, of which 1 is a cavity") {
		t.Errorf("it says %s", log)
	}
	inCells, _ := readSolid(t, dir, "cells.stl")
	for _, name := range []string{"a.stl", "a.obj"} {
		run(t, dir, "--world post.nii --export-units mm --export-up z --export "+name)
		triangles, solid := readSolid(t, dir, name)
		if solid.High.Sub(solid.Low) != (slice.Vec{12, 12, 30}) || math.Abs(solid.Volume-159*27) > 1e-9 {
			t.Errorf("%s: %+v", name, solid)
		}
		if header := string(read(t, dir, name)[:80]); !strings.Contains(header, "in mm, with z up") {
			t.Errorf("%s starts with %q", name, header)
		}
		corners := map[slice.Vec]bool{}
		for _, triangle := range triangles {
			for _, p := range triangle {
				corners[p] = true
			}
		}
		for _, triangle := range inCells {
			if p := triangle[0]; !corners[slice.Vec{p[0], -p[2], p[1]}.Scale(3)] {
				t.Fatalf("%s has no corner where a quarter turn about x takes %v", name, p)
			}
		}
	}
	run(t, dir, "--world post.nii --export-units mm --export a.glb")
	if _, solid := readSolid(t, dir, "a.glb"); solid.High.Sub(solid.Low).Sub(slice.Vec{0.012, 0.030, 0.012}).Len() > 1e-6 {
		t.Errorf("in metres it is %+v", solid)
	}
}

func TestAnExportRefusesAUnitOrAnAxisThatItCannotHave(t *testing.T) {
	for flags, want := range map[string]string{
		"--export-units mm --export a.stl":                              "physical size",
		"--world 5-cell --exact --export-units mm --export a.obj":       "physical size",
		"--world tiger --export-up z --export a.glb":                    "glTF always has y up",
		"--export-units mm --export a.stl --size 8x8 --shot-file a.png": "physical size",
	} {
		dir := t.TempDir()
		o := attempt(t, dir, flags)
		left, err := os.ReadDir(dir)
		check(t, err)
		if o.code == 0 || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, want) || len(left) > 0 {
			t.Errorf("%s: exit %d, leaving %v: %s", flags, o.code, left, o.stderr)
		}
	}
}

func TestAssimpFindsTheMaterialsOfAnOBJWithAnyName(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	for _, name := range []string{"a_b.obj", "a b.obj", "a#b.obj", " #a.obj"} {
		if o := finish(t, program(t, dir, "--world", "tesseract", "--resolution", "2", "--export", name)); o.code != 0 {
			t.Fatal(o.stderr)
		}
		// Under another name, assimp cannot fall back on the material file that is named like the model.
		write(t, dir, "copy.obj", string(read(t, dir, name)))
		tool(t, dir, "assimp", "export", "copy.obj", "out.obj")
		colours := map[string]bool{}
		for line := range strings.Lines(string(read(t, dir, "out.mtl"))) {
			if strings.HasPrefix(line, "Kd ") {
				colours[line] = true
			}
		}
		// A material that is not found is grey.
		if len(colours) < 3 {
			t.Errorf("%q has the colours %v", name, colours)
		}
	}
	if libraries, err := filepath.Glob(filepath.Join(dir, "*a*.mtl")); err != nil || len(libraries) != 4 {
		t.Errorf("the material files are %q: %v", libraries, err)
	}
}
