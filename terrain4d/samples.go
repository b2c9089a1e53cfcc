package terrain4d

import "math/bits"

// A patch has pitch + 1 columns along each axis, since those on its far sides may be asked of it. They are numbered with x
// fastest, and there is room for a few more, to fill a vector.
const (
	patchSide    = pitch + 1
	patchColumns = 128
)

// blends are one value of a patch's nodes, blended for each of its columns and negated, so that the sign bit stands for a
// value above zero.
type blends [patchColumns]int32

// samples are what a patch's nodes say of all its columns. That is several times less work for each than one at a time.
type samples struct {
	solid, hollow cellPlanes
	climates      [3]blends
	turf          turf
}

// cellPlanes has a word of each column, for each of the words of a [column]: the cells of mixed spans that are positive.
type cellPlanes [len(column{})][patchColumns]uint64

func (s *samples) load(p *patch) {
	s.solid.load(&p.solid)
	s.hollow.load(&p.hollow)
	s.turf = p.findTurf()
	for i := range s.climates {
		s.climates[i].set(&p.climates[i])
	}
}

func (c *cellPlanes) load(d *density) {
	*c = cellPlanes{}
	var levels [2]blends
	next := -1
	for spans := d.mixed; spans != 0; spans &= spans - 1 {
		l := bits.TrailingZeros64(spans)
		low, high := &levels[l&1], &levels[1-l&1]
		if l != next {
			low.set(&d.values[l])
		}
		next = l + 1
		high.set(&d.values[next])
		markSpan(&c[l*pitch/64], low, high, l*pitch%64)
	}
}

// get is [density.positive] for the column of a number.
func (c *cellPlanes) get(dst *column, d *density, i uint) {
	dst[0], dst[1], dst[2] = d.certain[0]|c[0][i], d.certain[1]|c[1][i], d.certain[2]|c[2][i]
}

// climate returns that of the column of a number.
func (s *samples) climate(i uint) climate {
	return climate{int64(-s.climates[0][i] >> 6), int64(-s.climates[1][i] >> 6), int64(-s.climates[2][i] >> 6)}
}

// setPortable blends the nodes' values along w, then z and x.
func (b *blends) setPortable(v *[8]int16) {
	for w := range int32(patchSide) {
		var edges [4]int32
		for i := range edges {
			edges[i] = (w-pitch)*int32(v[i]) - w*int32(v[i+4])
		}
		for z := range int32(patchSide) {
			first, last := (pitch-z)*edges[0]+z*edges[2], (pitch-z)*edges[1]+z*edges[3]
			for x := range int32(patchSide) {
				b[(w*patchSide+z)*patchSide+x] = (pitch-x)*first + x*last
			}
		}
	}
}

// markSpanPortable sets the positive cells of the span between two levels, which starts at some bit of each word.
func markSpanPortable(words *[patchColumns]uint64, low, high *blends, bit int) {
	for i := range words {
		words[i] |= spanCells(low[i], high[i]) << (bit & 63)
	}
}

// spanCells returns a bit for each of a span's four cells that is positive, given the negated densities at its two levels.
func spanCells(low, high int32) uint64 {
	return uint64(uint32(low)>>31 | uint32(3*low+high)>>31<<1 | uint32(low+high)>>31<<2 | uint32(low+3*high)>>31<<3)
}
