//go:build ignore

package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/shell/verify"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// wrongDepths counts the pixels whose distance is not the ray walk's through the cells that are drawn.
func wrongDepths(t *testing.T, e *Engine, spec shot.Spec) (wrong, hits int) {
	got := distances(t, e, spec)
	sight, _ := e.World.Settle(spec.Request())
	view, rays := sight.View, spec.Camera().Rays(spec.Width, spec.Height)
	columns := map[hyper.Cell][]hyper.Block{}
	for i, d := range got {
		ray, want := rays.Through(i%spec.Width, i/spec.Width).Unit(), math.Inf(1)
		level := view.Cut.Lift(ray)
		level[hyper.Y] = 0
		for at := range view.Cut.Ray(view.Pose.Eye, ray) {
			if at.Distance*level.Len() > sight.Fog || at.Distance > 500 {
				break
			}
			foot := at.Cell
			if foot[hyper.Y] &^= 63; columns[foot] == nil {
				columns[foot] = make([]hyper.Block, 64)
				sight.Source.Fill([]hyper.Column{{Foot: foot, Cells: columns[foot]}})
			}
			if columns[foot][at.Cell[hyper.Y]&63].Opaque() {
				want, hits = at.Distance, hits+1
				break
			}
		}
		wrong += one(float64(d) != want && !(math.Abs(float64(d)-want) < 0.02))
	}
	return wrong, hits
}

func TestEveryHyperplaneOfEveryKindOfWorldIsDrawnExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	tiger, _ := catalog.Open(catalog.Options{Name: "tiger", Resolution: 30})
	for i, yw := range []float64{0.001, 17, -60, 90, 135, 180, 0, 33, -90, 180} {
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Degrees(yw)}
		at := hyper.Cell{-2e9, 0, 77, 1e9}
		ground, _ := terrain.Survey(at[hyper.X], at[hyper.Z], at[hyper.W])
		src, spec := hyper.Source(terrain), small(at.Step(hyper.Y, ground+1).Centre(), angles, 360*rng.Float64(), -25)
		if spec.Radius, spec.Width, spec.Height, spec.Cubes = 2, 64, 36, i%4 == 1 || i == 8; i >= 6 {
			spec.Present(tiger.Subject)
			src, spec.Pose.Angles = tiger.Source, angles
			spec.Frame()
		}
		e := open(t, src)
		var result *verify.Triangles
		onGL(t, func() (err error) {
			result, err = e.Validate(&spec)
			return err
		})
		if wrong, hits := wrongDepths(t, e, spec); result.Count == 0 || result.Bad > 0 || wrong > 3 || hits < 50 {
			t.Errorf("YW %v: %d of %d triangles are bad (%s), and %d of %d depths", yw, result.Bad, result.Count, result.First, wrong, hits)
		}
	}
}

func TestAnObjectIsFramedAndTurnsAboutItsCentre(t *testing.T) {
	ball, _ := catalog.Open(catalog.Options{Name: "ball", Resolution: 40})
	e, spec := open(t, ball.Source), shot.Default()
	spec.Present(ball.Subject)
	spec.Width, spec.Height, spec.Transparent = 90, 160, true
	spec.Frame()
	start, by := spec.Pose, hyper.Angles{ZW: 123456789, XW: -98765432, YW: 55555555}
	for i := range 50 {
		if spec.Pose = spec.Turned(by); i%17 > 0 {
			continue
		}
		around := spec
		around.Orbit(float64(7*i), float64(i))
		f := draw(t, e, around)
		solid := func(x, y int) bool { return f.RGBAAt(x, y).A > 127 }
		left, all := f.count(func(x, y int) bool { return x < 45 && y < 80 && solid(x, y) }), f.count(solid)
		if all < 4500 || math.Abs(float64(4*left)/float64(all)-1) > 0.05 || solid(0, 80) || solid(89, 80) || e.Last.Geometry.Missed {
			t.Errorf("after %d turns it covers %d pixels, %d of them at the top left", i, all, left)
		}
	}
	for range 50 {
		spec.Pose = spec.Turned(hyper.Angles{}.Sub(by))
	}
	if spec.Pose != start {
		t.Errorf("it comes back to %v, not %v", spec.Pose, start)
	}
	spec.Pose = spec.Pose.Travel(21 * hyper.Unit)
	if draw(t, e, spec); !e.Last.Geometry.Missed {
		t.Error("a cut past the ball does not miss it")
	}
}
