package volume

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/crash"
)

const (
	// A scan reads batchLength elements at a time.
	batchLength = 1024
	// It cuts the array into at most maxParts, of at least minPart elements. That does not depend on the machine, so
	// neither does what is found.
	maxParts, minPart = 8, 1 << 18
)

// batch is some elements that follow one another in the file. If they are all the same, bits holds only one.
type batch struct {
	first, length int
	bits          []uint64
}

// repeats returns how many elements each of the bits stands for.
func (b *batch) repeats() int { return b.length / len(b.bits) }

func (a *Array) count() int { return a.Shape[0] * a.Shape[1] * a.Shape[2] * a.Shape[3] }

// scan shows every element to visit, in parts that run at once and each have a state of their own. It stops as soon as
// visit returns false, and reports whether it reached the end.
func scan[State any](a *Array, visit func(*State, *batch) bool) (states []State, finished bool) {
	count := a.count()
	states = make([]State, min(count/minPart+1, maxParts))
	var stopped atomic.Bool
	var parts sync.WaitGroup
	for i := range states {
		parts.Go(crash.Guarded(func() {
			defer a.recoverFault(debug.SetPanicOnFault(true))
			b := batch{bits: make([]uint64, batchLength)}
			end := count * (i + 1) / len(states)
			for b.first = count * i / len(states); b.first < end && !stopped.Load(); b.first += batchLength {
				b.length = min(batchLength, end-b.first)
				a.readBatch(&b)
				if !visit(&states[i], &b) {
					stopped.Store(true)
				}
			}
		}))
	}
	parts.Wait()
	return states, !stopped.Load()
}

// readBatch is bits for many elements, with the choice of their type made once.
func (a *Array) readBatch(b *batch) {
	size := a.element.Size
	data := a.data[b.first*size:][:b.length*size]
	if bytes.Equal(data[size:], data[:len(data)-size]) {
		b.bits = append(b.bits[:0], a.bits(b.first*size))
		return
	}
	b.bits = b.bits[:b.length]
	out := b.bits
	switch size {
	case 1:
		for i := range out {
			out[i] = uint64(data[i])
		}
	case 2:
		for i := range out {
			out[i] = uint64(binary.LittleEndian.Uint16(data[2*i : 2*i+2]))
		}
	case 4:
		for i := range out {
			out[i] = uint64(binary.LittleEndian.Uint32(data[4*i : 4*i+4]))
		}
	default:
		for i := range out {
			out[i] = binary.LittleEndian.Uint64(data[8*i : 8*i+8])
		}
	}
	if a.element.BigEndian {
		for i := range out {
			out[i] = bits.ReverseBytes64(out[i]) >> (64 - 8*size)
		}
	}
}

// extremes returns the least and the greatest value of a batch, and decodes no other. A NaN in it makes both NaN.
func (a *Array) extremes(b *batch) (low, high float64) {
	// With its sign flipped, and a negative float's other bits too, an element sorts as an unsigned integer.
	top := uint(8*a.element.Size-1) & 63
	var sign, others uint64
	switch a.element.Kind {
	case 'i':
		sign = 1 << top
	case 'f':
		sign = 1 << top
		others = sign - 1
	}
	mirror := func(bits uint64) uint64 { return bits ^ others&-(bits>>top) }
	least, most := uint64(math.MaxUint64), uint64(0)
	for _, bits := range b.bits {
		key := mirror(bits) ^ sign
		least = min(least, key)
		most = max(most, key)
	}
	// A negative slope reverses the order.
	one, other := a.value(mirror(least^sign)), a.value(mirror(most^sign))
	return min(one, other), max(one, other)
}
