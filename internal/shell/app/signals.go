package app

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"

	"github.com/hypercut/hypercut/internal/base/atomicfile"
)

// interrupts returns the signals that would end the run as they come, so that it can save before it stops.
func interrupts() (signals <-chan os.Signal, stop func()) {
	surviveClosedPipes()
	c := make(chan os.Signal, 1)
	for _, s := range endingSignals {
		// Listening would undo nohup.
		if !signal.Ignored(s) {
			signal.Notify(c, s)
		}
	}
	return c, func() { signal.Stop(c) }
}

// interrupted reports whether a signal is waiting to be heard.
func (a *app) interrupted() bool { return len(a.signals) > 0 }

var errSignal = errors.New("stopped by a signal")

func stoppedBy(s os.Signal) error { return fmt.Errorf("%w (%v)", errSignal, s) }

// exitOnInterrupt makes a signal take away the files that are not whole yet, and end the run.
func exitOnInterrupt() error {
	signals, _ := interrupts()
	go func() {
		s := <-signals
		atomicfile.Abandon()
		slog.Error(stoppedBy(s).Error())
		os.Exit(1)
	}()
	return nil
}
