package polytope

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// isNearlyConvex reports whether the polytope is convex, as far as can be told from coordinates that may each be off
// by as much as rounding. It turns the planes of the cells outward.
//
// Trying every vertex against every cell would cost the square of the file's size. So each cell is tried against its
// own vertices and its neighbours', which finds any sharp dent, and against a sample of the rest, which finds a wide
// shallow one or a surface that winds round twice.
func (p *Polytope) isNearlyConvex(planes []plane, slack, rounding float64) bool {
	middle := meanOf(p.Corners)
	sample := sampleOf(p.Corners, max(32, 4_000_000/len(planes)))
	var own []hyper.Vec
	for i := range planes {
		cell := &planes[i]
		if cell.height(middle) > 0 {
			cell.normal = cell.normal.Scale(-1)
		}
		// Rounding moves a vertex along a unit normal by twice as much at most. It moves the plane too.
		exceeds := func(height float64, v hyper.Vec) bool {
			return height > slack && height > slack+2*rounding*(1+cell.leverage(v))
		}
		isOff := func(v hyper.Vec) bool { return exceeds(math.Abs(cell.height(v)), v) }
		isInFront := func(v hyper.Vec) bool { return exceeds(cell.height(v), v) }
		own = p.appendPoints(own[:0], i)
		if slices.ContainsFunc(own, isOff) || slices.ContainsFunc(sample, isInFront) {
			return false
		}
		for _, face := range p.cells[i] {
			cells := p.cellsAt[face]
			neighbour := cells[0] + cells[1] - int32(i)
			if len(cells) > 2 || slices.ContainsFunc(planes[neighbour].through[:], isInFront) {
				return false
			}
		}
	}
	return true
}

// coversOnce reports whether the surface is in one piece, and has no two cells in the same place. One that goes round
// twice is behind all its facets too, but its sections would count everything double. Points within a grain are one.
func (p *Polytope) coversOnce(grain float64) bool {
	pieces := p.groups(func(_, _ int32) bool { return true })
	if slices.Max(pieces) > 0 {
		return false
	}
	seed := maphash.MakeSeed()
	places := make(map[uint64]bool, len(p.cells))
	var points []hyper.Vec
	for i := range p.cells {
		points = p.appendPoints(points[:0], i)
		// A sum does not depend on the order of the points.
		var place uint64
		for _, point := range points {
			var grains [4]int64
			for axis := range grains {
				grains[axis] = int64(math.Round(point[axis] / grain))
			}
			place += maphash.Comparable(seed, grains)
		}
		if places[place] {
			return false
		}
		places[place] = true
	}
	return true
}

// sampleOf returns no more than a count of points. The golden ratio spreads them, whatever period the list has.
func sampleOf(points []hyper.Vec, count int) []hyper.Vec {
	if len(points) <= count {
		return points
	}
	sample := make([]hyper.Vec, count)
	for i := range sample {
		_, share := math.Modf(float64(i) * math.Phi)
		sample[i] = points[int(share*float64(len(points)))]
	}
	return sample
}
