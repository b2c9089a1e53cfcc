// Package progress shows how far a long job has come, on standard error.
package progress

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A job that is over within quiet shows nothing. Where there is no terminal, it logs a line every logEvery.
const quiet, logEvery = time.Second / 2, 5 * time.Second

// Bar is one job's.
type Bar struct {
	what          string
	done, total   int64
	start, logged time.Time
	terminal      bool
	bar           *progressbar.ProgressBar
}

// Start begins a job of some steps.
func Start(what string, total int64) *Bar {
	now := time.Now()
	_, forMachines := slog.Default().Handler().(*slog.JSONHandler)
	terminal := !forMachines && term.IsTerminal(int(os.Stderr.Fd())) && slog.Default().Enabled(context.Background(), slog.LevelInfo)
	return &Bar{what: what, total: total, start: now, logged: now, terminal: terminal}
}

// Add notes that some steps are done.
func (b *Bar) Add(steps int64) {
	b.done += steps
	switch spent := time.Since(b.start); {
	case spent < quiet || b.done <= 0 || b.done > b.total:
	case b.terminal:
		if b.bar == nil {
			b.bar = progressbar.NewOptions64(b.total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(b.what),
				progressbar.OptionThrottle(time.Second/10), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30))
		}
		// A bar that cannot be drawn is no reason to stop.
		_ = b.bar.Set64(b.done)
	case time.Since(b.logged) > logEvery:
		b.logged = time.Now()
		left := time.Duration(float64(spent) * float64(b.total-b.done) / float64(b.done)).Round(time.Second)
		slog.Info(fmt.Sprintf("%s: %d%%, %v left", b.what, 100*b.done/b.total, left), "job", b.what, "done", b.done, "total", b.total, "seconds_left", left.Seconds())
	}
}

// Close takes the bar off the screen.
func (b *Bar) Close() {
	if b.bar != nil {
		_ = b.bar.Finish()
	}
}
