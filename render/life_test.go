package render

import (
	"math"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/life"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

var (
	lawn  = prop{hyper.Cell{-999, 7, -999, -999}, hyper.Cell{999, 8, 999, 999}, terrain4d.Grass}
	trunk = prop{hyper.Cell{-1, 8, -1, -1}, hyper.Cell{2, 13, 2, 2}, terrain4d.Wood}
	crown = prop{hyper.Cell{-4, 13, -4, -4}, hyper.Cell{5, 17, 5, 5}, terrain4d.Blossom}
)

// changed reports whether a pixel's light differs from another frame's.
func (f frame) changed(o frame) func(x, y int) bool {
	return func(x, y int) bool { return f.mean(x, y, 0) != o.mean(x, y, 0) }
}

// raised lifts a stage to the terrain's own heights, which mist, birds and fireflies go by.
func raised(shot scene.Shot, props ...prop) (scene.Shot, hyper.Source) {
	const by = terrain4d.SeaLevel - 7
	shot.Camera.Pose.Eye[hyper.Y] += by * hyper.Unit
	return shot, set{props, by}
}

func TestEachEffectShowsMovesAndKeepsItsHours(t *testing.T) {
	slow(t)
	for name, c := range map[string]struct {
		effect         effect
		hour, offHour  float64
		yaw, pitch     float64
		least, scaleUp int
	}{
		"wind":        {wind, 0.4, -1, 0, 10, 2000, 1},
		"grass":       {grass, 0.4, -1, 0, -20, 2000, 1},
		"fireflies":   {motes, 0.95, -1, 0, 0, 400, 1},
		"dust":        {motes, 0.4, -1, 0, 0, 40, 1},
		"leaves":      {leaves, 0.4, -1, 0, 0, 10, 4},
		"butterflies": {butterflies, 0.4, 0.95, 0, 0, 10, 4},
		"birds":       {birds, 0.4, 0.95, 180, 45, 20, 4},
		"mist":        {mist, 0.27, -1, 0, 0, 20000, 1},
		"aurora":      {aurora, 0.95, 0.4, -90, 20, 20000, 1},
	} {
		shot, src := raised(onStage(slice.Vec{-11, 2, 0}, c.yaw, c.pitch, c.hour), lawn, trunk, crown)
		e := open(t, src)
		shot = atQuality(withRadius(shot, 6), config.Medium)
		on := func(shot scene.Shot) frame { return shoot(t, e, with(shot, c.effect, float64(c.scaleUp))) }
		shows := func(shot scene.Shot) (frame, int) {
			f := on(shot)
			return f, f.count(f.changed(shoot(t, e, shot)))
		}
		now, n := shows(shot)
		later := shot
		later.Time.Clock = 25
		if next := on(later); n < c.least || name != "grass" && next.count(next.changed(now)) < c.least/2 {
			t.Errorf("%s changes %d pixels, and then moves %d", name, n, next.count(next.changed(now)))
		}
		// The shaders' clock wraps without a jump.
		before := shot
		before.Time.Clock = 1024*scene.TicksPerSecond - 1
		a, b := on(before), now
		if jump := a.count(func(x, y int) bool { return math.Abs(a.grey(x, y)-b.grey(x, y)) > 40 }); jump > n/2 {
			t.Errorf("%s jumps by %d pixels when the clock wraps", name, jump)
		}
		if c.offHour >= 0 {
			shot.Time.Hour = c.offHour
			if _, n := shows(shot); n != 0 {
				t.Errorf("%s changes %d pixels at %v", name, n, shot.Time.Hour)
			}
		}
	}
}

func TestFirefliesKeepTheirPlaceAsTheEyeMovesAndTheCutTurns(t *testing.T) {
	shot, src := raised(onStage(slice.Vec{0, 9, 0}, 0, -90, 0.95), lawn)
	e := open(t, src)
	lit := func(shot scene.Shot) func(x, y int) bool {
		f, dark := shoot(t, e, with(shot, motes, 2)), shoot(t, e, shot)
		return func(x, y int) bool { return f.mean(x, y, 0)[1] > dark.mean(x, y, 0)[1]+0.02 }
	}
	// Looking down with the same fov from a step aside, what is 5 to 9 cells below shifts by 14 to 26 pixels.
	aside, turned := shot, shot
	aside.Camera.Pose = shot.Camera.Pose.Walk(slice.Vec{0, 0, 1})
	turned.Camera.Pose = shot.Camera.Pose.Turn(hyper.Angles{ZW: hyper.Radians(0.0005)})
	here, there, after := lit(shot), lit(aside), lit(turned)
	all, walked, stayed, pinned := 0, 0, 0, 0
	for i := range 260 * 170 {
		if x, y := 40+i%260, 5+i/260; here(x, y) {
			found := false
			for shift := 13; shift <= 27; shift++ {
				found = found || there(x-shift, y)
			}
			all++
			walked += one(found)
			stayed += one(after(x, y))
			pinned += one(there(x, y))
		}
	}
	if all < 50 || 10*walked < 8*all || 10*stayed < 7*all || 10*pinned > 2*all {
		t.Errorf("of %d lit pixels, %d shifted with a step, %d came along with the eye, and %d stayed through a slight turn",
			all, walked, pinned, stayed)
	}
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

func TestWindMovesShadowsAndOpensNoCrack(t *testing.T) {
	slow(t)
	// A hedge, flush with a wall, hides a red cliff.
	hedge := prop{hyper.Cell{3, 8, -99, -99}, hyper.Cell{5, 14, 99, 99}, terrain4d.Needles}
	wall := prop{hyper.Cell{3, 10, -99, -99}, hyper.Cell{5, 11, 99, 99}, terrain4d.Basalt}
	e := open(t, stage(hedge, wall, prop{hyper.Cell{7, 8, -99, -99}, hyper.Cell{9, 13, 99, 99}, terrain4d.Glow}))
	shot := with(onStage(slice.Vec{-3, 3, 0}, 20, -25, 0.43), bloom, 0)
	still, shadowMoved := shoot(t, e, shot), 0
	for shot.Time.Clock = 0; shot.Time.Clock < 200; shot.Time.Clock += 23 {
		f := shoot(t, e, with(shot, wind, 4))
		if n := f.count(func(x, y int) bool { return f.mean(x, y, 0).warmth() > 3 }); n > 0 {
			t.Errorf("at tick %d, %d pixels show what is behind the hedge", shot.Time.Clock, n)
		}
		shadowMoved += f.count(func(x, y int) bool {
			return still.mean(x, y, 0).level() > 0.5 && f.mean(x, y, 0).level() < 0.7*still.mean(x, y, 0).level() && y > 110
		})
	}
	if shadowMoved < 200 {
		t.Errorf("the hedge's shadow moved over %d pixels of snow", shadowMoved)
	}
}

func TestACreatureIsDrawnAsTheCPUCutsItAndCastsAShadow(t *testing.T) {
	slow(t)
	e := open(t, stage(lawn))
	wildlife := life.New(seed, plain(terrain4d.Meadow), e.world.Source())
	defer wildlife.Close()
	var herd life.Herd
	for i, ok := int64(0), false; !ok; i++ {
		herd, ok = wildlife.HerdAt(origin.Step(hyper.X, 14*i))
	}
	for i := range 6 {
		shot := small(herd.Centre, hyper.Facing(herd.Axis).Add(hyper.Angles{ZW: hyper.Radians(0.05 * float64(i))}), 0, -35)
		shot = withRadius(sized(shot, 480, 270), 1)
		shot.Camera.Pose = shot.Camera.Pose.Walk(slice.Vec{-7, 6, 0})
		shot.Time.Clock = int64(333 * i)
		shot.Time.Hour = 0.33
		bare, shaded := shoot(t, e, shot), shoot(t, e, with(shot, creatures, 1))
		shot = with(shot, shadows, 0)
		without, f := shoot(t, e, shot), shoot(t, e, with(shot, creatures, 1))
		cut, rays, m := shot.Camera.Pose.Cut(), shot.Camera.Rays(shot.Output.Width, shot.Output.Height), e.last.Life
		body := func(x, y int) bool { return hits(m.Bodies, cut.Lift(rays.Through(x, y))) }
		clear := func(x, y int) bool { return !hits(m.Ghosts, cut.Lift(rays.Through(x, y))) }
		area := f.count(body)
		wrong := f.count(func(x, y int) bool { return f.changed(without)(x, y) != body(x, y) && (body(x, y) || clear(x, y)) })
		shadow := f.count(func(x, y int) bool {
			return shaded.mean(x, y, 0).level() < 0.7*bare.mean(x, y, 0).level() && !body(x, y)
		})
		if area < 500 || wrong > area/100 || shadow < area/8 {
			t.Errorf("cut %d: of %d pixels of creature %d are wrong, and %d are in its shadow", i, area, wrong, shadow)
		}
	}
}

// hits reports whether a ray from the eye passes through any of some parts.
func hits(parts []scene.Part, ray hyper.Vec) bool {
	for _, p := range parts {
		// The edges are square to each other but for the second, which leans along the first.
		lean := p.Edges[1].Dot(p.Edges[0]) / p.Edges[0].Dot(p.Edges[0])
		local := func(v hyper.Vec) (at hyper.Vec) {
			for a, edge := range p.Edges {
				at[a] = v.Dot(edge) / edge.Dot(edge)
			}
			at[1] = v[hyper.Y] / p.Edges[1][hyper.Y]
			at[0] -= lean * at[1]
			return at
		}
		corner, step, near, far := local(p.Corner), local(ray), 0.0, math.Inf(1)
		for a := range corner {
			t0, t1 := corner[a]/step[a], (corner[a]+1)/step[a]
			near, far = max(near, min(t0, t1)), min(far, max(t0, t1))
		}
		if near < far {
			return true
		}
	}
	return false
}
