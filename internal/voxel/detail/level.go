// Package detail has the levels of detail. A level is a lattice of its own, with larger cells, and a source that shows
// the world in them. So it is meshed, cut and drawn by the same code as the world itself.
package detail

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Level is a level of detail. Level 0 has the world's own cells, and each level after it doubles their side.
type Level uint8

// Levels is how many there are.
const Levels = 10

// Shifts returns the logarithm of a cell's size along each axis. Heights grow less than sides, which keeps the outlines of
// hills. They stop at 4, of which the lakes' height is a multiple, so that water is flat across all levels.
func (l Level) Shifts() hyper.Cell {
	across := int64(l)
	return hyper.Cell{across, min((across+1)/2, 2), across, across}
}

// Size returns how many of the world's cells one of the level's spans along each axis.
func (l Level) Size() (size hyper.Cell) {
	for a, shift := range l.Shifts() {
		size[a] = 1 << shift
	}
	return size
}

// Side returns a cell's size along x, z and w.
func (l Level) Side() float64 { return float64(int64(1) << l) }

// Cell returns the level's cell that holds one of the world's.
func (l Level) Cell(c hyper.Cell) hyper.Cell {
	for a, shift := range l.Shifts() {
		c[a] >>= shift
	}
	return c
}

// Corner returns the lowest of the world's cells in one of the level's.
func (l Level) Corner(c hyper.Cell) hyper.Cell {
	for a, shift := range l.Shifts() {
		c[a] <<= shift
	}
	return c
}

// Middle returns the world's cell in the middle of one of the level's.
func (l Level) Middle(c hyper.Cell) hyper.Cell {
	for a, shift := range l.Shifts() {
		c[a] = c[a]<<shift + 1<<shift>>1
	}
	return c
}

// Region returns the level's cells that hold any of a region of the world.
func (l Level) Region(r hyper.Region) hyper.Region {
	one := hyper.Cell{1, 1, 1, 1}
	return hyper.Region{Min: l.Cell(r.Min), Max: l.Cell(r.Max.Sub(one)).Add(one)}
}

// Heights returns a source's heights in the level's cells.
func (l Level) Heights(src hyper.Source) (low, high int64) {
	low, high = src.Heights()
	shift := l.Shifts()[hyper.Y]
	return (low+1)>>shift - 1, -(-high >> shift)
}

// Pose returns a pose in the level's lattice. Its cut is the same hyperplane, to a millionth of a cell and of a radian.
func (l Level) Pose(p slice.Pose) slice.Pose {
	for a, shift := range l.Shifts() {
		p.Eye[a] >>= shift
	}
	// Cells that are lower than they are wide make the cut lean less.
	if size := l.Size(); p.Angles.YW != 0 && size[hyper.Y] != size[hyper.X] {
		sin, cos := p.Angles.YW.Sincos()
		p.Angles.YW = hyper.Radians(math.Atan2(sin*float64(size[hyper.Y]), cos*float64(size[hyper.X])))
	}
	return p
}
