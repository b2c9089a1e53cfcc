//go:build !js

package progress

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// drawing is the bar on a terminal.
type drawing struct{ bar *progressbar.ProgressBar }

// canDraw reports whether standard error is a terminal on which a person reads notices.
func canDraw() bool {
	_, isJSON := slog.Default().Handler().(*slog.JSONHandler)
	return !isJSON && term.IsTerminal(int(os.Stderr.Fd())) && slog.Default().Enabled(context.Background(), slog.LevelInfo)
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

// Close takes the bar off the screen.
func (b *Bar) Close() {
	if b.bar != nil {
		_ = b.bar.Finish()
	}
}
