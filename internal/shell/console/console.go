// Package console is the line that commands are typed in.
package console

import (
	"strings"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

// Console is a line being typed, and what earlier ones printed.
type Console struct {
	Open bool
	// Complete, if it is set, returns the words that may take the place of a line's last.
	Complete func(line string) []string

	line     ui.Line
	log      []string
	history  []string
	recalled int
	// fresh is set until the key that opened it has also typed its character.
	fresh bool
	// once is set if it closes after one line.
	once bool
}

const (
	keptLines = 200
	maxTyped  = 1000
)

// Show opens it. The key that did so is not typed.
func (c *Console) Show() { c.Open, c.fresh, c.once, c.recalled = true, true, false, len(c.history) }

// ShowFor opens it for the rest of one command, with a key that types nothing.
func (c *Console) ShowFor(command string) {
	c.Show()
	c.fresh, c.once = false, true
	c.line.Set(command + " ")
}

// Print adds a line to what it shows.
func (c *Console) Print(line string) { c.log = append(c.log[max(0, len(c.log)+1-keptLines):], line) }

// Take handles an event while it is open, and returns a line if that was entered.
func (c *Console) Take(e event.Event) (entered string) {
	if !c.fresh || e.Kind != event.Type {
		c.line.Take(e, maxTyped)
	}
	c.fresh = false
	if e.Kind != event.Press && e.Kind != event.Repeat {
		return ""
	}
	switch e.Button {
	case "esc":
		c.Open, c.line = false, ui.Line{}
	case "tab":
		c.complete()
	case "up":
		c.recall(-1)
	case "down":
		c.recall(1)
	case "enter":
		entered = strings.TrimSpace(c.line.String())
		c.line = ui.Line{}
		c.Open = entered != "" && !c.once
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
	c.line = ui.Line{}
	if c.recalled < len(c.history) {
		c.line.Set(c.history[c.recalled])
	}
}

// complete types as much of the word at the caret as all that it may be have in common, and lists them if there are several.
func (c *Console) complete() {
	const mostListed = 40
	before := c.line.Before()
	if c.Complete == nil {
		return
	}
	words := c.Complete(before)
	if len(words) == 0 {
		return
	}
	common := []rune(words[0] + " ")
	for _, word := range words[1:] {
		for !strings.HasPrefix(word, string(common)) {
			common = common[:len(common)-1]
		}
	}
	if start := strings.LastIndexAny(before, " /") + 1; len(string(common)) >= len(before)-start {
		c.line.SetBefore(before[:start] + string(common))
	}
	if len(words) > mostListed {
		words = append(words[:mostListed], "…")
	}
	if len(words) > 1 {
		c.Print(strings.Join(words, "   "))
	}
}

// Draw puts it at the bottom of a canvas.
func (c *Console) Draw(on *canvas.Canvas) {
	pad, step := 0.6*on.Em, on.LineHeight()
	most := max(int(on.Height/step)-3, 0)
	var shown []string
	for _, line := range c.log[max(0, len(c.log)-most):] {
		if on.Measure(line) <= on.Width-2*pad {
			shown = append(shown, line)
		} else {
			shown = append(shown, on.Wrap(line, on.Width-2*pad)...)
		}
	}
	shown = shown[max(0, len(shown)-most):]
	y := on.Height - pad - step*float32(len(shown)+1)
	on.Rect(0, y-pad, on.Width, on.Height, canvas.Faded(canvas.Glass, 1))
	for i, line := range shown {
		on.Text(pad, y+step*float32(i), line, canvas.Faint)
	}
	y += step * float32(len(shown))
	on.Text(pad, y, ">", canvas.Ink)
	c.line.Draw(on, pad+on.Em, y, on.Width-2*pad-on.Em)
	if c.line.String() == "" {
		on.Text(pad+2*on.Em, y, "help lists the commands, Tab completes, and Esc closes this.", canvas.Faint)
	}
}
