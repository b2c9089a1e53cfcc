package terrain4d

import (
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

// open is a column with no ground in it: lake, then sky.
var open = func() (s stack) {
	fill(s[:], 0, SeaLevel, hyper.Water)
	return s
}()

// empty is a column of air.
var empty stack

// layRockPortable takes the set cells from rock, and leaves the others open. dst is whole words of a column, and has all that are set.
func layRockPortable(dst []hyper.Block, set *column, rock *stack) {
	copy(dst, open[:])
	for low, high := set.run(0); low < Height; low, high = set.run(high) {
		copy(dst[low:high], rock[low:high])
	}
}

// carvePortable turns the set cells to air. They are all within the words that cells has.
func carvePortable(cells []hyper.Block, set *column) {
	for low, high := set.run(0); low < Height; low, high = set.run(high) {
		clear(cells[low:high])
	}
}

// paint writes one column, in whole words up to the patch's ceiling or past it: ground and lakes, then caves, then what stands on them.
func (s *sampler) paint(cells []hyper.Block, at *spot) {
	p := &s.patch
	var (
		found sample
		c     climate
	)
	if s.sampled {
		number := p.number(at)
		s.samples.solid.get(&found.solid, &p.solid, number)
		s.samples.hollow.get(&found.hollow, &p.hollow, number)
		c = s.samples.climate(number)
	} else {
		p.sample(&found, p.weights(at))
		c = found.climate()
	}
	solid, hollow := &found.solid, &found.hollow
	layRock(cells, solid, c.rock())
	if !s.sampled || !s.samples.turf.lay(cells, solid) {
		layCover(cells, solid, c, hash(s.seed, at[0], at[1], at[2]))
	}
	if hollow.intersect(solid) {
		carve(cells, hollow)
		if p.crystals {
			s.growCrystals(cells, at, hollow, Crystal)
			s.growCrystals(cells, at, hollow, Glow)
		}
	}
	if len(p.features) > 0 {
		p.stampFeatures(cells, at)
	}
}

func (p *patch) stampFeatures(cells []hyper.Block, at *spot) {
	some := p.reached[0][at[0]-p.origin[0]] & p.reached[1][at[1]-p.origin[1]] & p.reached[2][at[2]-p.origin[2]]
	for ; some != 0; some &= some - 1 {
		p.features[bits.TrailingZeros64(some)].stamp(cells, at)
	}
}

// layCover writes a column's soil and cover. It returns the highest ground's cover, or 0 if that is bare.
func layCover(cells []hyper.Block, solid *column, c climate, dice uint64) (cover hyper.Block) {
	for i := range solid {
		var above uint64
		if i+1 < len(solid) {
			above = solid[i+1]
		}
		for tops := solid[i] &^ (solid[i]>>1 | above<<63); tops != 0; tops &= tops - 1 {
			top := int64(64*i + bits.TrailingZeros64(tops))
			var soil hyper.Block
			cover, soil = c.surface(top+1, dice)
			if cover == 0 {
				continue
			}
			// Two cells of cover, so that a steep bank is not a chequer of turf and soil.
			second := top - solid.count(top-1)
			cells[second-solid.count(second-1)] = soil
			cells[second] = cover
			cells[top] = cover
		}
	}
	return cover
}

// clusterReach is the greatest squared distance of a cluster's columns from its middle.
const clusterReach = 5

// clusterDistance returns the least squared distance from the cluster of a kind in some columns' part of the world, if there is
// one, and otherwise more than clusterReach. The columns are a cube, from at to some more along each axis.
func (s *sampler) clusterDistance(at *spot, more int64, kind hyper.Block) (dd int64) {
	dice := hash(s.seed+uint64(kind)<<8, at[0]>>4, at[1]>>4, at[2]>>4)
	if dice>>60 >= 5 {
		return clusterReach + 1
	}
	for a := 0; a < len(at) && dd <= clusterReach; a++ {
		// Within one brick, so that its light is flooded once.
		d := at[a]&15 - 8*int64(dice>>a&1) - 3 - int64(uint8(dice>>(8+8*a))%3)
		d = max(d, 0) + min(d+more, 0)
		dd += d * d
	}
	return dd
}

// clusterReaches reports whether one of a kind may reach the patch at an origin. The patch's far sides may be in the next
// part of the world, but no cluster is so near the edge of its part.
func (s *sampler) clusterReaches(origin *spot, kind hyper.Block) bool {
	return s.clusterDistance(origin, pitch, kind) <= clusterReach
}

// growCrystals puts a column's share of a cluster in its caves: of glow on their roofs, or crystal on their floors.
func (s *sampler) growCrystals(cells []hyper.Block, at *spot, caves *column, kind hyper.Block) {
	dd := s.clusterDistance(at, 0, kind)
	if dd > clusterReach {
		return
	}
	for low, high := caves.run(0); low < Height; low, high = caves.run(high) {
		length := min(4-dd/2-int64(hash(s.seed+2, at[0], at[1], at[2])%3), (high-low)/2)
		if high-low < 3 || high == int64(len(cells)) || !cells[high].Opaque() || !cells[low-1].Opaque() {
			continue
		}
		if kind == Glow {
			fill(cells, high-length, high, Glow)
		} else {
			fill(cells, low, low+length, Crystal)
		}
	}
}

// fill sets the cells from low to high that lie within a column's heights.
func fill(cells []hyper.Block, low, high int64, b hyper.Block) {
	for y := max(low, 0); y < min(high, int64(len(cells))); y++ {
		cells[y] = b
	}
}

// fillAir is fill for the cells that are still air.
func fillAir(cells []hyper.Block, low, high int64, b hyper.Block) {
	for y := max(low, 0); y < min(high, int64(len(cells))); y++ {
		if cells[y] == hyper.Air {
			cells[y] = b
		}
	}
}
