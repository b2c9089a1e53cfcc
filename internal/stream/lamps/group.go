package lamps

import (
	"math/bits"
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// group is some lamps, for as long as the cells in their reach stay as they are.
type group struct {
	*cache.LampGroup
	id uint64 // random, so that sums of them tell sets apart
}

func newGroup(lamps *cache.LampGroup) group { return group{lamps, rand.Uint64()} }

// floods are those of a group's parts.
type floods []*flood

func (fs floods) bytes() int {
	n := 0
	for _, f := range fs {
		n += 2*cap(f.profileOf) + floodSide*cap(f.profiles)
	}
	return n
}

// floodsOf returns a group's floods, and makes them if they are not kept.
func (w *worker) floodsOf(g group) floods {
	return w.floods.get(g.id, func() (fs floods) {
		for _, part := range w.split(g.LampGroup) {
			fs = append(fs, w.flood(part))
		}
		return fs
	})
}

// maxParts bounds the work for a group. The last part takes all the lamps that are left.
const maxParts = 8

// split parts the lamps that a wall keeps apart. A flood takes the straight distance from its nearest lamp, so one
// behind a wall would otherwise add to the light of one in front.
func (w *worker) split(g *cache.LampGroup) (parts []*cache.LampGroup) {
	if g.Bounds.Size() == (hyper.Cell{1, 1, 1, 1}) {
		return []*cache.LampGroup{g}
	}
	const side = cache.GroupSide
	region := hyper.Region{Min: g.Corner, Max: g.Corner.Add(hyper.Cell{side, side, side, side})}
	var passable cube
	for i, open := range w.readOpen(region, region) {
		passable[i] = uint8(open)
	}
	for _, c := range g.Columns {
		passable[cubeIndex(c)] |= c.Heights
	}
	left := g.Columns
	for len(left) > 0 && len(parts) < maxParts-1 {
		room := passable.connectedTo(left[0])
		var inside, outside []cache.LampColumn
		for _, c := range left {
			inside = appendLamps(inside, c, room[cubeIndex(c)])
			outside = appendLamps(outside, c, ^room[cubeIndex(c)])
		}
		parts = append(parts, partOf(g, inside))
		left = outside
	}
	if len(left) > 0 {
		parts = append(parts, partOf(g, left))
	}
	return parts
}

// appendLamps appends a column's lamps at some heights, if it has any.
func appendLamps(columns []cache.LampColumn, c cache.LampColumn, heights uint8) []cache.LampColumn {
	c.Heights &= heights
	if c.Heights == 0 {
		return columns
	}
	return append(columns, c)
}

// partOf returns the group of some of another's lamps.
func partOf(g *cache.LampGroup, columns []cache.LampColumn) *cache.LampGroup {
	part := &cache.LampGroup{Block: g.Block, Corner: g.Corner, Columns: columns}
	for i, c := range columns {
		r := g.Corner.Add(hyper.Cell{int64(c.X), int64(bits.TrailingZeros8(c.Heights)), int64(c.Z), int64(c.W)}).Region()
		r.Max[hyper.Y] = g.Corner[hyper.Y] + int64(bits.Len8(c.Heights))
		if i > 0 {
			r = r.Union(part.Bounds)
		}
		part.Bounds = r
	}
	return part
}

// cube has a bit for each cell of a group's hypercube. A byte is a column.
type cube [cache.GroupSide * cache.GroupSide * cache.GroupSide]uint8

func cubeIndex(c cache.LampColumn) int { return int(c.W)<<6 | int(c.Z)<<3 | int(c.X) }

// connectedTo returns the cells that can be reached from a column's lowest lamp.
func (passable *cube) connectedTo(start cache.LampColumn) (reached cube) {
	var todo []int
	enter := func(i int, heights uint8) {
		heights &= passable[i] &^ reached[i]
		if heights == 0 {
			return
		}
		for before := uint8(0); heights != before; {
			before = heights
			heights |= (heights<<1 | heights>>1) & passable[i]
		}
		reached[i] |= heights
		todo = append(todo, i)
	}
	enter(cubeIndex(start), start.Heights&-start.Heights)
	for head := 0; head < len(todo); head++ {
		i := todo[head]
		for shift := 0; shift < 9; shift += 3 {
			if i>>shift&7 > 0 {
				enter(i-1<<shift, reached[i])
			}
			if i>>shift&7 < 7 {
				enter(i+1<<shift, reached[i])
			}
		}
	}
	return reached
}
