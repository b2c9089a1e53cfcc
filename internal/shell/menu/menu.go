package menu

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/shell/ui"
)

// page is one of the menu's.
type page string

const (
	homePage     page = ""
	lessonsPage  page = "Lessons"
	journalPage  page = "Journal"
	worldsPage   page = "Worlds"
	placesName   page = "Places"
	settingsPage page = "Settings"
	sharePage    page = "Share"
	invitePage   page = "Invite"
	peopleName   page = "People"
	helpPage     page = "Help"
)

const railGroup, pageGroup = "menu", "page"

func (s *Screens) turnTo(p page) {
	s.page, s.Message = p, ""
	if p == worldsPage {
		s.worlds.refresh(s.Game.Library())
	}
	s.UI.FocusOn(pageGroup)
}

// layOutRail takes the list of pages from the side of some room, or from its top if that is upright.
func (s *Screens) layOutRail(room *ui.Rect, isUpright bool) {
	u := &s.UI
	pages := []page{lessonsPage, worldsPage, placesName, journalPage, settingsPage, helpPage, sharePage}
	if p := s.Game.Player(); p.World.Lesson == nil && p.Link == nil && !s.Game.IsPage() {
		pages = append(pages, invitePage)
	}
	if s.Game.Player().World.IsShared {
		pages = append(pages, peopleName)
	}
	var rail ui.Rect
	buttons := len(pages) + 2
	if s.Game.IsPage() {
		buttons--
	}
	height := min(2.1*u.Em, float32(int((room.H-3.4*u.Em)/float32(buttons)-u.Gap())))
	if isUpright {
		rail = room.Top(2.4*u.Em + float32((buttons+2)/3)*(height+u.Gap()))
		room.Top(u.Em)
	} else {
		rail = room.Left(9 * u.Em)
		room.Left(1.2 * u.Em)
	}
	u.Group(railGroup)
	u.Title(rail.Top(2.4*u.Em).Inset(0.5*u.Em, 0), "hypercut")
	var places []ui.Rect
	next := func() (place ui.Rect) {
		if len(places) == 0 {
			rail.Top(u.Gap())
			if places = []ui.Rect{rail.Top(height)}; isUpright {
				places = places[0].Columns(3, u.Gap())
			}
		}
		place, places = places[0], places[1:]
		return place
	}
	s.when(u.Primary(next(), "Resume", ""), sure(func() { s.Show(NoModal) }))
	if !isUpright {
		rail.Top(0.5 * u.Em)
	}
	for _, p := range pages {
		s.when(u.Tab(next(), string(p), s.page == p), sure(func() { s.turnTo(p) }))
	}
	if !s.Game.IsPage() {
		if !isUpright {
			places = []ui.Rect{rail.Bottom(height)}
		}
		s.when(u.Button(next(), "Quit", "Save, and close the window."), sure(s.Game.Quit))
	}
}

func (s *Screens) layOutMenu() {
	u := &s.UI
	isUpright, height := canvas.IsUpright(int(u.Width), int(u.Height)), float32(36)
	if isUpright {
		height = 60
	}
	room := u.Panel(u.Centred(60, height))
	s.layOutRail(&room, isUpright)

	u.Group(pageGroup)
	head, foot := room.Top(2.4*u.Em), room.Bottom(2*u.LineHeight())
	room.Top(u.Gap())
	room.Bottom(u.Gap())
	title := cmp.Or(string(s.page), capitalised(s.Game.Player().World.Source.Origin().Title()))
	switch s.page {
	case homePage:
		u.Scroll("home", room, s.layOutHome)
	case lessonsPage:
		u.Scroll(title, room, s.layOutLessons)
	case journalPage:
		u.Scroll(title, room, s.layOutJournal)
	case worldsPage:
		s.layOutWorlds(&head, room)
	case placesName:
		u.Scroll(title, room, s.layOutPlaces)
	case settingsPage:
		s.layOutSettings(&head, room)
	case sharePage:
		u.Scroll(title, room, s.layOutShare)
	case invitePage:
		u.Scroll(title, room, s.layOutInvite)
	case peopleName:
		u.Scroll(title, room, s.layOutPeople)
	case helpPage:
		u.Scroll(title, room, s.layOutHelp)
	}
	u.Title(head, title)
	if s.Message != "" {
		u.Write(foot.Top(u.LineHeight()), s.Message, canvas.Accent)
	}
	s.footnote(foot, u.Hint)
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// tabs puts some at the right of a page's head, and returns the one that has been pressed, if any.
func (s *Screens) tabs(head *ui.Rect, chosen *int, names ...string) (pressed string) {
	u := &s.UI
	var width float32
	for _, name := range names {
		width += u.Measure(name) + 1.6*u.Em
	}
	strip := head.Right(width+0.9*u.Em).Inset(0, 0.3*u.Em)
	for i, name := range names {
		tab := strip.Left(u.Measure(name) + 1.6*u.Em)
		if u.Tab(tab.Inset(0.15*u.Em, 0), name, *chosen == i) {
			pressed = name
		}
		s.when(pressed == name, sure(func() { *chosen = i }))
	}
	return pressed
}

// tools are those that the first page offers.
var tools = [...]struct {
	action action.Action
	label  string
}{
	{action.TogglePanel, "Sliders, pictures and clips"}, {action.Picker, "Choose blocks"}, {action.ToggleEditor, "Editor"},
	{action.ToggleToyBox, "Toy box"}, {action.Restart, "Start the lesson again"},
}

func (s *Screens) takeUp(tool action.Action) error {
	s.Show(NoModal)
	return s.Game.Do(tool)
}

func (s *Screens) layOutHome(c *ui.Column) {
	next := c.Rows(20)
	for _, tool := range tools {
		if a := tool.action; s.offers(a) {
			s.when(c.Entry(next(), tool.label, s.keyOf(a), capitalised(action.Actions[a].Help)+"."), func() error { return s.takeUp(a) })
		}
	}
	s.layOutTopic(c, action.Basics)
}

func (s *Screens) layOutHelp(c *ui.Column) {
	c.Paragraph("The world has four dimensions, and you see a 3D cut of it. Turn the cut, or travel across it, and you see another " +
		"part of the same world. Its two sides are ana, which is orange, and kata, which is blue.")
	for _, topic := range action.Topics {
		s.layOutTopic(c, topic)
	}
}

func (s *Screens) layOutTopic(c *ui.Column, topic action.Topic) {
	rows := s.Game.Bindings().Help(topic, s.kindOfWorld(), s.Game.Player().Abilities(), s.Game.Label)
	if len(rows) > 0 {
		c.Section(string(topic))
	}
	for _, row := range rows {
		c.Definition(row.Keys, row.Does)
	}
}
