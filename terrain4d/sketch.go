package terrain4d

import "github.com/hypercut/hypercut/hyper"

// sketch is paint for a coarse column, which stands for side columns each way. It leaves the caves out. All is rock below
// low, and air from high up.
func (s *sampler) sketch(cells []hyper.Block, coarse *spot, side int64) (low, high int64) {
	// These are filled in place: copying an array just after writing its elements stalls the processor.
	var (
		at    spot
		land  landform
		solid column
	)
	at.setMiddle(coarse, side)
	s.coarseLandform(&land, coarse, side)
	if side >= 8 && land.rough >= 4*fine {
		// A mean over such wide columns would wear the ridges down.
		land = landformAt(&s.noise, s.seed, at)
	}
	s.findSolid(&solid, &land, &at)
	layRock(cells, &solid, land.rock())
	cover := layCover(cells, &solid, land.climate, hash(s.seed, at[0], at[1], at[2]))

	ground := solid.top()
	low = solid.next(0, ^uint64(0))
	if cover != 0 && low == ground && !land.arid() {
		// A slope makes taller steps of wider columns, and its cover must reach down them. Dry country keeps its bands.
		low -= min(side+3, 16)
		fill(cells, low, ground, cover)
	}
	high = max(ground, SeaLevel, s.sketchTrees(cells, &at, land.climate, ground, side))
	for i := range s.nearby {
		if f := &s.nearby[i]; f.reaches(at, at) {
			f.stamp(cells, &at)
			high = max(high, f.top())
		}
	}
	return low, high
}

// setMiddle makes p the terrain's column in the middle of a coarse one.
func (p *spot) setMiddle(coarse *spot, side int64) *spot {
	for a := range p {
		p[a] = coarse[a]*side + side/2
	}
	return p
}

// landformCache holds the lie of the land at every second coarse column along each axis, for the last few stacks.
type landformCache [1 << 12]struct {
	at   spot  // in twos of columns
	side int64 // 0 if it holds nothing
	landform
}

// coarseLandform sets a zero landform to the mean of those around a coarse column.
func (s *sampler) coarseLandform(mean *landform, at *spot, side int64) {
	if s.landforms == nil {
		s.landforms = new(landformCache)
	}
	for w := at[2] >> 1; w <= (at[2]+1)>>1; w++ {
		for z := at[1] >> 1; z <= (at[1]+1)>>1; z++ {
			for x := at[0] >> 1; x <= (at[0]+1)>>1; x++ {
				e := &s.landforms[uint64(x+z*17+w*293)%uint64(len(s.landforms))]
				if e.side != side || e.at[0] != x || e.at[1] != z || e.at[2] != w {
					e.at, e.side = spot{x, z, w}, side
					e.landform = landformAt(&s.noise, s.seed, *new(spot).setMiddle(&spot{2 * x, 2 * z, 2 * w}, side))
				}
				mean.height += e.height
				mean.rough += e.rough
				mean.warm += e.warm
				mean.wet += e.wet
				mean.rocky += e.rocky
			}
		}
	}
	halvings := at[0]&1 + at[1]&1 + at[2]&1
	mean.height >>= halvings
	mean.rough >>= halvings
	mean.warm >>= halvings
	mean.wet >>= halvings
	mean.rocky >>= halvings
}

// findSolid sets the cells of a column that are ground.
func (s *sampler) findSolid(solid *column, land *landform, at *spot) {
	// Crags this low move the surface by less than a cell.
	if land.rough < 3*fine {
		solid.setBelow((land.height + fine - 1) / fine)
		return
	}
	// The noise is all but never strong enough to reach past half of its bound.
	const step = pitch * fine
	first := max(0, land.height-land.rough/2) / step
	count := min((land.height+land.rough/2)/step+2, levels) - first
	crags.place(&s.noise, 0, int(count), s.seed, *at, first*pitch)
	s.noise.run(int(count))
	solid.setBelow(first * pitch)
	above := land.solidity(first*pitch, int64(s.noise.value[0]))
	for i := range count - 1 {
		y := (first + i) * pitch
		below := above
		above = land.solidity(y+pitch, int64(s.noise.value[i+1]))
		span := isPositive(below) | isPositive(3*below+above)<<1 | isPositive(below+above)<<2 | isPositive(below+3*above)<<3
		solid[y/64] |= span << (y % 64)
	}
}
