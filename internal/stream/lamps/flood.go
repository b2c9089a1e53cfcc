package lamps

import (
	"math/bits"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

const (
	// Reach is how many cells a lamp's light carries.
	Reach = 12
	// maxSteps is the longest way that light takes. It falls off with the straight distance, which makes round pools,
	// unless half the steps of the way round a wall are more. No straight line has so many.
	maxSteps = 2*Reach - 1
	// floodSide is the most cells that a flood spans along an axis, with a dark layer at each end. A column is 32 bits.
	floodSide = cache.GroupSide + 2*Reach
	// floodWords is the most words that a bit for each of its cells takes.
	floodWords = floodSide * floodSide * floodSide / 2
)

// flood says how many steps through open cells each cell is from the nearest of some lamps.
type flood struct {
	lamps  *cache.LampGroup
	region hyper.Region
	// profileOf has for each column its place in profiles. Most columns are like many others, and the first is dark.
	profileOf []uint16
	profiles  []profile
}

// profile has the steps for each cell of a column, or 0 where the light does not get.
type profile [floodSide]uint8

// flooder is the working memory of a breadth-first search that takes a step for 64 cells at once. A word is two
// columns that are neighbours along x.
type flooder struct {
	open, reached, next [floodWords]uint64
	// Each step flips one bit of a Gray code in every cell reached so far, so the code tells when a cell was reached.
	code [5][floodWords]uint64
	rows []row
	// The strides are in words.
	strideZ, strideW int
	profiles         []profile
}

// row is the words along x that are in reach of the lamps.
type row struct {
	start, end int
	// firstStep is the earliest at which light can get there.
	firstStep int
}

// flood searches from all of a group's lamps at once.
func (w *worker) flood(lamps *cache.LampGroup) *flood {
	f := &flood{lamps: lamps, region: grow(lamps.Bounds, Reach)}
	f.region.Max[hyper.X] += f.region.Size()[hyper.X] & 1
	if w.flooder == nil {
		w.flooder = new(flooder)
	}
	s := w.flooder
	s.prepare(f, w.readOpen(f.region, lamps.Bounds))
	s.record(f, s.spread())
	return f
}

// prepare lays out the open cells that are in reach, and the lamps.
func (s *flooder) prepare(f *flood, open []uint32) {
	size := f.region.Size()
	s.strideZ = int(size[hyper.X] / 2)
	s.strideW = s.strideZ * int(size[hyper.Z])
	words := len(open) / 2
	clear(s.reached[:words])
	clear(s.next[:words])
	for i := range s.code {
		clear(s.code[i][:words])
	}

	low := f.lamps.Bounds.Min.Sub(f.region.Min)
	high := f.lamps.Bounds.Max.Sub(f.region.Min)
	// This has the heights in reach for each squared distance along the ground.
	var inReach [Reach*Reach + 1]uint32
	for y := range size[hyper.Y] {
		dy := gap(y, low[hyper.Y], high[hyper.Y])
		for square := range Reach*Reach - dy*dy {
			inReach[square] |= 1 << y
		}
	}
	s.rows = s.rows[:0]
	for w := range size[hyper.W] {
		for z := range size[hyper.Z] {
			dz := gap(z, low[hyper.Z], high[hyper.Z])
			dw := gap(w, low[hyper.W], high[hyper.W])
			square := dz*dz + dw*dw
			if square >= Reach*Reach {
				continue
			}
			span := int64(Reach - 1)
			for span*span+square >= Reach*Reach {
				span--
			}
			first := (w*size[hyper.Z] + z) * size[hyper.X]
			column := func(x int64) uint64 {
				dx := gap(x, low[hyper.X], high[hyper.X])
				return uint64(open[first+x] & inReach[min(square+dx*dx, Reach*Reach)])
			}
			r := row{start: int(first+low[hyper.X]-span) / 2, end: int(first+high[hyper.X]+span+1) / 2, firstStep: int(dz + dw)}
			var anyOpen uint64
			for i := r.start; i < r.end; i++ {
				x := int64(2*i) - first
				s.open[i] = column(x) | column(x+1)<<32
				anyOpen |= s.open[i]
			}
			// The rows of the lamps stay, so that the first step clears them.
			if anyOpen != 0 || square == 0 {
				s.rows = append(s.rows, r)
			}
		}
	}

	corner := f.lamps.Corner.Sub(f.region.Min)
	for _, c := range f.lamps.Columns {
		at := f.index(corner[hyper.X]+int64(c.X), corner[hyper.Z]+int64(c.Z), corner[hyper.W]+int64(c.W))
		s.reached[at/2] |= uint64(c.Heights) << corner[hyper.Y] << (at & 1 * 32)
	}
}

// index returns a column's place, given its offset from the region's lowest cell.
func (f *flood) index(x, z, w int64) int64 {
	r := &f.region
	return (w*(r.Max[hyper.Z]-r.Min[hyper.Z])+z)*(r.Max[hyper.X]-r.Min[hyper.X]) + x
}

// spread takes the steps, and returns how many there were.
func (s *flooder) spread() int {
	from, to := s.reached[:], s.next[:]
	for step := 1; ; step++ {
		code := s.code[bits.TrailingZeros(uint(step))][:]
		var changed uint64
		for _, r := range s.rows {
			if r.firstStep <= step {
				changed |= s.advance(to, from, code, r)
			}
		}
		if changed == 0 || step == maxSteps {
			return step
		}
		from, to = to, from
	}
}

// advance takes one step in a row. It returns 0 if that changed nothing.
func (s *flooder) advance(to, from, code []uint64, r row) (changed uint64) {
	to = to[r.start:r.end]
	n := len(to)
	code = code[r.start:][:n]
	open := s.open[r.start:][:n]
	ahead := from[r.start+1:][:n]
	zLow, zHigh := from[r.start-s.strideZ:][:n], from[r.start+s.strideZ:][:n]
	wLow, wHigh := from[r.start-s.strideW:][:n], from[r.start+s.strideW:][:n]
	var behind uint64
	here := from[r.start]
	for i := range to {
		// The dark layers keep the shifts from leaking between columns and between rows.
		near := here | here<<1 | here>>1 | bits.RotateLeft64(here, 32) | behind>>32 | ahead[i]<<32
		near = (near | zLow[i] | zHigh[i] | wLow[i] | wHigh[i]) & open[i]
		to[i] = near
		code[i] ^= near
		changed |= near ^ here
		behind, here = here, ahead[i]
	}
	return changed
}

// columnCode is the Gray codes of a column's cells, a bit of each to a word.
type columnCode [5]uint32

// record turns the codes after some steps into profiles.
func (s *flooder) record(f *flood, steps int) {
	var stepOf [32]uint8
	for i := range steps {
		stepOf[steps^steps>>1^i^i>>1] = uint8(i + 1)
	}
	// This remembers most of the columns so far. One that it has lost only takes a profile more.
	var seen [1024]struct {
		code    columnCode
		profile uint16
	}
	f.profileOf = make([]uint16, f.index(0, 0, f.region.Size()[hyper.W]))
	s.profiles = append(s.profiles[:0], profile{})
	for _, r := range s.rows {
		for at := 2 * r.start; at < 2*r.end; at++ {
			i := at >> 1
			shift := at & 1 * 32
			a, b, c := uint32(s.code[0][i]>>shift), uint32(s.code[1][i]>>shift), uint32(s.code[2][i]>>shift)
			d, e := uint32(s.code[3][i]>>shift), uint32(s.code[4][i]>>shift)
			if a|b|c|d|e == 0 {
				continue
			}
			const mix = 0x9e3779b1
			known := &seen[((((a*mix+b)*mix+c)*mix+d)*mix+e)*mix>>22]
			if k := &known.code; (k[0]^a)|(k[1]^b)|(k[2]^c)|(k[3]^d)|(k[4]^e) != 0 {
				known.code = columnCode{a, b, c, d, e}
				known.profile = uint16(len(s.profiles))
				s.profiles = append(s.profiles, known.code.decode(&stepOf))
			}
			f.profileOf[at] = known.profile
		}
	}
	f.profiles = slices.Clone(s.profiles)
}

func (c *columnCode) decode(stepOf *[32]uint8) (p profile) {
	for lit := c[0] | c[1] | c[2] | c[3] | c[4]; lit != 0; lit &= lit - 1 {
		y := bits.TrailingZeros32(lit) & 31
		p[y] = stepOf[c[0]>>y&1|c[1]>>y&1<<1|c[2]>>y&1<<2|c[3]>>y&1<<3|c[4]>>y&1<<4]
	}
	return p
}
