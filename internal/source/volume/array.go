// Package volume reads arrays of three or four dimensions from scientists' files, and makes cells and sections of them.
package volume

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/slice"
)

// Array is the numbers of a file, as the file has them. They are either all at hand, or in chunks that are read as they are needed.
type Array struct {
	Shape [4]int
	// Rank is 3 or 4. An array of 3 has one layer.
	Rank int
	// Layout is how the file's header says that it stands in the lattice.
	Layout Layout
	// Shear is how many degrees the header's axes are from right angles, which the layout drops. It is usually 0.
	Shear float64
	// Channels is how many the file has, if it has several.
	Channels int
	// Notes are what its user should know of how it was read.
	Notes []string
	// Sum, if it is set, stands for the hash of the array's files, which would take too long.
	Sum func() string

	// values is what the header says that the numbers stand for, if it says.
	values config.ValueKind
	// axes and origin are as a [dataset.Dataset] has them.
	axes   [4]dataset.Axis
	origin slice.Vec

	numbering
	data    []byte
	release func()
	// strides are in bytes. In an array of chunks they only keep the indices apart.
	strides [4]int

	// These are nil unless it is in chunks. The excerpt is a few of those, and coarser are the rest of its pyramid.
	chunks  *chunks
	excerpt *Array
	coarser []*Array
	// scale is how many elements of the finest level one of a coarser level spans.
	scale [4]float64

	// fileChanged is set if the data is read from a file that others can write to, and changed once one has.
	fileChanged func() bool
	changed     atomic.Bool
}

// numbering says what an element's bits stand for: slope times the stored number, plus intercept.
type numbering struct {
	element          dataset.Type
	slope, intercept float64
	// missing are the stored numbers that stand for NaN.
	missing []float64
}

// An index has indexBits.
const indexBits = 12

// MaxSide is the most elements along an axis of an array, and the most cells along an axis of what it becomes.
const MaxSide = 1 << indexBits

// squeeze returns the axes that count. If there are more than four, those of length 1 do not, though at least three are left.
func squeeze[T int | int64](shape []T) (kept []int) {
	spare := len(shape) - 3
	for axis, n := range shape {
		if n == 1 && spare > 0 && len(shape) > 4 {
			spare--
		} else {
			kept = append(kept, axis)
		}
	}
	return kept
}

func isVolumeShape(shape []int64) bool { return len(shape) >= 3 && len(squeeze(shape)) <= 4 }

// arrange sets the shape and the strides, and returns the bytes that the numbers take.
func (a *Array) arrange(whole []int64, firstFastest bool) (int64, error) {
	if !isVolumeShape(whole) {
		return 0, fmt.Errorf("it has %[1]d dimensions (it is %[1]dD), and a volume has 3 or 4, or more of length 1", len(whole))
	}
	var shape []int64
	for _, axis := range squeeze(whole) {
		shape = append(shape, whole[axis])
	}
	a.Rank = len(shape)
	a.Shape = [4]int{1, 1, 1, 1}
	size := int64(a.element.Size)
	for i := range shape {
		axis := i
		if !firstFastest {
			axis = a.Rank - 1 - i
		}
		n := shape[axis]
		if n < 1 {
			return 0, fmt.Errorf("it is empty: its shape is %v", shape)
		}
		if n > MaxSide {
			return 0, fmt.Errorf("its header claims a shape of %v, and the limit is %d along an axis", shape, MaxSide)
		}
		a.Shape[axis] = int(n)
		a.strides[axis] = int(size)
		size *= n
	}
	return size, nil
}

// Close lets go of the file. No cell may be asked for afterwards.
func (a *Array) Close() {
	if a.release != nil {
		a.release()
	}
}

// alsoRelease adds to what Close does.
func (a *Array) alsoRelease(release func()) {
	before := a.release
	a.release = func() {
		if before != nil {
			before()
		}
		release()
	}
}

// Bytes returns how many its elements take.
func (a *Array) Bytes() int { return a.count() * a.element.Size }

// IsChunked reports whether reading an element may take a while.
func (a *Array) IsChunked() bool { return a.chunks != nil }

// bits returns the element at an offset as an unsigned number.
func (a *Array) bits(at int) uint64 {
	if a.chunks != nil {
		return a.element.Bits(a.chunks.bytesAt(at))
	}
	return a.element.Bits(a.data[at:])
}

// value returns the number that an element's bits stand for.
func (n *numbering) value(bits uint64) float64 {
	stored := n.element.Value(bits)
	if slices.Contains(n.missing, stored) {
		return math.NaN()
	}
	return float64(stored*n.slope) + n.intercept
}

func isFinite(v float64) bool { return v-v == 0 }
