package main

import (
	"os"
	"os/signal"
	"syscall"
)

// Under nohup, or in a shell's background, these signals are ignored. The programs that the tests start would inherit that,
// and never end. A signal that is caught is not inherited.
func init() {
	if os.Getenv(asProgram) != "" {
		return
	}
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}
