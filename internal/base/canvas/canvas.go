// Package canvas lays text and panels out as triangles. It needs no GL.
package canvas

import (
	"image"
	"image/color"
	"math"
	"strings"
)

// Vertex is a corner of a triangle: pixels from the top left, texels of the atlas, and a colour.
type Vertex struct {
	X, Y, U, V float32
	Colour     color.NRGBA
}

// Canvas collects one frame's overlay. The zero Canvas is ready for Begin.
type Canvas struct {
	Vertices      []Vertex
	Width, Height float32
	// Em is the size of the text in pixels. Layouts count in it, so that they suit any screen.
	Em float32
	// Margin is how much of the right a panel covers.
	Margin float32
	// Clip, unless it is zero, bounds rectangles, text and pictures.
	Clip  Bounds
	font  font
	album album
}

// Bounds is a part of a canvas.
type Bounds struct{ Left, Top, Right, Bottom float32 }

// Begin clears the canvas for a picture of that size.
func (c *Canvas) Begin(width, height int) {
	c.Vertices, c.Width, c.Height = c.Vertices[:0], float32(width), float32(height)
	c.Em = float32(EmFor(width, height))
	c.font.setSize(int(c.Em))
	c.album.begin(int(c.Em))
}

// EmFor returns the size of the text in a picture.
func EmFor(width, height int) int {
	across := 57
	if IsUpright(width, height) {
		across = 38
	}
	return max(min(max(height/44, 11), height/31, width/across, 64), 5)
}

// IsUpright reports whether a picture has the shape of a phone that is held so. It has fewer ems across.
func IsUpright(width, height int) bool { return 2*height >= 3*width }

// Atlas returns the glyphs that the vertices point into, and a number that changes when they do.
func (c *Canvas) Atlas() (*image.Alpha, int) { return c.font.atlas, c.font.version }

// Rect fills a rectangle.
func (c *Canvas) Rect(x, y, width, height float32, colour color.NRGBA) {
	c.quad(x, y, x+width, y+height, 0.5, 0.5, 0.5, 0.5, colour)
}

func (c *Canvas) quad(x0, y0, x1, y1, u0, v0, u1, v1 float32, colour color.NRGBA) {
	if clip := c.Clip; clip != (Bounds{}) {
		left, top, right, bottom := max(x0, clip.Left), max(y0, clip.Top), min(x1, clip.Right), min(y1, clip.Bottom)
		if left >= right || top >= bottom {
			return
		}
		du, dv := (u1-u0)/(x1-x0), (v1-v0)/(y1-y0)
		x0, y0, x1, y1, u0, v0, u1, v1 = left, top, right, bottom, u0+du*(left-x0), v0+dv*(top-y0), u0+du*(right-x0), v0+dv*(bottom-y0)
	}
	a, b := Vertex{x0, y0, u0, v0, colour}, Vertex{x1, y0, u1, v0, colour}
	d, e := Vertex{x0, y1, u0, v1, colour}, Vertex{x1, y1, u1, v1, colour}
	c.Vertices = append(c.Vertices, a, b, d, b, e, d)
}

// Text writes one line whose top left is at (x, y).
func (c *Canvas) Text(x, y float32, text string, colour color.NRGBA) {
	c.write(x, round(y+c.Em), text, 0, colour)
}

// Heading writes as much of a large line as fits in a width, about a height.
func (c *Canvas) Heading(x, y, width float32, text string, colour color.NRGBA) {
	c.write(x, round(y+0.36*headingScale*c.Em), c.Fit(text, width/headingScale), heading, colour)
}

// write adds a style to each character.
func (c *Canvas) write(x, y float32, text string, style rune, colour color.NRGBA) {
	for _, r := range text {
		g := c.font.glyph(r | style)
		left, top := round(x)+g.left, y+g.top
		c.quad(left, top, left+g.width, top+g.height, g.u, g.v, g.u+g.width, g.v+g.height, colour)
		x += g.advance
	}
}

// Measure returns the width of a line.
func (c *Canvas) Measure(text string) (width float32) {
	for _, r := range text {
		width += c.font.glyph(r).advance
	}
	return width
}

// Fit returns a line, or as much of it as fits in a width with dots after it.
func (c *Canvas) Fit(text string, width float32) string {
	if c.Measure(text) <= width+1 {
		return text
	}
	width -= c.Measure("…")
	for i, r := range text {
		if width -= c.font.glyph(r).advance; width < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Wrap returns some words in lines that fit in a width, unless a word is longer.
func (c *Canvas) Wrap(text string, width float32) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && c.Measure(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Shows reports whether any of some rows is within the clip.
func (c *Canvas) Shows(y, height float32) bool {
	return c.Clip == Bounds{} || y < c.Clip.Bottom && y+height > c.Clip.Top
}

// PointAt returns the pixel at a place from -1 to 1 rightward and upward.
func (c *Canvas) PointAt(at [2]float64) Point {
	return Point{float32(at[0]+1) / 2 * c.Width, float32(1-at[1]) / 2 * c.Height}
}

// LineHeight returns the distance from one line of text to the next.
func (c *Canvas) LineHeight() float32 { return round(1.35 * c.Em) }

func round(v float32) float32 { return float32(math.Round(float64(v))) }
