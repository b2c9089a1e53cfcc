package app

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/hypercut/hypercut/internal/base/config"
)

// logHandler writes a record as one line for people. Above the debug level its message says all that they need, so its
// attributes are left out.
type logHandler struct {
	level slog.Level
	attrs []slog.Attr
}

var logLevels = [...]slog.Level{
	config.Debug: slog.LevelDebug, config.Notices: slog.LevelInfo, config.Warnings: slog.LevelWarn, config.Errors: slog.LevelError,
}

func newLogHandler(settings config.Values) slog.Handler {
	level := logLevels[config.LogLevel.Get(settings)]
	if config.LogFormat.Get(settings) == config.JSONLog {
		return slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level})
	}
	return logHandler{level: level}
}

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h logHandler) Handle(_ context.Context, r slog.Record) error {
	// A scene from a server may print anything, and must not steer the terminal.
	line := "hypercut: " + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, r.Message)
	r.AddAttrs(h.attrs...)
	r.Attrs(func(a slog.Attr) bool {
		if r.Level <= slog.LevelDebug {
			line += fmt.Sprintf(" %s=%q", a.Key, a.Value)
		}
		return true
	})
	_, err := fmt.Fprintln(os.Stderr, line)
	return err
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return logHandler{h.level, slices.Concat(h.attrs, attrs)}
}

func (h logHandler) WithGroup(string) slog.Handler { return h }
