// Package console is the line that commands are typed in.
package console

import (
	"strings"
	"unicode"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
)

// Console is a line being typed, and what earlier ones printed.
type Console struct {
	Open bool

	line     []rune
	log      []string
	history  []string
	recalled int
	// fresh is set until the key that opened it has also typed its character.
	fresh bool
}

const (
	keptLines = 200
	maxTyped  = 1000
)

// Show opens it. The key that did so is not typed.
func (c *Console) Show() { c.Open, c.fresh, c.recalled = true, true, len(c.history) }

// Print adds a line to what it shows.
func (c *Console) Print(line string) { c.log = append(c.log[max(0, len(c.log)+1-keptLines):], line) }

// Take handles an event while it is open, and returns a line if that was entered.
func (c *Console) Take(e event.Event) (entered string) {
	if e.Kind == event.Type && !c.fresh && len(c.line) < maxTyped && !unicode.IsControl(e.Rune) {
		c.line = append(c.line, e.Rune)
	}
	c.fresh = false
	if e.Kind != event.Press && e.Kind != event.Repeat {
		return ""
	}
	switch e.Button {
	case "esc":
		c.Open, c.line = false, nil
	case "backspace":
		c.line = c.line[:max(0, len(c.line)-1)]
	case "up":
		c.recall(-1)
	case "down":
		c.recall(1)
	case "enter":
		entered = strings.TrimSpace(string(c.line))
		c.line = nil
		c.Open = entered != ""
		if c.Open {
			c.Print("> " + entered)
			c.history = append(c.history[max(0, len(c.history)+1-keptLines):], entered)
			c.recalled = len(c.history)
		}
	}
	return entered
}

func (c *Console) recall(step int) {
	c.recalled = min(max(c.recalled+step, 0), len(c.history))
	c.line = nil
	if c.recalled < len(c.history) {
		c.line = []rune(c.history[c.recalled])
	}
}

// Draw puts it at the bottom of a canvas.
func (c *Console) Draw(on *canvas.Canvas) {
	pad, step := 0.6*on.Em, on.LineHeight()
	shown := c.log[max(0, len(c.log)-int(on.Height/step)+3):]
	y := on.Height - pad - step*float32(len(shown)+1)
	on.Rect(0, y-pad, on.Width, on.Height, canvas.Faded(canvas.Glass, 1))
	for i, line := range shown {
		on.Text(pad, y+step*float32(i), line, canvas.Faint)
	}
	typed := "> " + string(c.line) + "_"
	if len(c.line) == 0 {
		typed += "     help lists the commands. Esc closes this."
	}
	// A long line keeps its end in view.
	on.Text(min(pad, on.Width-pad-on.Measure(typed)), y+step*float32(len(shown)), typed, canvas.Ink)
}
