package app

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// interrupts returns the signals that would end the run as they come, so that it can save before it stops.
func interrupts() (signals <-chan os.Signal, stop func()) {
	c := make(chan os.Signal, 1)
	signal.Notify(c, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	return c, func() { signal.Stop(c) }
}

// openScript returns the script's text and what to call it.
func openScript(path string) (io.ReadCloser, string, error) {
	if path == "-" {
		return os.Stdin, "standard input", nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, "", fmt.Errorf("cannot read the script %q: %w", path, errors.Unwrap(err))
	}
	return f, path, nil
}

// runScript carries out each line as it comes, up to the first that fails.
func (a *app) runScript(text io.Reader, name string) error {
	signals, stop := interrupts()
	defer stop()
	// Reading may block for ever, and a signal must still be heard.
	scanner, lines := parse.Lines(text), make(chan string, 64)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
	}()
	for number := 1; !a.game.Quit; number++ {
		select {
		case s := <-signals:
			return fmt.Errorf("%s, line %d: stopped by a signal (%v)", name, number, s)
		case line, more := <-lines:
			var err error
			if more {
				err = cmp.Or(a.game.Run(line), a.printErr)
				a.note(&a.game.Spec)
			} else if err = scanner.Err(); err == nil {
				return nil
			} else if errors.Is(err, bufio.ErrTooLong) {
				err = fmt.Errorf("a line has at most %d bytes", parse.MaxLine)
			}
			if err != nil {
				return fmt.Errorf("%s, line %d: %w", name, number, err)
			}
		}
	}
	return nil
}
