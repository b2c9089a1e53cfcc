package hud

import (
	"time"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// Chat shows the last lines for a while. The zero Chat has none.
type Chat struct{ lines []heard }

type heard struct {
	world.ChatLine
	until time.Time
}

// Add shows another, which has come at a time.
func (c *Chat) Add(line world.ChatLine, now time.Time) {
	const most, howLong = 6, 14 * time.Second
	c.lines = append(c.lines[max(0, len(c.lines)+1-most):], heard{line, now.Add(howLong)})
}

// Draw puts them at the left, under the position.
func (c *Chat) Draw(on *canvas.Canvas, now time.Time) {
	for len(c.lines) > 0 && now.After(c.lines[0].until) {
		c.lines = c.lines[1:]
	}
	x, y, pad := 0.6*on.Em, 6.4*on.Em, 0.5*on.Em
	for _, line := range c.lines {
		opacity, ink := float32(min(line.until.Sub(now).Seconds(), 1)), canvas.Ink
		if line.Name == "" {
			ink = canvas.Accent
		}
		for _, part := range on.Wrap(line.String(), min(26*on.Em, 0.55*on.Width)) {
			if y > 0.7*on.Height {
				return
			}
			on.Rect(x, y, on.Measure(part)+2*pad, on.LineHeight(), canvas.Faded(canvas.Glass, 0.75*opacity))
			on.Text(x+pad, y, part, canvas.Faded(ink, opacity))
			y += on.LineHeight()
		}
	}
}
