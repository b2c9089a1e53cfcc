// Package crash hands a panic on any goroutine to one handler, which can save the player's work before the program ends.
package crash

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Panic is a bug, as an error.
type Panic struct {
	Cause string
	Stack []byte
}

func (p *Panic) Error() string { return p.Cause }

// New describes what a deferred function has just recovered.
func New[T any](cause T) *Panic { return &Panic{fmt.Sprint(cause), debug.Stack()} }

var handler atomic.Pointer[func(*Panic)]

// Handle sets what Guard calls, on the goroutine that failed. It is to end the program.
func Handle(f func(*Panic)) { handler.Store(&f) }

// Guard is deferred first in every goroutine. With no handler, it lets a panic take its course.
func Guard() {
	handle := handler.Load()
	if handle == nil {
		return
	}
	if cause := recover(); cause != nil {
		(*handle)(New(cause))
	}
}

// Guarded returns f with Guard deferred in it.
func Guarded(f func()) func() {
	return func() {
		defer Guard()
		f()
	}
}
