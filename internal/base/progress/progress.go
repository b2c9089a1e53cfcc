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

const (
	// quietFor is how long a job runs before it shows anything.
	quietFor = time.Second / 2
	// logEvery is the time between lines of the log, which stand in for the bar where there is no terminal.
	logEvery = 5 * time.Second
)

// Bar shows the progress of one job.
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
	return &Bar{what: what, total: total, start: now, logged: now, terminal: canDraw()}
}

// canDraw reports whether standard error is a terminal on which a person reads notices.
func canDraw() bool {
	_, isJSON := slog.Default().Handler().(*slog.JSONHandler)
	return !isJSON && term.IsTerminal(int(os.Stderr.Fd())) && slog.Default().Enabled(context.Background(), slog.LevelInfo)
}

// Add notes that some steps are done.
func (b *Bar) Add(steps int64) {
	b.done += steps
	spent := time.Since(b.start)
	if spent < quietFor || b.done <= 0 || b.done > b.total {
		return
	}
	if b.terminal {
		b.draw()
	} else if time.Since(b.logged) > logEvery {
		b.log(spent)
	}
}

func (b *Bar) draw() {
	if b.bar == nil {
		b.bar = progressbar.NewOptions64(b.total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(b.what),
			progressbar.OptionThrottle(time.Second/10),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionSetWidth(30))
	}
	// A bar that cannot be drawn is no reason to stop.
	_ = b.bar.Set64(b.done)
}

func (b *Bar) log(spent time.Duration) {
	b.logged = time.Now()
	left := time.Duration(float64(spent) * float64(b.total-b.done) / float64(b.done)).Round(time.Second)
	message := fmt.Sprintf("%s: %d%%, %v left", b.what, 100*b.done/b.total, left)
	slog.Info(message, "job", b.what, "done", b.done, "total", b.total, "seconds_left", left.Seconds())
}

// Close takes the bar off the screen.
func (b *Bar) Close() {
	if b.bar != nil {
		_ = b.bar.Finish()
	}
}
