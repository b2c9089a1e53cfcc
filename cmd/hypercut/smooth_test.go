package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/testenv"
	"github.com/hypercut/hypercut/internal/base/testenv/meshcheck"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/slice"
)

// castJob is what testdata/cast.py takes.
type castJob struct {
	Name           string
	Size           int
	Eye            hyper.Vec
	Vertices, Rays []hyper.Vec
}

func raysOf(c camera.Camera, width, height int) (all []hyper.Vec) {
	cut, rays := c.Pose.Cut(), c.Rays(width, height)
	for i := range width * height {
		all = append(all, cut.Lift(rays.Through(i%width, i/width).Unit()))
	}
	return all
}

// castRays casts a camera's at a built-in shape.
func castRays(t *testing.T, name string, resolution int, c camera.Camera, width, height int) []float64 {
	t.Helper()
	job := castJob{Name: name, Size: resolution, Eye: c.Pose.Eye.Sub(hyper.Point{}), Rays: raysOf(c, width, height)}
	src, err := catalog.Open(config.Resolution.With(config.World.With(config.Values{}, name), resolution))
	check(t, err)
	if p, err := catalog.Exact(src); err == nil {
		job.Vertices = p.Corners
	}
	return job.cast(t)
}

// cast returns the distances that testdata/cast.py finds, or -1 where a ray meets nothing.
func (job castJob) cast(t *testing.T) (distances []float64) {
	t.Helper()
	input, err := json.Marshal(job)
	check(t, err)
	cmd := exec.CommandContext(t.Context(), testenv.Python(t, "scipy"), "testdata/cast.py")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	out, err := cmd.Output()
	check(t, err)
	check(t, json.Unmarshal(out, &distances))
	return distances
}

func TestSmoothDepthsAreThoseOfAnIndependentRayCaster(t *testing.T) {
	slow(t)
	const width, height = 120, 90
	for i, name := range []string{
		"5-cell", "tesseract", "16-cell", "24-cell", "120-cell", "600-cell", "ball", "duocylinder", "tiger",
		"icosahedral-120-cell", "grand-120-cell", "small-stellated-120-cell", "grand-600-cell",
	} {
		t.Run(name, func(t *testing.T) {
			angles := [3]float64{0.45 - 0.2*float64(i), -0.75 + 0.31*float64(i), 0.5 - 0.13*float64(i)}
			c := camera.Camera{Lens: camera.Lens{Fov: 40}}
			c.Yaw, c.Pitch = 25*float64(i)-150, float64(7*i-40)
			c.Pose.Angles = hyper.Angles{ZW: hyper.Radians(angles[0]), XW: hyper.Radians(angles[1]), YW: hyper.Radians(angles[2])}
			forward, _, _ := c.Axes()
			resolution := *smoothResolution
			c.Pose = slice.Pose{Angles: c.Pose.Angles}.Travel(hyper.ToFixed(float64(3*i - 17)))
			c.Pose = c.Pose.Walk(forward.Scale(-1.9 * float64(resolution)))
			dir := t.TempDir()
			run(t, dir, fmt.Sprintf("--world %s --resolution %d --smooth --pose-4d %v,%v,%v --slice-tilt %v --slice-tilt-xw %v "+
				"--slice-tilt-yw %v --fov 40 --size %dx%d --depth-file d.npy",
				name, resolution, c.Pose.Eye, c.Yaw, c.Pitch, angles[0], angles[1], angles[2], width, height))
			data := array(t, read(t, dir, "d.npy"), "<f4", fmt.Sprint(height, ", ", width))
			covered, wrong := 0, 0
			for k, want := range castRays(t, name, resolution, c, width, height) {
				got := float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
				if want < 0 && math.IsInf(got, 1) {
					continue
				}
				covered++
				if math.Abs(got-want) > 0.1 {
					wrong++
				}
			}
			// The empty pixels are not counted in its favour.
			t.Logf("%d of the %d pixels that show it are off", wrong, covered)
			if covered < width*height/20 || wrong > covered/200 {
				t.Fail()
			}
		})
	}
}

var smoothResolution = flag.Int("smooth-resolution", 96, "the size of the shapes whose depths are checked")

// judgeExport returns what a slicer makes of an export.
func judgeExport(t *testing.T, dir, args string) meshcheck.Solid {
	t.Helper()
	run(t, dir, args+" --export a.stl")
	triangles, err := meshcheck.ReadSTL(read(t, dir, "a.stl"))
	check(t, err)
	solid, err := meshcheck.Judge(triangles)
	if err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return solid
}

func TestSmoothExportsAreClosedAndHaveTheirVolumes(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	scene := `return (box(30) - ball(9) - duocylinder(2, 99):move(0, 12, 0, 0)):move(-500, 20, 300, -70)`
	check(t, os.WriteFile(filepath.Join(dir, "s.lua"), []byte(scene), 0o666))
	tool(t, dir, testenv.Python(t, "numpy"), "-c", `import numpy as np
x, y, z, w = np.ogrid[:30, :30, :30, :30]
np.save("v.npy", (12 - np.sqrt((x - 14.5)**2 + (y - 14.5)**2 + (z - 14.5)**2 + (w - 15)**2)).astype("f4"))`)
	ball := func(radius float64) float64 { return 4 * math.Pi / 3 * radius * radius * radius }
	const compound = " --smooth --slice-tilt 0.45 --slice-tilt-xw -0.7 --slice-tilt-yw 0.5"
	for _, c := range []struct {
		args             string
		volume, slack    float64
		shells, cavities int
	}{
		{"--world ball --slice-w -20" + compound, ball(math.Sqrt(48*48 - 400)), 0.0005, 1, 0},
		{"--world ball --resolution 4 --smooth --cutaway 0.5", ball(2) * 7 / 8, 0.0005, 1, 0},
		{"--world s.lua --smooth", 27000 - ball(9) - 4*math.Pi*30, 0.0005, 2, 1},
		{"--world v.npy --threshold 0" + compound, ball(12), 0.01, 1, 0},
		{"--world tesseract --resolution 12 --smooth --cutaway 0.5", 1728 * 7 / 8, 0.001, 1, 0},
	} {
		got := judgeExport(t, dir, c.args)
		t.Logf("%s: off by %.4f%%", c.args, 100*(got.Volume/c.volume-1))
		if math.Abs(got.Volume/c.volume-1) > c.slack || got.Shells != c.shells || got.Cavities != c.cavities {
			t.Errorf("%s: %+v, and not %v", c.args, got, c.volume)
		}
	}
	star := "--world great-stellated-120-cell --fill solid --cut vertex --depth 0.4 --exact"
	want := runJSON[polytope.Measures](t, star).Volume
	if got := judgeExport(t, dir, star); math.Abs(got.Volume/want-1) > 1e-4 || got.Cavities != 0 {
		t.Errorf("a star's export is %+v, and it prints %v", got, want)
	}
}

func TestTheUnitTesseractsMiddleSectionHoldsFourThirds(t *testing.T) {
	for _, resolution := range []int{2, 97, 512} {
		got := runJSON[map[string]float64](t, fmt.Sprint("--world tesseract --cut vertex --depth 1/2 --exact --resolution ", resolution))
		cells := math.Pow(float64(resolution), 3) * 4 / 3
		isOctahedron := got["faces"] == 8 && got["edges"] == 12 && got["corners"] == 6
		if !isOctahedron || math.Abs(got["unit_volume"]-4.0/3) > 1e-9 || math.Abs(got["volume"]/cells-1) > 1e-9 || len(got) != 5 {
			t.Errorf("at %d cells: %v", resolution, got)
		}
	}
}

func TestACurvedExportHasTrueNormals(t *testing.T) {
	slow(t)
	dir := t.TempDir()
	run(t, dir, "--world ball --smooth --normal 1,2,3,4 --depth 0.01 --export a.obj --export-up z")
	var places, normals []slice.Vec
	corners := 0
	for line := range strings.Lines(string(read(t, dir, "a.obj"))) {
		var v slice.Vec
		switch words := strings.Fields(line); words[0] {
		case "v":
			_, _ = fmt.Sscan(line[2:], &v[0], &v[1], &v[2])
			places = append(places, v)
		case "vn":
			_, _ = fmt.Sscan(line[3:], &v[0], &v[1], &v[2])
			normals = append(normals, v)
		case "f":
			var place, normal int
			_, err := fmt.Sscanf(words[1], "%d//%d", &place, &normal)
			check(t, err)
			if corners++; places[place-1].Unit().Dot(normals[normal-1]) < 0.9999 {
				t.Fatalf("at %v the normal is %v", places[place-1], normals[normal-1])
			}
		}
	}
	if corners < 1000 {
		t.Errorf("there are %d faces", corners)
	}
}

func TestAStarsCentreIsSolidOnlyWithASolidFill(t *testing.T) {
	dir := t.TempDir()
	for fill, wantAir := range map[string]bool{"odd": true, "solid": false} {
		// The icosahedral 120-cell winds four times about its centre.
		run(t, dir, "--world icosahedral-120-cell --resolution 20 --dump-cells 0,0,0,0,1,1,1,1 --dump-file c.npy --fill "+fill)
		if data := read(t, dir, "c.npy"); (data[len(data)-1] == 0) != wantAir {
			t.Errorf("with --fill %s the centre is block %d", fill, data[len(data)-1])
		}
	}
}
