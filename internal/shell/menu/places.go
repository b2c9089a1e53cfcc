package menu

import (
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/places"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
)

// placesPage is that page's state.
type placesPage struct{ name string }

func (s *Screens) layOutPlaces(c *ui.Column) {
	p := s.Game.Player()
	if _, hasViews := p.World.Source.(catalog.Generated); hasViews {
		c.Section("Views")
		next := c.Rows(8.5)
		for i := range places.All {
			view := &places.All[i]
			s.when(c.Button(next(), view.Name, capitalised(view.Shows)+"."), s.leaving(func() error { return s.Game.Visit(view) }))
		}
	}
	c.Section("Marks")
	marks, row := &p.World.Marks, c.Row()
	button := func(row *ui.Rect) ui.Rect {
		defer row.Right(c.Gap())
		return row.Right(6.5 * c.Em)
	}
	add := button(&row)
	entered := c.Field(row, "A name for this place", "", &s.places.name, world.MaxMarkName)
	s.when(c.Button(add, "Mark here", "") || entered, func() error {
		name := strings.TrimSpace(s.places.name)
		for n := 1; name == ""; n++ {
			if _, _, err := marks.Find(fmt.Sprint("place ", n)); err != nil {
				name = fmt.Sprint("place ", n)
			}
		}
		s.places.name = ""
		return p.MarkHere(name)
	})
	for _, name := range marks.Names() {
		row := c.Row()
		remove := button(&row)
		away := fmt.Sprintf("%.0f away", marks.All()[name].Sub(p.Pose.Eye).Len())
		s.when(c.Entry(row, name, away, "Go there."), s.leaving(func() error { return p.GoTo(name) }))
		if name != world.Home {
			s.when(c.Button(remove, "Forget", ""), func() error { return p.Ask(player.Unmark{Name: name}) })
		}
	}
}
