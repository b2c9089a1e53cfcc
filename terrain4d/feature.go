package terrain4d

import "github.com/hypercut/hypercut/hyper"

// Kind is a kind of feature. Where two overlap, the later kind wins.
type Kind uint8

// The kinds of feature.
const (
	Tree     Kind = iota
	Arch          // stone around half of a 2-sphere, which most cuts show as a half ring
	Boulder       // a 4-ball of granite
	Monolith      // a 4-box of basalt
	Landmark      // a tiger or a duocylinder, of gold
	kindCount
)

// Feature is something that stands on the ground.
type Feature struct {
	Kind   Kind
	Centre hyper.Cell
	// Reach is how many cells it may extend from Centre along each axis. A monolith fills all of them, and a boulder
	// is the cells whose centres are within Reach of its own.
	Reach hyper.Cell
}

// feature is a Feature with what decides its details.
type feature struct {
	Feature
	variant species // a tree's; for an arch, which strata
	dice    uint64
}

// Each kind has at most one feature in each cube of a grid over x, z and w.
var kinds = [kindCount]struct {
	grid, reach int64
	percent     uint64 // of the cubes, in which one is tried
	place       func(*feature, site) bool
}{
	Tree:     {treeGrid, 5, densestWood, placeTree},
	Arch:     {104, 20, 34, placeArch},
	Boulder:  {36, 6, 30, placeBoulder},
	Monolith: {88, 7, 42, placeMonolith},
	Landmark: {240, 21, 70, placeLandmark},
}

// Features returns the features of one kind that may reach into a region, whatever its heights.
// The time taken grows with the region's volume.
func (t *Terrain) Features(kind Kind, r hyper.Region) []Feature {
	s := t.borrow()
	defer t.release(s)
	last := r.Max.Sub(hyper.Cell{1, 1, 1, 1})
	var found []Feature
	for _, f := range s.appendKind(nil, kind, spotOf(&r.Min), spotOf(&last)) {
		found = append(found, f.Feature)
	}
	return found
}

// appendFeatures adds all that reach the columns from low to high inclusive, in an order that is the same for any
// bounds, so that overlaps come out the same in every brick. It may leave out some that change nothing under top.
func (s *sampler) appendFeatures(dst []feature, low, high spot, top int64) []feature {
	for kind := range kindCount {
		// Trees are most of the work, and none stands as low as a beach.
		if kind != Tree || top > beachTop-roots {
			dst = s.appendKind(dst, kind, low, high)
		}
	}
	return dst
}

func (s *sampler) appendKind(dst []feature, kind Kind, low, high spot) []feature {
	k := &kinds[kind]
	var first, last spot
	for a := range low {
		first[a] = floorDiv(low[a]-k.reach, k.grid)
		last[a] = floorDiv(high[a]+k.reach, k.grid)
	}
	for w := first[2]; w <= last[2]; w++ {
		for z := first[1]; z <= last[1]; z++ {
			for x := first[0]; x <= last[0]; x++ {
				at, dice, tried := s.try(kind, x, z, w)
				if !tried {
					continue
				}
				f := Feature{kind, hyper.Cell{at[0], 0, at[1], at[2]}, hyper.Cell{k.reach, 0, k.reach, k.reach}}
				if !f.reaches(low, high) {
					continue
				}
				if placed := s.place(f, dice); placed != nil && placed.reaches(low, high) {
					dst = append(dst, *placed)
				}
			}
		}
	}
	return dst
}

// try returns the column at which a feature is tried in one cube of its kind's grid, if one is, and the cube's dice.
func (s *sampler) try(kind Kind, x, z, w int64) (at spot, dice uint64, tried bool) {
	k := &kinds[kind]
	dice = hash(s.seed+16+uint64(kind), x, z, w)
	within := func(shift int) int64 { return int64(dice>>shift&0xffff) * k.grid >> 16 }
	return spot{x*k.grid + within(0), z*k.grid + within(16), w*k.grid + within(32)}, dice, dice>>48*100>>16 < k.percent
}

// heights returns those that the feature may change, from low up to high.
func (f *feature) heights() (low, high int64) {
	middle := f.Centre[hyper.Y]
	if f.Kind == Tree {
		return middle - roots, middle + f.treeHeight() + treetops[f.variant]
	}
	return middle - f.Reach[hyper.Y], middle + f.Reach[hyper.Y] + 1
}

// top returns a height that the feature does not reach.
func (f *feature) top() int64 {
	_, high := f.heights()
	return high
}

// reaches reports whether the feature may touch any of the columns from low to high inclusive.
func (f *Feature) reaches(low, high spot) bool {
	c := &f.Centre
	r := &f.Reach
	return c[hyper.X]+r[hyper.X] >= low[0] && c[hyper.X]-r[hyper.X] <= high[0] &&
		c[hyper.Z]+r[hyper.Z] >= low[1] && c[hyper.Z]-r[hyper.Z] <= high[1] &&
		c[hyper.W]+r[hyper.W] >= low[2] && c[hyper.W]-r[hyper.W] <= high[2]
}

// pick notes which of the features reach the patch, and how high.
func (p *patch) pick(features []feature) {
	p.features = p.features[:0]
	p.reached = [3][patchSide]uint64{}
	p.ceiling = p.ground
	high := spot{p.origin[0] + pitch, p.origin[1] + pitch, p.origin[2] + pitch}
	for i := range features {
		if features[i].reaches(p.origin, high) {
			p.add(&features[i])
		}
	}
}

func (p *patch) add(f *feature) {
	bit := uint64(1) << len(p.features)
	p.features = append(p.features, f)
	p.ceiling = max(p.ceiling, f.top())
	centre, reach := spotOf(&f.Centre), spotOf(&f.Reach)
	for a := range centre {
		middle := centre[a] - p.origin[a]
		for i := max(middle-reach[a], 0); i <= min(middle+reach[a], pitch); i++ {
			p.reached[a][i] |= bit
		}
	}
}

// stamp draws the feature's share of one column.
func (f *feature) stamp(cells []hyper.Block, at *spot) {
	x, z, w := at[0]-f.Centre[hyper.X], at[1]-f.Centre[hyper.Z], at[2]-f.Centre[hyper.W]
	if f.Kind == Tree {
		f.stampTree(cells, x, z, w)
		return
	}
	d := spot{x, z, w}
	switch f.Kind {
	case Arch:
		f.stampArch(cells, d)
	case Boulder:
		f.stampBoulder(cells, d)
	case Monolith:
		f.stampMonolith(cells, d)
	case Landmark:
		f.stampLandmark(cells, d)
	}
}

// roll returns a number below n, from the i-th byte of the feature's dice.
func (f *feature) roll(i int, n int64) int64 { return int64(f.dice>>(8*i)&255) * n >> 8 }

// turned returns an offset with the axes rotated by the dice, so that no shape favours x, z or w.
func (f *feature) turned(d spot) spot {
	k := f.roll(7, 3)
	return spot{d[k], d[(k+1)%3], d[(k+2)%3]}
}
