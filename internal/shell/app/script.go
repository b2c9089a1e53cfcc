package app

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// script is an open file of commands.
type script struct {
	text io.ReadCloser
	// name is what errors call it.
	name string
	// isConsole is set if a line that fails does not end it.
	isConsole bool
}

func openScript(path string) (*script, error) {
	if path == "-" {
		return &script{text: os.Stdin, name: "standard input"}, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the script %q: %w", path, errors.Unwrap(err))
	}
	return &script{text: f, name: path}, nil
}

func (s *script) close() { _ = s.text.Close() }

// runScript carries out a script, and saves whether or not it fails.
func (a *app) runScript(s *script) error {
	signals, stop := interrupts()
	defer stop()
	a.signals = signals
	if a.guest != nil {
		a.paceGuest()
	}
	err := a.runLines(s)
	if a.guest != nil {
		// Whoever has sent a signal does not want to wait.
		a.guest.IsPatient = !errors.Is(err, errSignal)
		return cmp.Or(err, a.saveWork(), a.hear())
	}
	// That the player's work is at risk matters more than whatever else went wrong.
	return cmp.Or(a.saveWork(), err)
}

// runLines carries out each line as it comes, up to the first that fails.
func (a *app) runLines(s *script) error {
	// Reading may block for ever, and a signal must still be heard.
	scanner, lines := parse.Lines(s.text), make(chan string, 64)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
	}()
	for number, more := 1, true; more && !a.quit; number++ {
		var (
			line string
			err  error
		)
		if line, more, err = a.nextLine(lines); err == nil && more {
			err = cmp.Or(a.runLine(line), a.settleLine(), a.printErr)
			a.note(a.shot())
		} else if err == nil {
			err = scanError(scanner)
		}
		// A signal may have cut the line short.
		if a.interrupted() {
			err = stoppedBy(<-a.signals)
		}
		switch {
		case err == nil:
		case !s.isConsole || errors.Is(err, errSignal):
			return fmt.Errorf("%s, line %d: %w", s.name, number, err)
		case more:
			slog.Error(err.Error())
		}
	}
	return nil
}

// nextLine waits for a line or a signal. A shared world goes on meanwhile.
func (a *app) nextLine(lines <-chan string) (line string, more bool, err error) {
	var pulse <-chan time.Time
	if a.pulse != nil {
		pulse = a.pulse.C
	}
	for isBeat := true; isBeat && err == nil; {
		isBeat = false
		a.aside(func() {
			select {
			case signal := <-a.signals:
				err = stoppedBy(signal)
			case line, more = <-lines:
			case <-pulse:
				isBeat, more = true, true
			}
		})
		if isBeat && a.host != nil {
			a.stepServer()
		}
		if isBeat {
			err = a.hear()
		}
	}
	return line, more, err
}

// scanError returns why a script's lines have ended, unless that is the end of its file.
func scanError(scanner *bufio.Scanner) error {
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line has at most %d bytes", parse.MaxLine)
	}
	return scanner.Err()
}
