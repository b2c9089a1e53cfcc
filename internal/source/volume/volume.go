package volume

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/colormap"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// Layout says, for each array axis, which of the lattice's it lies along, which way, and how many cells an element is.
type Layout struct {
	Axes    [4]int
	Flipped [4]bool
	Spacing [4]float64
	// Leftward is set if the array is meant to be seen from the low side of z, from where x runs to the left.
	Leftward bool
}

// Upright makes element [i, j, k, l] cell (i, j, k, l).
var Upright = Layout{Axes: [4]int{hyper.X, hyper.Y, hyper.Z, hyper.W}, Spacing: [4]float64{1, 1, 1, 1}}

// Style is how a volume's values are shown.
type Style struct {
	Threshold Threshold
	// Range has the values at the two ends of the Map.
	Range config.Interval
	Map   colormap.Map
	// Picked, if it is set, is the only label that is solid.
	Picked *Number
}

// Style returns the usual one, with a threshold.
func (s *Survey) Style(t Threshold) Style {
	style := Style{Threshold: t, Range: config.Interval{Low: s.Low, High: s.High}}
	if len(s.Labels) > 0 {
		// A projection of labels has room for all of them, however few elements they have.
		style.Range.High = max(s.High, s.Labels[len(s.Labels)-1].Value)
	}
	return style
}

// Share returns how far through the range a value is, from 0 to 1.
func (s *Style) Share(value float64) float64 {
	low, high := s.Range.Low, s.Range.High
	return (min(max(value, low), high) - low) / max(high-low, math.SmallestNonzeroFloat64)
}

// Volume is an array in the lattice, from the origin on.
type Volume struct {
	Array  *Array
	Layout Layout
	Survey Survey
	Style
	Region hyper.Region

	// solid is the threshold in the array's own precision.
	solid Threshold
	// For each lattice axis and each cell along it, these hold the element's index and what that adds to its byte offset.
	indices, offsets [4][]int
	// blocks is indexed by an element's bits, if it has 16 or fewer.
	blocks []hyper.Block
}

// New lays an array out.
func New(a *Array, l Layout, s Survey, style Style) (*Volume, error) {
	v := &Volume{Array: a, Layout: l, Survey: s, Style: style, solid: a.inOwnPrecision(style.Threshold)}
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
	if a.element.Size <= 2 {
		v.blocks = make([]hyper.Block, 1<<(8*a.element.Size))
		for bits := range v.blocks {
			v.blocks[bits] = v.Block(v.number(uint64(bits)))
		}
	}
	return v, nil
}

// number returns what an element's bits stand for in this volume.
func (v *Volume) number(bits uint64) Number { return v.Survey.number(v.Array, bits) }

// Solid returns the threshold as the array's elements are compared with it.
func (v *Volume) Solid() Threshold { return v.solid }

// Block returns what a number becomes. NaN is air.
func (v *Volume) Block(n Number) hyper.Block {
	if !v.holds(n) {
		return hyper.Air
	}
	return v.Colour(n)
}

func (v *Volume) holds(n Number) bool {
	return v.solid.Holds(n.Value) && (v.Picked == nil || n == *v.Picked)
}

// Colour returns the block that a number has if it is solid.
func (v *Volume) Colour(n Number) hyper.Block {
	switch s, value := &v.Survey, n.Value; {
	case s.Values == config.Continuous:
		return v.level(value)
	case s.Values == config.Blocks && value >= 0 && value < 255 && block.Table[int(value)].Name != "":
		return hyper.Block(value)
	default:
		return block.Label(s.labelNumber(n))
	}
}

// level returns the colour map's block for a continuous value.
func (v *Volume) level(value float64) hyper.Block { return block.Level(v.Share(value)) }

// Paint fills some columns of air that lie within the region.
func (v *Volume) Paint(columns []hyper.Column) {
	defer v.Array.recoverFault(debug.SetPanicOnFault(true))
	if v.Array.chunks != nil {
		v.paintChunks(columns)
		return
	}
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
				switch a.element.Size {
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

// paintChunks is Paint for an array in chunks, of which a column passes through only a few.
func (v *Volume) paintChunks(columns []hyper.Column) {
	a, c := v.Array, v.Array.chunks
	steps := c.steps[slices.Index(v.Layout.Axes[:], hyper.Y)]
	var found *chunk
	var lastBits uint64
	last, foundNumber := v.Block(v.number(lastBits)), -1
	for _, col := range columns {
		number, offset := c.locate(v.offsets[hyper.X][col.Foot[hyper.X]] + v.offsets[hyper.Z][col.Foot[hyper.Z]] +
			v.offsets[hyper.W][col.Foot[hyper.W]])
		for y, index := range v.indices[hyper.Y][col.Foot[hyper.Y]:][:len(col.Cells)] {
			step := steps[index]
			if here := number + int(step.number); here != foundNumber {
				found, foundNumber = c.get(here), here
			} else if found.isEven() {
				col.Cells[y] = last
				continue
			}
			switch bits := a.element.Bits(found.data[(offset+int(step.offset))&found.mask:]); {
			case bits == lastBits:
			case v.blocks != nil:
				lastBits, last = bits, v.blocks[bits]
			default:
				lastBits, last = bits, v.Block(v.number(bits))
			}
			col.Cells[y] = last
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
