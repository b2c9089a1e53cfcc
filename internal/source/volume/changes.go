package volume

import (
	"errors"
	"os"
	"runtime/debug"
)

// ErrChanged says that a file which is read as it is needed is no longer what was opened.
var ErrChanged = errors.New("the file has been changed or cut short since it was opened")

// watch opens a file again and keeps it open, to see whether it is written to. Its name would not do: a file that is renamed
// can still change, and one that another has replaced cannot.
func (a *Array) watch(f *os.File) (*os.File, error) {
	opened, err := f.Stat()
	if err != nil {
		return nil, err
	}
	watched, err := os.Open(f.Name())
	if err != nil {
		return nil, err
	}
	a.fileChanged = func() bool {
		now, err := watched.Stat()
		return err != nil || !os.SameFile(now, opened) || now.Size() != opened.Size() || !now.ModTime().Equal(opened.ModTime())
	}
	a.alsoRelease(func() { _ = watched.Close() })
	return watched, nil
}

// Err returns ErrChanged if the array's file has been written to, or why a chunk could not be read. What was read since may be wrong.
// It asks the system, so it is for after a piece of work, and not for each cell.
func (a *Array) Err() error {
	if !a.changed.Load() && a.fileChanged != nil && a.fileChanged() {
		a.changed.Store(true)
	}
	if a.changed.Load() {
		return ErrChanged
	}
	if a.chunks != nil {
		return a.chunks.cache.err()
	}
	return nil
}

// recoverFault, when deferred, ends a read from a mapped file that has been cut short, and leaves that for Err to tell.
func (a *Array) recoverFault(panicOnFault bool) {
	debug.SetPanicOnFault(panicOnFault)
	cause := recover()
	if cause == nil {
		return
	}
	if _, isFault := cause.(interface{ Addr() uintptr }); !isFault {
		panic(cause)
	}
	a.changed.Store(true)
}
