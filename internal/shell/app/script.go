package app

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hypercut/hypercut/internal/base/parse"
)

// script is an open file of commands.
type script struct {
	text io.ReadCloser
	// name is what errors call it.
	name string
}

func openScript(path string) (*script, error) {
	if path == "-" {
		return &script{os.Stdin, "standard input"}, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the script %q: %w", path, errors.Unwrap(err))
	}
	return &script{f, path}, nil
}

func (s *script) close() { _ = s.text.Close() }

// runScript carries out a script, and saves whether or not it fails.
func (a *app) runScript(s *script) error {
	err := a.runLines(s)
	// That the player's work is at risk matters more than whatever else went wrong.
	return cmp.Or(a.saveWork(), err)
}

// runLines carries out each line as it comes, up to the first that fails.
func (a *app) runLines(s *script) error {
	signals, stop := interrupts()
	defer stop()
	a.signals = signals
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
		select {
		case signal := <-signals:
			err = stoppedBy(signal)
		case line, more = <-lines:
			if more {
				err = cmp.Or(a.runLine(line), a.printErr)
				a.note(a.shot())
			} else {
				err = scanError(scanner)
			}
		}
		// A signal may have cut the line short.
		if err == nil && a.interrupted() {
			err = stoppedBy(<-signals)
		}
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", s.name, number, err)
		}
	}
	return nil
}

// scanError returns why a script's lines have ended, unless that is the end of its file.
func scanError(scanner *bufio.Scanner) error {
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line has at most %d bytes", parse.MaxLine)
	}
	return scanner.Err()
}
