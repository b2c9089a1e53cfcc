package cache

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/mesher"
)

// Passages says where sight can pass between the parts of a brick, for occlusion culling. A part is one cell high
// and half the brick along x, z and w: part p is the upper half along x if p&1 is set, along z for p&2, along w for
// p&4. Bit y of Passages[p][axis] is set if some cell of part p at height y and its neighbour across the part's high
// side on that axis are both not opaque.
type Passages [8][4]uint64

// Bricks without a surface share their passages.
var (
	allClosed Passages
	allOpen   = func() (p Passages) {
		for part := range p {
			p[part] = [4]uint64{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
		}
		return p
	}()
)

// AllOpen returns the passages of a brick of air. They must not be changed.
func AllOpen() *Passages { return &allOpen }

// passagesOf returns the passages of the brick that m meshed last, given its boxes and how many cells it has along w.
func passagesOf(m *mesher.Mesher, boxes []hyper.Box, depth int) (p Passages) {
	if len(boxes) == 0 {
		// With no surface, one cell speaks for all.
		if opaque, _ := m.Opaque(0, 0, 0); opaque == 0 {
			return allOpen
		}
		return allClosed
	}
	for w := range depth {
		for z := range hyper.BrickSide {
			parts := (*[2][4]uint64)(p[z/half<<1|w/half<<2:])
			here, above := m.OpaqueRow(z, w)
			addOpenings(parts, hyper.Y, here, above)
			parts[0][hyper.X] |= ^(here[half-1] | here[half])
			parts[1][hyper.X] |= ^(here[2*half-1] | here[2*half])
			if z%half == half-1 {
				next, _ := m.OpaqueRow(z+1, w)
				addOpenings(parts, hyper.Z, here, next)
			}
			if w%half == half-1 {
				next, _ := m.OpaqueRow(z, w+1)
				addOpenings(parts, hyper.W, here, next)
			}
		}
	}
	return p
}

// half is the side of a part.
const half = hyper.BrickSide / 2

// addOpenings adds to the two parts along a row of columns where neither it nor its neighbour along an axis is opaque.
func addOpenings(parts *[2][4]uint64, axis int, here, next []uint64) {
	for i := range parts {
		a, b := (*[half]uint64)(here[i*half:]), (*[half]uint64)(next[i*half:])
		parts[i][axis] |= ^((a[0] | b[0]) & (a[1] | b[1]) & (a[2] | b[2]) & (a[3] | b[3]))
	}
}
