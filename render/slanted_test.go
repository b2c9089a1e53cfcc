package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// wrongDepths counts the pixels whose distance is not the ray walk's through the cells that are drawn.
func wrongDepths(t *testing.T, e *rig, shot scene.Shot) (wrong, hits int) {
	got := distances(t, e, shot)
	sight, _ := e.settle(t, shot, false)
	view, rays := sight.View, shot.Camera.Rays(shot.Output.Width, shot.Output.Height)
	columns := map[hyper.Cell][]hyper.Block{}
	for i, d := range got {
		ray, want := rays.Through(i%shot.Output.Width, i/shot.Output.Width).Unit(), math.Inf(1)
		level := view.Cut.Lift(ray)
		level[hyper.Y] = 0
		for at := range view.Cut.Ray(view.Pose.Eye, ray) {
			if at.Distance*level.Len() > sight.Fog || at.Distance > 500 {
				break
			}
			foot := at.Cell
			foot[hyper.Y] &^= 63
			if columns[foot] == nil {
				columns[foot] = make([]hyper.Block, 64)
				sight.Source.Fill([]hyper.Column{{Foot: foot, Cells: columns[foot]}})
			}
			if columns[foot][at.Cell[hyper.Y]&63].Opaque() {
				want = at.Distance
				hits++
				break
			}
		}
		wrong += one(float64(d) != want && !(math.Abs(float64(d)-want) < 0.02))
	}
	return wrong, hits
}

func TestEveryHyperplaneOfEveryKindOfWorldIsDrawnExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for i, yw := range []float64{0.001, 17, -60, 90, 135, 180, 0, 33, -90, 180} {
		if testing.Short() && i%5 != 2 {
			continue
		}
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Degrees(yw)}
		at := hyper.Cell{-2e9, 0, 77, 1e9}
		ground, _ := terrain.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		shot := withRadius(sized(small(at.Step(hyper.Y, ground+1).Centre(), angles, 360*rng.Float64(), -25), 64, 36), 2)
		shot.Look.Cubes = i%4 == 1 || i == 8
		var e *rig
		if i < 6 {
			e = open(t, terrain)
		} else {
			e, shot = openShape(t, 15, inTiger, shot)
		}
		result := validate(t, e, shot)
		if wrong, hits := wrongDepths(t, e, shot); result.Count == 0 || result.Bad > 0 || wrong > 3 || hits < 50 {
			t.Errorf("YW %v: %d of %d triangles are bad (%s), and %d of %d depths", yw, result.Bad, result.Count, result.First, wrong, hits)
		}
	}
}

// openShape opens a shape within a ball of some cells about the origin, and frames it in a shot. The shape takes
// points of the unit ball.
func openShape(t *testing.T, radius int64, holds func(hyper.Vec) bool, shot scene.Shot) (*rig, scene.Shot) {
	corner := hyper.Cell{radius, radius, radius, radius}
	bounds := hyper.Region{Min: hyper.Cell{}.Sub(corner), Max: corner}
	cells := hyper.FuncSource{At: func(c hyper.Cell) hyper.Block {
		if holds(c.Centre().Sub(hyper.Point{}).Scale(1 / float64(radius))) {
			return terrain4d.Clay
		}
		return hyper.Air
	}}
	e := open(t, &object{source: cells, bounds: bounds, blocks: &block.Table, ctx: t.Context()})
	e.subject = camera.Subject{Radius: float64(radius), Bounds: bounds}
	shot.Camera.Yaw, shot.Camera.Pitch = camera.FirstLook.Yaw, camera.FirstLook.Pitch
	shot.Camera.Pose = e.subject.Frame(shot.Camera, shot.Output.Aspect())
	return e, shot
}

func inBall(p hyper.Vec) bool { return p.Len() < 1 }

func inTiger(p hyper.Vec) bool {
	return math.Hypot(math.Hypot(p[0], p[1])-0.5, math.Hypot(p[2], p[3])-0.5) < 0.28
}

func TestAnObjectIsFramedAndTurnsAboutItsCentre(t *testing.T) {
	e, shot := openShape(t, 20, inBall, sized(small(hyper.Point{}, hyper.Angles{}, 0, 0), 90, 160))
	shot.Output.Transparent = true
	start := shot.Camera.Pose
	by := hyper.Angles{ZW: 123456789, XW: -98765432, YW: 55555555}
	for i := range 50 {
		shot.Camera.Pose = e.subject.Turn(shot.Camera.Pose, by)
		if i%17 > 0 {
			continue
		}
		around := shot
		around.Camera.Viewpoint = e.subject.Orbit(shot.Camera.Viewpoint, float64(7*i), float64(i))
		f := shoot(t, e, around)
		solid := func(x, y int) bool { return f.RGBAAt(x, y).A > 127 }
		left, all := f.count(func(x, y int) bool { return x < 45 && y < 80 && solid(x, y) }), f.count(solid)
		if all < 4500 || math.Abs(float64(4*left)/float64(all)-1) > 0.05 || solid(0, 80) || solid(89, 80) || renderer.Geometry().Missed {
			t.Errorf("after %d turns it covers %d pixels, %d of them at the top left", i, all, left)
		}
	}
	for range 50 {
		shot.Camera.Pose = e.subject.Turn(shot.Camera.Pose, hyper.Angles{}.Sub(by))
	}
	if shot.Camera.Pose != start {
		t.Errorf("it comes back to %v, not %v", shot.Camera.Pose, start)
	}
	shot.Camera.Pose = shot.Camera.Pose.Travel(21 * hyper.Unit)
	shoot(t, e, shot)
	if !renderer.Geometry().Missed {
		t.Error("a cut past the ball does not miss it")
	}
}
