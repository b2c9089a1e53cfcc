// Package volume reads arrays of three or four dimensions from NumPy and NIfTI files, and makes cells of them.
package volume

import (
	"encoding/binary"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/config"
)

// Array is the numbers of a file, as the file has them.
type Array struct {
	Shape [4]int
	// Rank is 3 or 4. An array of 3 has one layer.
	Rank int
	// Layout is how the file's header says that it stands in the lattice.
	Layout Layout
	// Shear is how many degrees the header's axes are from right angles, which the layout drops. It is usually 0.
	Shear float64
	// values is what the header says that the numbers stand for, if it says.
	values config.ValueKind
	// millimetres is an element's size along each axis. It is 0 where the header gives none, and for time.
	millimetres [4]float64

	data    []byte
	release func()
	element element
	strides [4]int // in bytes
	// A stored number stands for slope times itself, plus intercept.
	slope, intercept float64

	// fileChanged is set if the data is mapped from a file that others can write to, and changed once one has.
	fileChanged func() bool
	changed     atomic.Bool
}

// element is a type of number, named as NumPy does.
type element struct {
	kind  byte // b, i, u or f
	size  int
	order binary.ByteOrder
}

// MaxSide is the most elements along an axis of an array, and the most cells along an axis of what it becomes.
const MaxSide = 4096

// squeeze drops the axes of length 1 from a shape of more than four. It leaves at least three.
func squeeze(shape []int64) []int64 {
	if len(shape) <= 4 {
		return shape
	}
	var kept []int64
	spare := len(shape) - 3
	for _, n := range shape {
		if n == 1 && spare > 0 {
			spare--
		} else {
			kept = append(kept, n)
		}
	}
	return kept
}

func isVolumeShape(shape []int64) bool { return len(shape) >= 3 && len(squeeze(shape)) <= 4 }

// arrange sets the shape and the strides, and returns the bytes that the numbers take.
func (a *Array) arrange(shape []int64, firstFastest bool) (int64, error) {
	if !isVolumeShape(shape) {
		return 0, fmt.Errorf("it has %[1]d dimensions (it is %[1]dD), and a volume has 3 or 4, or more of length 1", len(shape))
	}
	shape = squeeze(shape)
	a.Rank = len(shape)
	a.Shape = [4]int{1, 1, 1, 1}
	size := int64(a.element.size)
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

// bits returns the element at a byte as an unsigned number.
func (a *Array) bits(at int) uint64 {
	e := &a.element
	switch e.size {
	case 1:
		return uint64(a.data[at])
	case 2:
		return uint64(e.order.Uint16(a.data[at:]))
	case 4:
		return uint64(e.order.Uint32(a.data[at:]))
	default:
		return e.order.Uint64(a.data[at:])
	}
}

// value returns the number that an element's bits stand for.
func (a *Array) value(bits uint64) (v float64) {
	e := &a.element
	switch {
	case e.kind == 'b':
		v = float64(min(bits, 1))
	case e.kind == 'u':
		v = float64(bits)
	case e.kind == 'i':
		v = float64(int64(bits<<(64-8*e.size)) >> (64 - 8*e.size))
	case e.size == 2:
		v = half(uint16(bits))
	case e.size == 4:
		v = float64(math.Float32frombits(uint32(bits)))
	default:
		v = math.Float64frombits(bits)
	}
	return float64(v*a.slope) + a.intercept
}

// half decodes a float of 16 bits.
func half(bits uint16) float64 {
	sign := 1 - 2*float64(bits>>15)
	exponent := int(bits >> 10 & 31)
	fraction := float64(bits & 1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

func isFinite(v float64) bool { return v-v == 0 }
