package canvas

import (
	"image/color"
	"math"
)

// Point is in pixels from the top left.
type Point struct{ X, Y float32 }

// Polygon fills a convex polygon.
func (c *Canvas) Polygon(corners []Point, colour color.NRGBA) {
	for i := 2; i < len(corners); i++ {
		for _, p := range [...]Point{corners[0], corners[i-1], corners[i]} {
			c.Vertices = append(c.Vertices, Vertex{p.X, p.Y, 0.5, 0.5, colour})
		}
	}
}

// Rounded fills a rectangle of whole pixels with round corners.
func (c *Canvas) Rounded(x, y, width, height float32, colour color.NRGBA) {
	if colour.A == 0 {
		return
	}
	full := float32(cornerRadius(c.font.size))
	r := min(full, float32(int(width/2)), float32(int(height/2)))
	c.Rect(x, y+r, width, height-2*r, colour)
	for _, edge := range [...][2]float32{{y, 1}, {y + height - r, 1 + full}} {
		top, v := edge[0], edge[1]
		c.quad(x, top, x+r, top+r, 0, v, full, v+full, colour)
		c.Rect(x+r, top, width-2*r, r, colour)
		c.quad(x+width-r, top, x+width, top+r, full, v, 2*full, v+full, colour)
	}
}

// Disc fills one, with a smooth rim.
func (c *Canvas) Disc(centre Point, radius float32, colour color.NRGBA) {
	var corners [24]Point
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = Point{centre.X + (radius-0.5)*float32(sin), centre.Y + (radius-0.5)*float32(cos)}
	}
	c.Polygon(corners[:], colour)
	for i, corner := range corners {
		c.Line(corner, corners[(i+1)%len(corners)], 1, colour)
	}
}

// Line draws a line of some width. A fainter pixel on each side smooths it.
func (c *Canvas) Line(a, b Point, width float32, colour color.NRGBA) {
	length := float32(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y))) + 1e-6
	dx, dy := (b.Y-a.Y)/length, (a.X-b.X)/length
	edge := func(p Point, by float32, colour color.NRGBA) Vertex {
		return Vertex{p.X + dx*by, p.Y + dy*by, 0.5, 0.5, colour}
	}
	core, clear := max(width-1, 0)/2, Faded(colour, 0)
	for _, band := range [...]struct {
		from, to     float32
		inner, outer color.NRGBA
	}{{-core, core, colour, colour}, {core, core + 1, colour, clear}, {-core, -core - 1, colour, clear}} {
		p, q := edge(a, band.from, band.inner), edge(b, band.from, band.inner)
		r, s := edge(a, band.to, band.outer), edge(b, band.to, band.outer)
		c.Vertices = append(c.Vertices, p, q, r, q, s, r)
	}
}

// Label writes a line that can be read on any background, centred on x.
func (c *Canvas) Label(x, y float32, text string, colour color.NRGBA) {
	x -= c.Measure(text) / 2
	drop := max(1, round(c.Em/16))
	c.Text(x+drop, y+drop, text, color.NRGBA{A: colour.A})
	c.Text(x, y, text, colour)
}

// Panel writes lines on glass.
func (c *Canvas) Panel(x, y float32, lines ...string) {
	var width float32
	for _, line := range lines {
		width = max(width, c.Measure(line))
	}
	pad := 0.5 * c.Em
	height := float32(len(lines))*c.LineHeight() + 2*pad
	c.Rect(x, y, width+2*pad, height, Faded(Glass, 0.75))
	for i, line := range lines {
		c.Text(x+pad, y+pad+float32(i)*c.LineHeight(), line, Ink)
	}
}
