package polytope

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

// plane is the hyperplane through four of some points, which are chosen to lie far apart.
type plane struct {
	through [4]hyper.Vec
	// axes are at right angles. Each leads off the ones before it, to the next point of through. They are 0 if the
	// points span too little.
	axes   [3]hyper.Vec
	normal hyper.Vec
}

func planeOf(points []hyper.Vec) (p plane) {
	p.through[0] = points[0]
	// widest returns the candidate that is farthest off the axes so far, and the way from them to it.
	widest := func(candidates []hyper.Vec, from hyper.Vec, axes []hyper.Vec) (point, way hyper.Vec) {
		point = from
		for _, candidate := range candidates {
			v := candidate.Sub(from)
			for _, axis := range axes {
				v = v.Sub(axis.Scale(v.Dot(axis)))
			}
			if v.Dot(v) > way.Dot(way) {
				point, way = candidate, v
			}
		}
		return point, way
	}
	for i := range p.axes {
		point, way := widest(points, points[0], p.axes[:i])
		p.through[i+1] = point
		if way.Len() > 1e-150 {
			p.axes[i] = way.Unit()
		}
	}
	_, way := widest([]hyper.Vec{{1}, {1: 1}, {2: 1}, {3: 1}}, hyper.Vec{}, p.axes[:])
	p.normal = way.Unit()
	return p
}

// height returns how far a point is in front of the plane.
func (p *plane) height(v hyper.Vec) float64 { return p.normal.Dot(v.Sub(p.through[0])) }

// leverage returns how far the plane can move at a point, if each of the four that define it moves by 1. It is the sum
// of the sizes of the point's barycentric coordinates.
func (p *plane) leverage(v hyper.Vec) float64 {
	v = v.Sub(p.through[0])
	sum, rest := 0.0, 1.0
	for i, axis := range slices.Backward(p.axes[:]) {
		side := p.through[i+1].Sub(p.through[0])
		share := v.Dot(axis) / side.Dot(axis)
		v = v.Sub(side.Scale(share))
		sum += math.Abs(share)
		rest -= share
	}
	return sum + math.Abs(rest)
}

func meanOf(points []hyper.Vec) (mean hyper.Vec) {
	for _, v := range points {
		mean = mean.Add(v)
	}
	return mean.Scale(1 / float64(len(points)))
}

// sortedRound sorts the numbers of a convex polygon's vertices into their order round it.
func sortedRound(vertices []hyper.Vec, polygon []int32) []int32 {
	points := make([]hyper.Vec, len(polygon))
	for i, number := range polygon {
		points[i] = vertices[number]
	}
	middle := meanOf(points)
	axes := planeOf(points).axes
	angle := func(number int32) float64 {
		v := vertices[number].Sub(middle)
		return math.Atan2(v.Dot(axes[1]), v.Dot(axes[0]))
	}
	slices.SortFunc(polygon, func(a, b int32) int { return cmp.Compare(angle(a), angle(b)) })
	return polygon
}
