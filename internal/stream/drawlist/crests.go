package drawlist

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// crests culls what lies behind hills, which the flood gets round and over because it does not keep to straight lines.
//
// It lays circles about the eye. A line of sight crosses each of them in some part of a brick, at a height that the flood
// has reached there. So in each sector, the lowest such height on a circle bounds the slope of all sight that goes on.
type crests struct {
	// lowest is by circle and sector. At first it has heights above the eye; after finish, the least slope of sight past that circle.
	lowest [][sectors]float32
}

const (
	sectors = 256
	// gap is the distance between circles, and from the eye to the first. With a quarter of it they cost three times as much, and
	// cull a fortieth more.
	gap = 2 * hyper.BrickSide
)

// reset prepares for a view, given how far its top is above the eye. Sight may pass over that anywhere.
func (c *crests) reset(radius, top float64) {
	count := max(int(radius/gap)-1, 0)
	c.lowest = slices.Grow(c.lowest[:0], count)[:count]
	for i := range c.lowest {
		if i > 0 {
			c.lowest[i] = c.lowest[0]
			continue
		}
		for sector := range c.lowest[0] {
			c.lowest[0][sector] = float32(top)
		}
	}
}

// bearingOf returns a direction's sector, not wrapped, to within bearingError.
func bearingOf(x, z float64) float64 {
	const eighth = sectors / 8
	ratio := (math.Abs(z) - math.Abs(x)) / (math.Abs(z) + math.Abs(x) + 1e-30)
	// This is the angle from the diagonal, by a cubic for the arc tangent.
	bearing := eighth + ratio*(1.238-0.2444*ratio*ratio)*eighth
	if x < 0 {
		bearing = sectors/2 - bearing
	}
	return math.Copysign(bearing, z) + sectors
}

const (
	bearingError = 0.25
	perRadian    = sectors / (2 * math.Pi)
)

// pass notes that sight may be as low as some height in a disc of the cut. All is from the eye.
func (c *crests) pass(x, z, radius float64, height float32) {
	distance := math.Sqrt(x*x + z*z)
	first := max(int((distance-radius)/gap), 0)
	last := min(int((distance+radius)/gap)-1, len(c.lowest)-1)
	if first > last {
		return
	}
	bearing := bearingOf(x, z)
	for circle := first; circle <= last; circle++ {
		r := float64(circle+1) * gap
		chord := math.Sqrt(math.Abs(radius*radius-(r-distance)*(r-distance)) / (r * distance))
		// This is a little more than the chord's angle.
		width := perRadian*chord*(1+0.15*chord*chord) + bearingError
		lowest := &c.lowest[circle]
		for sector, end := int(bearing-width), int(bearing+width); sector <= end; sector++ {
			if height < lowest[uint8(sector)] {
				lowest[uint8(sector)] = height
			}
		}
	}
}

// finish turns the heights into slopes. It drops the circles past a distance, beyond which the flood is not the whole truth.
func (c *crests) finish(trusted float64) {
	c.lowest = c.lowest[:max(min(int(trusted/gap)-1, len(c.lowest)), 0)]
	for circle := range c.lowest {
		run := float32(1 / (float64(circle+1) * gap))
		slopes := &c.lowest[circle]
		for sector := range slopes {
			slopes[sector] *= run
			if circle > 0 && c.lowest[circle-1][sector] > slopes[sector] {
				slopes[sector] = c.lowest[circle-1][sector]
			}
		}
	}
}

// hiddenBelow returns a height above the eye under which nothing of a stack can be seen, given its middle in the cut.
func (c *crests) hiddenBelow(x, z float64) float64 {
	const radius = cache.HalfDiagonal
	distance := math.Sqrt(x*x + z*z)
	circle := min(int((distance-radius)/gap)-1, len(c.lowest)-1)
	if circle < 0 {
		return math.Inf(-1)
	}
	bearing := bearingOf(x, z)
	// From there out, the angle is at most a twentieth more than its sine.
	width := 1.05*perRadian*radius/distance + bearingError
	slopes := &c.lowest[circle]
	slope := float32(math.MaxFloat32)
	for sector, end := int(bearing-width), int(bearing+width); sector <= end; sector++ {
		if slopes[uint8(sector)] < slope {
			slope = slopes[uint8(sector)]
		}
	}
	return float64(slope) * (distance - math.Copysign(radius, float64(slope)))
}

// last returns the least slope of sight past the last circle in a sector, and that circle's radius.
func (c *crests) last(sector int) (slope, radius float32) {
	if len(c.lowest) == 0 {
		return -math.MaxFloat32, 0
	}
	return c.lowest[len(c.lowest)-1][sector], float32(float64(len(c.lowest)) * gap)
}
