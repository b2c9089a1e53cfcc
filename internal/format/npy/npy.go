// Package npy writes NumPy arrays: a picture's depth, a region's cells, and a section of a volume.
package npy

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/base/progress"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// WriteDepth writes distances as an array of shape (height, width).
func WriteDepth(path string, distances []float32, width, height int) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := writeHeader(w, "<f4", fmt.Sprintf("%d, %d", height, width), plainStart); err != nil {
			return err
		}
		return binary.Write(w, binary.LittleEndian, distances)
	})
}

// WriteSection writes a section as an array of floats indexed [a, b, c]. It holds one row in memory at a time.
func WriteSection(path string, s *volume.Section) error {
	dtype := "<f4"
	if s.Wide {
		dtype = "<f8"
	}
	bar := progress.Start("resampling", int64(s.Shape[0]*s.Shape[1]))
	defer bar.Close()
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := writeHeader(w, dtype, fmt.Sprintf("%d, %d, %d", s.Shape[0], s.Shape[1], s.Shape[2]), plainStart); err != nil {
			return err
		}
		var data []byte
		for row := range s.Rows() {
			data = appendFloats(data[:0], row, s.Wide)
			if _, err := w.Write(data); err != nil {
				return err
			}
			bar.Add(1)
		}
		return s.Err()
	})
}

// appendFloats adds values as floats of 64 bits if wide is set, and otherwise of 32.
func appendFloats(dst []byte, values []float64, wide bool) []byte {
	for _, v := range values {
		if wide {
			dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(v))
		} else {
			dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(v)))
		}
	}
	return dst
}

// plainStart is where NumPy would start the data of any array that is written here: the first multiple of 64 with room.
const plainStart = 128

// writeHeader starts a version 1.0 file in C order, with spaces up to the byte at which its data starts. No library is
// used, because the data is streamed.
func writeHeader(w io.Writer, dtype, shape string, dataStart int) error {
	const magic = "\x93NUMPY\x01\x00"
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", dtype, shape)
	header += strings.Repeat(" ", dataStart-len(magic)-2-len(header)-1) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header)))
	_, err := w.Write(append(start, header...))
	return err
}
