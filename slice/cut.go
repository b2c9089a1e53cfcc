package slice

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// NormalScale is the length of a cut's integer normal, to within rounding.
const NormalScale = 1_000_000

// Cut is a hyperplane with three axes in it. Cuts are equal under == exactly when they are the same.
type Cut struct {
	// The plane is normal . p = level + 1/2. The half keeps lattice corners off it.
	normal [4]int64
	level  int64
	frame  hyper.Frame
}

// Through returns the cut at those angles that passes through p, to within a millionth of a cell.
func Through(p hyper.Point, angles hyper.Angles) Cut {
	f := angles.Frame()
	var c Cut
	for a, n := range f.N {
		c.normal[a] = int64(math.Round(n * NormalScale))
	}
	// The rounded normal is the true one from here on, so the axes are fitted to it.
	n := hyper.Cell(c.normal).Vec().Unit()
	up := without(f.Up, n).Unit()
	u := without(without(f.U, n), up).Unit()
	v := without(without(without(f.V, n), up), u).Unit()
	c.frame = hyper.Frame{U: u, Up: up, V: v, N: n}
	c.level = c.levelThrough(p)
	return c
}

// without returns the part of v that is at right angles to a unit vector.
func without(v, unit hyper.Vec) hyper.Vec { return v.Sub(unit.Scale(v.Dot(unit))) }

// height returns normal . p as a whole part and a fraction. Cells and fractions are summed apart: together they
// would overflow.
func (c *Cut) height(p hyper.Point) (whole int64, frac hyper.Fixed) {
	for a, n := range c.normal {
		cell, f := p[a].Split()
		whole += n * cell
		frac += hyper.Fixed(n) * f
	}
	carry, frac := frac.Split()
	return whole + carry, frac
}

// levelThrough is the one place that settles ties (law 2): a point exactly between two levels takes the one towards
// the high side of the normal's first axis.
func (c *Cut) levelThrough(p hyper.Point) int64 {
	whole, frac := c.height(p)
	for _, n := range c.normal {
		if n < 0 && frac == 0 {
			return whole - 1
		}
		if n != 0 {
			break
		}
	}
	return whole
}

// Frame returns the cut's axes and unit normal.
func (c *Cut) Frame() hyper.Frame { return c.frame }

// Normal returns the integer normal that defines the cut.
func (c *Cut) Normal() [4]int64 { return c.normal }

// Level returns the integer k for which the cut is Normal . (p - corner) = k + 1/2.
func (c *Cut) Level(corner hyper.Cell) int64 {
	n := &c.normal
	return c.level - n[0]*corner[0] - n[1]*corner[1] - n[2]*corner[2] - n[3]*corner[3]
}

// Meets reports whether the cut passes through a region.
func (c *Cut) Meets(r hyper.Region) bool {
	rem := c.Level(r.Min)
	var low, high int64
	for a, n := range c.normal {
		span := n * (r.Max[a] - r.Min[a])
		low += min(span, 0)
		high += max(span, 0)
	}
	return low <= rem && rem < high
}

// Distance returns how far p is from the cut, positive on the side that the normal points to.
func (c *Cut) Distance(p hyper.Point) float64 {
	whole, frac := c.height(p)
	return (float64(whole-c.level) - 0.5 + frac.Float()) / hyper.Cell(c.normal).Vec().Len()
}

// Lift returns an offset within the cut as an offset in the lattice.
func (c *Cut) Lift(v Vec) hyper.Vec {
	return c.frame.U.Scale(v[0]).Add(c.frame.Up.Scale(v[1])).Add(c.frame.V.Scale(v[2]))
}

// Project returns the part of a lattice offset that lies within the cut.
func (c *Cut) Project(v hyper.Vec) Vec {
	return Vec{v.Dot(c.frame.U), v.Dot(c.frame.Up), v.Dot(c.frame.V)}
}

// To4D returns the point of the cut with coordinates v. They count from the cut's point nearest the lattice's origin.
func (c *Cut) To4D(v Vec) hyper.Point {
	return hyper.Point{}.Add(c.origin().Add(c.Lift(v)))
}

// To3D returns the coordinates of the cut's point nearest to p.
func (c *Cut) To3D(p hyper.Point) Vec { return c.Project(p.Sub(hyper.Point{})) }

// origin returns the cut's point nearest the lattice's origin.
func (c *Cut) origin() hyper.Vec { return c.frame.N.Scale(-c.Distance(hyper.Point{})) }
