package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// skylineSpokes makes a spoke's sector about as narrow as a far cell.
const skylineSpokes = 1024

// skyline culls the far land that nearer far land hides, in a view whose stacks are upright. It must be given the patches
// from the eye outward.
type skyline struct {
	fan fan
	// bottom is the view's, and eye is above it.
	bottom int64
	eye    float32
	// slopes is by spoke: the steepest rise from the eye to solid ground that spans the spoke's whole sector. ends is how
	// far away that is.
	slopes, ends [skylineSpokes]float32
}

// reset starts from what the near land hides.
func (s *skyline) reset(v *cache.View, near *crests) {
	s.fan.set(v.Pose.Eye, v.Cut.Frame(), skylineSpokes)
	s.bottom = v.Bottom()
	s.eye = float32(v.EyeHeight())
	for at := range s.slopes {
		s.slopes[at], s.ends[at] = near.last(at * sectors / skylineSpokes)
	}
}

// hiddenBelow returns a height of the world under which nothing in a footprint can be seen.
func (s *skyline) hiddenBelow(p *footprint) int64 {
	const nothing = -4 * hyper.MaxCoord
	nearest, farthest := p.nearest*p.side, p.farthest*p.side
	slope := float32(math.MaxFloat32)
	for number := p.firstSpoke; number <= p.lastSpoke; number++ {
		at := s.fan.wrap(number)
		// Stacks come out of order only while some are missing.
		if s.ends[at] > farthest {
			return nothing
		}
		if s.slopes[at] < slope {
			slope = s.slopes[at]
		}
	}
	rise := min(float64(slope)*float64(nearest), float64(slope)*float64(farthest))
	return s.bottom + int64(math.Floor(max(float64(s.eye)+rise, nothing)))
}

// raise lets a stack's ground hide what is behind it.
func (s *skyline) raise(p *footprint) {
	const halfSector = 1.01 * math.Pi / skylineSpokes
	// Samples are this many cells apart.
	const step = 3
	spread := &s.fan.spread
	for number := p.firstSpoke; number <= p.lastSpoke; number++ {
		at := s.fan.wrap(number)
		spoke := &s.fan.spokes[at]
		enter, leave := p.crossing(spoke)
		for distance := enter + 1; distance < leave-0.5; distance += step {
			height, x, z, w := p.groundAt(spoke, distance)
			slope := (height - s.eye) / (distance * p.side)
			width := halfSector * distance
			if slope > s.slopes[at] && isWithin(x, width*spread[0]) && isWithin(z, width*spread[1]) && isWithin(w, width*spread[2]) {
				s.slopes[at], s.ends[at] = slope, distance*p.side
			}
		}
	}
}

// isWithin reports whether all that is within some reach of a place is within a cell of a corner, given how far off that the place is.
func isWithin(off, reach float32) bool { return off+reach <= 1 && reach-off <= 1 }
