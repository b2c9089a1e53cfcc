package canvas

import (
	"image/color"
	"strings"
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

// Row is a line of a two-column table.
type Row struct{ Left, Right string }

// Table draws a panel in the middle of the canvas.
func (c *Canvas) Table(title string, rows []Row, footer string) {
	var left, right float32
	for _, r := range rows {
		left, right = max(left, c.Measure(r.Left)), max(right, c.Measure(r.Right))
	}
	pad := 1.2 * c.Em
	line := min(c.LineHeight(), (c.Height-2*pad)/float32(len(rows)+4))
	width, height := max(left+c.Em+right, c.Measure(footer), c.Measure(title)), line*float32(len(rows)+3)
	x, y := (c.Width-width)/2, (c.Height-height)/2
	c.Rect(x-pad, y-pad, width+2*pad, height+2*pad, Glass)
	c.Text((c.Width-c.Measure(title))/2, y, title, Ink)
	for i, r := range rows {
		top := y + line*(float32(i)+1.5)
		c.Text(x+left-c.Measure(r.Left), top, r.Left, Accent)
		c.Text(x+left+c.Em, top, r.Right, Ink)
	}
	c.Text((c.Width-c.Measure(footer))/2, y+height-line, footer, Faint)
}

// Notice draws some words near the bottom of the canvas, at an opacity from 0 to 1.
func (c *Canvas) Notice(text string, opacity float32) {
	lines, width, pad := []string{""}, float32(0), 0.5*c.Em
	for word := range strings.FieldsSeq(text) {
		if last := &lines[len(lines)-1]; *last != "" && c.Measure(*last+" "+word) > c.Width-8*pad {
			lines = append(lines, word)
		} else {
			*last = strings.TrimSpace(*last + " " + word)
		}
		width = max(width, c.Measure(lines[len(lines)-1]))
	}
	height := float32(len(lines)) * c.LineHeight()
	x, y := (c.Width-width)/2, c.Height-5.15*c.Em-height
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
