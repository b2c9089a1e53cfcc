// Package ui is a few widgets on a canvas, for the mouse, the keyboard and a gamepad. It needs no window.
//
// A screen is a function that lays its widgets out, each of which returns what the user has done with it. It is run once for each
// event, and once more to be drawn, so it keeps no widgets and is never out of date.
package ui

import (
	"math"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/event"
)

// move is what a button means to a widget.
type move uint8

const (
	none move = iota
	up
	down
	left
	right
	accept
	next
	previous
	pageUp
	pageDown
)

var moves = map[event.Button]move{
	"up": up, "down": down, "left": left, "right": right, "enter": accept, "tab": next, "page-up": pageUp, "page-down": pageDown,
	"pad-up": up, "pad-down": down, "pad-left": left, "pad-right": right, "pad-a": accept,
	"pad-right-bumper": next, "pad-left-bumper": previous,
}

// modalMoves are those of buttons that otherwise move the player.
var modalMoves = map[event.Button]move{
	"space": accept, "pad-left-stick-up": up, "pad-left-stick-down": down, "pad-left-stick-left": left, "pad-left-stick-right": right,
}

// UI is the state of all the widgets. The zero UI is ready.
type UI struct {
	*canvas.Canvas
	// IsModal is set if the game has no use for any button meanwhile.
	IsModal bool
	// Hint explains the widget that is pointed at or has the focus, as far as the layout has got.
	Hint string
	// Items are the widgets of the last run, in order.
	Items []Item

	// event is the one in hand, if hasEvent. A widget takes it by clearing that.
	event    event.Event
	hasEvent bool
	move     move
	cursor   canvas.Point
	shift    bool

	// focus and dragged are the IDs of widgets. The focus shows once a key has been used, and until the mouse is.
	focus, dragged string
	showsFocus     bool
	// wantedFocus, if it is set, is the group or the widget that gets it after the next run.
	group, wantedFocus string
	counts             map[string]int
	panels             []Rect
	scrolls            map[string]*scroll
	inScroll           *scroll
	// line is the text of the field whose ID is in editing.
	line    Line
	editing string
}

// Item is a widget that can have the focus.
type Item struct {
	// ID is its group and its name, with a number if an earlier one has the same.
	ID string
	Rect
	group  string
	scroll *scroll
}

// IsInView reports whether all of it shows, in whatever it scrolls in.
func (i *Item) IsInView() bool {
	return i.scroll == nil || i.Y >= i.scroll.view.Y && i.Y+i.H <= i.scroll.view.Y+i.scroll.view.H
}

// Draw runs a layout with no event.
func (u *UI) Draw(c *canvas.Canvas, layout func()) {
	u.Canvas, u.Hint, u.group = c, "", ""
	u.Items, u.panels = u.Items[:0], u.panels[:0]
	if u.counts == nil {
		u.counts, u.scrolls = map[string]int{}, map[string]*scroll{}
	}
	clear(u.counts)
	layout()
	first := slices.IndexFunc(u.Items, func(item Item) bool { return item.group == u.wantedFocus || item.ID == u.wantedFocus })
	if u.wantedFocus != "" && first >= 0 && !u.hasEvent {
		u.setFocus(first)
		u.wantedFocus = ""
	} else if u.focused() < 0 && len(u.Items) > 0 {
		u.focus = u.Items[0].ID
	}
}

// Take runs a layout for an event, and reports whether that was the widgets' own. What it draws is to be thrown away.
func (u *UI) Take(c *canvas.Canvas, e event.Event, layout func()) bool {
	// An earlier event of the same frame may have changed what there is.
	u.Draw(c, layout)
	u.event, u.move = e, u.moveOf(e)
	isMouse := e.Kind == event.Move || e.Kind == event.Scroll || event.IsMouse(e.Button)
	if isMouse {
		u.cursor = c.PointAt(e.At)
	}
	u.showsFocus = u.move != none || u.showsFocus && !isMouse
	wanted := u.wantedFocus
	u.hasEvent = true
	u.Draw(c, func() {
		layout()
		if u.hasEvent && u.move != none {
			u.hasEvent = !u.navigate()
		}
		// A group that the event has asked for may not be there yet.
		wanted, u.wantedFocus = u.wantedFocus, ""
	})
	taken := !u.hasEvent || isMouse && e.Kind != event.Move && u.IsOver()
	u.hasEvent, u.move, u.wantedFocus = false, none, wanted
	if e.Kind == event.Blur || e.Kind == event.Release && e.Button == "mouse-left" {
		u.dragged = ""
	}
	return taken
}

func (u *UI) moveOf(e event.Event) move {
	if e.Button == "left-shift" || e.Button == "right-shift" || e.Kind == event.Blur {
		u.shift = e.Kind == event.Press || e.Kind == event.Repeat
	}
	m, known := moves[e.Button]
	if !known && u.IsModal && !u.IsTyping() {
		m = modalMoves[e.Button]
	}
	switch {
	case e.Kind != event.Press && (e.Kind != event.Repeat || m == accept):
		return none
	case m == next && u.shift:
		return previous
	}
	return m
}

// IsOver reports whether the cursor is over a panel.
func (u *UI) IsOver() bool {
	return slices.ContainsFunc(u.panels, func(r Rect) bool { return r.Contains(u.cursor) })
}

// IsTyping reports whether a text field has the focus.
func (u *UI) IsTyping() bool { return u.editing != "" && u.editing == u.focus }

// Focus returns the ID of the widget that has it.
func (u *UI) Focus() string { return u.focus }

// Group puts the widgets that follow in one. Up and down keep to a group.
func (u *UI) Group(name string) { u.group = name }

// FocusOn gives the focus to a group's first widget, or to the one with an ID.
func (u *UI) FocusOn(groupOrID string) { u.wantedFocus = groupOrID }

// state is how a widget stands.
type state struct {
	id string
	// isLit is set if it is pointed at, or shows that it has the focus.
	isLit, isFocused bool
	// isClicked and isAccepted are set if the event in hand has been taken for that.
	isClicked, isAccepted bool
}

func (s state) isUsed() bool { return s.isClicked || s.isAccepted }

// add adds a widget, and gives it the event if that is a click on it or Enter.
func (u *UI) add(name string, r Rect, hint string) (s state) {
	s.id = u.group + "/" + name
	if u.counts[s.id]++; u.counts[s.id] > 1 {
		s.id += "#" + strconv.Itoa(u.counts[s.id])
	}
	u.Items = append(u.Items, Item{s.id, r, u.group, u.inScroll})
	isUnder := r.Contains(u.cursor) && (u.inScroll == nil || u.inScroll.view.Contains(u.cursor))
	if s.isClicked = isUnder && u.takePress(); s.isClicked {
		u.focus, u.dragged = s.id, s.id
	}
	s.isFocused = u.focus == s.id
	s.isAccepted = s.isFocused && u.takeMove(accept)
	s.isLit = u.showsFocus && s.isFocused || !u.showsFocus && (u.dragged == s.id || isUnder && u.dragged == "")
	if s.isLit {
		u.Hint = hint
	}
	return s
}

func (u *UI) take(wanted bool) bool {
	wanted = wanted && u.hasEvent
	u.hasEvent = u.hasEvent && !wanted
	return wanted
}

func (u *UI) takeMove(m move) bool { return u.take(u.move == m) }

func (u *UI) takePress() bool {
	return u.take(u.event.Kind == event.Press && u.event.Button == "mouse-left")
}

// takeStep returns -1 or 1 if a widget that has the focus is to take left or right.
func (u *UI) takeStep(s state) int {
	switch {
	case s.isFocused && u.takeMove(left):
		return -1
	case s.isFocused && u.takeMove(right):
		return 1
	}
	return 0
}

func (u *UI) focused() int {
	return slices.IndexFunc(u.Items, func(item Item) bool { return item.ID == u.focus })
}

func (u *UI) setFocus(i int) {
	item := u.Items[i]
	if u.focus = item.ID; item.scroll != nil {
		item.scroll.reveal(item.Rect, 2.5*u.Em)
	}
}

// navigate moves the focus, and reports whether the event was for that.
func (u *UI) navigate() bool {
	from := u.focused()
	switch {
	case from < 0 || u.move == accept || u.move >= pageUp:
		return false
	case u.move == next:
		u.setFocus((from + 1) % len(u.Items))
	case u.move == previous:
		u.setFocus((from + len(u.Items) - 1) % len(u.Items))
	default:
		u.setFocus(u.nearest(from))
	}
	return true
}

// nearest returns the widget that an arrow leads to from another. Up and down go round.
func (u *UI) nearest(from int) int {
	here := u.Items[from]
	best, least := from, math.Inf(1)
	for i, item := range u.Items {
		// The gaps are between the two along the arrow and across it.
		dx, dy := max(item.X-here.X-here.W, here.X-item.X-item.W, 0), max(item.Y-here.Y-here.H, here.Y-item.Y-item.H, 0)
		offset := float64(item.Y - here.Y)
		var cost float64
		switch {
		case u.move == left && item.X+item.W <= here.X, u.move == right && item.X >= here.X+here.W:
			cost = float64(dx + 20*dy)
		case u.move == left || u.move == right || item.group != here.group || offset == 0:
			continue
		default:
			if u.move == up {
				offset = -offset
			}
			const round = 1e7
			cost = 1000*math.Mod(offset+round, round) + math.Abs(float64(item.X-here.X)) + 10*float64(dx)
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}
