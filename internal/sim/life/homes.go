package life

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

const (
	// homeSide is the side of the cubes of x, z and w, each of which is home to at most one herd.
	homeSide = 14
	// sightRange is how far away creatures show, and ghostDepth how far off the cut.
	sightRange, ghostDepth = 72, 3
	// settled is the share of homes in which a herd tries to live.
	settled = 0.5
	// spareHomes is how many plans are kept although they are out of range.
	spareHomes = 2000
)

// home is a cube's number along x, z and w.
type home [3]int64

func homeOf(c hyper.Cell) (h home) {
	for i, a := range groundAxes {
		h[i] = int64(math.Floor(float64(c[a]) / homeSide))
	}
	return h
}

func (h home) middle() hyper.Cell {
	const half = homeSide / 2
	return hyper.Cell{h[0]*homeSide + half, 0, h[1]*homeSide + half, h[2]*homeSide + half}
}

// homes keeps the rounds near the cut.
type homes struct {
	seed uint32
	land Land
	src  hyper.Source

	planned map[home]*round // nil where nothing lives
	found   []*round
	// While busy, the planner owns asked and pasture.
	busy    bool
	asked   []home
	pasture pasture
	done    chan []*round
}

func newHomes(seed uint32, land Land, src hyper.Source) homes {
	return homes{seed: seed, land: land, src: src, planned: map[home]*round{}, done: make(chan []*round, 1)}
}

// near returns the rounds that may come near enough to show, in an order that the place alone decides.
func (hs *homes) near(cut *slice.Cut, eye hyper.Point, scale float64, wait bool) []*round {
	normal := cut.Frame().N
	hs.receivePlans(wait)
	if len(hs.planned) > spareHomes {
		maps.DeleteFunc(hs.planned, func(h home, _ *round) bool {
			offset := h.middle().Corner().Sub(eye)
			return !inRange(offset[hyper.X], offset[hyper.Z], offset[hyper.W], &normal)
		})
	}
	own := homeOf(eye.Cell())
	toOwn := own.middle().Corner().Sub(eye)
	hs.found = hs.found[:0]
	for h := range own.around(toOwn, normal) {
		if !hs.isSettled(h, scale) {
			continue
		}
		r, known := hs.planned[h]
		if r != nil {
			hs.found = append(hs.found, r)
		} else if !known && !hs.busy {
			hs.asked = append(hs.asked, h)
		}
	}
	if hs.busy || len(hs.asked) == 0 {
		return hs.found
	}
	hs.busy = true
	go hs.planAsked()
	if wait {
		return hs.near(cut, eye, scale, wait)
	}
	return hs.found
}

// isSettled reports whether a herd tries to live in a home. scale multiplies the usual number of creatures.
func (hs *homes) isSettled(h home, scale float64) bool {
	rng := newRandom(hs.seed, saltSettled, h[0], h[1], h[2])
	return rng.next() < settled*scale
}

// around yields the homes about the eye's own that are in range, given the offset of its middle from the eye.
func (own home) around(middle, normal hyper.Vec) iter.Seq[home] {
	const span = sightRange/homeSide + 2
	return func(yield func(home) bool) {
		for w := int64(-span); w <= span; w++ {
			dw := middle[hyper.W] + float64(w*homeSide)
			for z := int64(-span); z <= span; z++ {
				dz := middle[hyper.Z] + float64(z*homeSide)
				for x := int64(-span); x <= span; x++ {
					dx := middle[hyper.X] + float64(x*homeSide)
					if inRange(dx, dz, dw, &normal) && !yield(home{own[0] + x, own[1] + z, own[2] + w}) {
						return
					}
				}
			}
		}
	}
}

// inRange reports whether a home's creatures may show. It takes the offset of the home's middle from the eye.
func inRange(x, z, w float64, normal *hyper.Vec) bool {
	// Rounds keep within a ball in their home. The rest is so that a plan is ready before it is needed.
	const reach = homeSide/2 + 2
	off := x*normal[hyper.X] + z*normal[hyper.Z] + w*normal[hyper.W]
	// In a cut that is not level, heights count too, and they are not known yet.
	return math.Abs(off) < reach+ghostDepth+sightRange*math.Abs(normal[hyper.Y]) && x*x+z*z+w*w < (sightRange+reach)*(sightRange+reach)
}

// planAsked is the planner, which runs on a goroutine of its own.
func (hs *homes) planAsked() {
	defer crash.Guard()
	rounds := make([]*round, len(hs.asked))
	for i, h := range hs.asked {
		rounds[i] = hs.plan(h)
	}
	hs.done <- rounds
}

// receivePlans takes in what the planner has finished.
func (hs *homes) receivePlans(wait bool) {
	if hs.busy && (wait || len(hs.done) > 0) {
		for i, r := range <-hs.done {
			hs.planned[hs.asked[i]] = r
		}
		hs.busy = false
		hs.asked = hs.asked[:0]
	}
}

// invalidate forgets the plans of the homes that some bricks touch.
func (hs *homes) invalidate(bricks []hyper.Brick) {
	for _, b := range bricks {
		hs.receivePlans(true)
		first, last := homeOf(b.Min()), homeOf(b.Region().Max)
		for x := first[0]; x <= last[0]; x++ {
			for z := first[1]; z <= last[1]; z++ {
				for w := first[2]; w <= last[2]; w++ {
					delete(hs.planned, home{x, z, w})
				}
			}
		}
	}
}

// plan finds a round for a home, or nil.
func (hs *homes) plan(h home) *round {
	middle := h.middle()
	survey := func(c hyper.Cell) (int64, terrain4d.Biome) { return hs.land.Survey(c[hyper.X], c[hyper.Z], c[hyper.W]) }
	height, biome := survey(middle)
	k := slices.IndexFunc(kinds, func(k kind) bool { return slices.Contains(k.biomes, biome) })
	var slope groundVec
	for i, a := range groundAxes {
		ahead, _ := survey(middle.Step(a, 5))
		behind, _ := survey(middle.Step(a, -5))
		slope[i] = float64(ahead-behind) / 10
	}
	if k < 0 || slope.Len() > 0.4 {
		return nil
	}
	hs.pasture.load(hs.src, middle, height)
	rng := newRandom(hs.seed, saltRound, h[0], h[1], h[2])
	r := &round{kind: &kinds[k], middle: middle}
	for range 40 {
		r.shape(&rng, slope)
		if r.fit(&hs.pasture, &rng) {
			return r
		}
	}
	return nil
}

// Herd says what a herd is and where it lives.
type Herd struct {
	Kind string
	Size int
	// Centre is on the ground in the middle of its round, and Axis the level direction in which the round is thinnest.
	Centre hyper.Point
	Axis   hyper.Vec
}

// HerdAt returns the herd whose home holds a cell, at the usual number of creatures.
func (l *Life) HerdAt(c hyper.Cell) (Herd, bool) {
	h := homeOf(c)
	l.homes.receivePlans(true)
	if !l.homes.isSettled(h, 1) {
		return Herd{}, false
	}
	r := l.homes.plan(h)
	if r == nil {
		return Herd{}, false
	}
	centre := lifted(r.centre)
	centre[hyper.Y] = slices.Min(r.heights[:])
	return Herd{r.kind.name, r.herd, r.middle.Corner().Add(centre), lifted(r.axis)}, true
}
