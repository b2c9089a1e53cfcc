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

// node is a column of samples.
type node struct {
	at       spot // in nodes
	loaded   bool
	hasCaves bool // hollow costs the most and surveys do without it, so it is sampled on first use
	landform
	solid, hollow profile
}

// nodeCache holds the nodes of the last few hundred bricks, most of which neighbours share.
type nodeCache [1 << 14]node

// node returns a column of samples. It is good while only its neighbours are asked for.
func (s *sampler) node(x, z, w int64) *node {
	// Neighbours land near each other in memory, and the strides keep any slab of nodes from folding onto itself.
	n := &s.nodes[uint64(x+z*19+w*367)%uint64(len(s.nodes))]
	if !n.loaded || n.at[0] != x || n.at[1] != z || n.at[2] != w {
		p := spot{x * pitch, z * pitch, w * pitch}
		n.at = spot{x, z, w}
		n.loaded = true
		n.hasCaves = false
		n.landform = landformAt(&s.noise, s.seed, p)
		s.sampleSolid(n, p)
	}
	return n
}

func (s *sampler) sampleSolid(n *node, p spot) {
	const step = pitch * fine
	first := max(0, n.height-n.rough+step) / step
	count := max(0, min((n.height+n.rough-1)/step+1, levels)-first)
	crags.place(&s.noise, 0, int(count), s.seed, p, first*pitch)
	s.noise.run(int(count))
	// Crags reach a few levels only. Without them the density falls all the way up, and the floor keeps the lowest two solid.
	depth := int16(bounded(n.height, 0))
	for l := range n.solid.values {
		n.solid.values[l] = depth
		depth -= step
	}
	positive := uint64(1)<<min(max((n.height+step-1)/step, 2), levels-2) - 1
	for i := range count {
		l := first + i
		v := n.solidity(l*pitch, int64(s.noise.value[i]))
		n.solid.values[l] = int16(v)
		positive = positive&^(1<<l) | isPositive(v)<<l
	}
	n.solid.positive = positive
}

// solidRock is the hollowness of a column with no cave.
var solidRock = func() (p profile) {
	for l := range p.values {
		p.values[l] = noCave
	}
	return p
}()

func (s *sampler) sampleHollow(n *node) {
	const first = caveFloor / pitch
	n.hasCaves = true
	p := spot{n.at[0] * pitch, n.at[1] * pitch, n.at[2] * pitch}
	b := &s.noise
	count := max(0, int(n.caveCeiling())/pitch+1-first)
	for i, f := range [...]*field{&tunnelsA, &tunnelsB, &caverns} {
		f.place(b, i*count, count, s.seed, p, caveFloor)
	}
	b.run(3 * count)
	n.hollow = solidRock
	var positive uint64
	for i := range count {
		v := n.hollowness(int64(first+i)*pitch, int64(b.value[i]), int64(b.value[count+i]), int64(b.value[2*count+i]))
		n.hollow.values[first+i] = int16(v)
		positive |= isPositive(v) << i
	}
	n.hollow.positive = positive << first
}
