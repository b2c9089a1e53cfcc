//go:build !js

package app

import (
	"os"
	"syscall"
)

var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}

func isClosedPipe(s os.Signal) bool { return s == syscall.SIGPIPE }
