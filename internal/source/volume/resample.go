package volume

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/slice"
)

// maxResampled is the most values that a section may have.
const maxResampled = 1_000_000_000

// Section is a volume's values at the centres of the unit cubes of a cut's own grid, indexed [a, b, c]. It is the
// smallest such array that holds the volume's part of the cut, and its values outside the volume are NaN.
type Section struct {
	*Sampler
	// ValueBytes is the size of the floats that the values need.
	ValueBytes int
	smooth     bool
}

// Resample returns the volume's section by a cut. With smooth, its values are interpolated, and otherwise the nearest.
// No value is read until it is written.
func (v *Volume) Resample(cut *slice.Cut, smooth bool) (*Section, error) {
	if slices.ContainsFunc(v.Survey.Labels, func(n Number) bool { return n.rest != 0 }) {
		return nil, errors.New("the volume has labels of over 53 bits, which a section's floats would run together; renumber them first")
	}
	g, meets := v.Cubes(cut, 1)
	if !meets {
		return nil, errors.New("the cut misses the volume")
	}
	if g.Count() > maxResampled {
		return nil, fmt.Errorf("the section has %d values, and the limit is %d", g.Count(), maxResampled)
	}
	s := &Section{Sampler: v.Sampler(g, 0), ValueBytes: 4, smooth: smooth}
	if v.Array.Needs64Bits() {
		s.ValueBytes = 8
	}
	return s, nil
}

// Needs64Bits reports whether a float of 32 bits could not hold every value exactly.
func (a *Array) Needs64Bits() bool {
	e := a.element
	return a.isScaled() || e.Size == 8 || e.Size == 4 && e.Kind != 'f'
}

// IndexToSource has a row for each of the array's axes. Times (a, b, c, 1), it gives the index that an element is read at.
func (s *Section) IndexToSource() (rows [][4]float64) {
	for i := range s.level.Rank {
		rows = append(rows, [4]float64{s.steps[0][i].float(), s.steps[1][i].float(), s.steps[2][i].float(), s.first[i].float() - 0.5})
	}
	return rows
}

// Spacing returns how far through space a step along each of its axes goes. It is 1, with no unit, if the file does not say.
// A step that is all in time counts as long as the longest.
func (s *Section) Spacing() (spacing slice.Vec, unit string) {
	var lengths [3]Length
	for axis := range lengths {
		lengths[axis] = s.volume.Length(s.axis(axis))
	}
	first := slices.MaxFunc(lengths[:], func(one, other Length) int { return cmp.Compare(one.Size, other.Size) })
	for axis, length := range lengths {
		if length.Size == 0 {
			length = first
		}
		size, ok := dataset.Convert(length.Size, length.Unit, first.Unit)
		if !ok || length.InElements || size == 0 {
			return slice.Vec{1, 1, 1}, ""
		}
		spacing[axis] = size
	}
	return spacing, first.Unit
}

// InScanner returns where the section's first element is in a scanner's space, and the steps along its axes there, in the unit of
// its Spacing. It reports false unless the array is a scan, and the section fills some of that space.
func (s *Section) InScanner() (origin slice.Vec, steps [3]slice.Vec, ok bool) {
	origin = s.level.origin
	for i, row := range s.IndexToSource() {
		element := s.level.axes[i].Direction.Scale(s.level.axes[i].Step)
		origin = origin.Add(element.Scale(row[3]))
		for axis := range steps {
			steps[axis] = steps[axis].Add(element.Scale(row[axis]))
		}
	}
	spacing, unit := s.Spacing()
	filled := math.Abs(steps[0].Cross(steps[1]).Dot(steps[2]))
	return origin, steps, unit != "" && filled > 1e-3*spacing[0]*spacing[1]*spacing[2] && isFinite(origin.Len())
}

// slabBytes is about the most of a section that is in memory.
const slabBytes = 128 << 20

// WriteValues writes them as little-endian floats, in C's order or with a the fastest. It tells of each that it has written.
func (s *Section) WriteValues(w io.Writer, firstFastest bool, wrote func(values int64)) error {
	slowest, fastest := 0, 2
	if firstFastest {
		slowest, fastest = 2, 0
	}
	var strides [3]int
	strides[fastest], strides[1] = s.ValueBytes, s.ValueBytes*s.Size[fastest]
	strides[slowest] = strides[1] * s.Size[1]
	thickness := min(max(slabBytes/strides[slowest], 1), s.Size[slowest])
	room := make([]byte, thickness*strides[slowest])
	for slab := (span{high: s.Size}); slab.low[slowest] < s.Size[slowest]; slab.low[slowest] += thickness {
		slab.high[slowest] = min(slab.low[slowest]+thickness, s.Size[slowest])
		data := room[:(slab.high[slowest]-slab.low[slowest])*strides[slowest]]
		if err := s.fill(data, slab, strides); err != nil {
			return err
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
		wrote(int64(len(data) / s.ValueBytes))
	}
	return nil
}

func (s *Section) fill(data []byte, slab span, strides [3]int) error {
	for at := 0; at < len(data); at += s.ValueBytes {
		s.put(data[at:], math.NaN())
	}
	return s.visitSpan(context.Background(), slab, func(run Run) {
		at := 0
		for axis, stride := range strides {
			at += (run.At[axis] - slab.low[axis]) * stride
		}
		for _, bits := range run.Bits {
			value := s.volume.number(bits).Value
			if s.smooth && !math.IsNaN(value) {
				value = s.interpolate(run.At)
			}
			s.put(data[at:], value)
			at += strides[s.Along]
			run.At[s.Along]++
		}
	})
}

func (s *Section) put(into []byte, value float64) {
	if s.ValueBytes == 8 {
		binary.LittleEndian.PutUint64(into, math.Float64bits(value))
	} else {
		binary.LittleEndian.PutUint32(into, math.Float32bits(float32(value)))
	}
}
