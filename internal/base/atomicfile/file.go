// Package atomicfile writes files, whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Draft is a file in the making. It lies beside its target until it is whole, so that a failure leaves an older file
// as it was.
type Draft struct {
	*bufio.Writer
	file         *os.File
	path, target string
	stopWriter   func()
	// older is the file that it replaces, if there is one.
	older fs.FileInfo
}

// drafts lists the open drafts, so that Abandon can remove them.
var drafts = struct {
	sync.Mutex
	open map[*Draft]bool
}{open: map[*Draft]bool{}}

// Begin starts a file. It replaces a link's target, not the link, and keeps its permissions.
func Begin(path string) (*Draft, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	info, err := os.Stat(target)
	if err == nil && !info.Mode().IsRegular() {
		return nil, Describe(path, errors.New("it is a folder or a device, not a file"))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, Describe(path, err)
	}
	drafts.Lock()
	defer drafts.Unlock()
	folder, _ := filepath.Split(target)
	name := fmt.Sprintf(".hypercut-%x.tmp", rand.Uint64())
	mode := fs.FileMode(0o666)
	if info != nil {
		// A private file's draft is private too.
		mode = info.Mode().Perm() | 0o600
	}
	f, err := os.OpenFile(folder+name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no folder %q", filepath.Dir(target))
	}
	if err != nil {
		return nil, Describe(path, err)
	}
	d := &Draft{Writer: bufio.NewWriterSize(f, 1<<20), file: f, path: path, target: target, older: info}
	drafts.open[d] = true
	return d, nil
}

// Lend returns the draft's own name, for another program to write to. stop must end that program.
func (d *Draft) Lend(stop func()) string {
	drafts.Lock()
	defer drafts.Unlock()
	d.stopWriter = stop
	return d.file.Name()
}

// Commit puts some drafts in place, once all of them are on the disk.
func Commit(all ...*Draft) error {
	for _, d := range all {
		if d.older != nil {
			// Some disks have no permissions to set.
			_ = d.file.Chmod(d.older.Mode().Perm())
		}
		if err := cmp.Or(d.Flush(), d.file.Sync(), d.file.Close()); err != nil {
			return Describe(d.path, err)
		}
	}
	drafts.Lock()
	defer drafts.Unlock()
	for _, d := range all {
		if err := os.Rename(d.file.Name(), d.target); err != nil {
			return Describe(d.path, err)
		}
		delete(drafts.open, d)
	}
	return nil
}

// Discard removes the draft, unless it has been committed.
func (d *Draft) Discard() {
	drafts.Lock()
	defer drafts.Unlock()
	d.discard()
}

// discard is Discard for a caller that holds the lock.
func (d *Draft) discard() {
	if !drafts.open[d] {
		return
	}
	if d.stopWriter != nil {
		d.stopWriter()
	}
	// The caller has a failure of its own to report.
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
	delete(drafts.open, d)
}

// Abandon removes every draft, and blocks all that would begin or commit another. The program is to exit next.
func Abandon() {
	drafts.Lock()
	for d := range drafts.open {
		d.discard()
	}
}

// Check reports at once whether Write would be able to make the file, and leaves nothing behind.
func Check(path string) error {
	d, err := Begin(path)
	if err == nil {
		d.Discard()
	}
	return err
}

// Write makes a file in one go.
func Write(path string, fill func(io.Writer) error) error {
	d, err := Begin(path)
	if err != nil {
		return err
	}
	defer d.Discard()
	if err := fill(d); err != nil {
		return Describe(path, err)
	}
	return Commit(d)
}

// Describe names the user's file in an error, not the draft.
func Describe(path string, err error) error {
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
