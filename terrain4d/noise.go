package terrain4d

// lanes is how many points a batch of noise holds.
const lanes = 64

// noiseBatch is points at which to take 4D simplex gradient noise, and their values.
//
// The points are on the skewed lattice, with 16 fractional bits. They wrap, and only their fractions are skewed back,
// so there is no seam however far out a point is.
type noiseBatch struct {
	x, y, z, w, seed [lanes]uint32
	// value has a deviation of about 0.3 times one.
	value [lanes]int32
}

// The vector routine reads these too. Offsets have 13 fractional bits.
const (
	offsetUnit = 1 << 13
	unskew     = 1132 // (5 - sqrt 5) / 20
	fadeRadius = 6 * offsetUnit * offsetUnit / 10
	noiseGain  = 3000

	// Odd numbers that spread a corner's coordinates over its hash, and stir it.
	spreadX, spreadY, spreadZ, spreadW = 0x1e3779b1, 0x42b2ae3d, 0x165667b1, 0x65ebca77
	stirA, stirB                       = 0x7feb352d, 0x21f0aaad
)

// runPortable takes the noise at the first n points.
func (b *noiseBatch) runPortable(n int) {
	for i := range n {
		b.value[i] = noise(b.seed[i], b.x[i], b.y[i], b.z[i], b.w[i])
	}
}

func noise(seed, sx, sy, sz, sw uint32) int32 {
	h := seed + sx>>16*spreadX + sy>>16*spreadY + sz>>16*spreadZ + sw>>16*spreadW
	// What a step along each axis adds to the hash, where the coordinate wraps too.
	next := func(s uint32) int32 { return int32((s+1<<16)>>16 - s>>16) }
	nextX := next(sx) * spreadX
	nextY := next(sy) * spreadY
	nextZ := next(sz) * spreadZ
	nextW := next(sw) * spreadW
	x, y, z, w := int32(sx<<16>>19), int32(sy<<16>>19), int32(sz<<16>>19), int32(sw<<16>>19)

	// The simplex's corners step along the axes in falling order of these fractions. A rank counts the larger ones.
	xy, xz, xw, yz, yw, zw := (x-y)>>31, (x-z)>>31, (x-w)>>31, (y-z)>>31, (y-w)>>31, (z-w)>>31
	rankX, rankY, rankZ, rankW := -xy-xz-xw, 1+xy-yz-yw, 2+xz+yz-zw, 3+xw+yw+zw

	t := (x + y + z + w) * unskew >> 13
	var sum int32
	for k := range int32(5) {
		stepX, stepY, stepZ, stepW := (rankX-k)>>31, (rankY-k)>>31, (rankZ-k)>>31, (rankW-k)>>31
		dx, dy, dz, dw := x-t+stepX<<13, y-t+stepY<<13, z-t+stepZ<<13, w-t+stepW<<13
		t -= unskew

		// A corner's share is a ramp, whose gradient is the bytes of its hash, that fades out with distance.
		g := h + uint32(stepX&nextX+stepY&nextY+stepZ&nextZ+stepW&nextW)
		g = (g ^ g>>16) * stirA
		g = (g ^ g>>15) * stirB
		ramp := int32(g)>>24*dx + int32(g<<8)>>24*dy + int32(g<<16)>>24*dz + int32(g<<24)>>24*dw
		fade := max(0, fadeRadius-dx*dx-dy*dy-dz*dz-dw*dw) >> 10
		fade = fade * fade >> 16
		sum += fade * fade >> 16 * (ramp >> 5)
	}
	return sum >> 12 * noiseGain >> 12
}

// A field is one noise of the world.
type field struct {
	salt uint32
	// What a cell across and a cell up add to their own skewed coordinates, and what they add to all four.
	across, up, acrossAll, upAll uint32
}

// newField returns the field with that number, given its wavelengths in cells. With up = 0 it does not vary with y.
func newField(number uint64, across, up uint32) field {
	const skew = 20252 // (sqrt 5 - 1) / 4
	f := field{salt: uint32(mix(number)), across: 65536 / across, acrossAll: skew / across}
	if up > 0 {
		f.up = 65536 / up
		f.upAll = skew / up
	}
	return f
}

// place sets n points of a batch, from the i-th on, to the field's at a column's levels, from height y up.
func (f *field) place(b *noiseBatch, i, n int, seed uint64, p spot, y int64) {
	// The shift keeps the fields' lattices from all having a corner, and so a zero, at the origin.
	shift := uint32(seed) ^ f.salt
	all := uint32(p[0]+p[1]+p[2])*f.acrossAll + uint32(y)*f.upAll
	sx := uint32(p[0])*f.across + shift
	sy := uint32(y)*f.up + 3*shift
	sz := uint32(p[1])*f.across + 5*shift
	sw := uint32(p[2])*f.across + 7*shift
	salted, rise, riseAll := uint32(seed>>32)+f.salt, pitch*f.up, pitch*f.upAll
	for lane := uint(i); lane < min(uint(i+n), lanes); lane++ {
		b.x[lane] = sx + all
		b.y[lane] = sy + all
		b.z[lane] = sz + all
		b.w[lane] = sw + all
		b.seed[lane] = salted
		sy += rise
		all += riseAll
	}
}
