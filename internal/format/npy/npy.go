// Package npy writes NumPy arrays: a picture's depth, a region's cells, and a section of a volume.
package npy

import (
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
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

// WriteHeader starts an array of floats of some size, in C's order.
func WriteHeader(w io.Writer, valueBytes int, shape [3]int) error {
	return writeHeader(w, fmt.Sprint("<f", valueBytes), fmt.Sprintf("%d, %d, %d", shape[0], shape[1], shape[2]), plainStart)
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
