package terrain4d

import "github.com/hypercut/hypercut/hyper"

// tallestTree is how far above its ground a tree may reach.
const tallestTree = 20

// sketchTrees puts trees on a coarse column, and returns a height that they do not reach. To spare a survey for each, it
// takes the column's own ground and climate for theirs.
func (s *sampler) sketchTrees(cells []hyper.Block, at *spot, c climate, ground, side int64) int64 {
	// These rule out all but a few of the sites that are not fertile.
	if ground <= SeaLevel+2 || ground >= 110 || c.rocky > 512 {
		return 0
	}
	if side >= treeSide-2 {
		return s.sketchCanopy(cells, at, c, ground)
	}
	if !s.stampTrees(cells, at, c, ground) {
		return 0
	}
	top := ground + tallestTree
	for top > ground && cells[top-1] == hyper.Air {
		top--
	}
	// Wide columns miss most trunks, so each gets one that has the thick of a crown over it.
	const thick = 5
	if side > 2 && top > ground+thick && cells[top-thick] != hyper.Air {
		fillAir(cells, ground, top, Wood)
	}
	return top
}

// treeSite is what was tried in one cube of the trees' grid.
type treeSite struct {
	cube, centre  spot
	dice          uint64
	known, sprout bool
}

// treeSites remembers them for the coarse columns in hand, each of which is in reach of eight.
type treeSites [8 * 8 * 8]treeSite

// stampTrees stamps the very trees that reach a column, and reports whether there are any.
func (s *sampler) stampTrees(cells []hyper.Block, at *spot, c climate, ground int64) (some bool) {
	// In half cells, a little less than the widest crown.
	const widest = 13
	k := &kinds[Tree]
	var first spot
	for a, v := range at {
		first[a] = floorDiv(v-k.reach+1, treeGrid)
	}
	for i := range int64(8) {
		x, z, w := first[0]+i&1, first[1]+i>>1&1, first[2]+i>>2
		site := &s.trees[x&7|z&7<<3|w&7<<6]
		if !site.known || site.cube[0] != x || site.cube[1] != z || site.cube[2] != w {
			site.cube, site.known = spot{x, z, w}, true
			site.centre, site.dice, site.sprout = s.try(Tree, x, z, w)
		}
		centre := &site.centre
		dx, dz, dw := 2*(at[0]-centre[0])+1, 2*(at[1]-centre[1])+1, 2*(at[2]-centre[2])+1
		if dx*dx+dz*dz+dw*dw > widest*widest || !site.sprout {
			continue
		}
		tree := feature{Feature: Feature{Kind: Tree, Centre: hyper.Cell{centre[0], ground, centre[1], centre[2]}}, dice: mix(site.dice + 1)}
		if placeTree(&tree, c.siteAt(ground, hash(s.seed, centre[0], centre[1], centre[2]))) {
			tree.stamp(cells, at)
			some = true
		}
	}
	return some
}

// crownShares is by species: the per cent of its cube's columns that a tree covers, and about how high it is over them.
var crownShares = [len(speciesTable)]struct{ cover, height int64 }{
	oak: {80, 10}, birch: {50, 10}, cherry: {80, 10}, maple: {80, 11}, aspen: {50, 10}, acacia: {80, 10},
	spruce: {41, 8}, bush: {12, 2}, cactus: {1, 4},
}

// sketchCanopy is for columns as wide as a tree, which would each meet another. It draws lots instead, so that a wood
// keeps its cover, its height and its colours.
func (s *sampler) sketchCanopy(cells []hyper.Block, at *spot, c climate, ground int64) int64 {
	tree := feature{dice: hash(s.seed+1, at[0], at[1], at[2])}
	site := c.siteAt(ground, mix(tree.dice))
	b := &biomes[site.biome]
	kind := b.species[tree.roll(0, 4)]
	crown := &crownShares[kind]
	if !site.fertile || tree.roll(1, 100*100) >= b.trees*crown.cover {
		return 0
	}
	top := ground + crown.height + tree.roll(2, 5) - 1
	fill(cells, ground, top, speciesTable[kind].leaves)
	return top
}
