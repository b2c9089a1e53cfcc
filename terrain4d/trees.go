package terrain4d

import "github.com/hypercut/hypercut/hyper"

// A crown is wide along x, z and w, so most cuts through it would miss one slim trunk and leave it floating.
// A broadleaf therefore stands on several stems that touch at their corners and reach almost to the crown's rim:
// a cut that parts them must meet a stem, and sees it as an ordinary trunk. A conifer's skirt reaches the
// ground instead.

type species uint8

const (
	oak species = iota
	birch
	cherry
	maple
	aspen
	acacia
	spruce
	bush
	cactus
)

// limb is a stem two cells thick along x, z and w, under a lobe of the crown. Lengths are in half cells.
type limb struct {
	at     spot
	radius int64
	drop   int64 // below the top lobe's centre, in cells
}

// The outer limbs stand at the corners of a tetrahedron, the fewest that surround the middle one.
var (
	slim = []limb{
		{spot{0, 0, 0}, 8, 0},
		{spot{4, 4, 4}, 5, 2}, {spot{4, -4, -4}, 5, 2}, {spot{-4, 4, -4}, 5, 3}, {spot{-4, -4, 4}, 5, 2},
	}
	broad = []limb{
		{spot{0, 0, 0}, 10, 0},
		{spot{4, 4, 4}, 6, 2}, {spot{4, -4, -4}, 7, 1}, {spot{-4, 4, -4}, 6, 2}, {spot{-4, -4, 4}, 6, 2},
	}
)

var speciesTable = [...]struct {
	wood, leaves hyper.Block
	limbs        []limb
	height       int64 // the least, to the top lobe's centre or a conifer's tip
	stretch      int64 // of the lobes along y, in eighths
	reach        int64
}{
	oak:    {Wood, Leaves, broad, 7, 7, 5},
	birch:  {Birch, Leaves, slim, 7, 10, 5},
	cherry: {Wood, Blossom, broad, 7, 6, 5},
	maple:  {Wood, Amber, broad, 7, 8, 5},
	aspen:  {Birch, Amber, slim, 7, 10, 5},
	acacia: {Wood, Leaves, broad, 8, 4, 5},
	spruce: {Wood, Needles, nil, 12, 0, 5},
	bush:   {Wood, Leaves, nil, 0, 0, 3},
	cactus: {Cactus, Cactus, nil, 3, 0, 1},
}

// treeGrid is the side of the cubes, each of which may have one tree.
const treeGrid = 9

// densestWood is the most of its sites, in per cent, on which a biome may grow trees.
const densestWood = 80

func placeTree(f *feature, at site) bool {
	b := &biomes[at.biome]
	f.variant = b.species[f.roll(0, 4)]
	r := speciesTable[f.variant].reach
	f.Reach = hyper.Cell{r, tallestTree, r, r}
	return at.fertile && f.roll(1, densestWood) < b.trees
}

// roots is how far below a tree's own ground a stem goes on looking for some.
const roots = 9

// treeSide is how many columns across the widest tree is.
const treeSide = 10

// crownColumn is a broadleaf's share of one column, in heights from its top lobe's centre.
type crownColumn struct {
	low, high int8 // its leaves
	stem      int8 // where its stem ends; 0 for none
}

// crowns holds every broadleaf's columns, by half cells from its centre.
var crowns = func() (all [len(speciesTable)][treeSide][treeSide][treeSide]crownColumn) {
	for kind, s := range speciesTable {
		for i := range int64(treeSide * treeSide * treeSide) {
			at := spot{i % treeSide, i / treeSide % treeSide, i / (treeSide * treeSide)}
			c := crownColumn{low: 99, high: -99}
			for _, l := range s.limbs {
				var dd int64
				for a := range at {
					d := 2*at[a] - (treeSide - 1) - l.at[a]
					dd += d * d
				}
				if rest := l.radius*l.radius - dd; rest > 0 {
					// Crowns are domed above and flatter below.
					half := isqrt(rest*s.stretch*s.stretch) + 12
					c.low = min(c.low, int8(-l.drop-half/24))
					c.high = max(c.high, int8(-l.drop+half/16))
				}
				if dd == 3 {
					c.stem = int8(-l.drop - 1)
				}
			}
			all[kind][at[2]][at[1]][at[0]] = c
		}
	}
	return all
}()

// treetops has for each species how far above its height a tree reaches.
var treetops = func() (tops [len(speciesTable)]int64) {
	for kind := range tops {
		for i := range treeSide * treeSide * treeSide {
			tops[kind] = max(tops[kind], 1, int64(crowns[kind][i/(treeSide*treeSide)][i/treeSide%treeSide][i%treeSide].high))
		}
	}
	tops[bush] = 3
	return tops
}()

// treeHeight returns how far above its ground a tree's top lobe is centred, or its tip is.
func (f *feature) treeHeight() int64 {
	least := speciesTable[f.variant].height
	switch f.variant {
	case spruce:
		return least + f.roll(2, 7)
	case bush:
		return least
	}
	return least + f.roll(2, 4)
}

func (f *feature) stampTree(cells []hyper.Block, x, z, w int64) {
	// Half cells, from the corner that the tree is centred on.
	x, z, w = 2*x+1, 2*z+1, 2*w+1
	dd := x*x + z*z + w*w
	if max(abs(x), abs(z), abs(w)) >= treeSide {
		return
	}
	s := &speciesTable[f.variant]
	ground := f.Centre[hyper.Y]
	switch f.variant {
	case spruce:
		f.stampConifer(cells, dd)
	case bush:
		if dd < 30 {
			fillAir(cells, ground-3, ground+(isqrt(30-dd)+1)/2, s.leaves)
		}
	case cactus:
		if dd == 3 {
			fillAir(cells, ground-2, ground+f.treeHeight(), s.wood)
		}
	default:
		mirrored := func(v int64, bit int) int64 { return (v ^ -int64(f.dice>>bit&1) + treeSide) >> 1 }
		c := crowns[f.variant][mirrored(w, 48)][mirrored(z, 49)][mirrored(x, 50)]
		top := ground + f.treeHeight()
		fillAir(cells, top+int64(c.low), top+int64(c.high), s.leaves)
		if c.stem != 0 {
			growStem(cells, ground-roots, top+int64(c.stem), s.wood)
		}
	}
}

// stampConifer draws a cone in tiers, given the column's squared distance from its axis in half cells.
func (f *feature) stampConifer(cells []hyper.Block, dd int64) {
	const radius = 9
	if dd >= radius*radius {
		return
	}
	s := &speciesTable[f.variant]
	ground := f.Centre[hyper.Y]
	height := f.treeHeight()
	// The trunk's columns are sqrt 3 from the axis, and reach the tip.
	rise := min(height, height*(radius*sub-isqrt(dd*sub*sub))/((radius-2)*sub))
	skirt := ground + 2
	if dd > 30 {
		skirt = ground - 1
	}
	tip := ground + 1 + rise
	fillAir(cells, skirt, tip, s.leaves)
	if dd == 3 {
		growStem(cells, ground-roots, ground+height/2, s.wood)
	}
}

// growStem grows down from high through air and leaves, to the ground or to low.
func growStem(cells []hyper.Block, low, high int64, wood hyper.Block) {
	for y := min(high, int64(len(cells))) - 1; y >= low; y-- {
		switch cells[y] {
		case hyper.Air, hyper.Water, Leaves, Needles, Blossom, Amber, Wood, Birch:
			cells[y] = wood
		default:
			return
		}
	}
}
