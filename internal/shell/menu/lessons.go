package menu

import (
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

const cardGroup = "card"

func (s *Screens) openingWorld(name string) func() error {
	return s.opening(config.World.With(config.Values{}, name))
}

func (s *Screens) isSolved(lesson catalog.BuiltIn) bool {
	return slices.Contains(s.Game.Library().Progress.Solved, lesson.Name)
}

// nextLesson returns the first that is not solved after the one in hand, going round, or nil if all are.
func (s *Screens) nextLesson() *catalog.BuiltIn {
	all, name := catalog.Lessons, s.Game.Player().World.Source.Origin().Name()
	current := slices.IndexFunc(all, func(lesson catalog.BuiltIn) bool { return lesson.Name == name })
	for i := range all {
		if lesson := &all[(current+1+i)%len(all)]; !s.isSolved(*lesson) {
			return lesson
		}
	}
	return nil
}

func (s *Screens) layOutLessons(c *ui.Column) {
	c.Paragraph("Each takes a minute or two, and has one idea. They are best played in order.")
	next := c.Rows(20)
	for i, lesson := range catalog.Lessons {
		state := ""
		if s.isSolved(lesson) {
			state = "solved"
		}
		s.when(c.Entry(next(), fmt.Sprintf("%d.  %s", i+1, lesson.Shows), state, ""), s.openingWorld(lesson.Name))
	}
	c.Section("")
	s.when(c.Button(c.Rows(20)(), "Explore the open world", "An endless landscape, with no rules."), s.openingWorld(catalog.Terrain))
}

// layOutCard lays out a title and some words in the middle of the window, and returns the places of some buttons under them.
func (s *Screens) layOutCard(title, text string, buttons int) []ui.Rect {
	const ems = 34
	u := &s.UI
	lines := u.Wrap(text, min(ems*u.Em, u.Width-1.2*u.Em)-3*u.Em)
	room := u.Panel(u.Centred(ems, 8.4+float32(len(lines))*u.LineHeight()/u.Em)).Inset(0.6*u.Em, 0.4*u.Em)
	u.Group(cardGroup)
	u.Title(room.Top(2.6*u.Em), title)
	for _, line := range lines {
		u.Write(room.Top(u.LineHeight()), line, canvas.Ink)
	}
	return room.Bottom(2.3*u.Em).Columns(buttons, 2*u.Gap())
}

func (s *Screens) layOutWelcome() {
	places := s.layOutCard("Welcome to hypercut", "This world has four dimensions, and you can only ever see three. "+
		"Short lessons show how that works, starting with a creature who sees only two. Or just go and look round.", 2)
	s.when(s.UI.Primary(places[0], "Learn", ""), s.openingWorld(catalog.Lessons[0].Name))
	s.when(s.UI.Button(places[1], "Explore", ""), sure(func() { s.Show(NoModal) }))
}

func (s *Screens) layOutSolved() {
	u, lesson := &s.UI, s.Game.Player().World.Lesson
	places := s.layOutCard("Solved: "+lesson.Title, s.Game.Bindings().Labels(s.Game.Label).Expand(lesson.Moral), 3)
	if next := s.nextLesson(); next != nil {
		s.when(u.Primary(places[0], "Next lesson", ""), s.openingWorld(next.Name))
	} else {
		s.when(u.Primary(places[0], "Explore", ""), s.openingWorld(catalog.Terrain))
	}
	s.when(u.Button(places[1], "Play again", ""), s.leaving(s.doing(action.Restart)))
	s.when(u.Button(places[2], "Stay here", ""), sure(func() { s.Show(NoModal) }))
}
