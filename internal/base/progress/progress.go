// Package progress shows how far a long job has come, on standard error.
package progress

import (
	"fmt"
	"log/slog"
	"time"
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
	drawing
}

// Start begins a job of some steps.
func Start(what string, total int64) *Bar {
	now := time.Now()
	return &Bar{what: what, total: total, start: now, logged: now, terminal: canDraw()}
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

func (b *Bar) log(spent time.Duration) {
	b.logged = time.Now()
	left := time.Duration(float64(spent) * float64(b.total-b.done) / float64(b.done)).Round(time.Second)
	message := fmt.Sprintf("%s: %d%%, %v left", b.what, 100*b.done/b.total, left)
	slog.Info(message, "job", b.what, "done", b.done, "total", b.total, "seconds_left", left.Seconds())
}
