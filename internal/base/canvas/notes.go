package canvas

import (
	"image"
	"image/color"
)

// Note is a line of text with its top left at a pixel. It follows a square of colour, unless its Swatch is zero.
type Note struct {
	X, Y        float32
	Text        string
	Ink, Swatch color.NRGBA
}

// Stack puts some notes under each other, with their bottom left at a pixel, and returns the room that they take.
func (c *Canvas) Stack(notes []Note, left, bottom float32) (width, height float32) {
	height = float32(len(notes)) * c.LineHeight()
	for i := range notes {
		note := &notes[i]
		note.X, note.Y = left, bottom-height+float32(i)*c.LineHeight()
		width = max(width, c.TextOf(*note)-left+c.Measure(note.Text))
	}
	return width, height
}

// SwatchOf returns a note's square.
func (c *Canvas) SwatchOf(note Note) image.Rectangle {
	corner, side := image.Pt(int(note.X), int(note.Y+0.2*c.Em)), int(0.9*c.Em)
	return image.Rectangle{corner, corner.Add(image.Pt(side, side))}
}

// TextOf returns where a note's text starts.
func (c *Canvas) TextOf(note Note) float32 {
	if note.Swatch.A > 0 {
		return note.X + 1.35*c.Em
	}
	return note.X
}

// Note draws one.
func (c *Canvas) Note(note Note) {
	if r := c.SwatchOf(note); note.Swatch.A > 0 {
		c.Rect(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), note.Swatch)
	}
	c.Text(c.TextOf(note), note.Y, note.Text, note.Ink)
}
