package tiff

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/internal/source/dataset/codec"
)

// form is what all the pages of a stack have in common.
type form struct {
	width, height, samples int
	element                dataset.Type
	// planar is set if each sample of a pixel has segments of its own.
	planar bool
}

// page is one picture, in segments that are strips or tiles.
type page struct {
	*file
	form
	segmentWidth, segmentHeight int
	offsets, sizes              []uint64
	tiled, raw                  bool
	decode                      codec.Decoder
	predictor                   int
}

var decoders = map[int]codec.Decoder{
	1: codec.None, 5: codec.LZW, 8: codec.Zlib, 32946: codec.Zlib, 32773: codec.PackBits, 50000: codec.Zstd, 34926: codec.Zstd,
}

var unreadCompressions = map[int]string{
	2: "CCITT", 3: "CCITT", 4: "CCITT", 6: "JPEG", 7: "JPEG", 33003: "JPEG 2000", 33005: "JPEG 2000", 34712: "JPEG 2000",
	34887: "LERC", 34925: "LZMA", 34933: "PNG", 50001: "WebP", 50002: "JPEG XL",
}

func (d *directory) page() (*page, error) {
	p := &page{file: d.file, predictor: d.whole(predictor, 1), tiled: d.entries[tileWidth] != nil}
	p.width, p.height, p.samples = d.whole(imageWidth, 0), d.whole(imageLength, 0), d.whole(samplesPerPixel, 1)
	p.planar = d.whole(planarConfig, 1) == 2 && p.samples > 1
	if p.tiled {
		p.segmentWidth, p.segmentHeight = d.whole(tileWidth, 0), d.whole(tileLength, 0)
		p.offsets, p.sizes = d.numbers(tileOffsets), d.numbers(tileByteCounts)
	} else {
		p.segmentWidth, p.segmentHeight = p.width, min(d.whole(rowsPerStrip, p.height), p.height)
		p.offsets, p.sizes = d.numbers(stripOffsets), d.numbers(stripByteCounts)
	}
	method := d.whole(compression, 1)
	p.decode, p.raw = decoders[method], method == 1
	typeErr := p.readType(d)
	const ycbcr, mostSamples = 6, 4096
	switch {
	case d.err != nil:
		return nil, d.err
	case p.decode == nil:
		return nil, fmt.Errorf("its compression is %s; none, LZW, Deflate, PackBits and Zstandard are read",
			cmp.Or(unreadCompressions[method], fmt.Sprint("number ", method)))
	case typeErr != nil:
		return nil, typeErr
	case d.whole(photometric, 1) == ycbcr || d.whole(imageDepth, 1) > 1 || p.predictor > 3:
		return nil, errors.New("it has YCbCr colours, 3D tiles or an unusual predictor, which are not read")
	case min(p.width, p.height, p.samples, p.segmentWidth, p.segmentHeight) < 1 || p.samples > mostSamples:
		return nil, errDamaged
	case float64(p.segmentHeight)*float64(p.rowBytes()) > dataset.MaxChunkBytes:
		return nil, fmt.Errorf("one strip or tile of it has over %d MB, which is the limit", dataset.MaxChunkBytes>>20)
	case len(p.offsets) != len(p.sizes) || float64(len(p.offsets)) < float64(p.across())*float64(p.down())*float64(p.planes()):
		return nil, errDamaged
	}
	return p, nil
}

func (p *page) readType(d *directory) error {
	bits, format := d.whole(bitsPerSample, 1), d.whole(sampleFormat, 1)
	kinds := map[int]byte{1: 'u', 2: 'i', 3: 'f', 4: 'u'}
	p.element = dataset.Type{Kind: kinds[format], Size: bits / 8, BigEndian: d.order == binary.BigEndian}
	if bits == 1 {
		p.element.Kind, p.element.Size = 'b', 1
	}
	isUneven := slices.ContainsFunc(d.numbers(bitsPerSample), func(n uint64) bool { return n != uint64(bits) })
	if !p.element.IsKnown() || bits > 1 && bits%8 != 0 || isUneven {
		return fmt.Errorf("its samples have %d bits in format %d; %s", bits, format, dataset.KnownTypes)
	}
	return nil
}

func (p *page) across() int { return (p.width + p.segmentWidth - 1) / p.segmentWidth }

func (p *page) down() int { return (p.height + p.segmentHeight - 1) / p.segmentHeight }

// planes returns how many sets of segments there are, and interleaved how many samples a pixel has in each.
func (f *form) planes() int { return f.samples / f.interleaved() }

func (f *form) interleaved() int {
	if f.planar {
		return 1
	}
	return f.samples
}

// rowBytes returns the size of a segment's row once it is unpacked.
func (p *page) rowBytes() int { return p.segmentWidth * p.interleaved() * p.element.Size }

// read fills a rectangle of one plane, which has its top left at a pixel and rows of some width.
func (p *page) read(into []byte, plane, left, top, width int) error {
	pixel := p.interleaved() * p.element.Size
	right, bottom := min(left+width, p.width), min(top+len(into)/(width*pixel), p.height)
	for down := top / p.segmentHeight; down*p.segmentHeight < bottom; down++ {
		for across := left / p.segmentWidth; across*p.segmentWidth < right; across++ {
			x, y := across*p.segmentWidth, down*p.segmentHeight
			first, end := max(top, y), min(bottom, y+p.segmentHeight)
			rows, err := p.rows((plane*p.down()+down)*p.across()+across, first-y, end-y)
			if err != nil {
				return err
			}
			from, to := max(left, x), min(right, x+p.segmentWidth)
			for row := first; row < end && rows != nil; row++ {
				copy(into[((row-top)*width+from-left)*pixel:], rows[(row-first)*p.rowBytes():][(from-x)*pixel:(to-x)*pixel])
			}
		}
	}
	return nil
}

// rows returns some of a segment's, or nil if it is not stored.
func (p *page) rows(segment, first, end int) ([]byte, error) {
	offset, size, rowBytes := p.offsets[segment], p.sizes[segment], p.rowBytes()
	if p.element.Kind == 'b' {
		rowBytes = (rowBytes + 7) / 8
	}
	whole := p.segmentHeight * rowBytes
	if offset == 0 || size == 0 {
		return nil, nil
	}
	if size > 2*dataset.MaxChunkBytes {
		return nil, errDamaged
	}
	if p.raw && size >= uint64(end*rowBytes) {
		// Only the rows that are wanted need be read.
		offset, size = offset+uint64(first*rowBytes), uint64((end-first)*rowBytes)
		first, end = 0, end-first
	}
	data, err := p.bytes(offset, size)
	if err == nil {
		data, err = p.decode(data, whole)
	}
	if err != nil {
		return nil, err
	}
	if len(data) < end*rowBytes {
		return nil, errors.New("one of its strips or tiles is cut short")
	}
	return p.finish(data[first*rowBytes:end*rowBytes], rowBytes), nil
}

// finish undoes the predictor in some rows, or gives each of their bits a byte.
func (p *page) finish(data []byte, rowBytes int) []byte {
	size := p.element.Size
	var bits []byte
	for row := range slices.Chunk(data, rowBytes) {
		switch {
		case p.element.Kind == 'b':
			for i := range p.rowBytes() {
				bits = append(bits, row[i/8]>>(7-i%8)&1)
			}
		case p.predictor == 2:
			codec.Accumulate(row, size, p.interleaved(), p.order)
		case p.predictor == 3:
			// The differences are of bytes, with the most significant of all the floats first.
			codec.Accumulate(row, 1, p.interleaved(), p.order)
			floats, _ := codec.Unshuffle(size)(row, len(row))
			for float := range slices.Chunk(floats, size) {
				if !p.element.BigEndian {
					slices.Reverse(float)
				}
			}
			copy(row, floats)
		}
	}
	if bits != nil {
		return bits
	}
	return data
}
