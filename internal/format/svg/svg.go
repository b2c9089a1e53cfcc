// Package svg writes figures of polytopes as vectors.
//
// It keeps to plain paths, flat colours and text, with no styles, clips or filters, so that every converter draws them
// alike. What is hidden is cut away, and not painted over.
package svg

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/stream/figure"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// IsName reports whether a file's name is an SVG's.
func IsName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".svg") }

// MaxFaces is the most that one section may have, since each is tried against every other.
const MaxFaces = 50_000

// Page is a file in the making. Its unit is the pixel, and it has no background until one is filled in.
type Page struct {
	size image.Point
	body bytes.Buffer
	// origin is that of the figure in hand.
	origin slice.Vec
}

// NewPage returns an empty one.
func NewPage(size image.Point) *Page { return &Page{size: size} }

// Write writes the file, with a description of how it was made.
func (p *Page) Write(w io.Writer, description string) error {
	_, err := fmt.Fprintf(w, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" version="1.1" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="%s">
<desc>%s</desc>
%s</svg>
`, p.size.X, p.size.Y, "Helvetica, Arial, sans-serif", escaped(description), p.body.Bytes())
	return err
}

func escaped(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text))
	return b.String()
}

func number(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100+0, 'f', -1, 64) }

// paint returns the attributes that fill or stroke with a colour.
func paint(what string, c color.NRGBA) string {
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, what, c.R, c.G, c.B)
	if c.A < 255 {
		text += fmt.Sprintf(` %s-opacity="%s"`, what, number(float64(c.A)/255))
	}
	return text
}

// Fill fills a rectangle.
func (p *Page) Fill(r image.Rectangle, colour color.NRGBA) {
	fmt.Fprintf(&p.body, `<rect x="%d" y="%d" width="%d" height="%d" %s/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), paint("fill", colour))
}

// Caption writes a line of some size in the middle of a strip.
func (p *Page) Caption(strip image.Rectangle, text string, size int, ink color.NRGBA) {
	p.text(float64(strip.Min.X+strip.Max.X)/2, float64(canvas.Baseline(strip, size)), float64(size), "middle", text, ink)
}

func (p *Page) text(x, y, size float64, anchor, text string, ink color.NRGBA) {
	fmt.Fprintf(&p.body, `<text x="%s" y="%s" font-size="%s" text-anchor="%s" %s>%s</text>`+"\n",
		number(x), number(y), number(size), anchor, paint("fill", ink), escaped(text))
}

// Figure draws a shot's, with its top left at a point.
func (p *Page) Figure(at image.Point, f *figure.Figure, shot *scene.Shot, blocks *block.Palette) error {
	if count := len(f.Solid.Faces); count > MaxFaces {
		return fmt.Errorf("the section has %d faces, and the limit for an SVG is %d", count, MaxFaces)
	}
	p.origin = slice.Vec{float64(at.X), float64(at.Y)}
	p.body.WriteString(`<g stroke-linejoin="round">` + "\n")
	for panel := range f.Panels {
		p.panel(f, panel, shot, blocks)
	}
	var c canvas.Canvas
	c.Begin(shot.Output.Width, shot.Output.Height)
	for _, note := range f.Notes(&c, shot, blocks, false) {
		if note.Swatch.A > 0 {
			p.Fill(c.SwatchOf(note).Add(at), note.Swatch)
		}
		p.text(float64(c.TextOf(note))+p.origin[0], float64(note.Y+c.Em)+p.origin[1], float64(c.Em), "start", note.Text, note.Ink)
	}
	p.body.WriteString("</g>\n")
	return nil
}

// shown is a face on the screen.
type shown struct {
	polygon slice.Polygon
	colour  color.NRGBA
	depth   float64
}

func (p *Page) panel(f *figure.Figure, number int, shot *scene.Shot, blocks *block.Palette) {
	screen, panel := f.Screen(shot, number), &f.Panels[number]
	var faces []shown
	var polygons []slice.Polygon
	for i := range f.Solid.Faces {
		face := &f.Solid.Faces[i]
		if polygon := screen.Face(panel, face); polygon != nil {
			bounds := boxOf(polygon...)
			faces = append(faces, shown{polygon, lit(face, &f.Panels[0], shot, blocks), bounds.low[2] + bounds.high[2]})
			polygons = append(polygons, polygon)
		}
	}
	shades := shadesOf(polygons)
	slices.SortStableFunc(faces, func(a, b shown) int { return cmp.Compare(b.depth, a.depth) })

	opacity := shot.Look.Figure.Opacity
	for _, face := range faces {
		switch {
		case opacity == 1:
			// A hairline of its own colour closes the seams that smoothing leaves between faces.
			p.path(shades.visible(face.polygon), true, paint("fill", face.colour)+" "+paint("stroke", face.colour)+` stroke-width="0.4"`)
		case opacity > 0:
			p.path([]slice.Polygon{face.polygon}, true, paint("fill", canvas.Faded(face.colour, float32(opacity))))
		}
	}
	p.lines(panel.Lines, screen, shades)
}

// lit returns a face's colour in a light like the studio's.
func lit(face *scene.Face, panel *scene.Panel, shot *scene.Shot, blocks *block.Palette) color.NRGBA {
	forward, right, up := shot.Camera.Axes()
	sight, normal := panel.Place(face.Corners[0]), face.Corners.Normal().Unit()
	if shot.Camera.Ortho() {
		sight = forward
	}
	if normal.Dot(sight) > 0 {
		normal = normal.Scale(-1)
	}
	light := 0.4 + 0.65*max(normal.Dot(scene.StudioLight(shot.Camera.Viewpoint)), 0) + 0.09*normal.Dot(up) + 0.13*normal.Dot(right)
	colour := blocks[face.Block].Colour()
	return block.FromLinear([3]float64{light * colour[0], light * colour[1], light * colour[2]}).NRGBA()
}

// stroke is how some lines are drawn.
type stroke struct {
	colour         color.NRGBA
	width          float64
	hidden, dashed bool
}

// lines draws those of each style as one path, with the hidden stretches under the rest.
func (p *Page) lines(lines []scene.Line, screen *figure.Screen, shades shades) {
	var strokes []stroke
	stretches := map[stroke][]slice.Polygon{}
	for i := range lines {
		line := &lines[i]
		from, to, shows := screen.Line(line)
		if !shows {
			continue
		}
		add := func(s stroke, first, last float64) {
			// A scrap is what is left of a hidden edge at a corner that shows.
			const scrap = 0.2
			way := to.Sub(from)
			if s.colour.A == 0 || (last-first)*math.Hypot(way[0], way[1]) < scrap && last-first < 1 {
				return
			}
			if stretches[s] == nil {
				strokes = append(strokes, s)
			}
			stretches[s] = append(stretches[s], slice.Polygon{from.Add(way.Scale(first)), from.Add(way.Scale(last))})
		}
		seen := stroke{colour: line.Colour, width: line.Width}
		hidden := stroke{canvas.Faded(line.Colour, float32(line.Hidden)), line.Width, true, line.Dashed}
		done := 0.0
		for _, stretch := range shades.hidden(from, to) {
			add(seen, done, stretch[0])
			add(hidden, stretch[0], stretch[1])
			done = stretch[1]
		}
		add(seen, done, 1)
	}
	for _, hidden := range [...]bool{true, false} {
		for _, s := range strokes {
			if s.hidden == hidden {
				p.stroke(stretches[s], s)
			}
		}
	}
}

func (p *Page) stroke(stretches []slice.Polygon, s stroke) {
	// Converters differ on whether a line of no length shows.
	isDot := func(line slice.Polygon) bool { return line[0] == line[1] }
	for _, line := range stretches {
		if at := line[0].Add(p.origin); isDot(line) {
			fmt.Fprintf(&p.body, `<circle cx="%s" cy="%s" r="%s" %s/>`+"\n",
				number(at[0]), number(at[1]), number(s.width/2), paint("fill", s.colour))
		}
	}
	style := fmt.Sprintf(`fill="none" %s stroke-width="%s"`, paint("stroke", s.colour), number(s.width))
	if period := scene.Dash * max(s.width, 1); s.dashed {
		style += fmt.Sprintf(` stroke-dasharray="%s %s"`, number(scene.DashInk*period), number((1-scene.DashInk)*period))
	} else {
		style += ` stroke-linecap="round"`
	}
	p.path(slices.DeleteFunc(stretches, isDot), false, style)
}

func (p *Page) path(parts []slice.Polygon, closed bool, style string) {
	if len(parts) == 0 {
		return
	}
	p.body.WriteString(`<path d="`)
	for _, part := range parts {
		command := "M"
		for _, corner := range part {
			at := corner.Add(p.origin)
			p.body.WriteString(command + number(at[0]) + " " + number(at[1]))
			command = "L"
		}
		if closed {
			p.body.WriteString("Z")
		}
	}
	p.body.WriteString(`" ` + style + "/>\n")
}
