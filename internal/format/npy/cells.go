package npy

import (
	"fmt"
	"io"
	"iter"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/atomicfile"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// WriteCells writes a region's blocks as a NumPy array of bytes indexed [x, y, z, w]. check is asked after each
// piece is read, and its error leaves no file.
func WriteCells(path string, src hyper.Source, r hyper.Region, check func() error) error {
	size := r.Size()
	return atomicfile.Write(path, func(w io.Writer) error {
		shape := fmt.Sprintf("%d, %d, %d, %d", size[0], size[1], size[2], size[3])
		if err := writeHeader(w, "|u1", shape, volume.BlocksStart); err != nil {
			return err
		}
		var buffer []byte
		for run := range tiles(r, runShape(size)) {
			buffer = appendCells(buffer[:0], src, run)
			if err := check(); err != nil {
				return err
			}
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
func tiles(r hyper.Region, shape hyper.Cell) iter.Seq[hyper.Region] {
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
				at[a] += shape[a]
				if at[a] < r.Max[a] {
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
