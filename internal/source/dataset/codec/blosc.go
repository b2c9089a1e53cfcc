package codec

import (
	"encoding/binary"
	"fmt"
)

// These are the bits of a Blosc header's flags.
const (
	byteShuffled = 1 << 0
	stored       = 1 << 1
	bitShuffled  = 1 << 2
	unsplit      = 1 << 4
)

// bloscDecoders are by the top three bits of the flags.
var bloscDecoders = [...]Decoder{bloscLZ, lz4Block, snappyBlock, Zlib, Zstd}

// Blosc unpacks the first version of that, which is the one that Zarr and HDF5 use. The C library's format is a header, the
// offsets of some blocks, and in each block one packed stream, or one for each byte of an element.
func Blosc(packed []byte, most int) ([]byte, error) {
	const header = 16
	if len(packed) < header {
		return nil, errDamaged
	}
	word := func(at int) int { return int(int32(binary.LittleEndian.Uint32(packed[at:]))) }
	flags, element, size, blockSize := packed[2], max(int(packed[3]), 1), word(4), word(8)
	switch {
	case packed[0] > 2 || int(flags>>5) >= len(bloscDecoders):
		return nil, fmt.Errorf("it has version %d of Blosc with compressor %d, and only Blosc 1 is read", packed[0], flags>>5)
	case size > most:
		return nil, errTooLarge
	case flags&stored != 0 && size >= 0 && len(packed) >= header+size:
		return packed[header : header+size], nil
	case size < 0 || blockSize < 1 || flags&stored != 0 || header+4*((size+blockSize-1)/blockSize) > len(packed):
		return nil, errDamaged
	}
	out, room := make([]byte, size), make([]byte, 0, min(blockSize, size))
	for number := 0; number*blockSize < size; number++ {
		block := out[number*blockSize : min((number+1)*blockSize, size)]
		streams := 1
		if flags&unsplit == 0 && element <= 16 && len(block) == blockSize && blockSize/element >= 128 {
			streams = element
		}
		shuffled, err := appendStreams(room, packed, word(header+4*number), streams, len(block)/streams, bloscDecoders[flags>>5])
		switch {
		case err != nil:
			return nil, err
		case len(shuffled) != len(block):
			return nil, errDamaged
		case flags&byteShuffled != 0:
			unshuffle(block, shuffled, element)
		case flags&bitShuffled != 0:
			unshuffleBits(block, shuffled, element)
		default:
			copy(block, shuffled)
		}
	}
	return out, nil
}

// appendStreams adds some that start at a byte, each of which follows its packed size and unpacks to the same size.
func appendStreams(out, packed []byte, at, streams, size int, decode Decoder) ([]byte, error) {
	for range streams {
		if at < 0 || at+4 > len(packed) {
			return nil, errDamaged
		}
		length := int(int32(binary.LittleEndian.Uint32(packed[at:])))
		if at += 4; length < 0 || at+length > len(packed) {
			return nil, errDamaged
		}
		stream := packed[at : at+length]
		at += length
		if length != size {
			var err error
			if stream, err = decode(stream, size); err != nil {
				return nil, err
			}
		}
		out = append(out, stream...)
	}
	return out, nil
}

// Unshuffle returns a decoder for elements of some size that are stored with all their first bytes first, and so on.
func Unshuffle(element int) Decoder {
	return func(shuffled []byte, _ int) ([]byte, error) {
		out := make([]byte, len(shuffled))
		unshuffle(out, shuffled, max(element, 1))
		return out, nil
	}
}

func unshuffle(out, shuffled []byte, element int) {
	count := len(out) / element
	plane := func(k int) []byte { return shuffled[k*count:][:count] }
	// Bytes are joined four or two at a time where they can be, since it is the stores that take the time.
	k := 0
	for ; k+4 <= element && count > 0; k += 4 {
		first, second, third, fourth := plane(k), plane(k+1), plane(k+2), plane(k+3)
		for i := range first {
			at := i*element + k
			binary.LittleEndian.PutUint32(out[at:at+4], uint32(first[i])|uint32(second[i])<<8|uint32(third[i])<<16|uint32(fourth[i])<<24)
		}
	}
	for ; k+2 <= element && count > 0; k += 2 {
		first, second := plane(k), plane(k+1)
		for i := range first {
			at := i*element + k
			binary.LittleEndian.PutUint16(out[at:at+2], uint16(first[i])|uint16(second[i])<<8)
		}
	}
	for i := 0; k < element && i < count; i++ {
		out[i*element+k] = shuffled[k*count+i]
	}
	copy(out[count*element:], shuffled[count*element:])
}

// unshuffleBits is unshuffle for bits. Blosc leaves a block as it is unless its elements come in eights.
func unshuffleBits(out, shuffled []byte, element int) {
	copy(out, shuffled)
	count := len(out) / element
	if count%8 != 0 {
		return
	}
	row := count / 8
	for k := range element {
		for group := range row {
			var square uint64
			for bit := range 8 {
				square |= uint64(shuffled[(8*k+bit)*row+group]) << (8 * bit)
			}
			square = transposeBits(square)
			for i := range 8 {
				out[(8*group+i)*element+k] = byte(square >> (8 * i))
			}
		}
	}
}

// transposeBits flips a square of 8 by 8 bits about its diagonal, by swapping ever larger parts of it.
func transposeBits(square uint64) uint64 {
	for i, mask := range [...]uint64{0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0} {
		shift := 7 << i
		swapped := (square ^ square>>shift) & mask
		square ^= swapped ^ swapped<<shift
	}
	return square
}

// Accumulate undoes the differences of unsigned integers of some size, each of which was taken from the one some elements before.
func Accumulate(data []byte, size, lag int, order binary.ByteOrder) {
	back := size * lag
	for at := back; at+size <= len(data); at += size {
		switch size {
		case 1:
			data[at] += data[at-back]
		case 2:
			order.PutUint16(data[at:], order.Uint16(data[at:])+order.Uint16(data[at-back:]))
		case 4:
			order.PutUint32(data[at:], order.Uint32(data[at:])+order.Uint32(data[at-back:]))
		default:
			order.PutUint64(data[at:], order.Uint64(data[at:])+order.Uint64(data[at-back:]))
		}
	}
}
