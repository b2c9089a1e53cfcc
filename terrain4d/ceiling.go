package terrain4d

import (
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
)

// widestCeiling is the most columns across for which a ceiling is worked out.
const widestCeiling = 32

// Ceiling returns a height from which all is air in a region's columns, whatever its own heights. That costs far less than
// their cells. For a region more than 32 columns across it is [Height].
//
// It is not a method, or a source that embeds a terrain and builds on it would claim the same ceiling.
func Ceiling(t *Terrain, r hyper.Region) int64 {
	last := r.Max.Sub(hyper.Cell{1, 1, 1, 1})
	low, high := spotOf(&r.Min), spotOf(&last)
	if max(high[0]-low[0], high[1]-low[1], high[2]-low[2]) >= widestCeiling {
		return Height
	}
	s := t.borrow()
	defer t.release(s)
	var solid uint64
	for w := low[2] >> 2; w <= (high[2]+pitch-1)>>2; w++ {
		for z := low[1] >> 2; z <= (high[1]+pitch-1)>>2; z++ {
			for x := low[0] >> 2; x <= (high[0]+pitch-1)>>2; x++ {
				solid |= s.node(x, z, w).solid.positive
			}
		}
	}
	ceiling := groundCeiling(solid)
	s.nearby = s.appendFeatures(s.nearby[:0], low, high, Height)
	for i := range s.nearby {
		ceiling = max(ceiling, s.nearby[i].top())
	}
	return min(ceiling, Height)
}

// groundCeiling returns a height that neither ground nor lake reaches, given the levels at which any node around is solid.
func groundCeiling(solid uint64) int64 { return max(int64(bits.Len64(solid))*pitch, SeaLevel) }
