package edit

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"math/bits"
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
	if !inReach(key) {
		return nil, errDamaged
	}
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	b := new(Brick)
	if err := d.decode(b, packed); err != nil {
		return nil, err
	}
	return b, nil
}

// decoder unpacks one brick after another in the same memory. The zero decoder is ready.
type decoder struct {
	packed   bytes.Reader
	inflater io.Reader
	// raw has a byte more than any brick, so that one that is too long shows.
	raw [headBytes + columnsPerBrick*hyper.BrickHeight + 1]byte
}

// inflate returns what is under a brick's zlib, good until the next call, if that is a sound brick.
func (d *decoder) inflate(packed []byte) ([]byte, error) {
	var err error
	d.packed.Reset(packed)
	if used, ok := d.inflater.(zlib.Resetter); ok {
		err = used.Reset(&d.packed, nil)
	} else {
		d.inflater, err = zlib.NewReader(&d.packed)
	}
	size := 0
	for err == nil && size < len(d.raw) {
		var n int
		n, err = d.inflater.Read(d.raw[size:])
		size += n
	}
	// zlib gives io.EOF only once its own check sum has matched.
	if !errors.Is(err, io.EOF) || !wellFormed(d.raw[:size]) {
		return nil, errDamaged
	}
	return d.raw[:size], nil
}

func wellFormed(raw []byte) bool {
	if len(raw) < headBytes || raw[0] > raw[1] || raw[1] >= hyper.BrickHeight {
		return false
	}
	columns := 0
	for _, set := range raw[2:headBytes] {
		columns += bits.OnesCount8(set)
	}
	height, blocks := int(raw[1]-raw[0])+1, raw[headBytes:]
	return len(blocks) == columns*height && !slices.ContainsFunc(blocks, func(v byte) bool { return !storable(hyper.Block(v)) })
}

// decode replaces the cells of a brick that nothing shares.
func (d *decoder) decode(b *Brick, packed []byte) error {
	raw, err := d.inflate(packed)
	if err != nil {
		return err
	}
	low, height := int(raw[0]), int(raw[1]-raw[0])+1
	rest := raw[headBytes:]
	*b = Brick{columns: slices.Grow(b.columns[:0], len(rest)/height)}
	for i, set := range raw[2:headBytes] {
		for ; set != 0; set &= set - 1 {
			col := untouched
			for y := range height {
				col[low+y] = hyper.Block(rest[y])
			}
			rest = rest[height:]
			b.columns = append(b.columns, col)
			b.index[8*i+bits.TrailingZeros8(set)] = uint16(len(b.columns))
		}
	}
	return nil
}

// mustDecode is decode for a brick that was checked when its save was opened.
func (d *decoder) mustDecode(b *Brick, packed []byte) {
	if err := d.decode(b, packed); err != nil {
		panic(err)
	}
}
