package terrain4d

import "github.com/hypercut/hypercut/hyper"

// turf is the surface that any ground of a patch has between some heights, whatever its dice. Most patches lie well within
// one biome.
type turf struct {
	low, high   int64 // from low up to high
	cover, soil hyper.Block
}

// findTurf returns the patch's. It has no heights if the columns may differ.
func (p *patch) findTurf() turf {
	low, high := max(p.solid.certain.next(0, ^uint64(0)), coverDepth), p.ground
	if low < lakeBed {
		return turf{low, lakeBed, Gravel, Gravel}
	}
	low = max(low, beachTop+1)
	least, most := p.climateRange()
	// Dice of all zeros take the most from each part of a climate, and those of all ones add the most. Their low byte is for warmth.
	const zeros, ones, warmth = 0, ^uint64(0), 255
	biome := least.biomeAt(high, zeros)
	// A biome that has the four corners of a range of climates has all of it.
	if most.biomeAt(low, ones) != biome ||
		(climate{warm: least.warm, wet: most.wet}).biomeAt(high, ones&^warmth) != biome ||
		(climate{warm: most.warm, wet: least.wet}).biomeAt(low, zeros|warmth) != biome {
		return turf{}
	}
	harshest := climate{warm: least.warm, rocky: most.rocky}
	if harshest.rockiness(ones) > 0 {
		return turf{}
	}
	return turf{low, min(high, harshest.snowLine(ones)) + 1, biomes[biome].cover, biomes[biome].soil}
}

// lay covers a column's ground if it has no overhang and is within the turf's heights, and reports whether it has.
func (t *turf) lay(cells []hyper.Block, solid *column) bool {
	ground := solid.heightIfWhole()
	if ground < t.low || ground >= t.high {
		return false
	}
	*(*[coverDepth]hyper.Block)(cells[ground-coverDepth:]) = [...]hyper.Block{t.soil, t.cover, t.cover}
	return true
}
