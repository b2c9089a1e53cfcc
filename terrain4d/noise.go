package terrain4d

import "math"

// one is the unit of noise values and of the shares made from them: 3500 reads as 0.35.
const one = 10000

// spot is a column of the world: its x, z and w.
type spot [3]int64

func mix(h uint64) uint64 {
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

// Large odd numbers that spread lattice coordinates over a hash.
const (
	primeX = 0x9e3779b97f4a7c15
	primeY = 0xc2b2ae3d27d4eb4f
	primeZ = 0x165667b19e3779f9
	primeW = 0x85ebca77c2b2ae63
)

func (p spot) hash(seed uint64) uint64 {
	return mix(seed + uint64(p[0])*primeX + uint64(p[1])*primeZ + uint64(p[2])*primeW)
}

// noise is 4D simplex gradient noise with a deviation of about 0.3. Coordinates have 16 fractional bits.
// Only the fraction is skewed back, so rounding in the skew leaves no seam however far out the point is.
func noise(seed uint64, x, y, z, w int64) int64 {
	const (
		unit   = 1 << 16
		skew   = 20252 // (sqrt 5 - 1) / 4
		unskew = 9057  // (5 - sqrt 5) / 20
	)
	s := (x + y + z + w) * skew >> 16
	x, y, z, w = x+s, y+s, z+s, w+s
	h := seed + uint64(x>>16)*primeX + uint64(y>>16)*primeY + uint64(z>>16)*primeZ + uint64(w>>16)*primeW
	x, y, z, w = x&(unit-1), y&(unit-1), z&(unit-1), w&(unit-1)

	// The simplex's corners step along the axes in falling order of these fractions. A rank counts the larger ones.
	xy, xz, xw, yz, yw, zw := (x-y)>>63, (x-z)>>63, (x-w)>>63, (y-z)>>63, (y-w)>>63, (z-w)>>63
	var order [4]uint8
	order[(-xy-xz-xw)&3], order[(1+xy-yz-yw)&3], order[(2+xz+yz-zw)&3], order[(3+xw+yw+zw)&3] = 0, 1, 2, 3

	t := (x + y + z + w) * unskew >> 16
	x, y, z, w = x-t, y-t, z-t, w-t
	sum := corner(h, x, y, z, w)
	for _, axis := range order {
		step := &simplexSteps[axis&3]
		h, x, y, z, w = h+step.hash, x+step.x, y+step.y, z+step.z, w+step.w
		sum += corner(h, x, y, z, w)
	}
	return sum >> 16 * 800 >> 20
}

// simplexSteps is what a step to the next corner along each axis adds to the hash and to the unskewed offset.
var simplexSteps = [4]struct {
	hash       uint64
	x, y, z, w int64
}{
	{primeX, 9057 - 65536, 9057, 9057, 9057},
	{primeY, 9057, 9057 - 65536, 9057, 9057},
	{primeZ, 9057, 9057, 9057 - 65536, 9057},
	{primeW, 9057, 9057, 9057, 9057 - 65536},
}

// corner is one corner's share: a ramp whose gradient is four bytes of its hash, fading to nothing at distance^2 0.6.
func corner(h uint64, x, y, z, w int64) int64 {
	g := int64((h ^ h>>29) * 0xd6e8feb86659fd93)
	fade := max(0, 39322-(x*x+y*y+z*z+w*w)>>16)
	fade *= fade
	return (fade >> 16 * fade >> 26) * (g>>56*x + g<<8>>56*y + g<<16>>56*z + g<<24>>56*w)
}

// A field is one noise of the world, named by a salt.
type field struct {
	salt       uint64
	across, up int64 // frequencies, with 16 fractional bits
}

// newField takes wavelengths in cells. With up = 0 the field does not vary with y.
func newField(salt uint64, across, up int64) field {
	f := field{salt: mix(salt), across: 65536 / across}
	if up > 0 {
		f.up = 65536 / up
	}
	return f
}

func (f *field) at(seed uint64, p spot, y int64) int64 {
	// The shift keeps the fields' lattices from all having a corner, and so a zero, at the origin.
	seed ^= f.salt
	shift := int64(seed & 0xfffff)
	return noise(seed, p[0]*f.across+shift, y*f.up+3*shift, p[1]*f.across+5*shift, p[2]*f.across+7*shift)
}

// ramp eases from 0 at low to one at high.
func ramp(low, high, v int64) int64 {
	t := min(max((v-low)*one/(high-low), 0), one)
	return t * t * (3*one - 2*t) / (one * one)
}

// isqrt is exact: IEEE square roots are correctly rounded everywhere.
func isqrt(v int64) int64 { return int64(math.Sqrt(float64(v))) }

func abs(v int64) int64 { return max(v, -v) }

func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
