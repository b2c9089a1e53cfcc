package volume

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hypercut/hypercut/internal/base/config"
)

const (
	// inMemory is the most that is read rather than mapped. A file that is read may be saved over while it is shown.
	inMemory = 64 << 20
	// MaxUnpacked is the most that a compressed array may unpack to.
	MaxUnpacked = 8 << 30
	// Past largeUnpacked, an array may be at most maxRatio times its file, so that a small file cannot fill the disk.
	largeUnpacked = 768 << 20
	maxRatio      = 200
	// deflateRatio is the most that Deflate can pack into one byte.
	deflateRatio = 1032
)

// stream is a file's bytes from some point on.
type stream struct {
	*bufio.Reader
	// file is set if they are stored as they are, from start on.
	file  *os.File
	start int64
	// stored is how many bytes they take in the file, and read how many have been read.
	stored, read int64
	// mostRatio is the most that one stored byte can unpack to. It is 0 for Deflate's.
	mostRatio int64
	choice    Choice
}

var (
	errTruncated = errors.New("the file is truncated")
	errHeader    = errors.New("its header is damaged")
)

func (s *stream) fill(dst []byte) error {
	n, err := io.ReadFull(s, dst)
	s.read += int64(n)
	return explainEOF(err)
}

// explainEOF turns an early end of the file into errTruncated.
func explainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return err
}

// plainStream reads a whole file as it is.
func plainStream(f *os.File, size int64) *stream {
	return &stream{Reader: bufio.NewReaderSize(f, 1<<16), file: f, stored: size}
}

// openStream reads a whole file, through gzip if it starts like that.
func openStream(f *os.File, size int64) (*stream, error) {
	s := plainStream(f, size)
	magic, _ := s.Peek(2)
	if string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(s.Reader)
		if err != nil {
			return nil, explainEOF(err)
		}
		s.Reader = bufio.NewReaderSize(unpacked, 1<<16)
		s.file = nil
	}
	return s, nil
}

// load gives an array the next size bytes.
func (s *stream) load(a *Array, size int64) error {
	if err := s.checkSize(size); err != nil {
		return err
	}
	load := s.loadInMemory
	if size > inMemory {
		load = s.loadLarge
	}
	err := load(a, size)
	if err != nil || s.file != nil {
		return err
	}
	return s.checkEnd()
}

// checkSize refuses a size of data that the file cannot hold, or that is too much to unpack.
func (s *stream) checkSize(size int64) error {
	if s.file != nil {
		left := s.stored - s.read
		if size > left {
			return fmt.Errorf("%w: its header claims %d bytes of data, and it holds %d", errTruncated, size, max(left, 0))
		}
		return nil
	}
	if size/cmp.Or(s.mostRatio, deflateRatio) > s.stored {
		return fmt.Errorf("%w: its header claims %d bytes of data, more than its %d can unpack to", errTruncated, size, s.stored)
	}
	if size > MaxUnpacked || size > largeUnpacked && size > maxRatio*s.stored {
		return fmt.Errorf("it would unpack from %d kB to %d MB, past the limit for a compressed file; if that is right, unpack it first",
			s.stored>>10, size>>20)
	}
	return nil
}

func (s *stream) loadInMemory(a *Array, size int64) error {
	a.data = make([]byte, size)
	return s.fill(a.data)
}

// checkEnd reads a compressed stream to its end, which verifies its checksum.
func (s *stream) checkEnd() error {
	n, err := io.CopyN(io.Discard, s, 1<<20)
	if err == nil {
		return fmt.Errorf("it unpacks to far more than its header says: over %d bytes more", n)
	}
	if !errors.Is(err, io.EOF) {
		return fmt.Errorf("it is damaged (%w)", explainEOF(err))
	}
	return nil
}

// Choice says which part of a file is wanted, and how.
type Choice struct {
	// Array names one, where there may be several.
	Array string
	// HasChannel is set if the Channel was asked for.
	Channel    int
	HasChannel bool
	Values     config.ValueKind
	// CacheBytes is the most of chunks to keep.
	CacheBytes int
}

// Format reads one kind of file.
type Format func(f *os.File, size int64, c Choice) (*Array, error)

// streamed makes a Format of a reader of one array.
func streamed(read func(*stream) (*Array, error)) Format {
	return func(f *os.File, size int64, c Choice) (*Array, error) {
		s, err := openStream(f, size)
		if err != nil {
			return nil, err
		}
		s.choice = c
		return read(s)
	}
}

// The formats that hold one array.
var (
	NPY   = streamed(readNPY)
	NIfTI = streamed(readNIfTI)
)
