package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// point is a place in the cut's x and z.
type point struct{ a, c float64 }

// prism is a column of cells as the cut shows it: a convex polygon, counter-clockwise from above, at every height.
type prism struct {
	column  hyper.Cell
	corners [6]slice.Vec
	n       int
	// low and high bound the corners.
	low, high point
	// hidden is set for a true section while cubes are drawn. It stops the eye alone.
	hidden bool
}

// bound works out the prism's bounds from its corners.
func (p *prism) bound() {
	p.low = point{math.Inf(1), math.Inf(1)}
	p.high = point{math.Inf(-1), math.Inf(-1)}
	for _, corner := range p.corners[:p.n] {
		p.low = point{min(p.low.a, corner[0]), min(p.low.c, corner[2])}
		p.high = point{max(p.high.a, corner[0]), max(p.high.c, corner[2])}
	}
}

// margin returns how far a body's middle keeps from the prism.
func (p *prism) margin() float64 {
	if p.hidden {
		return eyeRadius
	}
	return radius
}

// levels returns the lowest and highest of the prism's cells that can stop a body with its soles at a height.
func (p *prism) levels(feet hyper.Fixed) (low, high int64) {
	if p.hidden {
		eye, _ := (feet + EyeHeight).Split()
		return eye, eye
	}
	low, _ = feet.Split()
	high, _ = (feet + height - 1).Split()
	return low, high
}

// near reports whether a point is close enough to the prism's bounds for its clearance to matter.
func (p *prism) near(at point) bool {
	const reach = radius + skin
	return at.a > p.low.a-reach && at.a < p.high.a+reach && at.c > p.low.c-reach && at.c < p.high.c+reach
}

// contains reports whether a point is inside the prism.
func (p *prism) contains(at point) bool {
	if at.a <= p.low.a || at.a >= p.high.a || at.c <= p.low.c || at.c >= p.high.c {
		return false
	}
	from := &p.corners[p.n-1]
	for i := range p.n {
		to := &p.corners[i]
		if (to[2]-from[2])*(at.a-from[0]) < (to[0]-from[0])*(at.c-from[2]) {
			return false
		}
		from = to
	}
	return true
}

// clearance returns how far a point is outside the prism, which is negative inside, and the way out.
func (p *prism) clearance(at point) (distance float64, out point) {
	// tiny keeps a divisor from being zero.
	const tiny = 1e-300
	nearestSquared := math.Inf(1)
	inside := true
	for i := range p.n {
		from, to := &p.corners[i], &p.corners[(i+1)%p.n]
		edge := point{to[0] - from[0], to[2] - from[2]}
		offset := point{at.a - from[0], at.c - from[2]}
		inside = inside && edge.c*offset.a-edge.a*offset.c > 0
		along := min(max((offset.a*edge.a+offset.c*edge.c)/(edge.a*edge.a+edge.c*edge.c+tiny), 0), 1)
		gap := point{offset.a - along*edge.a, offset.c - along*edge.c}
		squared := gap.a*gap.a + gap.c*gap.c
		if squared < nearestSquared {
			nearestSquared = squared
			out = gap
		}
	}
	distance = math.Sqrt(nearestSquared) + tiny
	if inside {
		distance = -distance
	}
	return distance, point{out.a / distance, out.c / distance}
}
