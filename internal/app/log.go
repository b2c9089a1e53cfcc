package app

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
)

// logHandler writes a record as one line for people: its message, then its attributes.
type logHandler struct {
	level slog.Level
	attrs []slog.Attr
}

func newLogHandler(level slog.Level) slog.Handler { return logHandler{level: level} }

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h logHandler) Handle(_ context.Context, r slog.Record) error {
	line := "hypercut: " + r.Message
	r.AddAttrs(h.attrs...)
	r.Attrs(func(a slog.Attr) bool {
		line += fmt.Sprintf(" %s=%q", a.Key, a.Value)
		return true
	})
	_, err := fmt.Fprintln(os.Stderr, line)
	return err
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return logHandler{h.level, slices.Concat(h.attrs, attrs)}
}

func (h logHandler) WithGroup(string) slog.Handler { return h }
