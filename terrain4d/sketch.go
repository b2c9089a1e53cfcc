package terrain4d

import "github.com/hypercut/hypercut/hyper"

// sketch is paint for a column that has no neighbours to share nodes with, and that stands for side columns each way. It
// takes the noise at the column itself and leaves the caves out. All is rock below low, and air from high up.
func (s *sampler) sketch(cells *stack, at *spot, side int64) (low, high int64) {
	land := landformAt(&s.noise, s.seed, *at)
	solid := s.solidAt(&land, at)
	dice := hash(s.seed, at[0], at[1], at[2])
	layGround(cells, &solid, land.climate, dice)

	ground := solid.top()
	_, low = solid.run(0)
	high = max(ground, SeaLevel)
	if s.sketchTrees(cells, at, land.climate, ground, side) {
		high += tallestTree
	}
	for i := range s.nearby {
		if f := &s.nearby[i]; f.reaches(*at, *at) {
			f.stamp(cells, at)
			high = max(high, f.Centre[hyper.Y]+f.Reach[hyper.Y]+1)
		}
	}
	return low, high
}

// solidAt returns which cells of a column are ground.
func (s *sampler) solidAt(land *landform, at *spot) (solid column) {
	if land.rough == 0 {
		return columnBelow((land.height + fine - 1) / fine)
	}
	// The density is linear outside these levels, and the first of them is in the ground.
	const step = pitch * fine
	first := max(0, land.height-land.rough-1) / step
	count := min((land.height+land.rough)/step+2, levels) - first
	crags.place(&s.noise, 0, int(count), s.seed, *at, first*pitch)
	s.noise.run(int(count))
	solid = columnBelow(first * pitch)
	above := land.solidity(first*pitch, int64(s.noise.value[0]))
	for i := range count - 1 {
		y := (first + i) * pitch
		below := above
		above = land.solidity(y+pitch, int64(s.noise.value[i+1]))
		for k := range int64(pitch) {
			solid[y/64] |= isPositive((pitch-k)*below+k*above) << (y%64 + k)
		}
	}
	return solid
}

// tallestTree is how far above its ground a tree may reach.
const tallestTree = 20

// sketchTrees stamps the trees that reach a column, and reports whether there are any. To spare a survey for each, it takes
// the column's own ground and climate for theirs. So a forest keeps its cover and its colours at any scale.
func (s *sampler) sketchTrees(cells *stack, at *spot, c climate, ground, side int64) (some bool) {
	if ground <= SeaLevel+2 || c.rocky > 512 {
		return false
	}
	k := &kinds[Tree]
	var first, last spot
	for a, v := range at {
		first[a] = floorDiv(v-k.reach+1, k.grid)
		last[a] = floorDiv(v+k.reach, k.grid)
	}
	for w := first[2]; w <= last[2]; w++ {
		for z := first[1]; z <= last[1]; z++ {
			for x := first[0]; x <= last[0]; x++ {
				centre, dice, tried := s.try(Tree, x, z, w)
				dx, dz, dw := 2*(at[0]-centre[0])+1, 2*(at[1]-centre[1])+1, 2*(at[2]-centre[2])+1
				if !tried || dx*dx+dz*dz+dw*dw > widestCrown*widestCrown {
					continue
				}
				tree := feature{Feature: Feature{Kind: Tree, Centre: hyper.Cell{centre[0], ground, centre[1], centre[2]}}, dice: mix(dice + 1)}
				if placeTree(&tree, c.siteAt(ground, hash(s.seed, centre[0], centre[1], centre[2]))) {
					tree.stamp(cells, at)
					some = true
				}
			}
		}
	}
	if some && side > 2 {
		lowerCrown(cells, ground)
	}
	return some
}

// widestCrown is how far leaves may be from their tree's axis, in half cells.
const widestCrown = 14

// lowerCrown brings the leaves over some ground down to it. In cells wider than a trunk, most crowns would float.
func lowerCrown(cells *stack, ground int64) {
	for top := min(ground+tallestTree, Height-1); top >= ground; top-- {
		if cells[top] != hyper.Air {
			fill(cells, ground, top, cells[top])
			return
		}
	}
}
