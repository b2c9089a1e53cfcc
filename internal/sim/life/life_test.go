package life

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/edit"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// rounds returns some from near the origin and from far out, of every kind.
func rounds(t *testing.T, l *Life) (found []*round) {
	rng := rand.New(rand.NewPCG(6, 6))
	count := map[string]int{}
	perKind := 8
	if testing.Short() {
		perKind = 2
	}
	for range 6000 {
		h := home{rng.Int64N(600) - 300, rng.Int64N(600) - 300, rng.Int64N(600) - 300}
		h[0] -= rng.Int64N(2) * 2e8
		middle := h.middle()
		_, biome := l.homes.land.Survey(middle[hyper.X], middle[hyper.Z], middle[hyper.W])
		isWanted := func(k kind) bool { return count[k.name] < perKind && slices.Contains(k.biomes, biome) }
		if !slices.ContainsFunc(kinds, isWanted) {
			continue
		}
		if r := l.homes.plan(h); r != nil {
			found = append(found, r)
			count[r.kind.name]++
		}
	}
	if len(count) != len(kinds) {
		t.Fatalf("only these were found: %v", count)
	}
	return found
}

// around returns the cells within some reach of a home's middle, between two heights.
func around(middle hyper.Cell, reach, bottom, top int64) hyper.Region {
	return hyper.Region{Min: middle.Add(hyper.Cell{-reach, bottom, -reach, -reach}), Max: middle.Add(hyper.Cell{reach, top, reach, reach})}
}

func TestNoCreatureIsEverInASolidOrLeftInTheAir(t *testing.T) {
	terrain := terrain4d.New(5)
	var (
		c      creatures
		cells  hyper.Grid
		leaped int
	)
	for _, r := range rounds(t, New(5, terrain, terrain)) {
		from := r.middle.Corner()
		cells.Load(terrain, around(r.middle, 7, 0, terrain4d.Height))
		c.collect([]*round{r})
		landed := make([]float64, r.herd)
		low, high := hyper.Vec{9, 999, 9, 9}, hyper.Vec{-9, 0, -9, -9}
		for clock := 0.0; clock < 2*r.arrive[stations]; clock += 0.11 {
			c.walk(1e6+clock, from)
			for i := range c {
				place := c[i].place
				for _, p := range c[i].appendParts(nil, place, 1, 0, hyper.Vec{}) {
					for corner := range 16 {
						at := p.Corner.Add(hyper.Vec{hyper.Y: 1e-6})
						for a, edge := range p.Edges {
							at = at.Add(edge.Scale(float64(corner >> a & 1)))
						}
						cell := from.Add(at).Cell()
						if !cells.Region.Contains(cell) || cells.At(cell) != hyper.Air {
							t.Fatalf("a %s reaches into %v at %v s", r.kind.name, cell, clock)
						}
					}
				}
				if cells.At(from.Add(place.Sub(hyper.Vec{hyper.Y: 0.01})).Cell()).Opaque() {
					landed[i] = clock
				} else {
					leaped++
				}
				if clock-landed[i] > 1.2 {
					t.Fatalf("a %s at %v has been in the air since %v s", r.kind.name, r.middle, landed[i])
				}
				radius, _ := r.kind.bounds()
				if i > 0 && place.Sub(c[i-1].place).Len() < 1.6*radius {
					t.Fatalf("two of a herd of %s meet at %v s", r.kind.name, clock)
				}
				for a := range place {
					low[a], high[a] = min(low[a], place[a]), max(high[a], place[a])
				}
			}
		}
		span := high.Sub(low)
		if min(span[hyper.X], span[hyper.Z], span[hyper.W]) < 0.25 {
			t.Errorf("a round spans only %.1f", span)
		}
	}
	if leaped == 0 {
		t.Error("none ever takes a step up or down")
	}
}

// near returns a request whose cut holds a round.
func near(r *round) Request {
	eye := r.middle.Corner().Add(lifted(r.centre)).Add(hyper.Vec{hyper.Y: r.heights[0] + 2})
	return Request{Pose: slice.Pose{Eye: eye, Angles: hyper.Facing(lifted(r.axis))}, Clock: 77.5, Creatures: 2, Reach: 12}
}

func TestAMomentDependsOnTheClockAloneAndOnWhatIsBuilt(t *testing.T) {
	terrain := terrain4d.New(5)
	edits := edit.New(terrain, nil)
	used, fresh := New(5, terrain, edits), New(5, terrain, terrain)
	r := rounds(t, used)[0]
	other := near(r)
	for range 5 {
		other.Pose = other.Pose.Travel(9 * hyper.Unit)
		other.Clock += 31
		used.At(other, false)
	}
	got, want := used.At(near(r), true), fresh.At(near(r), true)
	if len(want.Bodies) == 0 || !reflect.DeepEqual(got.Bodies, want.Bodies) {
		t.Fatalf("%d parts after a journey, and %d at first", len(got.Bodies), len(want.Bodies))
	}
	off := near(r)
	off.Pose = off.Pose.Travel(-18 * hyper.Unit / 10)
	if m := used.At(off, true); len(m.Ghosts) == 0 || m.Ghosts[0].Ghost <= 0 {
		t.Errorf("just kata of a herd there are %d parts of ghosts", len(m.Ghosts))
	}

	if _, err := edits.Apply(edit.Fill{Region: around(r.middle, 21, 1, 190), Block: terrain4d.Stone}); err != nil {
		t.Fatal(err)
	}
	used.Invalidate(edits.TakeChanged())
	if m := used.At(near(r), true); len(m.Bodies) != 0 {
		t.Errorf("%d parts are left inside a block of stone", len(m.Bodies))
	}
}

func TestTheWeatherStartsFairAndChangesSmoothly(t *testing.T) {
	for seed := range uint32(20) {
		last := Weather{Mist: 0.05}
		wetSeconds, bows := 0, 0
		for clock := range 10 * SpellSeconds {
			w := weatherAt(seed, &Request{Clock: float64(clock), Hour: 0.5, Fall: -1}, 0)
			change := math.Abs(w.Rain-last.Rain) + math.Abs(w.Overcast-last.Overcast) + math.Abs(w.Wet-last.Wet)
			if clock < 250 && w != last || change > 0.15 {
				t.Fatalf("seed %d at %d s: %+v after %+v", seed, clock, w, last)
			}
			last = w
			if w.Rain > 0 {
				wetSeconds++
			}
			if w.Rain > 0.1 && w.Overcast < 0.3 {
				bows++
			}
		}
		if wetSeconds < SpellSeconds/2 || wetSeconds > 3*SpellSeconds || bows == 0 {
			t.Errorf("seed %d: rain for %d s, with sun for %d", seed, wetSeconds, bows)
		}
	}
}

func TestACreaturePassesSmoothlyRoundWhatIsInItsWay(t *testing.T) {
	terrain := terrain4d.New(5)
	for _, r := range rounds(t, New(5, terrain, terrain))[:4] {
		eye, herd := r.middle.Corner(), creatures{{round: r}}
		herd.walk(40, eye)
		obstacle := Obstacle{Centre: herd[0].place.Add(hyper.Vec{0.1, 0.8, 0, 0.05}), Radius: 0.6}
		var before hyper.Vec
		for step := range 80 * 60 {
			herd.walk(float64(step)/60, eye)
			alone := herd[0].place
			herd.giveWay([]Obstacle{obstacle})
			aside, gap := herd[0].place.Sub(alone), herd[0].place.Add(hyper.Vec{hyper.Y: 0.8}).Sub(obstacle.Centre).Len()
			if gap < 1.1 || step > 0 && aside.Sub(before).Len() > 0.3 {
				t.Fatalf("at step %d a %s is %v from it, and its way round goes from %v to %v", step, r.kind.name, gap, before, aside)
			}
			before = aside
		}
	}
}
