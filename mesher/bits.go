package mesher

import "github.com/hypercut/hypercut/hyper"

// plane has a word for each column of a brick and its halo, with a bit for each of its cells.
type plane = [columns]uint64

// bitPlanes is what the mesher needs to know of each cell.
type bitPlanes struct {
	opaque, filled plane // filled is not air
	// The same of the cell above, which for the top bit is the halo's.
	opaqueAbove, filledAbove plane
	same                     plane // the same block as the cell above
	// like has the cells that are the same block as the one before them along x, z and w. Only AVX-512 has a use for it.
	like [3]plane //nolint:unused,nolintlint // see above
}

// classifyPortable sets n columns from the i-th on. They are height apart in cells.
// It works on eight cells at a time in a plain word.
func (b *bitPlanes) classifyPortable(i, n int, cells []hyper.Block, height int) {
	const lowBits = 0x0101010101010101
	for k := range n {
		column := (*[hyper.BrickHeight + 1]hyper.Block)(cells[k*height:])
		var opaque, filled, same uint64
		for y := 0; y < hyper.BrickHeight; y += 8 {
			here := word((*[8]hyper.Block)(column[y:]))
			opaque |= nonZeroBytes(here&^lowBits) << y
			filled |= nonZeroBytes(here) << y
			same |= (nonZeroBytes(here^(here>>8|uint64(column[y+8])<<56)) ^ 0xff) << y
		}
		top := uint64(column[hyper.BrickHeight])
		b.opaque[i+k] = opaque
		b.filled[i+k] = filled
		b.same[i+k] = same
		// Each difference is negative, and so has its top bit set, if the halo's cell is of that kind.
		b.opaqueAbove[i+k] = opaque>>1 | (uint64(hyper.Water)-top)&(1<<63)
		b.filledAbove[i+k] = filled>>1 | -top&(1<<63)
	}
}

// differsPortable reports whether any cell of n columns, or the one above it, is other than some block.
func differsPortable(block hyper.Block, n int, cells []hyper.Block, height int) bool {
	eight := uint64(block) * 0x0101010101010101
	var other uint64
	for k := range n {
		column := (*[hyper.BrickHeight + 1]hyper.Block)(cells[k*height:])
		for y := 0; y < hyper.BrickHeight; y += 8 {
			other |= word((*[8]hyper.Block)(column[y:])) ^ eight
		}
		other |= uint64(column[hyper.BrickHeight] ^ block)
	}
	return other != 0
}

// findFacesPortable sets the hyperfaces of the first n columns along each axis, given their neighbours' planes.
func (b *bitPlanes) findFacesPortable(faces *[2]faceSet, opaque, filled []uint64, n [4]int) {
	up, down := &faces[0], &faces[1]
	for w := range n[hyper.W] {
		for z := range n[hyper.Z] {
			for x := range n[hyper.X] {
				i := (w*wide+z)*wide + x
				u := b.opaque[i]&^opaque[i] | b.filled[i]&^filled[i]
				d := opaque[i]&^b.opaque[i] | filled[i]&^b.filled[i]
				up.columns[i], down.columns[i] = u, d
				// u | -u has its top bit set unless u is 0.
				up.busy[w] |= (u | -u) >> 63 << (z*side + x)
				down.busy[w] |= (d | -d) >> 63 << (z*side + x)
			}
		}
	}
}

// word packs eight cells, the first in the lowest byte.
func word(c *[8]hyper.Block) uint64 {
	return uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24 |
		uint64(c[4])<<32 | uint64(c[5])<<40 | uint64(c[6])<<48 | uint64(c[7])<<56
}

// nonZeroBytes returns one bit for each byte of v that is not zero.
func nonZeroBytes(v uint64) uint64 {
	const low7 = 0x7f7f7f7f7f7f7f7f
	top := (v&low7 + low7 | v) &^ low7
	return top * 0x0002040810204081 >> 56
}
