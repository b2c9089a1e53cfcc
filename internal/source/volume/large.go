//go:build !js

package volume

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/hypercut/hypercut/internal/base/progress"
)

// loadLarge maps an array's data, so that the system can page it.
func (s *stream) loadLarge(a *Array, size int64) error {
	if s.file != nil {
		return a.mapAndWatch(s.file, s.start+s.read, size)
	}
	return s.unpackAndMap(a, size)
}

// mapAndWatch maps a user's file.
func (a *Array) mapAndWatch(f *os.File, start, size int64) error {
	if _, err := a.watch(f); err != nil {
		return err
	}
	return a.mapFile(f, start, size)
}

func (a *Array) mapFile(f *os.File, start, size int64) error {
	mapped, err := mmap.MapRegion(f, int(start+size), mmap.RDONLY, 0, 0)
	if err != nil {
		return fmt.Errorf("cannot map its %d MB: %w", size>>20, err)
	}
	a.data = mapped[start:]
	a.alsoRelease(func() { _ = mapped.Unmap() })
	return nil
}

// unpackAndMap unpacks the data to a file with no name, and maps that.
func (s *stream) unpackAndMap(a *Array, size int64) error {
	f, err := os.CreateTemp("", "hypercut")
	if err != nil {
		return fmt.Errorf("there is nowhere to unpack it: %w", err)
	}
	// Windows removes no file that is open or mapped, so it is tried again after each.
	remove := func() { _ = os.Remove(f.Name()) }
	remove()
	defer func() {
		_ = f.Close()
		remove()
	}()
	if err := s.unpackTo(f, size); err != nil {
		return err
	}
	if err := a.mapFile(f, 0, size); err != nil {
		return err
	}
	a.alsoRelease(remove)
	return nil
}

func (s *stream) unpackTo(f *os.File, size int64) error {
	bar := progress.Start("unpacking", size)
	defer bar.Close()
	buffer := make([]byte, 4<<20)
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
	return nil
}
