package volume

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// NPZ reads an array of an archive. With no name, there must be only one that is a volume.
func NPZ(f *os.File, size int64, c Choice) (*Array, error) {
	archive, err := zip.NewReader(f, size)
	if err != nil {
		return nil, errors.New("it is truncated, or is not a NumPy archive")
	}
	member, err := chooseMember(archive, c.Array)
	if err != nil {
		return nil, err
	}
	r, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	s := &stream{Reader: bufio.NewReaderSize(r, 1<<16), stored: int64(min(member.CompressedSize64, uint64(size))), choice: c}
	// A large member that is not compressed can be mapped where it lies.
	start, err := member.DataOffset()
	if err == nil && member.Method == zip.Store && s.stored > inMemory {
		s.file = f
		s.start = start
		s.stored = min(s.stored, size-start)
	}
	return readNPY(s)
}

// chooseMember returns the array of that name, or with no name, the only array or the only volume.
func chooseMember(archive *zip.Reader, name string) (*zip.File, error) {
	var names []string
	var matches []*zip.File
	for _, m := range archive.File {
		base, isArray := strings.CutSuffix(m.Name, ".npy")
		if !isArray || strings.HasPrefix(base, "__MACOSX/") {
			continue
		}
		names = append(names, base)
		if name == "" || name == base || name == m.Name {
			matches = append(matches, m)
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("it holds no array")
	case len(matches) == 0:
		return nil, fmt.Errorf("it has no array %q; --array can be %s", name, dataset.List(names))
	case len(matches) == 1:
		return matches[0], nil
	}
	volumes := slices.DeleteFunc(matches, func(m *zip.File) bool { return !isVolume(m) })
	if len(volumes) != 1 {
		return nil, fmt.Errorf("it holds several arrays; choose one with --array: %s", dataset.List(names))
	}
	return volumes[0], nil
}

// isVolume reports whether a member is an array of three or four dimensions.
func isVolume(m *zip.File) bool {
	r, err := m.Open()
	if err != nil {
		return false
	}
	head, _ := bufio.NewReader(r).Peek(1024)
	_, shape, _, _ := parseNPYHeader(string(head))
	return isVolumeShape(shape)
}
