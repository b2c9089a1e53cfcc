package surface

import (
	"cmp"
	"math"

	"github.com/hypercut/hypercut/slice"
)

// Layout says how a surface will be stored. It has to be known first, because corners are rounded to numbers that the
// file holds exactly. The zero Layout is the cut's own coordinates, in 32 bits.
type Layout struct {
	// CellSize is a cell's side in the file's unit, which Unit names. Without them the unit is the cell.
	CellSize float64
	Unit     string
	// ZUp turns the surface a quarter turn about x, so that what was up along y is up along z.
	ZUp bool
	// Centred leaves Origin at 0, so that the coordinates count from the middle of the bounds.
	Centred bool
	// OriginApart says that Origin will not be added to the corners in 32 bits.
	OriginApart bool
}

// String returns what a file's header says of its coordinates.
func (l Layout) String() string {
	up := "y"
	if l.ZUp {
		up = "z"
	}
	return "in " + cmp.Or(l.Unit, "cells") + ", with " + up + " up"
}

func (l Layout) scale() float64 { return cmp.Or(l.CellSize, 1) }

// apply returns an offset in the cut as one in the file.
func (l Layout) apply(v slice.Vec) slice.Vec {
	if l.ZUp {
		v = slice.Vec{v[0], -v[2], v[1]}
	}
	return v.Scale(l.scale())
}

// cellGrain is the finest grain of a surface of cells. It is coarse enough to weld shut the slivers that a cut leaves
// where it passes a millionth of a cell from a lattice corner.
const cellGrain = 1.0 / (1 << 14)

// grain returns the step, in the file's unit, that corners are rounded to. It is a power of two whose multiples 32 bits
// hold exactly as far as reach, and otherwise as near as can be to finest. Both are in cells.
func (l Layout) grain(finest, reach float64) float64 {
	// The margin is for the corners that are moved by a few grains.
	const margin, mantissaBits = 1.0001, 24
	_, wanted := math.Frexp(finest * l.scale())
	_, needed := math.Frexp(reach * l.scale() * margin)
	return math.Ldexp(1, max(wanted-1, needed-mantissaBits))
}

// reachOf returns the largest size of any coordinate of some points.
func reachOf(points ...slice.Vec) (reach float64) {
	for _, p := range points {
		reach = max(reach, math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2]))
	}
	return reach
}
