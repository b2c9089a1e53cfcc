package volume

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/slice"
)

// niftiVersion is where a version keeps its header's fields, by the names of its specification.
type niftiVersion struct {
	size                                                                                     int
	magicAt, datatype, dim, intent, pixdim, voxOffset, slope, qform, sform, quaternion, srow int
	magic                                                                                    string
	// The types of dim, of the codes, of vox_offset and of the other numbers.
	dims, codes, offset, reals element
}

var niftiVersions = []niftiVersion{
	{348, 344, 70, 40, 68, 76, 108, 112, 252, 254, 256, 280, "n+1\x00", element{kind: 'i', size: 2}, element{kind: 'i', size: 2}, element{kind: 'f', size: 4}, element{kind: 'f', size: 4}},
	{540, 4, 12, 16, 504, 104, 168, 176, 344, 348, 352, 400, "n+2\x00", element{kind: 'i', size: 8}, element{kind: 'i', size: 4}, element{kind: 'i', size: 8}, element{kind: 'f', size: 8}},
}

var niftiTypes = map[float64]element{
	2: {kind: 'u', size: 1}, 4: {kind: 'i', size: 2}, 8: {kind: 'i', size: 4}, 16: {kind: 'f', size: 4}, 64: {kind: 'f', size: 8},
	256: {kind: 'i', size: 1}, 512: {kind: 'u', size: 2}, 768: {kind: 'u', size: 4}, 1024: {kind: 'i', size: 8}, 1280: {kind: 'u', size: 8},
}

const (
	intentLabel, firstCIFTI, lastCIFTI = 1002, 3000, 3099
	// mostExtensions is the most bytes between the header and the data.
	mostExtensions = 64 << 20
)

type niftiHeader struct {
	niftiVersion
	bytes []byte
	order binary.ByteOrder
}

// number returns the i-th of some numbers of a type that start at a byte.
func (h *niftiHeader) number(e element, at, i int) float64 {
	e.order = h.order
	a := Array{data: h.bytes, element: e, slope: 1}
	return a.value(a.bits(at + i*e.size))
}

func readNIfTIHeader(s *stream) (*niftiHeader, error) {
	size, err := s.Peek(4)
	if err != nil {
		return nil, plainly(err)
	}
	for _, version := range niftiVersions {
		for _, order := range [...]binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if order.Uint32(size) != uint32(version.size) {
				continue
			}
			h := &niftiHeader{version, make([]byte, version.size), order}
			if err := s.fill(h.bytes); err != nil {
				return nil, err
			}
			if string(h.bytes[h.magicAt:][:4]) != h.magic {
				return nil, errors.New("it is the header of an Analyze or NIfTI pair; save the image as one .nii file")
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
	rank, intent, datatype := h.number(h.dims, h.dim, 0), h.number(h.codes, h.intent, 0), h.number(element{kind: 'i', size: 2}, h.datatype, 0)
	if intent >= firstCIFTI && intent <= lastCIFTI {
		return nil, fmt.Errorf("it is a CIFTI connectivity matrix in %v dimensions, not a volume", rank)
	} else if rank < 1 || rank > 7 {
		return nil, errHeader
	}
	shape := []int64{1, 1, 1, 1, 1, 1, 1}
	for i := range int(rank) {
		shape[i] = int64(min(h.number(h.dims, h.dim, i+1), 1e18))
	}
	for len(shape) > 3 && shape[len(shape)-1] == 1 {
		shape = shape[:len(shape)-1]
	}
	a := &Array{element: niftiTypes[datatype], slope: 1, Layout: h.layout()}
	if a.element.order = h.order; a.element.size == 0 {
		return nil, fmt.Errorf("its datatype is %v; integers, and floats of up to 64 bits, are read, but not colours or complex numbers", datatype)
	}
	if slope, intercept := h.number(h.reals, h.slope, 0), h.number(h.reals, h.slope, 1); slope != 0 && isFinite(slope) {
		if a.slope = slope; isFinite(intercept) {
			a.intercept = intercept
		}
	}
	if intent == intentLabel {
		a.values = config.Labels
	}
	size, err := a.arrange(shape, true)
	if err != nil {
		return nil, err
	}
	// Some writers leave the offset 0, which means straight after the header and its four bytes of flags.
	skip := max(h.number(h.offset, h.voxOffset, 0)-float64(h.size), 4)
	if !(skip <= mostExtensions) {
		return nil, fmt.Errorf("its header claims that its data starts at byte %.0f, and the limit is %d", skip+float64(h.size), mostExtensions)
	}
	n, err := io.CopyN(io.Discard, s, int64(skip))
	if s.read += n; err != nil {
		return nil, plainly(err)
	}
	return a, s.load(a, size)
}

func isFinite(v float64) bool { return v-v == 0 }

// steps returns how far one step along each array axis goes to the right, to the front and up.
func (h *niftiHeader) steps() (steps [3]slice.Vec) {
	real := func(at, i int) float64 { return h.number(h.reals, at, i) }
	b, c, d := real(h.quaternion, 0), real(h.quaternion, 1), real(h.quaternion, 2)
	a := math.Sqrt(max(0, 1-b*b-c*c-d*d))
	turned := [3]slice.Vec{
		{a*a + b*b - c*c - d*d, 2 * (b*c + a*d), 2 * (b*d - a*c)},
		{2 * (b*c - a*d), a*a + c*c - b*b - d*d, 2 * (c*d + a*b)},
		slice.Vec{2 * (b*d + a*c), 2 * (c*d - a*b), a*a + d*d - b*b - c*c}.Scale(math.Copysign(1, real(h.pixdim, 0))),
	}
	for i := range steps {
		spacing := math.Abs(real(h.pixdim, i+1))
		if spacing == 0 || !isFinite(spacing) {
			spacing = 1
		}
		steps[i][i] = spacing
		stated := steps[i]
		if h.number(h.codes, h.sform, 0) > 0 {
			stated = slice.Vec{real(h.srow, i), real(h.srow, 4+i), real(h.srow, 8+i)}
		} else if h.number(h.codes, h.qform, 0) > 0 {
			stated = turned[i].Scale(spacing)
		}
		if stated.Len() > 0 && isFinite(stated.Len()) {
			steps[i] = stated
		}
	}
	return steps
}

// layout puts the subject's right along x, up along y and back along z, which mirrors nothing; and time along w.
// An oblique scan is not resampled: each of its axes goes to the nearest of the lattice's.
func (h *niftiHeader) layout() Layout {
	steps, l, best := h.steps(), Upright, -1.0
	finest := slices.Min([]float64{steps[0].Len(), steps[1].Len(), steps[2].Len()})
	for _, order := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		fit, tried := 0.0, Upright
		for i, way := range order {
			fit += math.Abs(steps[i].Unit()[way])
			tried.Axes[i], tried.Flipped[i] = [3]int{hyper.X, hyper.Z, hyper.Y}[way], steps[i][way] < 0 != (way == 1)
			tried.Spacing[i] = math.Round(1000*steps[i].Len()/finest) / 1000
		}
		if fit > best {
			l, best = tried, fit
		}
	}
	return l
}
