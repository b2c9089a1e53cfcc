package body

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// rubble is a plain with a pool, under cells that are scattered at random.
func rubble(c hyper.Cell) hyper.Block {
	hash := rand.NewPCG(uint64(c[0]*1000+c[1]), uint64(c[2]*1000+c[3])).Uint64()
	switch {
	case c[hyper.Y] < 0 || c[hyper.Y] < 5 && hash%8 == 0:
		return stone
	case c[hyper.Y] < 2 && c[hyper.Z] > 2:
		return hyper.Water
	}
	return hyper.Air
}

func TestAWalkerNeverEndsInASolidCell(t *testing.T) {
	turns := 200
	if testing.Short() {
		turns = 40
	}
	rng := rand.New(rand.NewPCG(1, 1))
	everywhere(t, func(t *testing.T, p place) {
		w := p.stand(t, 0, rubble)
		w.pose = w.Clear(w.pose)
		walked := 0.0
		for range turns {
			before := w.feet()
			sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
			w.run(30, Wish{Move: slice.Vec{cos, float64(rng.IntN(3) - 1), sin}, Sprint: rng.IntN(2) == 0})
			walked += w.feet().Sub(before).Len()
		}
		if walked < 0.5*float64(turns) {
			t.Errorf("the walker is stuck: it went only %.1f cells", walked)
		}
	})
}

func TestSpeedsOnLevelGround(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		w := p.stand(t, 0, plain)
		way := slice.Vec{0.6, 0, -0.8}
		for _, c := range []struct {
			wish  Wish
			speed float64
		}{{Wish{Move: way}, 4.6}, {Wish{Move: way, Sprint: true}, 8.5}, {Wish{}, 0}} {
			w.run(60, c.wish)
			before := w.pose
			w.run(60, c.wish)
			cut := before.Cut()
			went := cut.Project(w.pose.Eye.Sub(before.Eye))
			if went.Sub(way.Scale(c.speed)).Len() > 1e-3 {
				t.Errorf("%+v goes %v in a second", c.wish, went)
			}
		}
	})
}

func TestAWalkerSlidesAlongAWall(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		w := p.stand(t, 0, cliff(9))
		into := w.towardsX()
		along := slice.Vec{-into[2], 0, into[0]}
		w.run(90, Wish{Move: into})
		if w.Cubes && p.angles != (hyper.Angles{}) {
			// A wall of cubes at a slant is a staircase, whose corners may hold a walker.
			return
		}
		before := w.pose
		w.run(120, Wish{Move: into.Scale(0.6).Add(along.Scale(0.8))})
		cut := before.Cut()
		went := cut.Project(w.pose.Eye.Sub(before.Eye))
		// Only the part of the wish that is along the wall counts.
		if math.Abs(went.Dot(along)-2*0.8*4.6) > 0.4 || math.Abs(went.Dot(into)) > 0.01 {
			t.Errorf("it went %.2f along the wall and %.3f into it", went.Dot(along), went.Dot(into))
		}
		gap := (3 - w.feet()[hyper.X]) / cut.Lift(into)[hyper.X]
		if !w.Cubes && math.Abs(gap-0.3) > 0.002 {
			t.Errorf("its middle is %v from the wall", gap)
		}
	})
}

func TestAWalkerStepsUpOneCellAndNotTwo(t *testing.T) {
	lowRoof := stoneWhere(func(c hyper.Cell) bool { return cliff(1)(c) == stone || c[hyper.Y] == 2 })
	everywhere(t, func(t *testing.T, p place) {
		for name, c := range map[string]struct {
			world func(hyper.Cell) hyper.Block
			rise  float64
		}{"one cell": {cliff(1), 1}, "two cells": {cliff(2), 0}, "one cell with no headroom": {lowRoof, 0}} {
			w := p.stand(t, 0, c.world)
			w.run(120, Wish{Move: w.towardsX()})
			passed := w.feet()[hyper.X] > 4
			if w.feet()[hyper.Y] != c.rise || w.risen != c.rise || passed != (c.rise > 0) {
				t.Errorf("at a step of %s it rose %v and ended at %v", name, w.risen, w.feet())
			}
		}
	})
}

func TestAWalkerFallsOntoAThinFloor(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		w := p.stand(t, 200, stoneWhere(func(c hyper.Cell) bool { return c[hyper.Y] == -1 }))
		w.run(60, Wish{})
		// It falls g t^2 / 2, give or take a step.
		if math.Abs(200-w.feet()[hyper.Y]-14) > 0.3 || w.Grounded {
			t.Errorf("after a second it is at %v", w.feet())
		}
		w.run(300, Wish{})
		if w.feet() != (hyper.Vec{0.5, 0, 0.5, 0.5}) || !w.Grounded {
			t.Errorf("it ends at %v", w.feet())
		}
	})
}

func TestAJumpClearsOneCellOrStopsAtTheCeiling(t *testing.T) {
	room := stoneWhere(func(c hyper.Cell) bool { return c[hyper.Y] < 0 || c[hyper.Y] == 2 })
	everywhere(t, func(t *testing.T, p place) {
		for _, c := range []struct {
			world       func(hyper.Cell) hyper.Block
			peak, slack float64
		}{{plain, 8.6 * 8.6 / (2 * 28), 0.1}, {room, 0.2, 1e-9}} {
			w := p.stand(t, 0, c.world)
			w.run(1, Wish{})
			peak := 0.0
			// Holding the key gives no more lift in the air.
			for range 30 {
				w.run(1, Wish{Move: slice.Vec{0, 1, 0}})
				peak = max(peak, w.feet()[hyper.Y])
			}
			w.run(60, Wish{})
			if math.Abs(peak-c.peak) > c.slack || w.feet()[hyper.Y] != 0 || !w.Grounded {
				t.Errorf("a jump reaches %v, not %v, and ends at %v", peak, c.peak, w.feet())
			}
		}
	})
}

func TestASwimmerSinksDivesRisesAndClimbsOut(t *testing.T) {
	lake := func(c hyper.Cell) hyper.Block {
		switch {
		case c[hyper.X] >= 3 && c[hyper.Y] < 1:
			return stone
		case c[hyper.Y] < 0:
			return hyper.Water
		}
		return hyper.Air
	}
	everywhere(t, func(t *testing.T, p place) {
		w := p.stand(t, -8, lake)
		for _, c := range []struct{ wish, speed float64 }{{0, -0.5}, {-1, -3.5}, {1, 2.5}} {
			wish := Wish{Move: slice.Vec{0, c.wish, 0}}
			w.run(60, wish)
			before := w.feet()[hyper.Y]
			w.run(60, wish)
			speed := w.feet()[hyper.Y] - before
			if math.Abs(speed-c.speed) > 0.01 || !w.Swimming {
				t.Errorf("with a wish of %v it rises at %v", c.wish, speed)
			}
		}
		w.run(480, Wish{Move: w.towardsX().Add(slice.Vec{0, 1, 0})})
		w.run(60, Wish{})
		if w.feet()[hyper.Y] != 1 || w.Swimming {
			t.Errorf("it is at %v, not on the bank", w.feet())
		}
	})
}

func TestTouchesAndFreeAgreeWithPointsOfTheBody(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	everywhere(t, func(t *testing.T, p place) {
		for range 12 {
			// The soles or the crown are at a cell's boundary, or just beside it.
			feet := []float64{0, -1e-9, 0.2, 0.2 + 1e-9, 0.6}[rng.IntN(5)]
			w := p.stand(t, feet, rubble)
			// A cut through the lattice's edges has slivers of cells, which points would miss.
			w.pose = w.pose.Travel(hyper.Unit / 5).Walk(slice.Vec{9 * rng.Float64(), 0, -9 * rng.Float64()})
			// The cells whose edges are so near the body's own that points cannot tell are in neither group.
			inside, near := map[hyper.Cell]bool{}, map[hyper.Cell]bool{}
			for radius := 0.0; radius < 0.36; radius += 0.007 {
				for c := range w.cellsWithin(radius) {
					inside[c] = inside[c] || radius < 0.3
					near[c] = true
				}
			}
			// Among cubes the eye keeps clear of the true cells too.
			for radius := 0.0; w.Cubes && radius < 0.2; radius += 0.007 {
				for c := range w.cellsAroundEye(radius) {
					inside[c] = inside[c] || radius < 0.15
					near[c] = true
				}
			}
			free := true
			eye := w.pose.Eye.Cell()
			for c := range (hyper.Region{Min: eye.Sub(hyper.Cell{2, 3, 2, 2}), Max: eye.Add(hyper.Cell{3, 3, 3, 3})}).Cells() {
				touches := w.Touches(w.pose, c)
				if inside[c] && !touches || touches && !near[c] {
					t.Fatalf("at %v, Touches gives %v for %v", w.feet(), touches, c.Sub(p.origin))
				}
				free = free && (!touches || !w.world.at(c).Opaque())
			}
			if w.Free(w.pose) != free {
				t.Fatalf("at %v, Free is not %v", w.feet(), free)
			}
		}
	})
}

func TestClearNearbyMovesAsLittleAsItCan(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		for _, c := range []struct {
			feet, want float64
			ok         bool
		}{{0.4, 0.4, true}, {-0.3, 0, true}, {-1.5, 0, true}, {-7, -7, false}} {
			w := p.stand(t, c.feet, plain)
			got, ok := w.ClearNearby(w.pose)
			if ok != c.ok || got != p.stand(t, c.want, plain).pose {
				t.Errorf("from %v it gives %v and %v", c.feet, got, ok)
			}
			if !ok && w.Clear(w.pose) != p.stand(t, 0, plain).pose {
				t.Errorf("from %v, Clear does not rise to the surface", c.feet)
			}
		}
		for _, depth := range []float64{0.1, 0.9} {
			w := p.stand(t, 0, cliff(9))
			w.run(90, Wish{Move: w.towardsX()})
			stuck := w.pose.Walk(w.towardsX().Scale(depth))
			var ok bool
			w.pose, ok = w.ClearNearby(stuck)
			w.checkClear()
			moved := w.pose.Eye.Sub(stuck.Eye).Len()
			if !ok || w.pose.Cut() != stuck.Cut() || moved > depth+0.25 {
				t.Errorf("from %v into a wall it gives %v, and moves %v", depth, ok, moved)
			}
		}
	})
}

func TestASpaceSeesChangesOnceItForgets(t *testing.T) {
	everywhere(t, func(t *testing.T, p place) {
		top := int64(0)
		w := p.stand(t, 0, stoneWhere(func(c hyper.Cell) bool { return c[hyper.Y] < top }))
		w.run(5, Wish{})
		top = -2
		w.Space.Forget()
		w.run(60, Wish{})
		if w.feet()[hyper.Y] != -2 || w.Space.At(p.origin.Step(hyper.Y, -2)) != hyper.Air {
			t.Errorf("with the ground dug away it is at %v", w.feet())
		}
	})
}
