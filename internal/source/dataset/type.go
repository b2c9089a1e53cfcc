package dataset

import (
	"encoding/binary"
	"fmt"
	"math"
	mathbits "math/bits"
	"slices"
	"strings"
)

// Type is one of number, named as NumPy does.
type Type struct {
	Kind      byte // b, i, u or f
	Size      int
	BigEndian bool
}

// IsKnown reports whether the type is one that can be read.
func (t Type) IsKnown() bool {
	return slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8"), fmt.Sprintf("%c%d", t.Kind, t.Size))
}

// KnownTypes says which those are.
const KnownTypes = "booleans, integers, and floats of up to 64 bits are read"

// Order returns that of the type's bytes.
func (t Type) Order() binary.ByteOrder {
	if t.BigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Bits returns the element at the start of some bytes as an unsigned number.
func (t Type) Bits(data []byte) uint64 {
	var bits uint64
	switch t.Size {
	case 1:
		return uint64(data[0])
	case 2:
		bits = uint64(binary.LittleEndian.Uint16(data))
	case 4:
		bits = uint64(binary.LittleEndian.Uint32(data))
	default:
		bits = binary.LittleEndian.Uint64(data)
	}
	if t.BigEndian {
		return mathbits.ReverseBytes64(bits) >> (64 - 8*t.Size)
	}
	return bits
}

// Value returns the number that an element's bits stand for.
func (t Type) Value(bits uint64) float64 {
	switch {
	case t.Kind == 'b':
		return float64(min(bits, 1))
	case t.Kind == 'u':
		return float64(bits)
	case t.Kind == 'i':
		return float64(int64(bits<<(64-8*t.Size)) >> (64 - 8*t.Size))
	case t.Size == 2:
		return half(uint16(bits))
	case t.Size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Numbers returns those of some elements, or none if the type is not known.
func (t Type) Numbers(data []byte) (numbers []float64) {
	if !t.IsKnown() {
		return nil
	}
	for ; len(data) >= t.Size; data = data[t.Size:] {
		numbers = append(numbers, t.Value(t.Bits(data)))
	}
	return numbers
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
