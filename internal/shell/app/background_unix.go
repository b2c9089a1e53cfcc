//go:build unix

package app

import (
	"os/signal"
	"syscall"
)

// readInBackground has a read of the terminal fail, and not stop the program, if that was started with &.
func readInBackground() { signal.Ignore(syscall.SIGTTIN) }
