package zarr

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// part is some bytes of a value: Length from Start on, or if Start is negative the last Length. If IsWhole, it is all of them,
// and Length is the most that there may be.
type part struct {
	start, length int64
	isWhole       bool
}

func whole(most int) part { return part{length: int64(most), isWhole: true} }

// Store holds a Zarr's values by their keys.
type Store interface {
	// get returns [fs.ErrNotExist] for a key that it does not have.
	get(ctx context.Context, key string, p part) ([]byte, error)
	// list returns the names under a key, if it can tell.
	list(key string) []string
}

// IsFolder reports whether a path is that of an array or a group.
func IsFolder(path string) bool {
	for _, name := range [...]string{"zarr.json", ".zarray", ".zgroup"} {
		if _, err := os.Stat(filepath.Join(path, name)); err == nil {
			return true
		}
	}
	return false
}

// StoreAt returns the store at a URL or in a folder.
func StoreAt(name string) (Store, error) {
	if parse.IsURL(name) {
		address, err := url.Parse(name)
		if err != nil || address.Host == "" {
			return nil, errors.New("it is not a valid URL")
		}
		return &remote{address: address, patience: patience}, nil
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() {
		err = errors.New("it is a file, and a Zarr is a folder; unpack it if it is zipped")
	}
	return Folder{os.DirFS(name)}, err
}

// Folder is a store of files.
type Folder struct{ fs.FS }

var errTooLong = errors.New("it is larger than it can be")

func (f Folder) get(_ context.Context, key string, p part) ([]byte, error) {
	info, err := fs.Stat(f.FS, key)
	if errors.Is(err, syscall.ENOTDIR) || err == nil && !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	if err != nil {
		return nil, err
	}
	if p, err = p.within(info.Size()); err != nil {
		return nil, err
	}
	file, err := f.Open(key)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, p.length)
	_, err = io.ReadFull(io.NewSectionReader(file.(io.ReaderAt), p.start, p.length), data)
	return data, err
}

// within returns the part of a value of some size as a start and a length.
func (p part) within(size int64) (part, error) {
	switch {
	case p.isWhole && size > p.length:
		return p, errTooLong
	case p.isWhole:
		return part{length: size}, nil
	case p.length > size || p.start > size-p.length:
		return p, errors.New("it is cut short")
	case p.start < 0:
		p.start = size - p.length
	}
	return p, nil
}

func (f Folder) list(key string) (names []string) {
	entries, _ := fs.ReadDir(f.FS, cmp.Or(key, "."))
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}
