package edit

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/block"
)

const maskBytes = columnsPerBrick / 8

// A compressor is large to set up, and a save may have thousands of bricks.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// Encode returns the brick as a save holds it: zlib over a bit for each column that has changes (x fastest, then z
// and w; low bit first), and then the 64 blocks of each of those from the bottom up, with 255 for no change.
func (b *Brick) Encode() []byte {
	raw := make([]byte, maskBytes, maskBytes+len(b.columns)*hyper.BrickHeight)
	for i, at := range &b.index {
		if at != 0 {
			raw[i/8] |= 1 << (i % 8)
			for _, block := range &b.columns[at-1] {
				raw = append(raw, byte(block))
			}
		}
	}
	var packed bytes.Buffer
	w := compressors.Get().(*zlib.Writer)
	defer compressors.Put(w)
	// Writing to memory cannot fail.
	w.Reset(&packed)
	_, _ = w.Write(raw)
	_ = w.Close()
	return packed.Bytes()
}

var errDamaged = errors.New("a brick of changes is damaged")

// Decode undoes Encode for the brick at key.
func Decode(key hyper.Brick, packed []byte) (*Brick, error) {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errDamaged
	}
	raw, err := io.ReadAll(io.LimitReader(r, maskBytes+columnsPerBrick*hyper.BrickHeight+1))
	if err != nil || len(raw) < maskBytes || key[hyper.Y] < 0 || key[hyper.Y] >= Ceiling/hyper.BrickHeight {
		return nil, errDamaged
	}
	b, rest := new(Brick), raw[maskBytes:]
	if slices.ContainsFunc(rest, func(v byte) bool { return int(v) >= len(block.Table) && hyper.Block(v) != unchanged }) {
		return nil, errDamaged
	}
	for i := range b.index {
		if raw[i/8]>>(i%8)&1 == 0 {
			continue
		}
		if len(rest) < hyper.BrickHeight {
			return nil, errDamaged
		}
		var col column
		for y := range col {
			col[y] = hyper.Block(rest[y])
		}
		b.columns, rest = append(b.columns, col), rest[hyper.BrickHeight:]
		b.index[i] = uint16(len(b.columns))
	}
	if len(rest) > 0 {
		return nil, errDamaged
	}
	return b, nil
}
