// Package capture writes pictures and arrays to files, whole or not at all.
package capture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Check reports at once whether Write would be able to make the file, and leaves nothing behind.
func Check(path string) error {
	f, _, err := begin(path)
	if err == nil {
		err = errors.Join(f.Close(), os.Remove(f.Name()))
	}
	return describe(path, err)
}

// Write fills a file beside path and renames it into place, so that a failure leaves an older file as it was.
func Write(path string, fill func(io.Writer) error) error {
	f, target, err := begin(path)
	if err != nil {
		return describe(path, err)
	}
	w := bufio.NewWriterSize(f, 1<<20)
	if err = fill(w); err == nil {
		err = w.Flush()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(f.Name(), target)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return describe(path, err)
}

// begin opens the temporary file, and returns it with the path that it is to replace: a link's target, not the link.
func begin(path string) (f *os.File, target string, err error) {
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = path
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return nil, "", errors.New("it is a folder or a device, not a file")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	name := filepath.Join(filepath.Dir(target), fmt.Sprintf(".hypercut-%x.tmp", rand.Uint64()))
	f, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no folder %q", filepath.Dir(target))
	}
	return f, target, err
}

// describe names the user's file, not the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot write %q: %w", path, err)
}

// Unused returns path, or if a file has that name, the first free one with a number before its extension.
func Unused(path string) string {
	ext := filepath.Ext(path)
	free := path
	for n := 2; ; n++ {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), n, ext)
	}
}
