package volume

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// maxResampled is the most values that a section may have.
const maxResampled = 1_000_000_000

// Section is a volume's values at the centres of the unit cubes of a cut's own grid, indexed [a, b, c]. It is the
// smallest such array that holds the volume's part of the cut, and its values outside the volume are NaN.
type Section struct {
	// First is the low corner of the first cube, in the cut's coordinates.
	First hyper.Cell
	Shape [3]int
	// Wide is set if the values need floats of 64 bits, and not of 32.
	Wide bool

	volume *Volume
	cut    slice.Cut
	smooth bool
}

// Resample returns the volume's section by a cut. With smooth, its values are interpolated, and otherwise the nearest.
// No value is read until Rows is called.
func (v *Volume) Resample(cut *slice.Cut, smooth bool) (*Section, error) {
	if slices.ContainsFunc(v.Survey.Labels, func(n Number) bool { return n.rest != 0 }) {
		return nil, errors.New("the volume has labels of over 53 bits, which a section's floats would run together; renumber them first")
	}
	faces := cut.Solid(v.Region, hyper.Point{})
	if len(faces) == 0 {
		return nil, errors.New("the cut misses the volume")
	}
	s := &Section{Wide: v.Array.needs64Bits(), volume: v, cut: *cut, smooth: smooth}
	for axis := range s.Shape {
		low, high := math.Inf(1), math.Inf(-1)
		for _, face := range faces {
			for _, corner := range face {
				low, high = min(low, corner[axis]), max(high, corner[axis])
			}
		}
		s.First[axis] = int64(math.Ceil(low - 0.5))
		s.Shape[axis] = max(int(math.Ceil(high-0.5))-int(s.First[axis]), 1)
	}
	count := s.Shape[0] * s.Shape[1] * s.Shape[2]
	if count > maxResampled {
		return nil, fmt.Errorf("the section has %d values, and the limit is %d", count, maxResampled)
	}
	return s, nil
}

// needs64Bits reports whether a float of 32 bits could not hold every value exactly.
func (a *Array) needs64Bits() bool {
	e := a.element
	return a.isScaled() || e.size == 8 || e.size == 4 && e.kind != 'f'
}

// Rows yields the values along c for each a and b, in C order. The slice is reused for the next row.
func (s *Section) Rows() iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		row := make([]float64, s.Shape[2])
		for a := range s.Shape[0] {
			for b := range s.Shape[1] {
				for c := range row {
					row[c] = s.valueIn(s.First.Add(hyper.Cell{int64(a), int64(b), int64(c)}))
				}
				if !yield(row) {
					return
				}
			}
		}
	}
}

// Err says whether the rows so far can be trusted, as [Array.Err] does.
func (s *Section) Err() error { return s.volume.Array.Err() }

// valueIn returns the value at the centre of a cube of the cut's grid.
func (s *Section) valueIn(cube hyper.Cell) float64 {
	_, nearest := s.volume.At(s.cut.CubeCell(cube))
	if !s.smooth || math.IsNaN(nearest.Value) {
		return nearest.Value
	}
	centre := slice.Vec{float64(cube[0]) + 0.5, float64(cube[1]) + 0.5, float64(cube[2]) + 0.5}
	return s.volume.Smooth(s.cut.To4D(centre).Sub(hyper.Point{}))
}
