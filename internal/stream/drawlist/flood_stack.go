package drawlist

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// passing is sight on its way through one stack.
type passing struct {
	bricks []flooded
	meshes []cache.Mesh
	// before are the stacks that lead into it along each axis of a key. Sight has reached nothing in one that there is not.
	before [3]struct {
		bricks []flooded
		meshes []cache.Mesh
	}
	// nearest is the part that is nearest to the source.
	nearest int
	// The cut meets each part, within the picture, from low up to high.
	low, high [8]int64
	// fromSky and fromBelow are set if the source is outside the stacks, so that sight may come in at that end.
	fromSky, fromBelow bool
}

// These stand for what is past the ends of a stack.
var (
	unreached flooded
	reached   = flooded{[8]uint64(slices.Repeat([]uint64{math.MaxUint64}, 8)), math.MaxUint64}
)

// visit floods a stack within the heights that may be in the picture.
func (f *flood) visit(seen *sighting, p *passing) {
	v := f.view
	height := int64(v.Layers) * hyper.BrickHeight
	p.fromSky, p.fromBelow = f.height >= height && seen.high == height, f.height < 0 && seen.low == 0
	// Most stacks of a leaning cut meet it only in the air, where there is nothing to find out.
	if seen.isAirborne {
		if p.fromSky || p.fromBelow || f.comesTo(seen.entry) {
			f.firsts[seen.entry] = int32(v.Layers)
		}
		return
	}
	isEntered, holdsSource := f.findInlets(seen, p)
	if !isEntered && !holdsSource && !p.fromSky && !p.fromBelow {
		return
	}

	p.bricks, p.meshes = f.bricks[f.used:][:v.Layers], seen.stack.Meshes
	clear(p.bricks)
	level := v.Cut.Level(v.Entries[seen.entry].Key.Brick(v.Base).Min())
	for part := range f.parts {
		low, high := f.rise.Heights(level - f.parts[part].level)
		p.low[part], p.high[part] = max(low, seen.low), min(high, seen.high)
	}
	if holdsSource && f.height >= p.low[p.nearest] && f.height < p.high[p.nearest] {
		p.bricks[f.height/hyper.BrickHeight].reached[p.nearest] = 1 << (f.height % hyper.BrickHeight)
	}

	// Sight moves away from the source's height.
	first, end := cache.LayersOf(seen.low, seen.high)
	start := int(max(min(f.height/hyper.BrickHeight, int64(end-1)), int64(first)))
	var touched uint64
	for layer := start; layer < end; layer++ {
		touched |= p.fill(layer, f.height)
	}
	for layer := start - 1; layer >= first; layer-- {
		touched |= p.fill(layer, f.height)
	}
	if touched != 0 {
		f.firsts[seen.entry] = int32(f.used)
		f.used += v.Layers
	}
}

// findInlets notes the stacks that lead into one, and reports whether sight has come to any, and whether it begins in this one.
func (f *flood) findInlets(seen *sighting, p *passing) (isEntered, holdsSource bool) {
	v := f.view
	p.nearest, holdsSource = 0, true
	for i, key := range &v.Entries[seen.entry].Key {
		before := &p.before[i]
		before.bricks, before.meshes = f.bricks[:v.Layers], seen.stack.Meshes
		halves := f.source[i] - 2*int64(key)
		if halves > 0 {
			p.nearest |= 1 << i
		}
		if halves>>1 == 0 {
			continue
		}
		holdsSource = false
		at := v.Inward(seen.entry, i)
		if at < 0 || !f.touches(at) {
			continue
		}
		before.bricks, isEntered = f.bricksOf(at), true
		// A part's passages are those on its high side, so sight that falls along the axis needs only this stack's own.
		if halves < 0 {
			before.meshes = v.Stacks[at].Meshes
		}
	}
	return isEntered, holdsSource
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

// fill floods one brick, given the source's height, and returns the heights at which it is seen.
func (p *passing) fill(layer int, source int64) (seen uint64) {
	brick, own := &p.bricks[layer], p.meshes[layer].Passages
	// By axis, these are where sight comes from into the half that is nearer to the source, and into the other.
	var from [3][2]*flooded
	var gates [3][2]*cache.Passages
	for i := range p.before {
		from[i][0], from[i][1] = &p.before[i].bricks[layer], brick
		gates[i][0], gates[i][1] = p.before[i].meshes[layer].Passages, own
	}
	below, floor, above := p.ends(layer)
	under := cache.Below(source - int64(layer)*hyper.BrickHeight)
	// rising has a bit for each axis along which sight rises, and so leaves by the passages of the part that it comes from.
	rising := ^p.nearest
	for order := range len(brick.reached) {
		part := (order ^ p.nearest) & 7
		if p.low[part] >= p.high[part] {
			continue
		}
		x, z, w := from[0][order&1].reached[part^1], from[1][order>>1&1].reached[part^2], from[2][order>>2&1].reached[part^4]
		open := own[part][hyper.Y]
		r := brick.reached[part] |
			x&gates[0][order&1][part^rising&1][hyper.X] |
			z&gates[1][order>>1&1][part^rising&2][hyper.Z] |
			w&gates[2][order>>2&1][part^rising&4][hyper.W] |
			below.reached[part]&floor[part][hyper.Y]>>63 |
			above.reached[part]<<63&open
		met := cache.Between(p.low[part], p.high[part], layer)
		r = spread(r&met, open, under) & met
		brick.reached[part] = r
		seen |= r | (x|z|w|above.reached[part]<<63)&met
	}
	brick.seen = seen
	return seen
}

// ends returns what sight has reached below a brick, the passages from there, and what it has reached above.
func (p *passing) ends(layer int) (below *flooded, floor *cache.Passages, above *flooded) {
	below, floor, above = &unreached, cache.AllOpen(), &unreached
	if layer > 0 {
		below, floor = &p.bricks[layer-1], p.meshes[layer-1].Passages
	} else if p.fromBelow {
		below = &reached
	}
	if layer+1 < len(p.bricks) {
		above = &p.bricks[layer+1]
	} else if p.fromSky {
		above = &reached
	}
	return below, floor, above
}

// spread carries sight from some heights through those that are open: down if they are under the source, and otherwise up.
func spread(heights, open, under uint64) uint64 {
	// Adding runs a carry through each stretch of open cells.
	heights |= (heights&^under&open + open) ^ open
	open &= under
	// Most often sight is at all of the lower heights already.
	if heights>>1&open&^heights != 0 {
		for step := uint(1); step < 64; step *= 2 {
			heights |= heights >> (step & 63) & open
			open &= open >> (step & 63)
		}
	}
	return heights
}
