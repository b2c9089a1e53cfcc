package volume

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/hypercut/hypercut/internal/source/dataset/nrrd"
)

// NRRDFiles returns the paths of the files that hold the data of a header, which may be none.
func NRRDFiles(header string) []string {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(header); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(header)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	h, err := nrrd.ReadHeader(f)
	if err != nil {
		return nil
	}
	return pathsOf(h, header)
}

func pathsOf(h *nrrd.Header, header string) (paths []string) {
	for _, name := range h.Files {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(header), name)
		}
		paths = append(paths, name)
	}
	return paths
}

// bzipRatio is more than bzip2 can pack into one byte.
const bzipRatio = 1 << 21

// NRRD reads an array whose data follows its header, or is in the files that the header names.
func NRRD(f *os.File, size int64, c Choice) (*Array, error) {
	h, err := nrrd.ReadHeader(io.NewSectionReader(f, 0, size))
	if err != nil {
		return nil, err
	}
	var shape []int64
	bytes := float64(h.Type.Size)
	for _, side := range h.Shape {
		shape = append(shape, int64(side))
		bytes *= float64(side)
	}
	data := &nrrdData{header: h, paths: pathsOf(h, f.Name()), each: int64(min(bytes, 1<<60)) / int64(max(len(h.Files), 1))}
	defer data.close()
	s := &stream{Reader: bufio.NewReaderSize(data, 1<<16), mostRatio: bzipRatio, choice: c}
	if s.stored, err = data.stored(); err != nil {
		return nil, err
	}
	if h.Files == nil {
		s.stored = size - h.Length
		err = data.begin(io.NewSectionReader(f, h.Length, s.stored))
	} else {
		err = data.next()
	}
	if err != nil {
		return nil, explainEOF(err)
	}
	if h.IsRaw() {
		s.mostRatio = 1
	}
	if h.IsRaw() && len(h.Files) <= 1 {
		file, start, stored := data.section.Outer()
		s.file, s.start, s.stored = file.(*os.File), start, stored
	}
	a, err := s.loadDataset(&h.Dataset, shape, true)
	if err == nil && h.Files != nil {
		a.Sum = sync.OnceValue(a.sumOfValues)
	}
	return a, err
}

// nrrdData reads the parts of an array's data one after another. Each has the same number of bytes.
type nrrdData struct {
	header *nrrd.Header
	// paths are the files that have yet to be opened.
	paths []string
	each  int64

	file    *os.File
	section *io.SectionReader
	decoded io.Reader
	left    int64
}

// stored returns the size of all the files.
func (d *nrrdData) stored() (size int64, _ error) {
	for _, path := range d.paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0, fmt.Errorf("its data file %q is missing", path)
		}
		size += info.Size()
	}
	return size, nil
}

func (d *nrrdData) next() (err error) {
	d.close()
	if d.file, err = os.Open(d.paths[0]); err != nil {
		return fmt.Errorf("its data file %q: %w", d.paths[0], errors.Unwrap(err))
	}
	d.paths = d.paths[1:]
	size, err := d.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	return d.begin(io.NewSectionReader(d.file, 0, size))
}

func (d *nrrdData) begin(file *io.SectionReader) (err error) {
	if d.section, err = d.header.Locate(file, d.each); err != nil {
		return err
	}
	d.left = d.each
	d.decoded, err = d.header.Decode(bufio.NewReaderSize(d.section, 1<<16))
	return err
}

func (d *nrrdData) Read(into []byte) (int, error) {
	if d.left == 0 {
		// Reading on verifies a checksum. Whatever else follows the data is to be ignored.
		_, err := d.decoded.Read(make([]byte, 1))
		if d.header.IsCompressed() && err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if len(d.paths) == 0 {
			return 0, io.EOF
		}
		if err := d.next(); err != nil {
			return 0, err
		}
	}
	n, err := d.decoded.Read(into[:min(int64(len(into)), d.left)])
	d.left -= int64(n)
	if d.left == 0 && errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

func (d *nrrdData) close() {
	if d.file != nil {
		_ = d.file.Close()
	}
}
