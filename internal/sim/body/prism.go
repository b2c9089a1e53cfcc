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

// touches reports whether a body at a point overlaps the prism.
func (p *prism) touches(at point) bool {
	distance, _ := p.clearance(at)
	return distance < radius
}
