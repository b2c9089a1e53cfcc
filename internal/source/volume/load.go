package volume

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/hypercut/hypercut/internal/base/progress"
)

const (
	// inMemory is the most that is read rather than mapped. A file that is read may be saved over while it is shown.
	inMemory = 64 << 20
	// MaxUnpacked is the most that a compressed array may unpack to. Past largeUnpacked, it may be at most mostRatio
	// times its file, so that a small file cannot fill the disk.
	MaxUnpacked, largeUnpacked, mostRatio = 8 << 30, 768 << 20, 200
)

// stream is a file's bytes from some point on.
type stream struct {
	*bufio.Reader
	// file is set if they are stored as they are, from start on.
	file  *os.File
	start int64
	// stored is how many bytes they take in the file, and read how many have been read.
	stored, read int64
}

var errTruncated = errors.New("the file is truncated")

func (s *stream) fill(dst []byte) error {
	n, err := io.ReadFull(s, dst)
	s.read += int64(n)
	return plainly(err)
}

func plainly(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return err
}

// openStream reads a whole file, through gzip if it starts like that.
func openStream(f *os.File, size int64) (*stream, error) {
	s := &stream{Reader: bufio.NewReaderSize(f, 1<<16), file: f, stored: size}
	if magic, _ := s.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(s.Reader)
		if err != nil {
			return nil, plainly(err)
		}
		s.Reader, s.file = bufio.NewReaderSize(unpacked, 1<<16), nil
	}
	return s, nil
}

// load gives an array the next size bytes.
func (s *stream) load(a *Array, size int64) (err error) {
	// Deflate packs at most 1032 to 1.
	switch left := s.stored - s.read; {
	case s.file != nil && size > left:
		return fmt.Errorf("%w: its header claims %d bytes of data, and it holds %d", errTruncated, size, max(left, 0))
	case s.file == nil && size > 1032*s.stored:
		return fmt.Errorf("%w: its header claims %d bytes of data, more than its %d can unpack to", errTruncated, size, s.stored)
	case s.file == nil && (size > MaxUnpacked || size > largeUnpacked && size > mostRatio*s.stored):
		return fmt.Errorf("it would unpack from %d kB to %d MB, past the limit for a compressed file; if that is right, unpack it first", s.stored>>10, size>>20)
	case size <= inMemory:
		a.data = make([]byte, size)
		err = s.fill(a.data)
	case s.file != nil:
		return a.mapFile(s.file, s.start+s.read, size)
	default:
		err = s.spill(a, size)
	}
	if err != nil || s.file != nil {
		return err
	}
	// Reading to the end checks the sum.
	if n, err := io.CopyN(io.Discard, s, 1<<20); err == nil {
		return fmt.Errorf("it unpacks to far more than its header says: over %d bytes more", n)
	} else if !errors.Is(err, io.EOF) {
		return fmt.Errorf("it is damaged (%w)", plainly(err))
	}
	return nil
}

func (a *Array) mapFile(f *os.File, start, size int64) error {
	mapped, err := mmap.MapRegion(f, int(start+size), mmap.RDONLY, 0, 0)
	if err != nil {
		return fmt.Errorf("cannot map its %d MB: %w", size>>20, err)
	}
	a.data, a.release = mapped[start:], func() { _ = mapped.Unmap() }
	return nil
}

// spill unpacks to a file with no name, so that the system can page it.
func (s *stream) spill(a *Array, size int64) error {
	f, err := os.CreateTemp("", "hypercut")
	if err != nil {
		return fmt.Errorf("there is nowhere to unpack it: %w", err)
	}
	// Windows removes no file that is open or mapped, so it is tried again.
	remove := func() { _ = os.Remove(f.Name()) }
	remove()
	defer func() { _ = f.Close(); remove() }()
	bar, buffer := progress.Start("unpacking", size), make([]byte, 4<<20)
	defer bar.Close()
	for left := size; left > 0; left -= int64(len(buffer)) {
		buffer = buffer[:min(left, int64(len(buffer)))]
		if err := s.fill(buffer); err != nil {
			return err
		}
		if _, err := f.Write(buffer); err != nil {
			return fmt.Errorf("cannot unpack it in %s: %w", os.TempDir(), cmp.Or(errors.Unwrap(err), err))
		}
		bar.Add(int64(len(buffer)))
	}
	if err = a.mapFile(f, 0, size); err == nil {
		unmap := a.release
		a.release = func() { unmap(); remove() }
	}
	return err
}

// Format reads one kind of file. name picks an array where there may be several.
type Format func(f *os.File, size int64, name string) (*Array, error)

// streamed makes a Format of a reader of one array.
func streamed(read func(*stream) (*Array, error)) Format {
	return func(f *os.File, size int64, _ string) (*Array, error) {
		s, err := openStream(f, size)
		if err != nil {
			return nil, err
		}
		return read(s)
	}
}

// The formats that hold one array.
var (
	NPY   = streamed(readNPY)
	NIfTI = streamed(readNIfTI)
)
