package terrain4d

// Noise is sampled at nodes, every pitch cells along all four axes, and interpolated between them.
const (
	pitch  = 4
	levels = Height/pitch + 1
)

// profile is one density up a column of nodes.
type profile struct {
	values   [levels]int16
	positive uint64 // a bit for each level above zero
}

func (p *profile) set(level int, v int64) {
	p.values[level] = int16(v)
	p.positive |= uint64(-v) >> 63 << level
}

// node is a column of samples.
type node struct {
	at     spot // in nodes
	loaded bool
	caved  bool // hollow costs the most and surveys do without it, so it is sampled on first use
	landform
	solid, hollow profile
}

// nodeCache holds the nodes of the last few hundred bricks, most of which neighbours share.
type nodeCache [1 << 14]node

// node returns a column of samples, good until the next call.
func (s *sampler) node(at spot, caves bool) *node {
	n := &s.nodes[at.hash(0)%uint64(len(s.nodes))]
	p := spot{at[0] * pitch, at[1] * pitch, at[2] * pitch}
	if !n.loaded || n.at != at {
		n.at, n.loaded, n.caved, n.landform = at, true, false, landformAt(s.seed, p)
		n.solid.positive, n.hollow.positive = 0, 0
		for l := range levels {
			n.solid.set(l, n.solidity(s.seed, p, int64(l*pitch)))
		}
	}
	if caves && !n.caved {
		n.caved = true
		for l := range levels {
			n.hollow.set(l, n.hollowness(s.seed, p, int64(l*pitch)))
		}
	}
	return n
}
