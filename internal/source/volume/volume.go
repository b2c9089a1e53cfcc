package volume

import (
	"fmt"
	"math"
	"runtime/debug"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Layout says, for each array axis, which of the lattice's it lies along, which way, and how many cells an element is.
type Layout struct {
	Axes    [4]int
	Flipped [4]bool
	Spacing [4]float64
}

// Upright makes element [i, j, k, l] cell (i, j, k, l).
var Upright = Layout{Axes: [4]int{hyper.X, hyper.Y, hyper.Z, hyper.W}, Spacing: [4]float64{1, 1, 1, 1}}

// Volume is an array in the lattice, from the origin on.
type Volume struct {
	Array     *Array
	Layout    Layout
	Survey    Survey
	Threshold Threshold
	Region    hyper.Region

	// solid is the threshold in the array's own precision.
	solid Threshold
	// For each lattice axis and each cell along it, these hold the element's index and what that adds to its byte offset.
	indices, offsets [4][]int
	// blocks is indexed by an element's bits, if it has 16 or fewer.
	blocks []hyper.Block
}

// New lays an array out.
func New(a *Array, l Layout, s Survey, t Threshold) (*Volume, error) {
	v := &Volume{Array: a, Layout: l, Survey: s, Threshold: t, solid: a.inOwnPrecision(t)}
	for i, axis := range l.Axes {
		cells := max(math.Round(float64(a.Shape[i])*l.Spacing[i]), 1)
		if !(cells <= MaxSide) {
			return nil, fmt.Errorf("its spacing makes it %.0f cells along %c, and the limit is %d; give a smaller --spacing",
				cells, "xyzw"[axis], MaxSide)
		}
		v.Region.Max[axis] = int64(cells)
		for c := range int(cells) {
			index := min(int((float64(c)+0.5)/l.Spacing[i]), a.Shape[i]-1)
			if l.Flipped[i] {
				index = a.Shape[i] - 1 - index
			}
			v.indices[axis] = append(v.indices[axis], index)
			v.offsets[axis] = append(v.offsets[axis], index*a.strides[i])
		}
	}
	if a.element.size <= 2 {
		v.blocks = make([]hyper.Block, 1<<(8*a.element.size))
		for bits := range v.blocks {
			v.blocks[bits] = v.Block(v.number(uint64(bits)))
		}
	}
	return v, nil
}

// number returns what an element's bits stand for in this volume.
func (v *Volume) number(bits uint64) Number {
	n := v.Array.number(bits)
	if v.Survey.rounds {
		return n.rounded()
	}
	return n
}

// Block returns what a number becomes. NaN is air.
func (v *Volume) Block(n Number) hyper.Block {
	s, value := &v.Survey, n.Value
	switch {
	case !v.solid.Holds(value):
		return hyper.Air
	case s.Values == config.Continuous:
		return v.level(value)
	case s.Values == config.Blocks && value >= 0 && value < 255 && block.Table[int(value)].Name != "":
		return hyper.Block(value)
	default:
		return block.Label(s.labelNumber(n))
	}
}

// level returns the colour map's block for a continuous value.
func (v *Volume) level(value float64) hyper.Block {
	s := &v.Survey
	return block.Level((min(max(value, s.Low), s.High) - s.Low) / max(s.High-s.Low, math.SmallestNonzeroFloat64))
}

// Paint fills some columns of air that lie within the region.
func (v *Volume) Paint(columns []hyper.Column) {
	defer v.Array.recoverFault(debug.SetPanicOnFault(true))
	// A few heights of all the columns at a time: in C order, neighbouring columns share their cache lines.
	const rows = 8
	a := v.Array
	var lastBits uint64
	last := v.Block(v.number(lastBits))
	for first, more := 0, true; more; first += rows {
		more = false
		for i := range columns {
			col := &columns[i]
			if len(col.Cells) <= first {
				continue
			}
			more = true
			cells := col.Cells[first:min(first+rows, len(col.Cells))]
			foot := v.offsets[hyper.X][col.Foot[hyper.X]] + v.offsets[hyper.Z][col.Foot[hyper.Z]] + v.offsets[hyper.W][col.Foot[hyper.W]]
			for y, offset := range v.offsets[hyper.Y][int(col.Foot[hyper.Y])+first:][:len(cells)] {
				switch a.element.size {
				case 1:
					cells[y] = v.blocks[a.data[foot+offset]]
				case 2:
					cells[y] = v.blocks[a.bits(foot+offset)]
				default:
					// Labels and backgrounds come in runs, which are decoded once.
					if bits := a.bits(foot + offset); bits != lastBits {
						lastBits = bits
						last = v.Block(v.number(bits))
					}
					cells[y] = last
				}
			}
		}
	}
}

// At returns the array's index and number in a cell. Outside the array its value is NaN.
func (v *Volume) At(c hyper.Cell) (index [4]int, n Number) {
	defer v.Array.recoverFault(debug.SetPanicOnFault(true))
	// This is also the result if the file has been cut short.
	n.Value = math.NaN()
	if !v.Region.Contains(c) {
		return index, n
	}
	at := 0
	for i, axis := range v.Layout.Axes {
		index[i] = v.indices[axis][c[axis]]
		at += v.offsets[axis][c[axis]]
	}
	return index, v.number(v.Array.bits(at))
}

// Smooth returns the value at a point of the region, interpolated between the middles of the sixteen elements around it.
func (v *Volume) Smooth(p hyper.Vec) (value float64) {
	defer v.Array.recoverFault(debug.SetPanicOnFault(true))
	a := v.Array
	var low, share [4]float64
	for i, axis := range v.Layout.Axes {
		at := min(max(p[axis]/v.Layout.Spacing[i]-0.5, 0), float64(a.Shape[i]-1))
		if v.Layout.Flipped[i] {
			at = float64(a.Shape[i]-1) - at
		}
		low[i], share[i] = math.Modf(at)
	}
	for corner := range 16 {
		weight := 1.0
		at := 0
		for i := range low {
			step := corner >> i & 1
			weight *= math.Abs(float64(1-step) - share[i])
			at += (int(low[i]) + step) * a.strides[i]
		}
		if weight > 0 {
			value += weight * a.value(a.bits(at))
		}
	}
	return value
}
