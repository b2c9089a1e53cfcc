package terrain4d

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// batchSpan is how many patches across the columns of one batch may lie.
const batchSpan = 8

// sampler is one goroutine's working memory. Its caches change how fast cells come, never which.
type sampler struct {
	seed  uint64
	noise noiseBatch
	nodes nodeCache
	sites siteCache
	// members are the places of a batch's columns, by their patches, and used says which of those have any.
	members [batchSpan * batchSpan * batchSpan][]int
	used    []int64
	patch   patch
	// If it is sampled, samples are those of the patch.
	samples samples
	sampled bool
	nearby  []feature
	probe   patch
	scratch stack
	// These serve coarse columns alone.
	landforms *landformCache
	trees     treeSites
}

// stack is the cells of a column from y = 0 to Height.
type stack = [Height]hyper.Block

func spotOf(c *hyper.Cell) spot { return spot{c[hyper.X], c[hyper.Z], c[hyper.W]} }

// fillBatch fills as many of the first columns as lie close together, and returns how many.
func (s *sampler) fillBatch(columns []hyper.Column) int {
	n, low, high := leadingBatch(columns)

	// A column on a node belongs to the patches on both sides, so a brick's halo needs no patches of its own.
	var first, last spot
	for a := range first {
		first[a] = low[a] >> 2
		last[a] = max((high[a]-1)>>2, first[a])
	}
	s.used = s.used[:0]
	var top int64
	for i := range columns[:n] {
		foot := &columns[i].Foot
		top = max(top, foot[hyper.Y]+int64(len(columns[i].Cells)))
		x, z, w := min(foot[hyper.X]>>2, last[0]), min(foot[hyper.Z]>>2, last[1]), min(foot[hyper.W]>>2, last[2])
		slot := x - first[0] + (z-first[1])*batchSpan + (w-first[2])*batchSpan*batchSpan
		if len(s.members[slot]) == 0 {
			s.used = append(s.used, slot)
		}
		s.members[slot] = append(s.members[slot], i)
	}
	s.nearby = s.appendFeatures(s.nearby[:0], low, high, top)
	for _, slot := range s.used {
		s.loadPatch(&s.patch, spot{first[0] + slot%batchSpan, first[1] + slot/batchSpan%batchSpan, first[2] + slot/(batchSpan*batchSpan)})
		s.patch.pick(s.nearby)
		s.fillPatch(columns, s.members[slot])
		s.members[slot] = s.members[slot][:0]
	}
	return n
}

// leadingBatch returns how many of the first columns fit in one batch, and their inclusive bounds.
func leadingBatch(columns []hyper.Column) (n int, low, high spot) {
	low = spotOf(&columns[0].Foot)
	high = low
	for n = range columns {
		foot := &columns[n].Foot
		x, z, w := foot[hyper.X], foot[hyper.Z], foot[hyper.W]
		if (x-low[0])|(high[0]-x)|(z-low[1])|(high[1]-z)|(w-low[2])|(high[2]-w) >= 0 {
			continue
		}
		p := spot{x, z, w}
		l, h := low, high
		for a := range p {
			l[a], h[a] = min(l[a], p[a]), max(h[a], p[a])
			if h[a]>>2-l[a]>>2 >= batchSpan {
				return n, low, high
			}
		}
		low, high = l, h
	}
	return len(columns), low, high
}

// worthSampling is how many columns of a patch make it quicker to sample them all.
const worthSampling = 40

// fillPatch writes those of some columns that are in the patch in hand.
func (s *sampler) fillPatch(columns []hyper.Column, members []int) {
	p := &s.patch
	p.plain.known = false
	// Caves cost the most, and a leaning cut meets many a patch only in the air or under them all.
	mayHaveCave := func(i int) bool {
		foot := columns[i].Foot[hyper.Y]
		return foot < p.ground && foot+int64(len(columns[i].Cells)) > caveFloor-pitch
	}
	if slices.ContainsFunc(members, mayHaveCave) {
		s.loadCaves(p)
	}
	first := &columns[members[0]]
	s.sampled = len(members) >= worthSampling && first.Foot[hyper.Y] < p.ground && len(first.Cells) > sliver
	if s.sampled {
		s.samples.load(p)
	}
	// Passed by pointer: copying an array just after writing its elements stalls the processor.
	at := new(spot)
	for _, i := range members {
		col := &columns[i]
		at[0], at[1], at[2] = col.Foot[hyper.X], col.Foot[hyper.Z], col.Foot[hyper.W]
		y, cells := col.Foot[hyper.Y], col.Cells
		// All is bedrock below the terrain, and air above it.
		for ; y < 0 && len(cells) > 0; y++ {
			cells[0] = Bedrock
			cells = cells[1:]
		}
		switch words := len(cells) &^ 63; {
		case len(cells) == 0 || y >= min(p.ceiling, Height):
		case y == 0 && int64(words) >= min(p.ceiling, Height):
			s.paint(cells[:min(words, Height)], at)
			cells = cells[min(words, Height):]
		case y >= p.ground:
			// What a feature leaves in the air does not depend on the ground below.
			s.scratch = empty
			p.stampFeatures(s.scratch[:], at)
			cells = cells[copy(cells, s.scratch[y:]):]
		case len(cells) <= sliver && s.paintSliver(cells, y, at):
			continue
		default:
			s.paint(s.scratch[:], at)
			cells = cells[copy(cells, s.scratch[y:]):]
		}
		if len(cells) == 1 {
			// It is the halo's, for which a call would cost more.
			cells[0] = hyper.Air
		} else {
			clear(cells)
		}
	}
}
