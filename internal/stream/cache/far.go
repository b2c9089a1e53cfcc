package cache

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// Far says how much of the coarse levels a view has. The zero Far has none.
type Far struct {
	// Distance is where the last level ends, in the world's cells.
	Distance float64
	// Fineness is how many of its own cells a coarse level reaches from the eye. So it sets their size in the picture.
	Fineness float64
}

// These are in a level's own cells.
const (
	// coreRadius is how far the top level reaches at most. Every level is kept whole within it, so that whatever the turn,
	// each has something to stand in for the one before.
	coreRadius = 16
	// leastFineness bounds what a steep cut takes away.
	leastFineness = 40
	// stackDiagonal is the distance between a stack's opposite corners, along the ground.
	stackDiagonal = 2 * HalfDiagonal
)

// taper is by level: its share of the fineness. Near land gets more, because the haze softens what is far.
var taper = [...]float64{1: 1.3, 2: 1.05, 3: 0.9, 4: 0.72}

// ballRadii are by level: how far it is made whole while the player rests, in its own cells.
var ballRadii = [...]float64{44, 48, 48, 36, 24}

// blendShare is the width of the band past a level's reach in which it blends into the next, as a share of the reach.
const blendShare = 1.0 / 16

// MaxFar is the greatest distance that the levels can reach.
const MaxFar = coreRadius << (detail.Levels - 1)

// top returns the coarsest level, whose few stacks hold all the others.
func (f Far) top() detail.Level {
	if f.Distance == 0 {
		return 0
	}
	level := detail.Level(1)
	for coreRadius*level.Side() < f.Distance {
		level++
	}
	return level
}

// within limits a radius in a level's cells to the distance.
func (f Far) within(level detail.Level, radius float64) float64 {
	return min(radius, f.Distance/level.Side())
}

// reaches is by level: how far from the eye, in the world's cells, that level or a finer one is drawn.
type reaches [detail.Levels]float64

// reaches returns those of a complete view, in which the world's own cells reach to a radius.
func (f Far) reaches(radius float64, angles hyper.Angles) (r reaches) {
	sin, cos := angles.YW.Sincos()
	lean := math.Abs(sin) / max(math.Abs(cos), 1e-6)
	r[0] = radius
	for level := detail.Level(1); level < detail.Levels; level++ {
		// A cut that leans meets several stacks behind each other, most of all where they are narrow.
		const landHeight = 128
		layers := 1 + lean*landHeight/(hyper.BrickSide*level.Side())
		fineness := f.Fineness * taper[min(int(level), len(taper)-1)]
		fineness = max(fineness/math.Sqrt((1+layers)/2), min(f.Fineness, leastFineness))
		r[level] = max(r[level-1], fineness*level.Side())
	}
	return r
}
