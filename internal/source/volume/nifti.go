package volume

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/dataset"
)

// niftiVersion is where a version keeps its header's fields, by the names of its specification.
type niftiVersion struct {
	size             int
	magic, pairMagic string
	// These are offsets in bytes.
	magicAt, datatype, dim, intent, pixdim, voxOffset, slope int
	qform, sform, quaternion, srow, units, timeOffset        int
	// These are the types of dim, of the codes, of xyzt_units, of vox_offset and of the other numbers.
	dims, codes, unitCodes, offset, reals dataset.Type
}

func signed(size int) dataset.Type   { return dataset.Type{Kind: 'i', Size: size} }
func unsigned(size int) dataset.Type { return dataset.Type{Kind: 'u', Size: size} }
func floating(size int) dataset.Type { return dataset.Type{Kind: 'f', Size: size} }

var niftiVersions = []niftiVersion{
	{
		size: 348, magic: "n+1\x00", pairMagic: "ni1\x00",
		magicAt: 344, datatype: 70, dim: 40, intent: 68, pixdim: 76, voxOffset: 108, slope: 112,
		qform: 252, sform: 254, quaternion: 256, srow: 280, units: 123, timeOffset: 136,
		dims: signed(2), codes: signed(2), unitCodes: unsigned(1), offset: floating(4), reals: floating(4),
	},
	{
		size: 540, magic: "n+2\x00", pairMagic: "ni2\x00",
		magicAt: 4, datatype: 12, dim: 16, intent: 504, pixdim: 104, voxOffset: 168, slope: 176,
		qform: 344, sform: 348, quaternion: 352, srow: 400, units: 500, timeOffset: 216,
		dims: signed(8), codes: signed(4), unitCodes: unsigned(4), offset: signed(8), reals: floating(8),
	},
}

// niftiTypes is indexed by the header's datatype.
var niftiTypes = map[float64]dataset.Type{
	2: unsigned(1), 512: unsigned(2), 768: unsigned(4), 1280: unsigned(8),
	256: signed(1), 4: signed(2), 8: signed(4), 1024: signed(8),
	16: floating(4), 64: floating(8),
}

// These intent codes say that the values are labels, and that the file is CIFTI.
const (
	intentLabel           = 1002
	firstCIFTI, lastCIFTI = 3000, 3099
)

// maxExtensions is the most bytes between the header and the data.
const maxExtensions = 64 << 20

type niftiHeader struct {
	niftiVersion
	bytes []byte
	order binary.ByteOrder
	// isPair is set if the data is in a file of its own.
	isPair bool
}

// number returns the i-th of some numbers of a type that start at a byte.
func (h *niftiHeader) number(e dataset.Type, at, i int) float64 {
	e.BigEndian = h.order == binary.BigEndian
	return e.Value(e.Bits(h.bytes[at+i*e.Size:]))
}

func readNIfTIHeader(s *stream) (*niftiHeader, error) {
	size, err := s.Peek(4)
	if err != nil {
		return nil, explainEOF(err)
	}
	for _, version := range niftiVersions {
		for _, order := range [...]binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if order.Uint32(size) != uint32(version.size) {
				continue
			}
			h := &niftiHeader{niftiVersion: version, bytes: make([]byte, version.size), order: order}
			if err := s.fill(h.bytes); err != nil {
				return nil, err
			}
			magic := string(h.bytes[h.magicAt:][:4])
			h.isPair = magic == h.pairMagic
			if !h.isPair && magic != h.magic {
				return nil, errors.New("it is an Analyze 7.5 header, which does not tell left from right; save the image as NIfTI")
			}
			return h, nil
		}
	}
	return nil, errors.New("it is not a NIfTI file")
}

func readNIfTI(s *stream) (*Array, error) {
	h, err := readNIfTIHeader(s)
	if err != nil {
		return nil, err
	}
	if h.isPair {
		return nil, errors.New("it is the header of a NIfTI pair, whose files must end in .hdr and .img")
	}
	// Some writers leave the offset 0, which means straight after the header and its four bytes of flags.
	return h.readData(s, h.size+4)
}

// NIfTIPair reads an image whose header and data are in two files.
func NIfTIPair(header *os.File, headerSize int64, data *os.File, dataSize int64) (*Array, error) {
	s, err := openStream(header, headerSize)
	if err != nil {
		return nil, err
	}
	h, err := readNIfTIHeader(s)
	if err != nil {
		return nil, err
	}
	if !h.isPair {
		return nil, errors.New("its header is that of a single NIfTI file, which must end in .nii")
	}
	// Bare data may start with any bytes, gzip's among them, so only the name says that it is compressed.
	if !strings.EqualFold(filepath.Ext(data.Name()), ".gz") {
		return h.readData(plainStream(data, dataSize), 0)
	}
	if s, err = openStream(data, dataSize); err != nil {
		return nil, err
	}
	return h.readData(s, 0)
}

// readData reads the array that the header describes, which starts no earlier than a byte of the stream.
func (h *niftiHeader) readData(s *stream, earliest int) (*Array, error) {
	shape, err := h.shape()
	if err != nil {
		return nil, err
	}
	a, err := h.newArray()
	if err != nil {
		return nil, err
	}
	if len(shape) > 4 {
		// An axis of space is to be dropped, and the header's orientation goes with it.
		a.Layout = Upright
		a.axes = [4]dataset.Axis{}
		a.Shear = 0
	}
	size, err := a.arrange(shape, true)
	if err != nil {
		return nil, err
	}
	if err := h.skipExtensions(s, earliest); err != nil {
		return nil, err
	}
	return a, s.load(a, size)
}

// shape returns the array's sides. Past the third, those that are 1 long are left out.
func (h *niftiHeader) shape() ([]int64, error) {
	rank := h.number(h.dims, h.dim, 0)
	intent := h.number(h.codes, h.intent, 0)
	if intent >= firstCIFTI && intent <= lastCIFTI {
		return nil, fmt.Errorf("it is a CIFTI connectivity matrix in %v dimensions, not a volume", rank)
	}
	if rank < 1 || rank > 7 {
		return nil, errHeader
	}
	shape := []int64{1, 1, 1, 1, 1, 1, 1}
	for i := range int(rank) {
		shape[i] = int64(min(h.number(h.dims, h.dim, i+1), 1e18))
	}
	beyondSpace := slices.DeleteFunc(shape[3:], func(n int64) bool { return n == 1 })
	return shape[:3+len(beyondSpace)], nil
}

// newArray returns an array with the header's type, scaling and layout, and as yet no shape or data.
func (h *niftiHeader) newArray() (*Array, error) {
	datatype := h.number(signed(2), h.datatype, 0)
	e, known := niftiTypes[datatype]
	if !known {
		return nil, fmt.Errorf("its datatype is %v; integers, and floats of up to 64 bits, are read, but not colours or complex numbers",
			datatype)
	}
	e.BigEndian = h.order == binary.BigEndian
	steps, _ := h.steps()
	a := &Array{numbering: numbering{element: e, slope: 1}, Layout: scanLayout(steps), Shear: shearOf(steps)}
	a.axes, a.origin = h.axes()
	slope := h.number(h.reals, h.slope, 0)
	intercept := h.number(h.reals, h.slope, 1)
	if slope != 0 && isFinite(slope) {
		a.slope = slope
		if isFinite(intercept) {
			a.intercept = intercept
		}
	}
	if h.number(h.codes, h.intent, 0) == intentLabel {
		a.values = config.Labels
	}
	return a, nil
}

// skipExtensions reads on to the start of the data.
func (h *niftiHeader) skipExtensions(s *stream, earliest int) error {
	start := max(h.number(h.offset, h.voxOffset, 0), float64(earliest))
	if math.IsNaN(start) || start > float64(h.size+maxExtensions) {
		return fmt.Errorf("its header claims that its data starts at byte %.0f, and the limit is %d", start, maxExtensions)
	}
	n, err := io.CopyN(io.Discard, s, int64(start)-s.read)
	s.read += n
	return explainEOF(err)
}
