package ui

import (
	"slices"
	"unicode"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
)

// Line is some text that is being typed.
type Line struct {
	runes []rune
	caret int
}

func (l *Line) String() string { return string(l.runes) }

// Set replaces the text, and puts the caret at its end.
func (l *Line) Set(text string) {
	l.runes = []rune(text)
	l.caret = len(l.runes)
}

// Before returns the text before the caret.
func (l *Line) Before() string { return string(l.runes[:l.caret]) }

// SetBefore replaces that.
func (l *Line) SetBefore(text string) {
	before := []rune(text)
	l.runes, l.caret = append(before, l.runes[l.caret:]...), len(before)
}

// Take types a character if the text has fewer than some, or moves the caret. It reports whether the event has done either.
func (l *Line) Take(e event.Event, most int) bool {
	if e.Kind == event.Type {
		if len(l.runes) < most && !unicode.IsControl(e.Rune) {
			l.runes = slices.Insert(l.runes, l.caret, e.Rune)
			l.caret++
		}
		return true
	}
	canGoBack, canGoOn := l.caret > 0, l.caret < len(l.runes)
	switch {
	case e.Kind != event.Press && e.Kind != event.Repeat:
		return false
	case e.Button == "left" && canGoBack:
		l.caret--
	case e.Button == "right" && canGoOn:
		l.caret++
	case e.Button == "home":
		l.caret = 0
	case e.Button == "end":
		l.caret = len(l.runes)
	case e.Button == "backspace" && canGoBack:
		l.caret--
		l.runes = slices.Delete(l.runes, l.caret, l.caret+1)
	case e.Button == "delete" && canGoOn:
		l.runes = slices.Delete(l.runes, l.caret, l.caret+1)
	default:
		return false
	}
	return true
}

// Draw writes as much of it as fits in a width, about its caret.
func (l *Line) Draw(c *canvas.Canvas, x, y, width float32) {
	first, before := l.caret, float32(0)
	for ; first > 0 && before+c.Measure(string(l.runes[first-1])) < width-c.Em; first-- {
		before += c.Measure(string(l.runes[first-1]))
	}
	c.Text(x, y, c.Fit(string(l.runes[first:]), width), canvas.Ink)
	c.Rect(whole(x+before), whole(y+0.1*c.Em), max(whole(c.Em/12), 1), whole(1.15*c.Em), canvas.Accent)
}
