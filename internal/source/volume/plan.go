package volume

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// Plan is a grid for a picture, with the level of the pyramid that it is read from.
type Plan struct {
	Grid
	Level int
}

// Levels returns how many the volume's pyramid has. The finest is number 0.
func (v *Volume) Levels() int { return 1 + len(v.Array.coarser) }

// Pace returns how many elements of a level a step of one cell along each of a cut's axes passes, along whichever of the array's
// axes that is most.
func (v *Volume) Pace(cut *slice.Cut, level int) (pace slice.Vec) {
	a, g := v.Array.levels()[level], Grid{Cut: *cut}
	for axis := range pace {
		for i, along := range v.Layout.Axes {
			pace[axis] = max(pace[axis], math.Abs(g.axis(axis)[along]/v.cellsPer(a, i)))
		}
	}
	return pace
}

// Finest returns the grid that skips no element of a cut along the axes. It is that of a section's file, unless elements are
// smaller than cells.
func (v *Volume) Finest(cut *slice.Cut) (Grid, bool) {
	return v.Cubes(cut, min(1, slices.Min(v.Layout.Spacing[:])))
}

// Thinned returns the grid with one point in the middle of every few of its own.
func (g Grid) Thinned(every [3]int) Grid {
	for axis, n := range every {
		g.First[axis] += float64(n-1) / 2 * g.Step[axis]
		g.Step[axis] *= float64(n)
		g.Size[axis] = (g.Size[axis] + n - 1) / n
	}
	return g
}

// Plan returns one for a grid, thinned to no more than some points.
func (v *Volume) Plan(g Grid, most int) Plan {
	every, pace := [3]int{1, 1, 1}, v.Pace(&g.Cut, 0)
	for new(g.Thinned(every)).Count() > most {
		// The axis that has the fewest elements to a point loses least.
		best, least := 0, math.Inf(1)
		for axis, n := range every {
			if passed := float64(n+1) * pace[axis]; passed < least && n < g.Size[axis] {
				best, least = axis, passed
			}
		}
		every[best]++
	}
	level := v.LevelFor(g.Thinned(every), 1)
	for axis, passed := range v.Pace(&g.Cut, level) {
		if level > 0 {
			every[axis] = max(every[axis], min(int(pace[axis]/passed+1e-6), g.Size[axis]))
		}
	}
	return Plan{g.Thinned(every), level}
}

// A picture reads a coarser level sooner than unpack more than a share of the finest, which is kept between two sizes.
const readShare, leastRead, mostRead = 12, 1 << 30, 4 << 30

// LevelFor returns the one that suits one of some grids of a picture: the coarsest whose elements are not much larger than its
// steps, or a coarser one still if that would be too much to read.
func (v *Volume) LevelFor(g Grid, grids int) (level int) {
	allowed := min(max(v.Array.Bytes()/readShare, leastRead), mostRead) / grids
	for level+1 < v.Levels() && (v.suits(&g, level+1) || v.Sampler(g, level).cost() > allowed) {
		level++
	}
	return level
}

func (v *Volume) suits(g *Grid, level int) bool {
	const fewest = 0.7
	finest := v.Pace(&g.Cut, 0)
	for axis, passed := range v.Pace(&g.Cut, level) {
		if g.Size[axis] > 1 && passed*g.Step[axis] < min(fewest, 0.99*finest[axis]*g.Step[axis]) {
			return false
		}
	}
	return true
}

// cost returns about how many bytes of chunks the sampler reads.
func (s *Sampler) cost() (bytes int) {
	c := s.level.chunks
	for number := range c.slots {
		if _, met := s.within(c.boxOf(number), span{high: s.Size}); met {
			bytes += c.bytes
		}
	}
	return bytes
}
