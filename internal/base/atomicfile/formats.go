package atomicfile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/hypercut/hypercut/hyper"
)

// Depth writes distances as a NumPy array of shape (height, width).
func Depth(path string, distances []float32, width, height int) error {
	return Write(path, func(w io.Writer) error {
		if err := npyHeader(w, "<f4", fmt.Sprintf("%d, %d", height, width), ""); err != nil {
			return err
		}
		return binary.Write(w, binary.LittleEndian, distances)
	})
}

// npyHeader starts a version 1.0 file in C order. It is written here because the data after it is streamed.
func npyHeader(w io.Writer, kind, shape, remark string) error {
	const magic = "\x93NUMPY\x01\x00"
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }%s", kind, shape, remark)
	header += strings.Repeat(" ", 63-(len(magic)+2+len(header))%64) + "\n"
	_, err := w.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...))
	return err
}

// Floats writes a NumPy array of three dimensions, of 64 bits if it is to be wide and otherwise of 32.
func Floats(path string, shape [3]int, wide bool, fill func(a, b int, row []float64)) error {
	return Write(path, func(w io.Writer) error {
		err := npyHeader(w, map[bool]string{false: "<f4", true: "<f8"}[wide], fmt.Sprintf("%d, %d, %d", shape[0], shape[1], shape[2]), "")
		row, data := make([]float64, shape[2]), []byte{}
		for i := 0; err == nil && i < shape[0]*shape[1]; i++ {
			fill(i/shape[1], i%shape[1], row)
			data = data[:0]
			for _, v := range row {
				if wide {
					data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
				} else {
					data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(v)))
				}
			}
			_, err = w.Write(data)
		}
		return err
	})
}

// BlocksRemark is a Python comment in a header, which says that the numbers are blocks and not labels.
const BlocksRemark = " # hypercut blocks"

// Cells writes a region's blocks as a NumPy array of bytes indexed [x, y, z, w].
func Cells(path string, src hyper.Source, r hyper.Region) error {
	size := r.Size()
	return Write(path, func(w io.Writer) error {
		if err := npyHeader(w, "|u1", fmt.Sprintf("%d, %d, %d, %d", size[0], size[1], size[2], size[3]), BlocksRemark); err != nil {
			return err
		}
		var buffer []byte
		for run := range tiles(r, runShape(size)) {
			buffer = appendCells(buffer[:0], src, run)
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
		return nil
	})
}

// runBytes is the most of a dump that is in memory at once.
const runBytes = 128 << 20

// runShape returns the largest piece of an array that is contiguous in C order and fits in runBytes.
func runShape(size hyper.Cell) hyper.Cell {
	room := int64(runBytes)
	for a := 3; a >= 0; a-- {
		size[a] = max(1, min(size[a], room))
		room /= size[a]
	}
	return size
}

// tiles yields the pieces of r of at most that shape, in C order.
func tiles(r hyper.Region, shape hyper.Cell) func(func(hyper.Region) bool) {
	return func(yield func(hyper.Region) bool) {
		for at, a := r.Min, 0; a >= 0; {
			piece := hyper.Region{Min: at}
			for i := range at {
				piece.Max[i] = min(at[i]+shape[i], r.Max[i])
			}
			if !yield(piece) {
				return
			}
			for a = 3; a >= 0; a-- {
				if at[a] += shape[a]; at[a] < r.Max[a] {
					break
				}
				at[a] = r.Min[a]
			}
		}
	}
}

// appendCells adds a region's cells in C order. It reads them in compact pieces, which is how sources are quickest.
func appendCells(dst []byte, src hyper.Source, r hyper.Region) []byte {
	size := r.Size()
	dst = append(dst, make([]byte, size[0]*size[1]*size[2]*size[3])...)
	var g hyper.Grid
	for piece := range tiles(r, hyper.Cell{8, 256, 8, 8}) {
		g.Load(src, piece)
		height, cells := piece.Size()[hyper.Y], g.Cells
		piece.Max[hyper.Y] = piece.Min[hyper.Y] + 1
		for foot := range piece.Cells() {
			c := foot.Sub(r.Min)
			at := ((c[0]*size[1]+c[1])*size[2]+c[2])*size[3] + c[3]
			for _, b := range cells[:height] {
				dst[at] = byte(b)
				at += size[2] * size[3]
			}
			cells = cells[height:]
		}
	}
	return dst
}
