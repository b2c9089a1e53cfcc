package mesher

import "github.com/hypercut/hypercut/hyper"

// tall is a brick's column with the cell of halo above it.
type tall = [hyper.BrickHeight + 1]hyper.Block

// bitColumn has one bit for each cell of a brick's column.
type bitColumn struct {
	opaque uint64
	filled uint64 // not air
	same   uint64 // the same block as the cell above
}

// classifyPortable works on eight cells at a time in a plain word.
func classifyPortable(dst *bitColumn, cells *tall) {
	const lowBits = 0x0101010101010101
	*dst = bitColumn{}
	for y := 0; y < hyper.BrickHeight; y += 8 {
		here := word((*[8]hyper.Block)(cells[y:]))
		above := here>>8 | uint64(cells[y+8])<<56
		dst.opaque |= nonZeroBytes(here&^lowBits) << y
		dst.filled |= nonZeroBytes(here) << y
		dst.same |= (nonZeroBytes(here^above) ^ 0xff) << y
	}
}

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
