package ui

import (
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
)

// scroll is how far some content has been moved up in its view.
type scroll struct {
	view           Rect
	offset, height float32
}

func (s *scroll) moveBy(pixels float32) {
	s.offset = whole(max(min(s.offset+pixels, s.height-s.view.H), 0))
}

// reveal brings a part of the content into view, with some room around it.
func (s *scroll) reveal(r Rect, room float32) {
	s.moveBy(min(r.Y-room-s.view.Y, 0) + max(r.Y+r.H+room-s.view.Y-s.view.H, 0))
}

// Column hands out rows from the top down, with no end.
type Column struct {
	*UI
	rest Rect
}

// Scroll lays a column out in a view that scrolls.
func (u *UI) Scroll(name string, view Rect, layout func(*Column)) {
	s := u.scrolls[name]
	if s == nil {
		s = new(scroll)
		u.scrolls[name] = s
	}
	track := view.Right(0.9 * u.Em)
	s.view = view
	s.moveBy(0)
	before, outline := len(u.Items), whole(u.Em/8)+1
	u.inScroll = s
	u.Clip = canvas.Bounds{Left: view.X - outline, Top: view.Y, Right: view.X + view.W + outline, Bottom: view.Y + view.H}
	column := &Column{u, Rect{view.X, view.Y - s.offset + outline, view.W, 0}}
	layout(column)
	u.inScroll, u.Clip = nil, canvas.Bounds{}
	if s.height = column.rest.Y - view.Y + s.offset; s.height <= view.H {
		return
	}
	// Text alone is scrolled by the arrows.
	isFocused := len(u.Items) == before && u.add(name, view, "").isFocused
	switch {
	case u.take(u.event.Kind == event.Scroll && (view.Contains(u.cursor) || track.Contains(u.cursor))):
		s.moveBy(-4 * u.Em * float32(u.event.Y))
	case u.takeMove(pageUp), isFocused && u.takeMove(up):
		s.moveBy(-0.7 * view.H)
	case u.takeMove(pageDown), isFocused && u.takeMove(down):
		s.moveBy(0.7 * view.H)
	case track.Contains(u.cursor) && u.takePress(), u.take(u.dragged == name && u.event.Kind == event.Move):
		u.dragged = name
		s.moveBy((u.cursor.Y-track.Y)/track.H*s.height - view.H/2 - s.offset)
	}
	track = track.Right(0.3 * u.Em)
	thumb, colour := max(whole(track.H*view.H/s.height), u.Em), lit
	if isFocused && u.showsFocus {
		colour = canvas.Accent
	}
	u.Rect(track.X, track.Y, track.W, track.H, raised)
	u.Rect(track.X, whole(track.Y+(track.H-thumb)*s.offset/(s.height-view.H)), track.W, thumb, colour)
}

// Gap returns the room between widgets.
func (u *UI) Gap() float32 { return whole(0.3 * u.Em) }

// Tall returns a row of some pixels.
func (c *Column) Tall(height float32) Rect {
	row := c.rest.Top(height)
	c.rest.Top(c.Gap())
	return row
}

// Row returns one for a line of widgets.
func (c *Column) Row() Rect { return c.Tall(1.8 * c.Em) }

// Across returns one in equal parts.
func (c *Column) Across(n int) []Rect { return c.Row().Columns(n, c.Gap()) }

// Grid returns a function that hands out cells, in rows of as many as are at least some ems wide. Another gives their height.
func (c *Column) Grid(ems float32, height func(width float32) float32) func() Rect {
	var row []Rect
	count := max(int(c.rest.W/(ems*c.Em)), 1)
	return func() Rect {
		if len(row) == 0 {
			row = c.Tall(height((c.rest.W+c.Gap())/float32(count)-c.Gap())).Columns(count, c.Gap())
		}
		cell := row[0]
		row = row[1:]
		return cell
	}
}

// Rows is Grid for cells of one line.
func (c *Column) Rows(ems float32) func() Rect {
	return c.Grid(ems, func(float32) float32 { return 1.8 * c.Em })
}

// Section starts a part with a title.
func (c *Column) Section(title string) {
	if c.rest.Y+c.inScroll.offset > c.inScroll.view.Y+c.Em {
		c.rest.Top(0.5 * c.Em)
	}
	c.Write(c.Tall(c.LineHeight()), title, canvas.Accent)
}

// Paragraph writes some words.
func (c *Column) Paragraph(text string) {
	for _, line := range c.Wrap(text, c.rest.W) {
		c.Write(c.rest.Top(c.LineHeight()), line, canvas.Faint)
	}
	c.rest.Top(c.Gap())
}

// Definition writes a term, and beside it what it means.
func (c *Column) Definition(term, meaning string) {
	width := min(13*c.Em, 0.4*c.rest.W)
	terms, meanings := c.Wrap(term, width-c.Em), c.Wrap(meaning, c.rest.W-width)
	for i := range max(len(terms), len(meanings)) {
		row := c.rest.Top(c.LineHeight())
		if keys := row.Left(width); i < len(terms) {
			c.Write(keys, terms[i], canvas.Ink)
		}
		if i < len(meanings) {
			c.Write(row, meanings[i], canvas.Faint)
		}
	}
	c.rest.Top(c.Gap() / 2)
}
