package hyper

import "fmt"

// Point is a position in the lattice. It is as precise a billion cells out as at the origin.
type Point [4]Fixed

// Cell returns the cell that holds p.
func (p Point) Cell() (c Cell) {
	for a, f := range p {
		c[a], _ = f.Split()
	}
	return c
}

// Add returns p moved by v.
func (p Point) Add(v Vec) Point {
	for a := range p {
		p[a] += ToFixed(v[a])
	}
	return p
}

// Sub returns the vector from q to p.
func (p Point) Sub(q Point) (v Vec) {
	for a := range p {
		v[a] = (p[a] - q[a]).Float()
	}
	return v
}

// InBounds reports whether p is within [MaxCoord] of the origin along every axis.
func (p Point) InBounds() bool {
	for _, f := range p {
		if f < -MaxCoord*Unit || f > MaxCoord*Unit {
			return false
		}
	}
	return true
}

// String writes "x,y,z,w", exactly.
func (p Point) String() string { return fmt.Sprintf("%v,%v,%v,%v", p[X], p[Y], p[Z], p[W]) }
