package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/slice"
)

// numberAfter returns the number that follows some words in a text.
func numberAfter(t *testing.T, text, words string) float64 {
	t.Helper()
	found := regexp.MustCompile(words + `\s*:?\s*([\d.]+)`).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %q in %s", words, text)
	}
	v, err := strconv.ParseFloat(found[1], 64)
	check(t, err)
	return v
}

func TestAdmeshAcceptsAnSTL(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	for _, flags := range []string{
		quick + "--radius 1",
		quick + "--pose-4d 3e9,60,0,0,0,0 --slice-tilt 45deg --slice-tilt-xw 0 --radius 1 --export-centred",
		quick + "--cubes --export-box 100,40,100,120.5,90,130",
		"--world tiger --resolution 32 --normal 1,2,3,4",
		"--world duocylinder --smooth --normal 1,2,3,4 --depth 0.05",
	} {
		log := attempt(t, dir, flags+" --export a.stl").stderr
		report := tool(t, dir, "admesh", "--exact", "a.stl")
		badFacets := numberAfter(t, report, "Total disconnected facets") + numberAfter(t, report, "Degenerate facets")
		mended := tool(t, dir, "admesh", "a.stl")
		badFacets += numberAfter(t, mended, "Facets reversed") + numberAfter(t, mended, "Backwards edges")
		if numberAfter(t, mended, "Number of parts") != numberAfter(t, log, "cells, in") {
			t.Errorf("%s: %s%s", flags, log, mended)
		}
		volumeRatio := numberAfter(t, report, "Volume") / numberAfter(t, log, "enclose")
		if badFacets != 0 || math.Abs(volumeRatio-1) > 1e-3 {
			t.Errorf("%s: %s%s", flags, log, report)
		}
	}
}

func TestAnOBJHasAMaterialForEachBlock(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, quick+"--radius 1 --export a.obj")
	obj, mtl := string(read(t, dir, "a.obj")), string(read(t, dir, "a.mtl"))
	if !strings.Contains(obj, "mtllib a.mtl\n") {
		t.Error("the model does not name its materials")
	}
	if strings.Count(obj, "usemtl") != strings.Count(mtl, "newmtl") || !strings.Contains(mtl, "newmtl stone\nKd 0.") {
		t.Errorf("the materials are %q", mtl)
	}
}

func TestKhronosValidatorAcceptsAGLB(t *testing.T) {
	slow(t)
	validator := os.Getenv("HYPERCUT_GLTF_VALIDATOR")
	if validator == "" {
		testenv.Lacks(t, errors.New("HYPERCUT_GLTF_VALIDATOR does not name Khronos's module; scripts/test sets it"))
	}
	const validate = `require(process.argv[1])
		.validateBytes(require('fs').readFileSync('a.glb'))
		.then(r => console.log(JSON.stringify(r.issues)))`
	dir := t.TempDir()
	for _, flags := range []string{
		quick + "--radius 1",
		quick + "--radius 1 --pose-4d -3e9,60,0,7,0,0",
		"--world tiger --resolution 32 --normal 1,2,3,4",
		"--world duocylinder --smooth --normal 1,2,3,4 --depth 0.05",
	} {
		run(t, dir, flags+" --export a.glb")
		out := tool(t, dir, "node", "-e", validate, validator)
		// They are pointers so that a count that is missing does not pass for 0.
		var issues struct{ NumErrors, NumWarnings *int }
		check(t, json.Unmarshal([]byte(out), &issues))
		if *issues.NumErrors+*issues.NumWarnings > 0 {
			t.Errorf("%s: %.600s", flags, out)
		}
	}
}

// objModel is what an OBJ file holds.
type objModel struct {
	corners   []slice.Vec
	triangles int
	volume    float64
}

func readOBJ(t *testing.T, dir, name string) (m objModel) {
	t.Helper()
	for line := range strings.Lines(string(read(t, dir, name))) {
		switch {
		case strings.HasPrefix(line, "v "):
			var v slice.Vec
			_, err := fmt.Sscanf(line, "v %g %g %g", &v[0], &v[1], &v[2])
			check(t, err)
			m.corners = append(m.corners, v)
		case strings.HasPrefix(line, "f "):
			var a, b, c int
			_, err := fmt.Sscanf(line, "f %d %d %d", &a, &b, &c)
			check(t, err)
			m.volume += m.corners[a-1].Dot(m.corners[b-1].Cross(m.corners[c-1])) / 6
			m.triangles++
		}
	}
	return m
}

func TestTheTesseractsMiddleSectionExportsAsAnOctahedron(t *testing.T) {
	dir := t.TempDir()
	for _, exact := range []bool{false, true} {
		out := run(t, dir, fmt.Sprint("--world tesseract --resolution 24 --normal 1,1,1,1 --export a.obj --exact=", exact))
		m := readOBJ(t, dir, "a.obj")
		tips := 0
		for _, corner := range m.corners {
			if corner.Len() > 23.99 {
				tips++
			}
		}
		if math.Abs(m.volume/(4.0/3*24*24*24)-1) > 1e-5 || tips != 6 {
			t.Errorf("it encloses %v, and has %d tips", m.volume, tips)
		}
		if exact && (out != "8 faces, 12 edges, 6 corners, volume 18432\n" || m.triangles != 8) {
			t.Errorf("it says %q, and has %d triangles", out, m.triangles)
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
	m := readOBJ(t, dir, "a.obj")
	if math.Abs(m.volume/want-1) > 1e-6 || len(m.corners) != corners || m.triangles != 2*corners-4 {
		t.Errorf("%d triangles on %d corners enclose %v, and it says %s", m.triangles, len(m.corners), m.volume, out)
	}
	out = run(t, dir, "--world tesseract --resolution 101 --exact --export a.obj")
	if !strings.HasSuffix(out, " 1030301\n") {
		t.Errorf("101 cubed is given as %s", out)
	}
}
