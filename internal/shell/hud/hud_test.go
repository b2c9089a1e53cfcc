package hud

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/internal/stream/figure"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var compound = hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(-2)}

// far is a cell just over the meadow, far out.
var far = hyper.Cell{-3e9, 66, 1e9, -77}

// rig is a player with their HUD.
type rig struct {
	*player.Player
	t      *testing.T
	shot   scene.Shot
	hud    HUD
	canvas canvas.Canvas
}

func newRig(t *testing.T, name string, at camera.Viewpoint) *rig {
	src, err := catalog.Open(config.Resolution.With(config.World.With(config.Values{}, name), 16))
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{Player: player.New(world.New(src, scene.Time{}, nil, nil), player.State{Viewpoint: at, Flying: true}), t: t}
	r.shot.Camera.Fov = 70
	r.shot.Output = scene.Output{Width: 800, Height: 600}
	return r
}

func onMeadow(t *testing.T) *rig {
	return newRig(t, "flat", camera.Viewpoint{Pose: slice.Pose{Eye: far.Centre(), Angles: compound}})
}

func (r *rig) run(line string) {
	r.t.Helper()
	if _, err := r.Run(line); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) begin() *view {
	r.shot.Camera.Viewpoint = r.Viewpoint
	r.canvas.Begin(r.shot.Output.Width, r.shot.Output.Height)
	return newView(&r.canvas, r.Player, &r.shot)
}

func (r *rig) draw(h *HUD, parts Parts) []canvas.Vertex {
	r.begin()
	h.Draw(&r.canvas, r.Player, &r.shot, Drawn{}, parts)
	return slices.Clone(r.canvas.Vertices)
}

// extent returns the box around the vertices of one colour, whatever its opacity.
func extent(vertices []canvas.Vertex, colour color.NRGBA) (box image.Rectangle) {
	for _, v := range vertices {
		if v.Colour.R == colour.R && v.Colour.G == colour.G && v.Colour.B == colour.B {
			box = box.Union(image.Rect(int(v.X), int(v.Y), int(v.X)+1, int(v.Y)+1))
		}
	}
	return box
}

var middle = image.Pt(400, 300)

func TestAPointOnAPixelsRayIsDrawnAtThatPixel(t *testing.T) {
	r := onMeadow(t)
	r.Look(-130, 25)
	for _, span := range []float64{0, 40} {
		r.shot.Camera.Span = span
		v, rays := r.begin(), r.shot.Camera.Rays(800, 600)
		for _, pixel := range []image.Point{{0, 0}, {799, 17}, {123, 599}} {
			p := rays.Through(pixel.X, pixel.Y).Scale(9)
			if span > 0 {
				p = rays.Through(pixel.X, pixel.Y).Add(v.forward.Scale(9))
			}
			if at := v.onScreen(p); math.Hypot(float64(at.X)-float64(pixel.X)-0.5, float64(at.Y)-float64(pixel.Y)-0.5) > 0.01 {
				t.Errorf("with a span of %v, %v is drawn at %v", span, pixel, at)
			}
		}
	}
}

func TestTheOutlineSurroundsTheCrosshairOnlyWithinReach(t *testing.T) {
	for _, shape := range []string{"prisms", "cubes"} {
		r := onMeadow(t)
		r.run(fmt.Sprintf("shape %s", shape))
		for pitch, want := range map[int]bool{-50: true, -5: false, 40: false} {
			r.run(fmt.Sprintf("look 33,%d", pitch))
			r.begin().outline()
			box := extent(r.canvas.Vertices, color.NRGBA{})
			if middle.In(box) != want || box.Dx() > 400 {
				t.Errorf("%s at a pitch of %d: the outline spans %v", shape, pitch, box)
			}
		}
	}
}

func TestABearingSaysWhichSideOfTheCutAMarkIsOn(t *testing.T) {
	r := onMeadow(t)
	cut := r.Pose.Cut()
	for off, want := range map[float64]string{
		3: "13.3 away, 3.0 of it ana", 0.051: "13.0 away, 0.1 of it ana", 0.049: "13.0 away, in the cut", -0.049: "13.0 away, in the cut",
		-1223.85: "1223.9 away, 1223.8 of it kata",
	} {
		at := r.Pose.Eye.Add(cut.Lift(slice.Vec{12, 0, -5}).Add(cut.Frame().N.Scale(off + 1e-4)))
		r.World.Marks.Merge(map[string]hyper.Point{"camp": at})
		if got := r.begin().bearing("camp"); got != "camp: "+want {
			t.Errorf("%v off the cut: %s", off, got)
		}
	}
}

func TestTheSideMapShowsAWallThatIsAnaOnItsRight(t *testing.T) {
	r := onMeadow(t)
	cut := r.Pose.Cut()
	r.run(fmt.Sprintf("ball %v 2 gold", r.Pose.Eye.Add(cut.Lift(slice.Vec{10, 0, 0}).Add(cut.Frame().N.Scale(7))).Cell().Corner()))
	r.hud.sideMap.draw(r.begin())
	var wall [mapDepth]hyper.Block
	wall[mapDepth-1] = terrain4d.Gold
	gold, whole := extent(r.canvas.Vertices, mapColour(&block.Table, &wall)), extent(r.canvas.Vertices, canvas.Glass)
	if centre := whole.Min.Add(whole.Max).Div(2); gold.Min.X <= centre.X || gold.Max.Y >= centre.Y {
		t.Errorf("the wall is at %v, in a map at %v", gold, whole)
	}
}

func TestTheKeptDrawingIsNeverStale(t *testing.T) {
	r, parts := onMeadow(t), Parts{Panels: true}
	r.run("look 0,-50")
	before := r.draw(&r.hud, parts)
	for _, line := range []string{"slot-3", "brush 5", "break", "turn xw 0.3", "mark home", "mode walk", "shape cubes", "look 80,-45"} {
		r.run(line)
		r.shot.Look.Cubes = r.Cubes
		now := r.draw(&r.hud, parts)
		if !slices.Equal(now, r.draw(new(HUD), parts)) || line != "mark home" && slices.Equal(now, before) {
			t.Errorf("after %s the HUD is stale", line)
		}
		before = now
	}
	if allocations := testing.AllocsPerRun(3, func() {
		r.canvas.Begin(800, 600)
		r.hud.Draw(&r.canvas, r.Player, &r.shot, Drawn{}, parts)
	}); allocations > 0 {
		t.Errorf("a HUD that has not changed makes %v allocations", allocations)
	}
}

func TestAFacetIsNamedByItsNumberAndKind(t *testing.T) {
	r := newRig(t, "tesseract", camera.Viewpoint{Pose: slice.Pose{Eye: hyper.Point{}.Add(hyper.Vec{-40, 0.3, 0.2, 0.5})}})
	if line := r.begin().probe(); line != "cell -8,0,0,0: facet 8: cube" {
		t.Errorf("of cells, the HUD says %q", line)
	}
	v := r.begin()
	r.shot.Look.Smooth = true
	var err error
	if v.figure, err = figure.NewMaker(r.World.Source.(catalog.Object)).Settle(&r.shot); err != nil {
		t.Fatal(err)
	}
	if line := v.probe(); line != "facet 8: cube" {
		t.Errorf("of the true section, the HUD says %q", line)
	}
}
