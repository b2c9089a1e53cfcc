package edit

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/hypercut/hypercut/hyper"
)

const headBytes = 2 + columnsPerBrick/8

// Encoder packs bricks for a save. The zero Encoder is ready.
type Encoder struct {
	compressor *zlib.Writer
	// A large fill makes thousands of bricks alike, so the last one is remembered.
	raw, lastRaw []byte
	packed       bytes.Buffer
}

// Encode returns a brick as a save holds it, good until the next call. That is zlib over a byte each for the lowest
// and highest y that have changes, a bit for each column that has (x fastest, then z and w; low bit first), and then
// each of those columns' blocks between the two heights, with 255 for no change.
func (e *Encoder) Encode(b *Brick) []byte {
	low, high := hyper.BrickHeight-1, 0
	for i := range b.columns {
		for y, block := range &b.columns[i] {
			if block != unchanged {
				low, high = min(low, y), max(high, y)
			}
		}
	}
	low = min(low, high)
	raw := append(e.raw[:0], make([]byte, headBytes)...)
	raw[0], raw[1] = byte(low), byte(high)
	for i, at := range &b.index {
		if at != 0 {
			raw[2+i/8] |= 1 << (i % 8)
			for _, block := range b.columns[at-1][low : high+1] {
				raw = append(raw, byte(block))
			}
		}
	}
	repeated := bytes.Equal(e.lastRaw, raw)
	e.raw, e.lastRaw = e.lastRaw, raw
	if repeated {
		return e.packed.Bytes()
	}
	if e.compressor == nil {
		e.compressor = zlib.NewWriter(nil)
	}
	// Writing to memory cannot fail.
	e.packed.Reset()
	e.compressor.Reset(&e.packed)
	_, _ = e.compressor.Write(raw)
	_ = e.compressor.Close()
	return e.packed.Bytes()
}

var errDamaged = errors.New("a brick of changes is damaged")

// Decode undoes Encode for the brick at key.
func Decode(key hyper.Brick, packed []byte) (*Brick, error) {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errDamaged
	}
	raw, err := io.ReadAll(io.LimitReader(r, headBytes+columnsPerBrick*hyper.BrickHeight+1))
	if err != nil || len(raw) < headBytes || raw[0] > raw[1] || raw[1] >= hyper.BrickHeight || !inReach(key) {
		return nil, errDamaged
	}
	low, height := int(raw[0]), int(raw[1]-raw[0])+1
	rest := raw[headBytes:]
	if slices.ContainsFunc(rest, func(v byte) bool { return !storable(hyper.Block(v)) }) {
		return nil, errDamaged
	}
	b := new(Brick)
	for i := range b.index {
		if raw[2+i/8]>>(i%8)&1 == 0 {
			continue
		}
		if len(rest) < height {
			return nil, errDamaged
		}
		col := untouched
		for y := range height {
			col[low+y] = hyper.Block(rest[y])
		}
		rest = rest[height:]
		b.columns = append(b.columns, col)
		b.index[i] = uint16(len(b.columns))
	}
	if len(rest) > 0 {
		return nil, errDamaged
	}
	return b, nil
}

// MarshalBinary packs a brick for sending within an edit: the length of what Encode gives, that, and then, if the brick
// has several authors, those of each column in the same order.
func (b *Brick) MarshalBinary() ([]byte, error) {
	packed := new(Encoder).Encode(b)
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(packed)))
	data = append(data, packed...)
	for _, at := range &b.index {
		if at != 0 && b.authors != nil {
			for _, by := range &b.authors[at-1] {
				data = binary.LittleEndian.AppendUint16(data, uint16(by))
			}
		}
	}
	return data, nil
}

// UnmarshalBinary undoes MarshalBinary, into a brick that nothing shares yet.
func (b *Brick) UnmarshalBinary(data []byte) error {
	if len(data) < 4 {
		return errDamaged
	}
	length := binary.LittleEndian.Uint32(data)
	data = data[4:]
	if uint64(length) > uint64(len(data)) {
		return errDamaged
	}
	decoded, err := Decode(hyper.Brick{}, data[:length])
	if err != nil {
		return err
	}
	if authors := data[length:]; len(authors) > 0 {
		decoded.authors = make([]authorColumn, len(decoded.columns))
		n, err := binary.Decode(authors, binary.LittleEndian, decoded.authors)
		if err != nil || n != len(authors) {
			return errDamaged
		}
	}
	*b = *decoded
	return nil
}
