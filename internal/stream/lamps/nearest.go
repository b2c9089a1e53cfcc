package lamps

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// gapsTo returns along each axis the distance from each layer of texels to some bounds, but no more than dark.
func (c *canvas) gapsTo(bounds hyper.Region) (d [4]distances) {
	for a := range d {
		for i := range d[a] {
			n := min(gap(c.region.Min[a]+int64(i), bounds.Min[a], bounds.Max[a]), Reach)
			d[a][i] = int16(4 * n * n)
		}
	}
	return d
}

// nearer calls visit for each column in which some texel is nearer to the bounds than to its lamp, with the part of
// that distance which is along the ground. It stops if visit returns false.
func (c *canvas) nearer(gaps *[4]distances, visit func(x, z, w int, ground int16) bool) {
	least := slices.Min(gaps[hyper.Y][:])
	for w, dw := range &gaps[hyper.W] {
		for z, dz := range &gaps[hyper.Z] {
			if dw+dz+least >= dark {
				continue
			}
			for x, dx := range &gaps[hyper.X] {
				i := columnIndex(x, z, w)
				ground := dx + dz + dw
				if ground+least < c.farthest[i] && !visit(x, z, w, ground) {
					return
				}
			}
		}
	}
}

func columnIndex(x, z, w int) int { return (w*PageTexels+z)*PageTexels + x }

// mayGainFrom reports whether lamps within some bounds could make any texel brighter, if nothing were in the way.
func (c *canvas) mayGainFrom(bounds hyper.Region) (gains bool) {
	gaps := c.gapsTo(bounds)
	c.nearer(&gaps, func(x, z, w int, ground int16) bool {
		for y, distance := range &c.columns[columnIndex(x, z, w)] {
			gains = gains || ground+gaps[hyper.Y][y] < distance
		}
		return !gains
	})
	return gains
}

// stepDistance has the distance that a way of so many steps counts for. No steps means no way.
var stepDistance = func() (table [256]int16) {
	table[0] = dark
	for steps := range int16(maxSteps) {
		table[steps+1] = (steps + 1) * (steps + 1)
	}
	return table
}()

// add takes in a flood's light.
func (c *canvas) add(f *flood) {
	gaps := c.gapsTo(f.lamps.Bounds)
	at := c.region.Min.Sub(f.region.Min)
	// These are the page's heights that the flood has.
	low := int(max(-at[hyper.Y], 0))
	high := int(min(floodSide-at[hyper.Y], PageTexels))
	fills := fillsBounds(f.lamps)
	c.nearer(&gaps, func(x, z, w int, ground int16) bool {
		which := f.profileOf[f.index(at[hyper.X]+int64(x), at[hyper.Z]+int64(z), at[hyper.W]+int64(w))]
		if which == 0 {
			return true
		}
		steps := &f.profiles[which]
		i := columnIndex(x, z, w)
		column := &c.columns[i]
		// No lamp is nearer than the bounds.
		best := *column
		var limit int16
		for y := low; y < high; y++ {
			distance := max(ground+gaps[hyper.Y][y], stepDistance[steps[(y+int(at[hyper.Y]))&(floodSide-1)]])
			best[y] = min(distance, column[y])
			if distance < column[y] {
				limit = max(limit, column[y]-gaps[hyper.Y][y])
			}
		}
		if limit == 0 {
			return true
		}
		if !fills {
			straight := nearestLamps(f.lamps, c.region.Min.Add(hyper.Cell{int64(x), 0, int64(z), int64(w)}), limit)
			for y := range best {
				best[y] = min(max(best[y], straight[y]), column[y])
			}
		}
		var farthest int16
		for y, distance := range &best {
			column[y] = distance
			farthest = max(farthest, distance)
		}
		c.farthest[i] = farthest
		return true
	})
}

// fillsBounds reports whether every cell of a group's bounds is a lamp.
func fillsBounds(g *cache.LampGroup) bool {
	size := g.Bounds.Size()
	heights := uint8((1<<size[hyper.Y] - 1) << (g.Bounds.Min[hyper.Y] - g.Corner[hyper.Y]))
	hasHole := func(c cache.LampColumn) bool { return c.Heights != heights }
	return int64(len(g.Columns)) == size[hyper.X]*size[hyper.Z]*size[hyper.W] && !slices.ContainsFunc(g.Columns, hasHole)
}

// nearestLamps returns the straight distance from each texel of a column to a group's nearest lamp. It leaves out the
// lamps whose distance along the ground is limit or more.
func nearestLamps(g *cache.LampGroup, foot hyper.Cell, limit int16) distances {
	x, z, w := int(foot[hyper.X]-g.Corner[hyper.X]), int(foot[hyper.Z]-g.Corner[hyper.Z]), int(foot[hyper.W]-g.Corner[hyper.W])
	// The search is along the ground first, for the nearest lamp at each height.
	var ground [cache.GroupSide]int16
	var found uint8
	for _, c := range g.Columns {
		dx, dz, dw := x-int(c.X), z-int(c.Z), w-int(c.W)
		distance := int16(4 * (dx*dx + dz*dz + dw*dw))
		if distance >= limit {
			continue
		}
		for heights := c.Heights; heights != 0; heights &= heights - 1 {
			y := bits.TrailingZeros8(heights) & 7
			ground[y] = max(ground[y], dark-distance)
		}
		found |= c.Heights
	}
	nearest := distances{dark, dark, dark, dark, dark, dark, dark, dark, dark}
	for ; found != 0; found &= found - 1 {
		y := bits.TrailingZeros8(found) & 7
		dy := int16(foot[hyper.Y]-g.Corner[hyper.Y]) - int16(y)
		for i := range nearest {
			nearest[i] = min(nearest[i], dark-ground[y]+4*dy*dy)
			dy++
		}
	}
	return nearest
}
