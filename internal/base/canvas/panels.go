package canvas

import (
	"image/color"
)

// The overlay's colours.
var (
	Ink    = color.NRGBA{240, 243, 248, 255}
	Accent = color.NRGBA{255, 208, 120, 255}
	Faint  = color.NRGBA{178, 188, 204, 255}
	Glass  = color.NRGBA{12, 16, 26, 200}
	// Ana is the side of the cut that its normal points to, and kata the other. Each has a colour throughout.
	Ana  = color.NRGBA{255, 150, 60, 255}
	Kata = color.NRGBA{80, 185, 255, 255}
)

// Notice draws some words near the bottom of the canvas, at an opacity from 0 to 1.
func (c *Canvas) Notice(text string, opacity float32) {
	width, pad, room := float32(0), 0.5*c.Em, c.Width-c.Margin
	lines := c.Wrap(text, room-8*pad)
	for i, line := range lines {
		lines[i] = c.Fit(line, room-8*pad)
		width = max(width, c.Measure(lines[i]))
	}
	height := float32(len(lines)) * c.LineHeight()
	// It keeps clear of the hotbar with the block's name, and of a volume's colour bar.
	x, y := (room-width)/2, c.Height-7.4*c.Em-height
	c.Rect(x-2*pad, y-pad, width+4*pad, height+2*pad, Faded(Glass, opacity))
	for i, line := range lines {
		c.Text(x, y+float32(i)*c.LineHeight(), line, Faded(Ink, opacity))
	}
}

// Faded scales a colour's opacity.
func Faded(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(float32(c.A) * min(max(opacity, 0), 1))
	return c
}
