package volume

import (
	"errors"
	"runtime/debug"
)

// ErrChanged says that a mapped file is no longer what was opened.
var ErrChanged = errors.New("the file has been changed or cut short since it was opened")

// Err returns ErrChanged if the array's file is mapped, and has been written to. What was read since may be wrong.
// It asks the system, so it is for after a piece of work, and not for each cell.
func (a *Array) Err() error {
	if !a.changed.Load() && a.fileChanged != nil && a.fileChanged() {
		a.changed.Store(true)
	}
	if a.changed.Load() {
		return ErrChanged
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
