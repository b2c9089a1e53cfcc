package render

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/stream/resident"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var terrain = terrain4d.New(1)

// over returns the lattice corner some cells above the ground or water at (x, z, w).
func over(x, z, w, cells int64) hyper.Point {
	ground, _ := terrain.Survey(x, z, w)
	return hyper.Cell{x, max(ground, terrain4d.SeaLevel) + cells, z, w}.Corner()
}

func poses() map[string]scene.Shot {
	home, nudge := over(-120, 90, -3, 22), hyper.Vec{0.31, 0.27, 0.62, 0.43}
	cubes := small(home.Add(nudge), compound, 200, -25)
	cubes.Look.Cubes = true
	far := small(over(1e9, -1e9, 3e9, 24).Add(nudge), hyper.Angles{ZW: hyper.Radians(2.2), XW: hyper.Radians(-0.8)}, -60, -30)
	if testing.Short() {
		return map[string]scene.Shot{"far": far}
	}
	return map[string]scene.Shot{
		"flat on a lattice plane": small(home.Add(hyper.Vec{0.31, 0.27, 0.62, 0}), hyper.Angles{}, 17, -20),
		"through lattice corners": small(home, hyper.Angles{ZW: hyper.Degrees(45), XW: hyper.Degrees(-90)}, 101, -31),
		"zw":                      small(home.Add(nudge), hyper.Angles{ZW: hyper.Radians(-0.3)}, 80, -15),
		"barely turned":           small(home.Add(nudge), hyper.Angles{ZW: hyper.Radians(0.015), XW: 9000}, 290, -15),
		"compound":                small(home.Add(nudge), compound, 140, -20),
		"far":                     far,
		"cubes":                   cubes,
	}
}

func TestEveryTriangleIsGood(t *testing.T) {
	e := open(t, terrain)
	for name, shot := range poses() {
		result := validate(t, e, shot)
		if result.Bad != 0 || result.Count < 10_000 {
			t.Errorf("%s: %d of %d are bad: %s", name, result.Bad, result.Count, result.First)
		}
	}
}

// rayWalker finds distances through the cells alone.
type rayWalker struct {
	sight *resident.Sight
	grids map[cache.Key]*hyper.Grid
}

func (w *rayWalker) distance(direction slice.Vec) float64 {
	view := w.sight.View
	reach := w.sight.Fog * direction.Len() / math.Hypot(direction[0], direction[2])
	var g *hyper.Grid
	for at := range view.Cut.Ray(view.Pose.Eye, direction) {
		if at.Distance > reach || at.Cell[hyper.Y] >= terrain4d.Height {
			break
		}
		if key := cache.KeyOf(at.Cell); g == nil || !g.Region.Contains(at.Cell) {
			g = w.grids[key]
			if g == nil {
				g = new(hyper.Grid)
				g.Load(w.sight.Source, key.Region(view.Base, view.Layers, w.sight.Cubes))
				w.grids[key] = g
			}
		}
		if g.At(at.Cell).Opaque() {
			return at.Distance
		}
	}
	return math.Inf(1)
}

func TestDepthAgreesWithARayWalk(t *testing.T) {
	e := open(t, terrain)
	for name, shot := range poses() {
		got, rays := distances(t, e, shot), shot.Camera.Rays(shot.Output.Width, shot.Output.Height)
		sight, _ := e.settle(t, shot, false)
		walker, agree, ground := rayWalker{sight, map[cache.Key]*hyper.Grid{}}, 0, 0
		for i, d := range got {
			want := walker.distance(rays.Through(i%shot.Output.Width, i/shot.Output.Width))
			if float64(d) == want || math.Abs(float64(d)-want) < 0.02 {
				agree++
			}
			if !math.IsInf(want, 1) {
				ground++
			}
		}
		share := float64(agree) / float64(len(got))
		t.Logf("%s: %.3f%% agree", name, 100*share)
		if share < 0.999 || ground < len(got)/5 {
			t.Errorf("%s: %d of %d pixels agree, and %d show ground", name, agree, len(got), ground)
		}
	}
}

// room is a sealed hollow in open air. Its walls are of several blocks in patches, so that boxes meet in T-junctions.
func room(centre hyper.Cell) hyper.Source {
	return hyper.FuncSource{Low: centre[hyper.Y] - 12, High: centre[hyper.Y] + 12, At: func(c hyper.Cell) hyper.Block {
		d := c.Sub(centre)
		if max(slices.Max(d[:]), -slices.Min(d[:])) != 9 {
			return hyper.Air
		}
		return terrain4d.Stone + hyper.Block(((d[0]+9)/3*7+(d[1]+9)/5*3+(d[2]+9)/2*5+(d[3]+9)/4)%3)
	}}
}

func TestASealedRoomHasNoCracks(t *testing.T) {
	rng, centre := rand.New(rand.NewPCG(8, 8)), hyper.Cell{-1e9 + 3, 60, 5, -13}
	e := open(t, room(centre))
	for i := range times(50, 2) {
		var offset hyper.Vec
		for a := range offset {
			offset[a] = 16.9 * (rng.Float64() - 0.5)
		}
		if i%5 == 0 {
			offset[rng.IntN(4)] = 8.499 // all but touching a wall
		}
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}
		shot := small(centre.Centre().Add(offset), angles, 360*rng.Float64(), 160*rng.Float64()-80)
		shot = withRadius(sized(shot, 800, 1000), 3)
		if leak := slices.Index(distances(t, e, shot), float32(math.Inf(1))); leak >= 0 {
			t.Errorf("cut %d: pixel %d, %d shows the outside", i, leak%shot.Output.Width, leak/shot.Output.Width)
		}
	}
}

func TestCubesOfTheFlatCutAreItsSections(t *testing.T) {
	slow(t)
	e, shot := open(t, terrain), poses()["flat on a lattice plane"]
	sections := distances(t, e, shot)
	shot.Look.Cubes = true
	cubes, same := distances(t, e, shot), 0
	for i := range cubes {
		if cubes[i] == sections[i] {
			same++
		}
	}
	// They are merged differently, so a pixel on an edge may fall to either side.
	if same < len(cubes)*999/1000 {
		t.Errorf("%d of %d depths are the same", same, len(cubes))
	}
}

func TestWireframeDarkensEdgesOnly(t *testing.T) {
	slow(t)
	e, shot := open(t, terrain), poses()["compound"]
	shot = sized(shot, 960, 540)
	plain := shoot(t, e, shot)
	shot.Look.Wireframe = true
	lined, darker := shoot(t, e, shot), 0
	for i := 1; i < len(plain.Pix); i += 4 {
		if int(lined.Pix[i]) < int(plain.Pix[i])-25 {
			darker++
		}
	}
	if share := float64(darker) / float64(shot.Output.Width*shot.Output.Height); share < 0.02 || share > 0.5 {
		t.Errorf("%.1f%% of pixels are darker", 100*share)
	}
}

// inCave returns an open cell well below the ground near (x, z, w).
func inCave(t *testing.T, x, z, w int64) hyper.Point {
	var g hyper.Grid
	for ; x < 1e5; x += 16 {
		g.Load(terrain, hyper.Region{Min: hyper.Cell{x, 12, z, w}, Max: hyper.Cell{x + 16, 30, z + 16, w + 1}})
		for c := range g.Region.Cells() {
			if g.At(c) == hyper.Air {
				return c.Corner().Add(hyper.Vec{0.4, 0.7, 0.3, 0.6})
			}
		}
	}
	t.Fatal("there is no cave")
	return hyper.Point{}
}

func TestOcclusionChangesNoPixel(t *testing.T) {
	e, rng, shots := open(t, terrain), rand.New(rand.NewPCG(9, 9)), poses()
	cave := inCave(t, -300, 40, 77)
	add := func(name string, eye hyper.Point, lowestPitch, highestPitch float64) {
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}
		shots[name] = small(eye, angles, 360*rng.Float64(), lowestPitch+(highestPitch-lowestPitch)*rng.Float64())
	}
	for i := range times(3, 1) {
		add(fmt.Sprint("cave ", i), cave, -20, 20)
	}
	for i := range times(2, 0) {
		add(fmt.Sprint("sky ", i), over(-120, 90, -3, 170), -70, -70)
	}
	for i := range times(2, 1) {
		add(fmt.Sprint("low ", i), over(-120, 90, -3, 1).Add(hyper.Vec{0.5, 0.6, 0.5, 0.5}), -20, 20)
	}
	for i := range times(4, 1) {
		name := fmt.Sprint("leaning ", i)
		add(name, over(-120, 90, -3, 2).Add(hyper.Vec{0.5, 0.6, 0.5, 0.5}), -20, 20)
		shot := shots[name]
		shot.Camera.Pose.Angles.YW = hyper.Radians(0.5 - 0.6*float64(i))
		shots[name] = shot
	}
	saved := 0
	for name, shot := range shots {
		culled := shoot(t, e, shot)
		shot.Look.NoOcclusion = true
		all := shoot(t, e, shot)
		saved += all.drawn - culled.drawn
		if culled.differences(all) > 0 {
			t.Errorf("%s: %d pixels differ", name, culled.differences(all))
		}
	}
	if saved <= 0 {
		t.Error("nothing was culled")
	}
}
