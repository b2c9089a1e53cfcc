package codec

// LZF and BloscLZ have no library in Go. Both alternate runs of up to 32 literal bytes with copies of what came before.

// lzReader reads packed bytes, and notes if it runs out.
type lzReader struct {
	packed []byte
	failed bool
}

func (r *lzReader) next() int {
	if len(r.packed) == 0 {
		r.failed = true
		return 0
	}
	b := r.packed[0]
	r.packed = r.packed[1:]
	return int(b)
}

// unpackLZ unpacks either, given how it reads the length of a copy and how far back that starts.
func unpackLZ(packed []byte, most int, firstMask int, match func(r *lzReader, control int) (length, back int)) ([]byte, error) {
	r, out := &lzReader{packed: packed}, make([]byte, 0, most)
	for mask := firstMask; len(r.packed) > 0; mask = 255 {
		control := r.next() & mask
		if control < 32 {
			if control >= len(r.packed) || len(out)+control >= most {
				return nil, errDamaged
			}
			out = append(out, r.packed[:control+1]...)
			r.packed = r.packed[control+1:]
			continue
		}
		length, back := match(r, control)
		if r.failed || back > len(out) || len(out)+length > most {
			return nil, errDamaged
		}
		// A copy may overlap itself, and so repeats.
		for from := len(out) - back; length > 0; {
			part := min(length, len(out)-from)
			out = append(out, out[from:from+part]...)
			length -= part
		}
	}
	return out, nil
}

// LZF unpacks h5py's own compression.
func LZF(packed []byte, most int) ([]byte, error) {
	return unpackLZ(packed, most, 255, func(r *lzReader, control int) (length, back int) {
		length = control >> 5
		if length == 7 {
			length += r.next()
		}
		return length + 2, (control&31)<<8 + r.next() + 1
	})
}

func bloscLZ(packed []byte, most int) ([]byte, error) {
	return unpackLZ(packed, most, 31, func(r *lzReader, control int) (length, back int) {
		length = control >> 5
		for more := length == 7; more; {
			part := r.next()
			length += part
			more = part == 255
		}
		// The farthest that 13 bits can say stands for 16 more.
		const far = 1<<13 - 1
		back = (control&31)<<8 + r.next()
		if back == far {
			back += r.next() << 8
			back += r.next()
		}
		return length + 2, back + 1
	})
}
