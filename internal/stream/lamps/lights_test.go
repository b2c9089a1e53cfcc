package lamps

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// lamp is far out on both sides of the origin, and at no page's border.
var lamp = hyper.Cell{-3e9 + 3, -29, 2e9 + 4, -5}

func roomWithLamp() *room {
	r := newRoom(lamp)
	r.put(lamp.Region(), terrain4d.Glow)
	return r
}

func TestLightEqualsTheReferenceAmongObstacles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	// The lamps are at and beside the corners of pages and bricks.
	places := []hyper.Cell{{-1, -1, -1, -1}, {4e9 - 96, 64, -4e9 + 96, 8}, {0, 0, 0, 0}, {7, 63, -8, -9}, {1, 1, 1, 1}, lamp}
	if testing.Short() {
		places = places[:2]
	}
	for i, at := range places {
		r := newRoom(at)
		for range 30 {
			c := at.Add(hyper.Cell{rng.Int64N(21) - 10, rng.Int64N(21) - 10, rng.Int64N(21) - 10, rng.Int64N(21) - 10})
			r.put(around(c, rng.Int64N(4)), []hyper.Block{terrain4d.Stone, terrain4d.Stone, hyper.Water}[rng.IntN(3)])
		}
		r.put(around(at, 1), hyper.Air)
		r.put(at.Region(), terrain4d.Crystal)
		angles := hyper.Angles{ZW: hyper.Angle(rng.Uint32()), XW: hyper.Angle(rng.Uint32())}
		if i%2 == 1 {
			angles.YW = hyper.Radians(0.3)
		}
		f := open(t, r)
		f.look(slice.Pose{Eye: at.Centre(), Angles: angles}.Walk(slice.Vec{20, 3, -11}))
		f.check(at)
	}
}

func TestLightFallsAlikeAlongAllFourAxes(t *testing.T) {
	f := open(t, roomWithLamp())
	last := uint8(255)
	// The first of these cuts holds x, y and z, and the second w.
	var reds [Reach + 1][]uint8
	for i, axes := range [][]int{{hyper.X, hyper.Y, hyper.Z}, {hyper.W}} {
		f.look(slice.Pose{Eye: lamp.Centre(), Angles: hyper.Angles{ZW: hyper.Angle(i) * hyper.QuarterTurn}})
		for _, axis := range axes {
			for d := int64(1); d <= Reach; d++ {
				reds[d] = append(reds[d], f.red(lamp.Step(axis, d)), f.red(lamp.Step(axis, -d)))
			}
		}
	}
	for d := 1; d <= Reach; d++ {
		red := slices.Max(reds[d])
		if slices.Min(reds[d]) != red || red >= last || (red == 0) != (d == Reach) {
			t.Fatalf("%d cells away the light is %v, after %d", d, reds[d], last)
		}
		last = red
	}
}

func TestLightStopsAtAClosedWallAndGoesRoundAnOpenOne(t *testing.T) {
	for axis := range 4 {
		if testing.Short() && axis != hyper.W {
			continue
		}
		r := roomWithLamp()
		r.put(wall(lamp, axis, 2), terrain4d.Stone)
		behind := lamp.Step(axis, 3)
		f := open(t, r)
		f.lookFrom(behind)
		f.check(lamp)
		if got := f.red(behind); got != 0 {
			t.Errorf("axis %d: there is %d behind a closed wall", axis, got)
		}

		f.edit(lamp.Step(axis, 2).Step((axis+1)%4, 4), hyper.Air)
		f.check(lamp)
		got := f.red(behind)
		direct := plainTexel(glowPeak, behind.Sub(lamp), 3)[0]
		if got == 0 || got >= direct {
			t.Errorf("axis %d: there is %d by way of a hole, and the straight way gives %d", axis, got, direct)
		}
	}
}

func TestALampOffTheCutLightsIt(t *testing.T) {
	f := open(t, roomWithLamp())
	for _, off := range []hyper.Fixed{10, -10} {
		f.look(slice.Pose{Eye: lamp.Centre(), Angles: compound}.Travel(off * hyper.Unit))
		f.check(lamp)
		if f.red(f.pose.Eye.Cell()) == 0 {
			t.Errorf("a lamp %d cells off the cut leaves it dark", off)
		}
	}
	f.look(slice.Pose{Eye: lamp.Centre(), Angles: compound}.Travel((Reach + 2) * hyper.Unit))
	f.check()
}

func TestTheOrderOfLampsDoesNotMatter(t *testing.T) {
	// Each is in a stack of its own, and their light overlaps.
	lamps := []hyper.Cell{lamp, lamp.Add(hyper.Cell{7, 2, 0, 1}), lamp.Add(hyper.Cell{1, -3, -6, 0})}
	if testing.Short() {
		lamps = lamps[:2]
	}
	r := newRoom(lamp)
	for i, at := range lamps {
		r.put(at.Region(), []hyper.Block{terrain4d.Glow, terrain4d.Crystal}[i%2])
	}
	f := open(t, r)
	f.lookFrom(lamp)
	f.check(lamps...)
	w := f.lights.workers[0]
	for _, p := range f.lights.survey.wanted {
		// This undoes the sorting by block and by distance.
		var page *Page
		for _, g := range slices.Backward(p.groups) {
			w.canvas.region = pageRegion(p.key)
			w.canvas.reset(w.readOpen(w.canvas.region, w.canvas.region))
			w.canvas.add(w.floodsOf(g)[0])
			page = w.canvas.paint(page, w.rampOf(g.Block))
		}
		if want := f.lights.shown[p.key]; (page == nil) != (want == nil) || page != nil && *page != *want {
			t.Fatalf("page %v differs", p.key)
		}
	}
}

func TestLampsOfOneStackEachLightTheirOwnSurroundings(t *testing.T) {
	lamps := []hyper.Cell{lamp, lamp.Step(hyper.Y, 9), lamp.Step(hyper.Y, -16)}
	r := newRoom(lamp)
	for i, at := range lamps {
		r.put(at.Region(), []hyper.Block{terrain4d.Glow, terrain4d.Crystal}[i%2])
	}
	f := open(t, r)
	f.lookFrom(lamp)
	for _, at := range lamps {
		beside := at.Step(hyper.X, 1)
		if got, want := f.red(beside), newPlainLamp(r, at).texel(beside)[0]; got != want {
			t.Errorf("beside %v there is %d, want %d", at, got, want)
		}
	}
}

func TestEditsChangeTheLightNearThemAlone(t *testing.T) {
	// The edits are to the first lamp's light, as much as two stacks from its own.
	first := hyper.Cell{-1, 5, -3, -3}
	second := slice.Pose{Eye: first.Centre(), Angles: compound}.Walk(slice.Vec{0, 0, 44}).Eye.Cell()
	shade := first.Step(hyper.X, 9)
	r := newRoom(first)
	r.put(first.Region(), terrain4d.Glow)
	r.put(second.Region(), terrain4d.Crystal)
	f := open(t, r)
	f.lookFrom(shade)
	slots := f.slots()
	near, far := slots[pageOf(shade)], slots[pageOf(second)]
	before := *f.atlas
	if f.red(shade) == 0 || f.red(second.Step(hyper.Y, 1)) == 0 {
		t.Fatal("one of the lamps gives no light")
	}

	f.edit(shade, terrain4d.Stone)
	f.check(first, second)
	if f.atlas.Version == before.Version || f.atlas.Contents[near] == before.Contents[near] {
		t.Error("the GPU would keep the old light")
	}
	if f.atlas.Contents[far] != before.Contents[far] {
		t.Error("the GPU would be sent a page that has not changed")
	}

	f.edit(first, hyper.Air)
	f.check(second)
}

func TestLightArrivesWithoutWaiting(t *testing.T) {
	f := open(t, roomWithLamp())
	f.load(slice.Pose{Eye: lamp.Centre(), Angles: compound})
	f.atlas = f.lights.Update(f.stream, f.pose, false)
	if len(f.slots()) > 0 {
		t.Error("the first frame waited for light")
	}
	for f.lights.batch != nil {
		f.lights.batch.ended.Wait()
		f.atlas = f.lights.Update(f.stream, f.pose, false)
	}
	f.check(lamp)

	version := f.atlas.Version
	if f.lights.Update(f.stream, f.pose, false).Version != version {
		t.Error("the atlas changes while nothing else does")
	}
}

func TestFollowingOnAnotherThreadGivesTheLightOfEachNewCut(t *testing.T) {
	f := open(t, roomWithLamp())
	f.lookFrom(lamp)
	for _, turn := range []hyper.Angles{{ZW: hyper.Radians(0.8)}, {XW: hyper.Radians(-1.1), YW: hyper.Radians(0.3)}} {
		f.load(f.pose.Turn(turn))
		f.follow()
		f.check(lamp)
	}
}
