package drawlist

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// flood finds what sight can reach, for occlusion culling.
//
// A line of sight is straight in the lattice too, so along each axis it only ever moves away from where it began.
// It also stays in the cut, and crosses from one part of a brick (see cache.Passages) to the next only between two
// open cells. A flood that keeps to those three rules reaches all that can be seen. It handles a part's 64 heights
// in one word, and needs no queue: taken outward from the source, a stack comes after all that can lead into it.
type flood struct {
	view   *cache.View
	layout *layout
	// The first so many sightings have been visited.
	sightings []sighting
	visited   atomic.Int64
	// source is where sight begins, in half bricks along a Key's axes. height is above the stacks' feet, and may be far outside them.
	source [3]int64
	height int64

	// Each entry that sight has come to has its bricks here, from the one that firsts gives. For any other that is 0, where
	// there are bricks in which nothing is ever reached. After those come some in which everything is, for the open air.
	bricks []flooded
	used   int
	firsts []int32

	parts [8]part
	rise  cache.Rise
	// unused keeps the compiler from dropping reads.
	unused uint64
}

// flooded is what the flood has found in a brick.
type flooded struct {
	// reached is by part: the heights at which sight is in it.
	reached [8]uint64
	// seen is the heights at which sight is in the brick or at one of its sides.
	seen uint64
}

// part is what is the same for one part of every brick.
type part struct {
	// level is how much less the cut's is from its corner than from the brick's.
	level int64
	// x and z are its middle in the cut, from the brick's.
	x, z float64
}

const partSide = hyper.BrickSide / 2

// reset prepares for a view, in which nothing is reached yet.
func (f *flood) reset(v *cache.View, l *layout, sightings []sighting) {
	f.view, f.layout, f.sightings = v, l, sightings
	f.visited.Store(0)
	// There is room for all, so that none moves while another goroutine reads it.
	room := 2 * v.Layers
	for i := range sightings {
		if !sightings[i].isAirborne {
			room += v.Layers
		}
	}
	f.bricks = slices.Grow(f.bricks[:0], room)[:room]
	f.used = 2 * v.Layers
	clear(f.bricks[:f.used])
	for layer := range v.Layers {
		f.bricks[v.Layers+layer] = reached
	}
	f.firsts = slices.Grow(f.firsts[:0], len(v.Entries))[:len(v.Entries)]
	clear(f.firsts)

	eye := v.EyeCell()
	f.source = [3]int64{eye[hyper.X] >> 2, eye[hyper.Z] >> 2, eye[hyper.W] >> 2}
	f.height = eye[hyper.Y] - v.Bottom()
	normal := v.Cut.Normal()
	f.rise = cache.RiseOf(normal, partSide)
	for number := range f.parts {
		var level int64
		var middle offset
		for i, a := range cache.Axes {
			half := int64(number >> i & 1)
			level += normal[a] * partSide * half
			middle[i] = partSide * (float64(half) - 0.5)
		}
		f.parts[number] = part{level, l.x.at(&middle), l.z.at(&middle)}
	}
}

// run visits all the sightings.
func (f *flood) run() {
	// It is written all the time, so it must not share a line of the cache with what tell reads.
	var p passing
	for some := range slices.Chunk(f.sightings, warmed) {
		f.warm(some)
		for i := range some {
			f.visit(&some[i], &p)
		}
		f.visited.Add(int64(len(some)))
	}
}

// tell has crests note how low sight is everywhere. It may follow run on another goroutine, and calls idle while it waits.
func (f *flood) tell(c *crests, idle func()) {
	var wanted int64
	for some := range slices.Chunk(f.sightings, warmed) {
		wanted += int64(len(some))
		for f.visited.Load() < wanted {
			idle()
		}
		for i := range some {
			f.noteLowest(&some[i], c)
		}
	}
}

// warmStacks reads the start of some stacks, for the reason that [cache.Warm] gives.
func warmStacks(some []sighting) {
	var stacks [warmed]*cache.Stack
	grounded := stacks[:0]
	for i := range some {
		if !some[i].isAirborne {
			grounded = append(grounded, some[i].stack)
		}
	}
	cache.Warm(grounded)
}

// warm reads all that visits to them will.
func (f *flood) warm(some []sighting) {
	warmStacks(some)
	var sum uint64
	for i := range some {
		for layer, end := cache.LayersOf(some[i].low, some[i].high); layer < end && !some[i].isAirborne; layer++ {
			p := some[i].stack.Meshes[layer].Passages
			sum += p[0][0] + p[2][0] + p[4][0] + p[6][0]
		}
	}
	f.unused = sum
}

func (f *flood) bricksOf(entry int) []flooded { return f.bricks[f.firsts[entry]:][:f.view.Layers] }

// touches reports whether sight has come to an entry at all.
func (f *flood) touches(entry int) bool { return f.firsts[entry] != 0 }

// noteLowest tells crests how low sight is in each part of a stack that has been visited.
func (f *flood) noteLowest(seen *sighting, c *crests) {
	if !f.touches(seen.entry) {
		return
	}
	v, l := f.view, f.layout
	x, z := l.x.at(&seen.middle), l.z.at(&seen.middle)
	if seen.isAirborne {
		c.pass(x, z, cache.HalfDiagonal, float32(float64(seen.low)-l.eye-0.01))
		return
	}
	bricks := f.bricksOf(seen.entry)
	first, end := cache.LayersOf(seen.low, seen.high)
	level := v.Cut.Level(v.Entries[seen.entry].Key.Brick(v.Base).Min())
	for number := range f.parts {
		layer := first
		for layer < end && bricks[layer].reached[number] == 0 {
			layer++
		}
		if layer == end {
			continue
		}
		lowest := layer*hyper.BrickHeight + bits.TrailingZeros64(bricks[layer].reached[number])
		p := &f.parts[number]
		square := 3*partSide*partSide/4 + 0.05
		if v.Upright {
			// The farther its middle is from the cut, the smaller its section.
			off := float64(level-p.level-f.parts[7].level/2) / slice.NormalScale
			square -= off * off
		}
		c.pass(x+p.x, z+p.z, math.Sqrt(math.Abs(square)), float32(float64(lowest)-l.eye-0.01))
	}
}

// seenIn returns the heights of a brick whose boxes may be seen: a floor or ceiling is filed under the lower of its
// two cells, and sight may be in the upper.
func (f *flood) seenIn(entry, layer int) uint64 {
	bricks := f.bricksOf(entry)
	seen := bricks[layer].seen
	if layer+1 < len(bricks) {
		return seen | seen>>1 | bricks[layer+1].seen<<63
	}
	return seen | seen>>1
}
