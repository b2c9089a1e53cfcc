package boxfilter

import "github.com/hypercut/hypercut/hyper"

// A brick's boxes are sorted into places: by bands of heights, and within a band along a Hilbert curve through 4 x 4 x 4 parts
// of its columns. So a group is small along every axis, whichever way the cut leans.
const (
	bandShift = 4
	parts     = 4 * 4 * 4
	places    = parts * hyper.BrickHeight >> bandShift
)

// placeOf returns the place of a box's middle.
func placeOf(b hyper.Box) uint8 {
	// The mean of the first and last cells, along all axes at once.
	const cell, lowestBits = 1<<15 - 1, 0o1111
	first, last := b&cell, b>>15&cell
	middle := first&last + (first^last)&^lowestBits>>1
	band := uint8(middle >> (9 + bandShift))
	// Every other band runs backwards, so that it starts where the last one ended.
	return band*parts + (alongCurve[middle&511] ^ band&1*(parts-1))
}

// alongCurve maps the x, z and w of a cell to its part's number along the curve.
var alongCurve = func() (t [512]uint8) {
	for i := range t {
		t[i] = hilbert([3]uint8{uint8(i >> 1 & 3), uint8(i >> 4 & 3), uint8(i >> 7 & 3)})
	}
	return t
}()

// hilbert returns the number of a point with two bits along each axis, by Skilling's method.
func hilbert(p [3]uint8) (number uint8) {
	for i := range p {
		if p[i]&2 != 0 {
			p[0] ^= 1
		} else {
			differs := (p[0] ^ p[i]) & 1
			p[0] ^= differs
			p[i] ^= differs
		}
	}
	p[1] ^= p[0]
	p[2] ^= p[1]
	flip := p[2] >> 1
	for i, v := range p {
		v ^= flip
		number |= v>>1<<(5-i) | v&1<<(2-i)
	}
	return number
}
