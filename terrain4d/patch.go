package terrain4d

import (
	"math/bits"
	"slices"
)

// weights are the shares of a patch's eight nodes in one of its columns. They sum to pitch cubed.
type weights [8]int16

var weightTable = func() (t [patchColumns]weights) {
	for i := range int16(patchSide * patchSide * patchSide) {
		f := [3]int16{i % patchSide, i / patchSide % patchSide, i / (patchSide * patchSide)}
		for corner := range 8 {
			share := int16(1)
			for a, v := range f {
				if corner>>a&1 == 0 {
					v = pitch - v
				}
				share *= v
			}
			t[i][corner] = share
		}
	}
	return t
}()

func (w *weights) blend(v *[8]int16) int32 {
	return int32(w[0])*int32(v[0]) + int32(w[1])*int32(v[1]) + int32(w[2])*int32(v[2]) + int32(w[3])*int32(v[3]) +
		int32(w[4])*int32(v[4]) + int32(w[5])*int32(v[5]) + int32(w[6])*int32(v[6]) + int32(w[7])*int32(v[7])
}

// density is one density among a patch's eight nodes.
type density struct {
	values [levels][8]int16
	// A span runs from one level to the next. Only where its sixteen samples differ in sign is there work to do.
	mixed   uint64
	some    uint64 // a bit for each level at which any node is positive
	certain column // the cells of the spans that are positive throughout
}

// load takes the density from the profiles of a patch's nodes.
func (d *density) load(corners *[8]*profile) {
	all, some := ^uint64(0), uint64(0)
	for i := range corners {
		all, some = all&corners[i].positive, some|corners[i].positive
	}
	d.some = some
	all, some = all&(all>>1), (some|some>>1)&(1<<(levels-1)-1)
	d.mixed = some &^ all
	for i := range d.certain {
		d.certain[i] = cellsOf(uint16(all >> (16 * i)))
	}
	for used := d.mixed | d.mixed<<1; used != 0; used &= used - 1 {
		l := bits.TrailingZeros64(used)
		v, c := &d.values[l], corners
		v[0], v[1], v[2], v[3] = c[0].values[l], c[1].values[l], c[2].values[l], c[3].values[l]
		v[4], v[5], v[6], v[7] = c[4].values[l], c[5].values[l], c[6].values[l], c[7].values[l]
	}
}

// cellsOf returns the cells of sixteen spans: each bit, four times over.
func cellsOf(spans uint16) uint64 {
	v := uint64(spans)
	v = (v | v<<24) & 0x000000ff000000ff
	v = (v | v<<12) & 0x000f000f000f000f
	v = (v | v<<6) & 0x0303030303030303
	v = (v | v<<3) & 0x1111111111111111
	return v * (1<<pitch - 1)
}

// positive sets the cells of a column where the density is above zero.
func (d *density) positive(dst *column, w *weights) {
	*dst = d.certain
	next := -1
	high := int32(0)
	for spans := d.mixed; spans != 0; spans &= spans - 1 {
		l := bits.TrailingZeros64(spans)
		low := high
		if l != next {
			low = w.blend(&d.values[l])
		}
		next = l + 1
		high = w.blend(&d.values[l+1])
		dst[l*pitch/64] |= spanCells(-low, -high) << (l * pitch % 64)
	}
}

// isPositiveAt is positive for one cell.
func (d *density) isPositiveAt(y int64, w *weights) bool {
	l, up := y/pitch, int32(y%pitch)
	if d.mixed>>l&1 == 0 {
		return d.certain.has(y)
	}
	return (pitch-up)*w.blend(&d.values[l])+up*w.blend(&d.values[l+1]) > 0
}

// patch is the columns among eight neighbouring nodes, ready to be interpolated.
type patch struct {
	origin        spot
	nodes         [8]*node // good until another patch is loaded
	solid, hollow density
	climates      [4][8]int16 // warm, wet and rocky, by node; and a row to fill a vector
	mouths        bool        // whether a cave may reach the surface here
	crystals      bool        // whether its caves may have any, or glow
	features      []*feature
	// reached has a bit for each of them, for the columns at each x, z and w. Their grids let 59 at most reach a patch.
	reached [3][patchSide]uint64
	// From ground up there is nothing but features, and from ceiling up all is air.
	ground, ceiling int64
	plain           plainCells
}

// loadPatch fills p from the eight nodes whose lowest is at, counted in nodes. It has no caves yet.
func (s *sampler) loadPatch(p *patch, at spot) {
	var solid [8]*profile
	p.origin = spot{at[0] * pitch, at[1] * pitch, at[2] * pitch}
	p.mouths = false
	for i := range int64(8) {
		n := s.node(at[0]+i&1, at[1]+i>>1&1, at[2]+i>>2)
		p.nodes[i] = n
		solid[i] = &n.solid
		p.climates[0][i], p.climates[1][i], p.climates[2][i] = int16(n.warm), int16(n.wet), int16(n.rocky)
		p.mouths = p.mouths || n.roof < 4
	}
	p.solid.load(&solid)
	p.hollow.mixed, p.hollow.certain = 0, column{}
	p.ground = groundCeiling(p.solid.some)
}

// loadCaves gives those to the patch that was loaded last.
func (s *sampler) loadCaves(p *patch) {
	var hollow [8]*profile
	for i, n := range &p.nodes {
		if !n.hasCaves {
			s.sampleHollow(n)
		}
		hollow[i] = &n.hollow
	}
	p.hollow.load(&hollow)
	p.crystals = s.clusterReaches(&p.origin, Crystal) || s.clusterReaches(&p.origin, Glow)
}

// climateRange returns the least and the most of each part of the nodes' climates. Those of the columns lie between.
func (p *patch) climateRange() (least, most climate) {
	warm, wet, rocky := p.climates[0][:], p.climates[1][:], p.climates[2][:]
	least = climate{int64(slices.Min(warm)), int64(slices.Min(wet)), int64(slices.Min(rocky))}
	most = climate{int64(slices.Max(warm)), int64(slices.Max(wet)), int64(slices.Max(rocky))}
	return least, most
}

// number returns that of one of the patch's columns.
func (p *patch) number(at *spot) uint {
	return uint(((at[2]-p.origin[2])*patchSide+at[1]-p.origin[1])*patchSide+at[0]-p.origin[0]) % patchColumns
}

func (p *patch) weights(at *spot) *weights { return &weightTable[p.number(at)] }

// sample is what a patch's nodes say of one column.
type sample struct {
	solid, hollow column
	// climates are those of the patch, blended.
	climates [4]int32
}

func (p *patch) samplePortable(dst *sample, w *weights) {
	p.solid.positive(&dst.solid, w)
	p.hollow.positive(&dst.hollow, w)
	for i := range dst.climates {
		dst.climates[i] = w.blend(&p.climates[i])
	}
}

func (s *sample) climate() climate {
	return climate{int64(s.climates[0] >> 6), int64(s.climates[1] >> 6), int64(s.climates[2] >> 6)}
}
