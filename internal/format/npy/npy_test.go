package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/volume"
	"github.com/hypercut/hypercut/slice"
)

func TestRunsAreContiguousAndBounded(t *testing.T) {
	for _, size := range []hyper.Cell{{3, 4, 5, 6}, {1000, 100, 100, 100}, {2, 5, 1e4, 1e4}, {1, 1, 2, 5e8}} {
		done := int64(0)
		for run := range tiles(hyper.Region{Max: size}, runShape(size)) {
			c, n := run.Min, run.Size()
			cells := n[0] * n[1] * n[2] * n[3]
			if ((c[0]*size[1]+c[1])*size[2]+c[2])*size[3]+c[3] != done || cells > runBytes {
				t.Fatalf("%v: %v does not follow %d cells", size, run, done)
			}
			done += cells
		}
		if done != size[0]*size[1]*size[2]*size[3] {
			t.Errorf("%v: %d cells", size, done)
		}
	}
}

// checkFile compares the file that write makes with a header's dictionary and the data after it.
func checkFile(t *testing.T, write func(path string) error, dictionary string, start int, data []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.npy")
	if err := write(path); err != nil {
		t.Fatal(err)
	}
	length := binary.LittleEndian.AppendUint16(nil, uint16(start-10))
	want := fmt.Sprintf("\x93NUMPY\x01\x00%s%-*s\n%s", length, start-11, dictionary, data)
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("the file is %.200q, not %.200q (%v)", got, want, err)
	}
}

func TestDepthIsWrittenByRows(t *testing.T) {
	write := func(path string) error { return WriteDepth(path, []float32{1, -2}, 2, 1) }
	checkFile(t, write, "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2), }", 128, []byte{0, 0, 0x80, 0x3f, 0, 0, 0, 0xc0})
}

// numbered is a source in which neighbouring cells differ.
type numbered struct{}

func numberOf(x, y, z, w int64) byte { return byte(x + 7*y + 31*z + 101*w) }

func (numbered) Heights() (low, high int64) { return 0, 0 }

func (numbered) Fill(columns []hyper.Column) {
	for _, col := range columns {
		for y := range col.Cells {
			col.Cells[y] = hyper.Block(numberOf(col.Foot[0], col.Foot[1]+int64(y), col.Foot[2], col.Foot[3]))
		}
	}
}

func TestCellsAndTheirSectionAreWrittenInCOrder(t *testing.T) {
	low := hyper.Cell{-5, -300, 3e9, -1}
	var cells, layer []byte
	for x := range int64(9) {
		for y := range int64(258) {
			for z := range int64(10) {
				for w := range int64(3) {
					cells = append(cells, numberOf(low[0]+x, low[1]+y, low[2]+z, low[3]+w))
				}
				layer = binary.LittleEndian.AppendUint32(layer, math.Float32bits(float32(cells[len(cells)-2])))
			}
		}
	}
	var dump string
	writeCells := func(path string) error {
		dump = path
		return WriteCells(path, numbered{}, hyper.Region{Min: low, Max: low.Add(hyper.Cell{9, 258, 10, 3})}, func() error { return nil })
	}
	checkFile(t, writeCells, "{'descr': '|u1', 'fortran_order': False, 'shape': (9, 258, 10, 3), }", 448, cells)

	cut := slice.Through(hyper.Cell{hyper.W: 1}.Centre(), hyper.Angles{})
	section, err := readVolume(t, dump).Resample(&cut, false)
	if err != nil {
		t.Fatal(err)
	}
	writeSection := func(path string) error {
		var file bytes.Buffer
		err := errors.Join(WriteHeader(&file, section.ValueBytes, section.Size), section.WriteValues(&file, false, func(int64) {}))
		return errors.Join(err, os.WriteFile(path, file.Bytes(), 0o600))
	}
	checkFile(t, writeSection, "{'descr': '<f4', 'fortran_order': False, 'shape': (9, 258, 10), }", 128, layer)
}

func readVolume(t *testing.T, path string) *volume.Volume {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		t.Fatal(err)
	}
	a, err := volume.NPY(f, info.Size(), volume.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	v, err := volume.New(a, a.Layout, a.Survey(config.Guessed), volume.Style{Threshold: volume.Above(0)})
	if err != nil {
		t.Fatal(err)
	}
	return v
}
