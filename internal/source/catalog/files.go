package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/volume"
)

// file is an open file with the size that it had then.
type file struct {
	*os.File
	size int64
}

// files are all that a world is read from.
type files []file

// Files returns the paths that a world is read from: none for a built-in one, and for a NIfTI pair, by either of its
// names, the header and then the data.
func Files(name string) []string {
	switch {
	case !IsFile(name) || parse.IsURL(name):
		return nil
	case hasEnding(name, ".nrrd", ".nhdr"):
		return append(volume.NRRDFiles(name), name)
	}
	return withPartner(name)
}

// withPartner returns both files of a NIfTI pair, or any other file alone.
func withPartner(name string) []string {
	bare := name
	if hasEnding(name, ".gz") {
		bare = name[:len(name)-len(".gz")]
	}
	switch {
	case hasEnding(bare, ".hdr"):
		return []string{name, partnerOf(bare, ".img", name[len(bare):])}
	case hasEnding(bare, ".img"):
		return []string{partnerOf(bare, ".hdr", name[len(bare):]), name}
	}
	return []string{name}
}

// partnerOf returns the file beside one that has another ending. It prefers the same letter case and compression.
func partnerOf(name, ending, compression string) string {
	own := filepath.Ext(name)
	stem := strings.TrimSuffix(name, own)
	endings := []string{ending, strings.ToUpper(ending)}
	if own == strings.ToUpper(own) {
		endings = []string{strings.ToUpper(ending), ending}
	}
	for _, last := range [...]string{compression, "", ".gz", ".GZ"} {
		for _, middle := range endings {
			if _, err := os.Stat(stem + middle + last); err == nil {
				return stem + middle + last
			}
		}
	}
	return stem + endings[0] + compression
}

// openAll opens the files of the world with a name.
func openAll(name string) (all files, err error) {
	// A wrong name is to be blamed on itself, and not on the partner that it lacks.
	if _, err := os.Stat(name); err != nil {
		return nil, err
	}
	for _, path := range withPartner(name) {
		f, err := openRegular(path)
		if err == nil {
			all = append(all, f)
			continue
		}
		all.close()
		if path != name {
			err = fmt.Errorf("it is one of a pair with %q: %w", path, withoutPath(err))
		}
		return nil, err
	}
	return all, nil
}

// withoutPath returns the cause of an error about a file, for a message that names the file itself.
func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}

func openRegular(path string) (file, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return file{}, err
	case !info.Mode().IsRegular():
		return file{}, errors.New("it is a folder or a device, not a file")
	case info.Size() == 0:
		return file{}, errors.New("the file is empty")
	}
	f, err := os.Open(path)
	return file{f, info.Size()}, err
}

func (all files) close() {
	for _, f := range all {
		_ = f.Close()
	}
}

// sum returns the SHA-256 of the files, one after another.
func (all files) sum() string {
	hash := sha256.New()
	for _, f := range all {
		// A file that can no longer be read has changed, which is all that the sum is for.
		_, _ = io.Copy(hash, io.NewSectionReader(f, 0, f.size))
	}
	return hex.EncodeToString(hash.Sum(nil))
}
