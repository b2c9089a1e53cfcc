package volume

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Grid is points of a cut that are evenly spaced along its own axes.
type Grid struct {
	Cut slice.Cut
	// First is the point [0, 0, 0], in the cut's coordinates. A step may be negative.
	First, Step slice.Vec
	Size        [3]int
}

// Count returns how many points it has.
func (g *Grid) Count() int { return g.Size[0] * g.Size[1] * g.Size[2] }

// Point returns one of them, in the cut's coordinates.
func (g *Grid) Point(at [3]int) (p slice.Vec) {
	for axis, n := range at {
		p[axis] = g.First[axis] + float64(n)*g.Step[axis]
	}
	return p
}

// axis returns one of the cut's, in the lattice.
func (g *Grid) axis(axis int) hyper.Vec {
	var unit slice.Vec
	unit[axis] = 1
	return g.Cut.Lift(unit)
}

// Cubes returns the centres of the fewest cubes of a cut's own grid that hold the volume's part of the cut. It reports false if
// the cut misses the volume.
func (v *Volume) Cubes(cut *slice.Cut, side float64) (Grid, bool) {
	g := Grid{Cut: *cut, Step: slice.Vec{side, side, side}}
	faces := cut.Solid(v.Region, hyper.Point{})
	if len(faces) == 0 {
		return g, false
	}
	for axis := range g.Size {
		low, high := math.Inf(1), math.Inf(-1)
		for _, face := range faces {
			for _, corner := range face {
				low, high = min(low, corner[axis]), max(high, corner[axis])
			}
		}
		first := math.Ceil(low/side - 0.5)
		g.First[axis] = (first + 0.5) * side
		g.Size[axis] = max(int(math.Ceil(high/side-0.5)-first), 1)
	}
	return g, true
}

// cellsPer returns how far along the lattice one element of a level goes along one of its axes. It is negative if that is flipped.
func (v *Volume) cellsPer(level *Array, axis int) float64 {
	cells := v.Layout.Spacing[axis] * level.spans(axis)
	if v.Layout.Flipped[axis] {
		return -cells
	}
	return cells
}

// IndexOf returns the index at a point of the lattice. It is whole in the middle of an element.
func (v *Volume) IndexOf(p hyper.Vec) (index [4]float64) {
	for i, axis := range v.Layout.Axes {
		index[i] = p[axis]/v.cellsPer(v.Array, i) - 0.5
		if v.Layout.Flipped[i] {
			index[i] += float64(v.Array.Shape[i])
		}
	}
	return index
}

// PointOf is the inverse of [Volume.IndexOf].
func (v *Volume) PointOf(index [4]float64) (p hyper.Vec) {
	origin := v.IndexOf(hyper.Vec{})
	for i, axis := range v.Layout.Axes {
		p[axis] = (index[i] - origin[i]) * v.cellsPer(v.Array, i)
	}
	return p
}

// fixed is a number of elements with fractionBits after its point. Sums of them are exact, here and in a reader's floats, so each
// point of a grid is in just one chunk, and a tie goes the same way for everyone.
type fixed int64

const (
	fractionBits = 40
	oneElement   = fixed(1) << fractionBits
)

func toFixed(elements float64) fixed { return fixed(math.Round(elements * float64(oneElement))) }

func (f fixed) float() float64 { return float64(f) / float64(oneElement) }

// indexMap says where in a level the points of a grid are, from the low corner of its first element.
type indexMap struct {
	first [4]fixed
	steps [3][4]fixed
}

func (v *Volume) indexMapOf(g *Grid, level *Array) (m indexMap) {
	// A cut that is meant to be through the middle of a layer is half a millionth of a cell off.
	const tie = 1e-6
	index := v.IndexOf(g.Cut.To4D(g.First).Sub(hyper.Point{}))
	for i, along := range v.Layout.Axes {
		cells, isConstant := v.cellsPer(level, i), true
		for axis := range m.steps {
			m.steps[axis][i] = toFixed(g.Step[axis] * g.axis(axis)[along] / cells)
			isConstant = isConstant && m.steps[axis][i] == 0
		}
		switch middle := math.Round(index[i]); {
		case isConstant && math.Abs((index[i]-middle)*cells) < tie:
			index[i] = middle
		case cells != math.Round(cells):
			// The centre of a cell may be just between two elements. It is in the one that is higher in the lattice.
			index[i] += math.Copysign(0x1p-26, cells)
		}
		m.first[i] = toFixed((index[i] + 0.5) / level.spans(i))
	}
	return m
}

// at returns where a point is.
func (m *indexMap) at(point [3]int) [4]fixed {
	at := m.first
	for i := range at {
		at[i] += fixed(point[0])*m.steps[0][i] + fixed(point[1])*m.steps[1][i] + fixed(point[2])*m.steps[2][i]
	}
	return at
}
