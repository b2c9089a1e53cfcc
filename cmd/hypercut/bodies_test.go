package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/source/polytope"
)

// printedBody is what the command body prints.
type printedBody struct {
	Position, Velocity hyper.Vec
	Momentum           [6]float64 `json:"angular_momentum"`
	Mass, Energy       float64
	Asleep             bool
	Axes               [4]hyper.Vec
}

// bodiesAfter runs a script that must succeed, and returns the bodies that it prints.
func bodiesAfter(t *testing.T, dir, flags, text string) (bodies []printedBody) {
	t.Helper()
	o := script(t, dir, flags, strings.ReplaceAll(text, ";", "\n"))
	if o.code != 0 {
		t.Fatalf("%s: %+v", text, o)
	}
	for line := range strings.Lines(o.stdout) {
		if strings.HasPrefix(line, "{") {
			var b printedBody
			check(t, json.Unmarshal([]byte(line), &b))
			bodies = append(bodies, b)
		}
	}
	return bodies
}

func TestABodysDepthsAreThoseOfAnIndependentRayCaster(t *testing.T) {
	slow(t)
	const width, height, size = 120, 90, 4
	facets := map[string]int{"5-cell": 5, "tesseract": 8, "16-cell": 16, "24-cell": 24, "120-cell": 120, "600-cell": 600}
	for i, name := range strings.Fields("5-cell tesseract 16-cell 24-cell 120-cell 600-cell ball duocylinder spherinder") {
		t.Run(name, func(t *testing.T) {
			n := float64(i)
			c := camera.Camera{Lens: camera.Lens{Fov: 40}}
			c.Yaw, c.Pitch = 25*n-150, 5*n+5
			c.Pose.Angles = hyper.Angles{ZW: hyper.Radians(0.45 - 0.2*n), XW: hyper.Radians(0.31*n - 0.75), YW: hyper.Radians(0.3 - 0.07*n)}
			c.Pose.Eye = hyper.Cell{-3_000_000_000, 900, 7, 1e9}.Centre()
			cut := c.Pose.Cut()
			forward, _, _ := c.Axes()
			at := c.Pose.Eye.Add(cut.Lift(forward.Scale(6)).Add(cut.Frame().N.Scale(0.1*n - 0.3)))
			flags := fmt.Sprintf("--world flat --pose-4d %v,%v,%v --slice-tilt %v --slice-tilt-xw %v --slice-tilt-yw %v --fov 40 "+
				"--radius 2 --size %dx%d --depth-file d.npy",
				c.Pose.Eye, c.Yaw, c.Pitch, 0.45-0.2*n, 0.31*n-0.75, 0.3-0.07*n, width, height)
			dir := t.TempDir()
			commands := fmt.Sprintf("gravity 0;spawn %s %v %d;spin 1 1,2,-3,0.5,2,-1;wait 0.7;body 1", name, at, size)
			b := bodiesAfter(t, dir, flags, commands)[0]

			own := func(v hyper.Vec) hyper.Vec {
				return hyper.Vec{v.Dot(b.Axes[0]), v.Dot(b.Axes[1]), v.Dot(b.Axes[2]), v.Dot(b.Axes[3])}
			}
			job := castJob{Name: name, Size: size, Eye: own(c.Pose.Eye.Sub(at))}
			for _, ray := range raysOf(c, width, height) {
				job.Rays = append(job.Rays, own(ray))
			}
			if facets[name] > 0 {
				p := polytope.Regular(facets[name])
				for _, corner := range p.Corners {
					job.Vertices = append(job.Vertices, corner.Scale(size/p.Width()))
				}
			}
			data := array(t, read(t, dir, "d.npy"), "<f4", fmt.Sprint(height, ", ", width))
			covered, wrong := 0, 0
			for k, want := range job.cast(t) {
				got := float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
				if want >= 0 || !math.IsInf(got, 1) {
					covered++
				}
				// The caster marches up to a curved shape, and stops up to 0.006 short where a ray grazes it.
				if want >= 0 && math.Abs(got-want) > 0.01 || want < 0 && !math.IsInf(got, 1) {
					wrong++
				}
			}
			t.Logf("%d of the %d pixels that show it are off by 0.01 cell", wrong, covered)
			if covered < width*height/30 || wrong > 0 {
				t.Fail()
			}
		})
	}
}

const heap = `goto 0,68,-6,0.5;look 90,-20;spawn tesseract 0,65,0,0.5;spawn ball 0.2,66.5,0.1,0.6;spawn 120-cell 0.1,68,-0.2,0.3
	spawn duocylinder 0,70,0,0.5;spawn box 0,72,0,0.5 2,0.3,1,0.5;spin 5 1,2,3,4,5,6;light 1,66,0,1 6 ff8040;push 6 0.1,0,0,0.2
	make 2 glow 5;make 3 bounce 0.7;wait 1.5;`

const printHeap = "body 1;body 2;body 3;body 4;body 5"

func TestTheSameScriptGivesTheSameBitsOnAnyThreads(t *testing.T) {
	first := ""
	for _, threads := range []string{"1", "2", "7"} {
		cmd := program(t, t.TempDir(), strings.Fields("--world flat --script - --threads "+threads)...)
		cmd.Env = append(cmd.Env, "GOMAXPROCS="+threads)
		cmd.Stdin = strings.NewReader(strings.ReplaceAll(heap+"wait 3;"+printHeap, ";", "\n"))
		if got := finish(t, cmd).stdout; first == "" && strings.Count(got, "position") == 5 {
			first = got
		} else if got != first {
			t.Errorf("on %s threads it prints %s, not %s", threads, got, first)
		}
	}
}

func TestToysAreSavedAndAreInAPicturesSettings(t *testing.T) {
	slow(t)
	dir, flags := t.TempDir(), "--world flat --save w.hypercut --radius 2 --size 128x96 "
	before := bodiesAfter(t, dir, flags+"--shot-file a.png", "gravity 9;"+heap+printHeap)
	if after := bodiesAfter(t, dir, flags, printHeap); fmt.Sprint(after) != fmt.Sprint(before) || len(after) != 5 {
		t.Errorf("%v come back as %v", before, after)
	}
	fallen := bodiesAfter(t, dir, flags, "spawn ball 50,200,0,0;wait 1;body 7;remove 1;remove 6;wait 1")[0]
	if math.Abs(fallen.Position[hyper.Y]-195.5) > 1e-6 {
		t.Errorf("the next body is at %v after a second of the saved gravity", fallen.Position)
	}
	saved := read(t, dir, "w.hypercut")
	run(t, dir, "--from a.png --shot-file b.png")
	run(t, dir, "--from a.png --save w.hypercut --shot-file c.png")
	wantSame(t, dir, "a.png", "b.png")
	if !samePixels(t, dir, "a.png", "c.png") || string(saved) != string(read(t, dir, "w.hypercut")) {
		t.Error("the save's later toys show in the picture, or the picture's have changed the save")
	}
	bodiesAfter(t, dir, "--from a.png --save w.hypercut", "spawn ball 0,80,0,0")
	if got := script(t, dir, flags, "bodies").stdout; strings.Count(got, "\n") != 6 || strings.Contains(got, "tesseract") {
		t.Errorf("after play from the picture, the save has %s", got)
	}
}

func TestALightOffTheCutLightsABallOfIt(t *testing.T) {
	slow(t)
	// The camera looks straight down on 20 cells of the ground, which is at y = 64.
	const flags = "--world flat --pose-4d 0,80,0,0.5,0,-90 --slice-tilt 0.6 --slice-tilt-xw -0.75 --ortho --ortho-span 20 --size 200x200 " +
		"--radius 3 --time-of-day 0.95 --bloom 0 --grass 0 --motes 0 --creatures 0 --shot-file "
	dir := t.TempDir()
	run(t, dir, flags+"dark.png")
	dark := pixels(t, dir, "dark.png")
	normal := hyper.Angles{ZW: hyper.Radians(0.6), XW: hyper.Radians(-0.75)}.Frame().N
	for _, off := range []float64{0, -5, 7, 8.01} {
		at := hyper.Point{}.Add(hyper.Vec{0, 64.2, 0, 0.5}.Add(normal.Scale(off)))
		bodiesAfter(t, dir, flags+"lit.png", fmt.Sprintf("light %v 8 ffffff", at))
		lit, farthest := pixels(t, dir, "lit.png"), 0.0
		countPixels(image.Rect(0, 0, 200, 200), func(x, y int) bool {
			if apart(nrgba(lit, x, y), nrgba(dark, x, y)) > 0 {
				farthest = max(farthest, math.Hypot(float64(x)-99.5, float64(y)-99.5)/10)
			}
			return false
		})
		// Light is worked out at half size and then smoothed, which spreads it by four pixels.
		if want := math.Sqrt(max(64-off*off, 0)); farthest > want+0.4 || farthest < 0.85*want {
			t.Errorf("%v off the cut, it lights %.2f cells around, not %.2f", off, farthest, want)
		}
	}
}

func TestBadCommandsForBodiesAreRefused(t *testing.T) {
	for line, words := range map[string]string{
		"spawn cube 0,0,0,0": "tesseract", "spawn ball 0,0,0,0 9": "0.1 to 8", "spawn ball 0,0,0,0 1,1,1,1": "one size",
		"spawn box 0,0,0,0 1,2": "four", "spawn ball 0,0,0": "x,y,z,w", "spawn ball 0,0,0,0 nan": "nan", "push 1 0,0,0,0": "no body",
		"gravity -1": "200", "light 0,0,0,0 0 ffffff": "radius", "light 0,0,0,0 5 red": "hexadecimal", "throw 5": "nothing is in your hand",
		"ray 0,0,0,0 0,0,0,0": "zero", "spawn": "is written",
	} {
		script(t, t.TempDir(), nowhere+"--world flat", line).wantOneLine(t, 1, "line 1", words)
	}
}

func golfCourse(t *testing.T) string {
	path, err := filepath.Abs("../../examples/golf.lua")
	check(t, err)
	return path
}

func TestTheGolfHoleCanBePlayed(t *testing.T) {
	play := func(strokes string) string {
		return script(t, t.TempDir(), "--world "+golfCourse(t), strings.ReplaceAll(strokes, ";", "\n")).stderr
	}
	if said := play("strike 1 12;wait 12;strike 1 18;wait 12"); strings.Contains(said, "In the cup") || strings.Contains(said, "stopped") {
		t.Errorf("straight at the wall, the scene says %s", said)
	}
	said := play("turn zw 0.5;wait 0.5;strike 1 8.3;wait 9;turn zw -0.1;wait 0.5;strike 1 6.5;wait 8")
	if !strings.Contains(said, "In the cup in 2") {
		t.Errorf("round the wall, the scene says %s", said)
	}
}

func TestToysInTheRealWindow(t *testing.T) {
	d := newDesktop(t)
	g := d.start("--world flat --pose-4d 0.5,65.62,0.5,0.5,0,0 --slice-tilt 0.5")
	g.xdo("key", "k", "key", "2", "click", "3", "key", "i")
	await(t, g.logs, "Torch on")
	g.xdo("mousedown", "1", "sleep", "0.5", "mouseup", "1", "sleep", "1")
	g.wantFromToRepeat(g.snap())
	g.quit()
	g = d.start("--world flat")
	g.console("body 1")
	var b printedBody
	check(t, json.Unmarshal([]byte(await(t, g.out, "position")), &b))
	if b.Position[hyper.X] < 4 || b.Position[hyper.Y] > 66 {
		t.Errorf("the ball that was thrown is at %v", b.Position)
	}
	g.quit()
}
