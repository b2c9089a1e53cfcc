package drawlist

import (
	"math"
	"math/bits"
	"runtime"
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
	const all = math.MaxUint64
	for layer := range v.Layers {
		f.bricks[v.Layers+layer] = flooded{[8]uint64{all, all, all, all, all, all, all, all}, all}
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
	for some := range slices.Chunk(f.sightings, warmed) {
		f.warm(some)
		for i := range some {
			f.visit(&some[i])
		}
		f.visited.Add(int64(len(some)))
	}
}

// tell has crests note how low sight is everywhere. It may follow run on another goroutine.
func (f *flood) tell(c *crests) {
	var wanted int64
	for some := range slices.Chunk(f.sightings, warmed) {
		wanted += int64(len(some))
		for f.visited.Load() < wanted {
			runtime.Gosched()
		}
		for i := range some {
			f.noteLowest(&some[i], c)
		}
	}
}

// warm reads what visits to some stacks will, for the reason that [cache.Warm] gives.
func (f *flood) warm(some []sighting) {
	var sum uint64
	for i := range some {
		if !some[i].isAirborne {
			sum += some[i].stack.ID
		}
	}
	for i := range some {
		for layer, end := cache.LayersOf(some[i].low, some[i].high); layer < end && !some[i].isAirborne; layer++ {
			p := some[i].stack.Meshes[layer].Passages
			sum += p[0][0] + p[2][0] + p[4][0] + p[6][0]
		}
	}
	f.unused = sum
}

// inlet is the way into a stack along one axis.
type inlet struct {
	// side is by half of the stack: -1 or 1 as the source is below or above it, or 0.
	side [2]int
	// bricks and meshes are those of the stack before. They are nil if sight has not come there.
	bricks []flooded
	meshes []cache.Mesh
}

// visit floods a stack within the heights that may be in the picture.
func (f *flood) visit(seen *sighting) {
	v := f.view
	entry := &v.Entries[seen.entry]
	height := int64(v.Layers) * hyper.BrickHeight
	// From outside the stacks, sight may come in at the end of any.
	fromSky, fromBelow := f.height >= height && seen.high == height, f.height < 0 && seen.low == 0
	// Most stacks of a leaning cut meet it only in the air, where there is nothing to find out.
	if seen.isAirborne {
		if fromSky || fromBelow || f.comesTo(seen.entry) {
			f.firsts[seen.entry] = int32(v.Layers)
		}
		return
	}

	var inlets [3]inlet
	// nearest is the part that is nearest to the source.
	nearest := 0
	enterable, holdsSource := fromSky || fromBelow, true
	for i := range inlets {
		d := f.source[i] - 2*int64(entry.Key[i])
		inlets[i].side = [2]int{sign(d), sign(d - 1)}
		if d > 0 {
			nearest |= 1 << i
		}
		if d>>1 == 0 {
			continue
		}
		holdsSource = false
		if before := v.Inward(seen.entry, i); before >= 0 && f.firsts[before] != 0 {
			inlets[i].bricks, inlets[i].meshes = f.bricksOf(before), v.Stacks[before].Meshes
			enterable = true
		}
	}
	if !enterable && !holdsSource {
		return
	}

	bricks := f.bricks[f.used:][:v.Layers]
	clear(bricks)
	meshes := seen.stack.Meshes
	level := v.Cut.Level(entry.Key.Brick(v.Base).Min())
	touched := false
	for order := range len(f.parts) {
		part := (order ^ nearest) & 7
		low, high := f.rise.Heights(level - f.parts[part].level)
		low, high = max(low, seen.low), min(high, seen.high)
		if low >= high {
			continue
		}
		firstLayer, end := cache.LayersOf(low, high)
		var arrived, entered uint64
		isSource := true
		for i := range inlets {
			half := part >> i & 1
			side := inlets[i].side[half]
			if side == 0 {
				continue
			}
			isSource = false
			from, fromPart := bricks, part^1<<i
			gates, gatePart := meshes, part
			if (side < 0) == (half == 0) {
				from = inlets[i].bricks
				if from == nil {
					continue
				}
				if side < 0 {
					gates = inlets[i].meshes
				}
			}
			// A part's passages are those on its high side.
			if side < 0 {
				gatePart = fromPart
			}
			for layer := firstLayer; layer < end; layer++ {
				if arriving := from[layer].reached[fromPart&7]; arriving != 0 {
					passing := arriving & gates[layer].Passages[gatePart&7][cache.Axes[i]&3]
					bricks[layer].seen |= arriving
					bricks[layer].reached[part] |= passing
					arrived |= arriving
					entered |= passing
				}
			}
		}
		if isSource && f.height >= low && f.height < high {
			bricks[f.height/hyper.BrickHeight].reached[part] |= 1 << (f.height % hyper.BrickHeight)
			entered = 1
		}
		atTop, atBottom := fromSky && high == height, fromBelow && low == 0
		if entered != 0 || atTop || atBottom {
			f.spread(bricks, meshes, part, low, high, atTop, atBottom)
			touched = true
		}
		touched = touched || arrived != 0
	}
	if touched {
		f.firsts[seen.entry] = int32(f.used)
		f.used += v.Layers
	}
}

// comesTo reports whether sight begins in an entry, or has come to one that leads into it.
func (f *flood) comesTo(entry int) bool {
	holdsSource := true
	for i, key := range &f.view.Entries[entry].Key {
		if f.source[i]>>1 == int64(key) {
			continue
		}
		holdsSource = false
		if before := f.view.Inward(entry, i); before >= 0 && f.touches(before) {
			return true
		}
	}
	return holdsSource
}

// spread carries sight up and down one part of a stack, away from the source's height, between two heights. It may also
// come in at the stack's top or bottom.
func (f *flood) spread(bricks []flooded, meshes []cache.Mesh, part int, low, high int64, atTop, atBottom bool) {
	first, end := cache.LayersOf(low, high)
	var carry uint64
	if atBottom {
		carry = 1
	}
	for layer := first; layer < end; layer++ {
		r := (bricks[layer].reached[part] | carry) & cache.Between(low, high, layer)
		carry = 0
		if rising := r &^ cache.Below(f.height-int64(layer)*hyper.BrickHeight); rising != 0 {
			open := meshes[layer].Passages[part][hyper.Y] & -(rising & -rising)
			// Adding runs a carry through each stretch of open cells.
			var sum uint64
			sum, carry = bits.Add64(rising&open, open, 0)
			r |= sum ^ open
		}
		bricks[layer].reached[part] = r
	}
	carry = 0
	if atTop {
		carry = 1
	}
	for layer := end - 1; layer >= first; layer-- {
		r := bricks[layer].reached[part]
		if under := cache.Below(f.height - int64(layer)*hyper.BrickHeight); under != 0 && r|carry != 0 {
			open := meshes[layer].Passages[part][hyper.Y] & under
			r |= carry << 63 & open
			// Most often sight is at all of those heights already.
			if r>>1&open&^r != 0 {
				for step := 1; step < 64; step *= 2 {
					r |= r >> step & open
					open &= open >> step
				}
			}
		}
		carry = r & 1
		r &= cache.Between(low, high, layer)
		bricks[layer].reached[part] = r
		bricks[layer].seen |= r
	}
	if atTop {
		bricks[end-1].seen |= 1 << 63
	}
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

func sign(d int64) int { return int(min(max(d, -1), 1)) }
