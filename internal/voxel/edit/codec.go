package edit

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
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
	if e.raw, e.lastRaw = e.lastRaw, raw; bytes.Equal(e.raw, raw) {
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
	if err != nil || len(raw) < headBytes || raw[0] > raw[1] || raw[1] >= hyper.BrickHeight || key[hyper.Y] < lowest || key[hyper.Y] >= highest {
		return nil, errDamaged
	}
	b, rest, low, height := new(Brick), raw[headBytes:], int(raw[0]), int(raw[1]-raw[0])+1
	if slices.ContainsFunc(rest, func(v byte) bool { return v < block.FirstOwn && block.Table[v].Name == "" }) {
		return nil, errDamaged
	}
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
		b.columns, rest = append(b.columns, col), rest[height:]
		b.index[i] = uint16(len(b.columns))
	}
	if len(rest) > 0 {
		return nil, errDamaged
	}
	return b, nil
}
