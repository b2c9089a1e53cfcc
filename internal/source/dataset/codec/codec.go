// Package codec unpacks chunks. Each decoder is told the most bytes that may come out, and never makes more.
package codec

import (
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"golang.org/x/image/tiff/lzw"
)

// Decoder unpacks some bytes into no more than a number of them.
type Decoder func(packed []byte, most int) ([]byte, error)

var (
	errDamaged  = errors.New("its compressed data is damaged")
	errTooLarge = errors.New("it unpacks to more than its shape holds")
)

// readAll reads a stream to its end, which verifies any checksum.
func readAll(r io.Reader, most int) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, most+bytes.MinRead))
	_, err := out.ReadFrom(io.LimitReader(r, int64(most)+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	case out.Len() > most:
		return nil, errTooLarge
	}
	return out.Bytes(), nil
}

// None copies nothing.
func None(packed []byte, _ int) ([]byte, error) { return packed, nil }

// Zlib unpacks Deflate in zlib's wrapper.
func Zlib(packed []byte, most int) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errDamaged
	}
	return readAll(r, most)
}

// Gzip unpacks Deflate in gzip's wrapper.
func Gzip(packed []byte, most int) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, errDamaged
	}
	return readAll(r, most)
}

// Bzip2 unpacks that.
func Bzip2(packed []byte, most int) ([]byte, error) {
	return readAll(bzip2.NewReader(bytes.NewReader(packed)), most)
}

// LZW unpacks TIFF's variant of that. Some writers leave out the code that ends it.
func LZW(packed []byte, most int) ([]byte, error) {
	out := make([]byte, most)
	n, err := io.ReadFull(lzw.NewReader(bytes.NewReader(packed), lzw.MSB, 8), out)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errDamaged
	}
	return out[:n], nil
}

var zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
	// The options are sound, so there is no error.
	d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
	return d
})

// Zstd unpacks that.
func Zstd(packed []byte, most int) ([]byte, error) {
	out, err := zstdDecoder().DecodeAll(packed, make([]byte, 0, most))
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return out, nil
}

func lz4Block(packed []byte, most int) ([]byte, error) {
	out := make([]byte, most)
	n, err := lz4.UncompressBlock(packed, out)
	if err != nil {
		return nil, errDamaged
	}
	return out[:n], nil
}

// LZ4 unpacks a block of that which follows its size, as numcodecs writes it.
func LZ4(packed []byte, most int) ([]byte, error) {
	if len(packed) < 4 || int64(binary.LittleEndian.Uint32(packed)) > int64(most) {
		return nil, errDamaged
	}
	return lz4Block(packed[4:], most)
}

func snappyBlock(packed []byte, most int) ([]byte, error) {
	if size, err := snappy.DecodedLen(packed); err != nil || size > most {
		return nil, errDamaged
	}
	return snappy.Decode(nil, packed)
}

// PackBits unpacks TIFF's runs.
func PackBits(packed []byte, most int) ([]byte, error) {
	out := make([]byte, 0, most)
	for len(packed) > 1 && len(out) < most {
		switch count := int(int8(packed[0])); {
		case count == -128:
			packed = packed[1:]
		case count < 0:
			out = append(out, bytes.Repeat(packed[1:2], 1-count)...)
			packed = packed[2:]
		case count+2 > len(packed):
			return nil, errDamaged
		default:
			out = append(out, packed[1:count+2]...)
			packed = packed[count+2:]
		}
	}
	return out[:min(len(out), most)], nil
}
