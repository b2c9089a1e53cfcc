package section

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/source/dataset"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// niftiHeader is that of NIfTI-1, with the four bytes that say that it has no extensions.
type niftiHeader struct {
	Size                 int32
	_                    [36]byte
	Dim                  [8]int16
	_                    [14]byte
	Datatype, Bits       int16
	_                    int16
	Pixdim               [8]float32
	Start, Slope, Offset float32
	_                    [3]byte
	Units                uint8
	_                    [130]byte
	MatrixCode           int16
	_                    [24]byte
	Matrix               [3][4]float32
	_                    [16]byte
	Magic                [4]byte
	_                    [4]byte
}

// niftiUnits are the codes of the only lengths that the format has.
var niftiUnits = map[string]uint8{"m": 1, "mm": 2, "µm": 3}

func writeNIfTI(w io.Writer, s *volume.Section, bar *progress.Bar) error {
	const headerSize, float32Type, float64Type, inScanner = 348, 16, 64, 1
	if slices.Max(s.Size[:]) > math.MaxInt16 {
		return fmt.Errorf("the section is %v, and NIfTI has at most %d along an axis", s.Size, math.MaxInt16)
	}
	h := niftiHeader{
		Size: headerSize, Dim: [8]int16{3, 1, 1, 1, 1, 1, 1, 1}, Datatype: float32Type, Bits: int16(8 * s.ValueBytes),
		Pixdim: [8]float32{1, 1, 1, 1, 1, 1, 1, 1}, Start: headerSize + 4, Slope: 1, Magic: [4]byte{'n', '+', '1'},
	}
	if s.ValueBytes == 8 {
		h.Datatype = float64Type
	}
	spacing, unit := s.Spacing()
	var scale float64
	scale, h.Units = niftiUnitFor(unit)
	origin, steps, isScan := s.InScanner()
	for axis, size := range s.Size {
		h.Dim[axis+1], h.Pixdim[axis+1] = int16(size), float32(scale*spacing[axis])
		if isScan {
			h.MatrixCode = inScanner
			for column, v := range append(steps[:], origin) {
				h.Matrix[axis][column] = float32(scale * v[axis])
			}
		}
	}
	if err := binary.Write(w, binary.LittleEndian, &h); err != nil {
		return err
	}
	return s.WriteValues(w, true, bar.Add)
}

// niftiUnitFor returns the code of the unit that suits lengths in another, and how many of it one of those is.
func niftiUnitFor(unit string) (scale float64, code uint8) {
	for _, name := range [...]string{"m", "mm", "µm"} {
		size, isLength := dataset.Convert(1, unit, name)
		if isLength && (size >= 1 || name == "µm") {
			return size, niftiUnits[name]
		}
	}
	return 1, 0
}
