package lamps

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
)

const (
	// PageSide is a page's cells along each axis. It also holds the next layer, so that it can be interpolated alone.
	PageSide = 8
	// PageTexels is its side with that layer.
	PageTexels = PageSide + 1
	// dark is the least distance at which there is no light. Distances are in half cells, and squared.
	dark = 4 * Reach * Reach
)

// Page is a page's texels, x fastest, then y, z and w. Their colour is the square root of the light, which is what
// gets interpolated. Alpha marks the cells that light has reached.
type Page [PageTexels * PageTexels * PageTexels * PageTexels][4]uint8

// pageKey is a page's lowest cell over PageSide.
type pageKey = hyper.Cell

// pageRegion returns the cells of a page's texels.
func pageRegion(key pageKey) hyper.Region {
	low := hyper.Cell{key[0] * PageSide, key[1] * PageSide, key[2] * PageSide, key[3] * PageSide}
	return hyper.Region{Min: low, Max: low.Add(hyper.Cell{PageTexels, PageTexels, PageTexels, PageTexels})}
}

// distances has a distance for each texel of a page's column.
type distances [PageTexels]int16

// canvas has for each texel of a page the distance to the nearest lamp of one block so far. In opaque cells that is 0,
// which no lamp can better.
type canvas struct {
	region hyper.Region
	// The columns run x fastest, then z and w.
	columns [PageTexels * PageTexels * PageTexels]distances
	// farthest has the greatest of each column.
	farthest [PageTexels * PageTexels * PageTexels]int16
}

// light returns a page with the light of some groups, or nil if it is dark. Where lamps overlap the brighter wins in
// each of red, green and blue, so their order does not matter.
func (w *worker) light(key pageKey, groups []group) *Page {
	c := &w.canvas
	c.region = pageRegion(key)
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(c.remoteness(a), c.remoteness(b)))
	})
	var page *Page
	for i, g := range groups {
		if (i == 0 || groups[i-1].Block != g.Block) && !c.reset(w.readOpen(c.region, c.region)) {
			return nil
		}
		if c.mayGainFrom(g.Bounds) {
			for _, f := range w.floodsOf(g) {
				c.add(f)
			}
		}
		if i == len(groups)-1 || groups[i+1].Block != g.Block {
			page = c.paint(page, w.rampOf(g.Block))
		}
	}
	return page
}

// remoteness orders groups by how far their middles are from the page's.
func (c *canvas) remoteness(g group) (square int64) {
	for a := range g.Corner {
		d := g.Bounds.Min[a] + g.Bounds.Max[a] - c.region.Min[a] - c.region.Max[a]
		square += d * d
	}
	return square
}

// reset makes the open cells dark, and reports whether there are any.
func (c *canvas) reset(open []uint32) bool {
	var anyOpen uint32
	for i, heights := range open {
		for y := range PageTexels {
			c.columns[i][y] = int16(heights>>y&1) * dark
		}
		c.farthest[i] = int16(min(heights, 1)) * dark
		anyOpen |= heights
	}
	return anyOpen != 0
}

// ramp has a block's texel for each distance.
type ramp [dark + 1][4]uint8

func (w *worker) rampOf(b hyper.Block) *ramp {
	if w.ramps[b] != nil {
		return w.ramps[b]
	}
	r := new(ramp)
	for k, v := range traits.Blocks(w.world)[b].Glow.Linear() {
		peak := 255 * math.Sqrt(v)
		for i := 1; i < dark; i++ {
			distance := math.Sqrt(float64(i)) / 2
			level := (1 - distance/Reach) * (1 - distance/(2*Reach))
			r[i][k] = uint8(peak * level)
			r[i][3] = 255
		}
	}
	w.ramps[b] = r
	return r
}

// paint adds the canvas's light to a page, which it makes when there first is some.
func (c *canvas) paint(page *Page, colours *ramp) *Page {
	for i := range c.columns {
		first := i/PageTexels*PageTexels*PageTexels + i%PageTexels
		for y, distance := range &c.columns[i] {
			if distance == 0 || distance == dark {
				continue
			}
			if page == nil {
				page = new(Page)
			}
			t, colour := &page[first+y*PageTexels], &colours[distance]
			for k := range 3 {
				t[k] = max(t[k], colour[k])
			}
			t[3] = 255
		}
	}
	return page
}
