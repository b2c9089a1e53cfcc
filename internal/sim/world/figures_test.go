package world

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// holds says, as the shader would, whether a point of the cut is in a round solid.
func holds(seen *scene.Toys, solid *scene.Convex, p slice.Vec) bool {
	own, from := solid.Origin, p.Sub(solid.Centre)
	for a, axis := range solid.Axes {
		own = own.Add(axis.Scale(from[a]))
		if math.Abs(from[a]) > solid.Half[a] {
			return false
		}
	}
	return own.Len() <= seen.Bounds[solid.First].Limit
}

// The judge lifts each point into 4D, and tries it against the parts there.
func TestAFigureIsCutTruly(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 3))
	angles := func() hyper.Angles {
		return hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32()), YW: hyper.Angle(rng.Int32() / 8)}
	}
	inside := 0
	for range 60 {
		pose := slice.Pose{Eye: hyper.Cell{-3_999_999_000, 70, 12, 2_000_000_000}.Centre(), Angles: angles()}
		cut, there := pose.Cut(), slice.Vec{3, 0, 1}
		v := camera.Viewpoint{Pose: pose.Walk(there).Travel(hyper.ToFixed(rng.Float64() - 0.5)), Yaw: 360 * rng.Float64()}
		v.Pose.Angles = angles()
		other, seen := new(Person), new(scene.Toys)
		other.Jump(v)
		(&Company{People: []*Person{other}}).addTo(seen, Onlooker{Pose: pose})
		ahead, right, up := v.Axes()
		own := v.Pose.Cut()
		for range 2000 {
			p := there.Add(slice.Vec{1.4*rng.Float64() - 0.7, 0.4 - 2.2*rng.Float64(), 1.4*rng.Float64() - 0.7})
			d := pose.Eye.Sub(v.Pose.Eye).Add(cut.Lift(p))
			q, nearest := hyper.Vec{d.Dot(own.Lift(ahead)), d.Dot(own.Lift(up)), d.Dot(own.Lift(right)), d.Dot(own.Frame().N)}, math.Inf(1)
			// The figure is the same on both sides, and ana and kata.
			q[2], q[3] = math.Abs(q[2]), math.Abs(q[3])
			for _, one := range figure {
				e := q.Sub(one.centre)
				nearest = min(nearest, hyper.Vec{e[0] / one.radii[0], e[1] / one.radii[1], e[2] / one.radii[2], e[3] / one.radii[3]}.Len())
			}
			isDrawn := slices.ContainsFunc(seen.Solids, func(solid scene.Convex) bool { return holds(seen, &solid, p) })
			if isDrawn != (nearest < 1) && math.Abs(nearest-1) > 1e-3 {
				t.Fatalf("%v is %v from a part's middle, and drawn: %v", p, nearest, isDrawn)
			}
			if isDrawn {
				inside++
			}
		}
	}
	if inside < 2000 {
		t.Errorf("only %d points were inside", inside)
	}
}

func TestAFriendWhoStepsAnaThinsAwayAndLeavesAGhost(t *testing.T) {
	pose := slice.Pose{Eye: hyper.Cell{-5, 70, 12, -9}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.4), XW: hyper.Radians(-2)}}
	for _, c := range []struct {
		off               float64
		isSolid, hasGhost bool
	}{
		{0, true, false}, {FigureDepth - 1e-4, true, true}, {FigureDepth + 1e-4, false, true},
		{-3, false, true}, {GhostDepth + 0.1, false, false},
	} {
		other, seen := new(Person), new(scene.Toys)
		other.Jump(camera.Viewpoint{Pose: pose.Walk(slice.Vec{4, 0, 0}).Travel(hyper.ToFixed(c.off))})
		(&Company{People: []*Person{other}}).addTo(seen, Onlooker{Pose: pose})
		if (len(seen.Solids) > 0) != c.isSolid || (len(seen.Ghosts) > 0) != c.hasGhost || c.hasGhost && seen.Ghosts[0].Ghost*c.off <= 0 {
			t.Errorf("%v off the cut there are %d solids and %d ghosts", c.off, len(seen.Solids), len(seen.Ghosts))
		}
	}
}

func TestAGlideIsEvenThoughItsNewsIsLateOrEarly(t *testing.T) {
	const speed = 0.08
	rng := rand.New(rand.NewPCG(1, 2))
	start := slice.Pose{Eye: hyper.Cell{-3_000_000_000, 70, 12, -9}.Centre()}.Turn(hyper.Angles{ZW: hyper.Radians(0.4), XW: 1 << 29})
	at := func(step int) camera.Viewpoint {
		return camera.Viewpoint{Pose: start.Walk(slice.Vec{speed * float64(step), 0, 0})}
	}
	var g Glide
	g.Jump(at(0))
	for step, sent, arrives := 0, 6, 6; step < 600; step++ {
		if step == arrives {
			g.Head(at(sent))
			sent += 6
			arrives = sent + rng.IntN(3)
		}
		before := g.Now
		g.step()
		moved := g.Now.Pose.Eye.Sub(before.Pose.Eye).Len()
		if step > 30 && math.Abs(moved/speed-1) > 0.4 || g.Now.Pose.Cut() != start.Cut() {
			t.Fatalf("step %d moves %v, or leaves the cut", step, moved)
		}
	}
}
