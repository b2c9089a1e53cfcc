// Package canvas lays text and panels out as triangles. It needs no GL.
package canvas

import (
	"image"
	"image/color"
	"math"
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
	Em   float32
	font font
}

// Begin clears the canvas for a picture of that size.
func (c *Canvas) Begin(width, height int) {
	c.Vertices, c.Width, c.Height = c.Vertices[:0], float32(width), float32(height)
	c.Em = float32(EmFor(width, height))
	c.font.setSize(int(c.Em))
}

// EmFor returns the size of the text in a picture.
func EmFor(width, height int) int { return max(min(max(height/44, 11), height/31, width/57, 64), 5) }

// Atlas returns the glyphs that the vertices point into, and a number that changes when they do.
func (c *Canvas) Atlas() (*image.Alpha, int) { return c.font.atlas, c.font.version }

// Rect fills a rectangle.
func (c *Canvas) Rect(x, y, width, height float32, colour color.NRGBA) {
	c.quad(x, y, x+width, y+height, 0.5, 0.5, 0.5, 0.5, colour)
}

func (c *Canvas) quad(x0, y0, x1, y1, u0, v0, u1, v1 float32, colour color.NRGBA) {
	a, b := Vertex{x0, y0, u0, v0, colour}, Vertex{x1, y0, u1, v0, colour}
	d, e := Vertex{x0, y1, u0, v1, colour}, Vertex{x1, y1, u1, v1, colour}
	c.Vertices = append(c.Vertices, a, b, d, b, e, d)
}

// Text writes one line whose top left is at (x, y).
func (c *Canvas) Text(x, y float32, text string, colour color.NRGBA) {
	y = round(y + c.Em)
	for _, r := range text {
		g := c.font.glyph(r)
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

// LineHeight returns the distance from one line of text to the next.
func (c *Canvas) LineHeight() float32 { return round(1.35 * c.Em) }

func round(v float32) float32 { return float32(math.Round(float64(v))) }
