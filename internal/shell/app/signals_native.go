//go:build !js

package app

import (
	"os"
	"os/signal"
	"syscall"
)

var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// surviveClosedPipes has one show only as an error where it is written to. The signal cannot tell our output from a guest's socket.
func surviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
