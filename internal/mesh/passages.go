package mesh

import "github.com/hypercut/hypercut/hyper"

// Passages says where sight can pass between the parts of a brick, for occlusion culling. A part is one cell high
// and half the brick along x, z and w: part p is the upper half along x if p&1 is set, along z for p&2, along w for
// p&4. Bit y of Passages[p][axis] is set if some cell of part p at height y and its neighbour across the part's high
// side on that axis are both not opaque.
type Passages [8][4]uint64

// Passages returns those of the brick last given to [Mesher.Greedy].
func (m *Mesher) Passages() (p Passages) {
	const half = side / 2
	if !m.varied {
		for part := range p {
			open := ^m.bits.opaque[0]
			p[part] = [4]uint64{open, open, open, open}
		}
		return p
	}
	for w := range min(side, m.size[hyper.W]) {
		for z := range min(side, m.size[hyper.Z]) {
			for x := range min(side, m.size[hyper.X]) {
				i := (w*wide+z)*wide + x
				part, here := &p[(x/half|z/half<<1|w/half<<2)&7], m.bits.opaque[i]
				part[hyper.Y] |= ^(here | m.bits.opaqueAbove[i])
				if x%half == half-1 && x+1 < m.size[hyper.X] {
					part[hyper.X] |= ^(here | m.bits.opaque[i+1])
				}
				if z%half == half-1 && z+1 < m.size[hyper.Z] {
					part[hyper.Z] |= ^(here | m.bits.opaque[i+wide])
				}
				if w%half == half-1 && w+1 < m.size[hyper.W] {
					part[hyper.W] |= ^(here | m.bits.opaque[i+wide*wide])
				}
			}
		}
	}
	return p
}
