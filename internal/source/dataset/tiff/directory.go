package tiff

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The tags that are read, by their numbers in TIFF 6 and its supplements.
const (
	subfileType     = 254
	imageWidth      = 256
	imageLength     = 257
	bitsPerSample   = 258
	compression     = 259
	photometric     = 262
	description     = 270
	stripOffsets    = 273
	samplesPerPixel = 277
	rowsPerStrip    = 278
	stripByteCounts = 279
	xResolution     = 282
	yResolution     = 283
	planarConfig    = 284
	predictor       = 317
	tileWidth       = 322
	tileLength      = 323
	tileOffsets     = 324
	tileByteCounts  = 325
	subDirectories  = 330
	sampleFormat    = 339
	imageDepth      = 32997
)

// The limits of a file.
const (
	maxPages   = 1_000_000
	maxEntries = 1024
	maxField   = 64 << 20
)

var (
	errTruncated = errors.New("the file is truncated, or an offset in it is damaged")
	errDamaged   = errors.New("one of its pages' headers is damaged")
)

// file is a TIFF or a BigTIFF.
type file struct {
	io.ReaderAt
	size  int64
	order binary.ByteOrder
	// word is the size of an offset: 4, or 8 in a BigTIFF.
	word int
}

// openFile returns a file with the offset of its first directory.
func openFile(r io.ReaderAt, size int64) (*file, uint64, error) {
	f := &file{ReaderAt: r, size: size, order: binary.LittleEndian, word: 4}
	head, err := f.bytes(0, uint64(min(size, 16)))
	if err != nil {
		return nil, 0, err
	}
	head = append(head, make([]byte, 16)...)
	switch string(head[:4]) {
	case "II*\x00":
	case "II+\x00":
		f.word = 8
	case "MM\x00*":
		f.order = binary.BigEndian
	case "MM\x00+":
		f.order, f.word = binary.BigEndian, 8
	default:
		return nil, 0, errors.New("it is not a TIFF file")
	}
	return f, f.number(head[f.word:], f.word), nil
}

// bytes reads some, after it has made sure that the file has them.
func (f *file) bytes(offset, count uint64) ([]byte, error) {
	if offset > uint64(f.size) || count > uint64(f.size)-offset {
		return nil, errTruncated
	}
	data := make([]byte, count)
	if n, err := f.ReadAt(data, int64(offset)); n < len(data) {
		return nil, fmt.Errorf("%w (%w)", errTruncated, err)
	}
	return data, nil
}

func (f *file) number(data []byte, size int) uint64 {
	switch size {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(f.order.Uint16(data))
	case 4:
		return uint64(f.order.Uint32(data))
	}
	return f.order.Uint64(data)
}

// directory is a page's tags. The first failure to read one sticks, and later ones give their defaults.
type directory struct {
	*file
	entries map[uint16][]byte
	next    uint64
	err     error
}

func (f *file) directory(offset uint64) (*directory, error) {
	countSize, entrySize := 2, 4+2*f.word
	if f.word == 8 {
		countSize = 8
	}
	head, err := f.bytes(offset, uint64(countSize))
	if err != nil {
		return nil, err
	}
	count := f.number(head, countSize)
	if count > maxEntries {
		return nil, errDamaged
	}
	data, err := f.bytes(offset+uint64(countSize), count*uint64(entrySize)+uint64(f.word))
	if err != nil {
		return nil, err
	}
	d := &directory{file: f, entries: map[uint16][]byte{}, next: f.number(data[len(data)-f.word:], f.word)}
	for ; len(data) > entrySize; data = data[entrySize:] {
		// Of two descriptions, the first is the one that says what the pages are.
		if tag := f.order.Uint16(data); d.entries[tag] == nil {
			d.entries[tag] = data[2:entrySize]
		}
	}
	return d, nil
}

// fieldSizes are by a field's type. A fraction is two numbers.
var fieldSizes = map[uint16]struct{ size, numbers int }{
	1: {1, 1}, 2: {1, 1}, 3: {2, 1}, 4: {4, 1}, 5: {4, 2}, 7: {1, 1}, 13: {4, 1}, 16: {8, 1}, 18: {8, 1},
}

// field returns a tag's bytes, and the size of each of its numbers.
func (d *directory) field(tag uint16) (data []byte, size int) {
	entry := d.entries[tag]
	if entry == nil || d.err != nil {
		return nil, 1
	}
	kind, known := fieldSizes[d.order.Uint16(entry)]
	count, value := d.number(entry[2:], d.word), entry[2+d.word:]
	length := count * uint64(kind.size*kind.numbers)
	switch {
	case !known || count > maxField || length > maxField:
		d.err = errDamaged
		return nil, 1
	case length <= uint64(d.word):
		return value[:length], kind.size
	}
	data, d.err = d.bytes(d.number(value, d.word), length)
	return data, kind.size
}

func (d *directory) numbers(tag uint16) []uint64 {
	data, size := d.field(tag)
	numbers := make([]uint64, len(data)/size)
	for i := range numbers {
		numbers[i] = d.number(data[i*size:], size)
	}
	return numbers
}

// whole returns a tag's first number, which is no more than 32 bits hold.
func (d *directory) whole(tag uint16, otherwise int) int {
	if numbers := d.numbers(tag); len(numbers) > 0 {
		return int(min(numbers[0], 1<<31-1))
	}
	return otherwise
}

func (d *directory) text(tag uint16) string {
	data, _ := d.field(tag)
	return strings.TrimRight(string(data), "\x00")
}

// pixelSize returns the inverse of a resolution, or 0.
func (d *directory) pixelSize(tag uint16) float64 {
	if fraction := d.numbers(tag); len(fraction) == 2 && fraction[0] > 0 {
		return float64(fraction[1]) / float64(fraction[0])
	}
	return 0
}

// pages returns the offsets of the directories in a chain, without those that are only previews.
func (f *file) pages(offset uint64) (offsets []uint64, err error) {
	seen := map[uint64]bool{}
	for offset != 0 {
		if seen[offset] {
			return nil, errors.New("its pages lead round in a circle")
		}
		if seen[offset] = true; len(seen) > maxPages {
			return nil, fmt.Errorf("it has more than %d pages, which is the limit", maxPages)
		}
		d, err := f.directory(offset)
		if err != nil {
			return nil, err
		}
		if isPreview := d.whole(subfileType, 0)&1 != 0; !isPreview || offsets == nil {
			offsets = append(offsets, offset)
		}
		offset = d.next
	}
	if offsets == nil {
		return nil, errors.New("it has no pages")
	}
	return offsets, nil
}
