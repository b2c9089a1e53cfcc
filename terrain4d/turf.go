package terrain4d

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// turf is the surface that any ground of a patch has between some heights, whatever its dice. Most patches lie well within
// one biome.
type turf struct {
	low, high   int64 // inclusive
	cover, soil hyper.Block
}

// findTurf returns the patch's. It has no heights if the columns may differ.
func (p *patch) findTurf() turf {
	low, high := max(p.solid.certain.next(0, ^uint64(0)), coverDepth), p.ground
	if low < lakeBed {
		return turf{low, lakeBed - 1, Gravel, Gravel}
	}
	low = max(low, beachTop+1)
	// A column's climate lies between those of the nodes.
	warm, wet, rocky := p.climates[0][:], p.climates[1][:], int64(slices.Max(p.climates[2][:]))
	cold := climate{int64(slices.Min(warm)), int64(slices.Min(wet)), rocky}
	hot := climate{int64(slices.Max(warm)), int64(slices.Max(wet)), rocky}
	// Dice of all zeros take the most from each part of a climate, and those of all ones add the most.
	const least, most, warmest = 0, ^uint64(0), 255
	b := cold.biomeAt(high, least)
	// A biome that has the four corners of a range of climates has all of it.
	if hot.biomeAt(low, most) != b ||
		(climate{warm: cold.warm, wet: hot.wet}).biomeAt(high, most-warmest) != b ||
		(climate{warm: hot.warm, wet: cold.wet}).biomeAt(low, least+warmest) != b {
		return turf{}
	}
	if cold.rockiness(most) > 0 {
		return turf{}
	}
	return turf{low, min(high, cold.snowLine(most)), biomes[b].cover, biomes[b].soil}
}

// lay covers a column's ground if it has no overhang and is within the turf's heights, and reports whether it has.
func (t *turf) lay(cells []hyper.Block, solid *column) bool {
	ground := solid.heightIfWhole()
	if ground < max(t.low, coverDepth) || ground > t.high {
		return false
	}
	*(*[coverDepth]hyper.Block)(cells[ground-coverDepth:]) = [...]hyper.Block{t.soil, t.cover, t.cover}
	return true
}
