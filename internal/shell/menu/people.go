package menu

import (
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/shell/ui"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// peoplePage is what has been typed on that page, and on Invite.
type peoplePage struct{ name, chat, invitation string }

func (s *Screens) layOutPeople(c *ui.Column) {
	p := s.Game.Player()
	company := &p.World.Company
	s.asking(c, "Something to say to all", "Say", &s.people.chat, world.MaxChat, func(text string) error {
		return p.Ask(player.Say{Text: text})
	})
	const shown = 4
	// It is always as high, so that no button moves from under the mouse when somebody speaks.
	log := c.Tall(shown * c.LineHeight())
	for _, line := range company.Chat.Since(company.Chat.Last() - shown) {
		c.Write(log.Top(c.LineHeight()), line.String(), canvas.Faint)
	}
	s.asking(c, "You are "+p.Self.Name+". Another name", "Rename", &s.people.name, parse.MaxName, func(name string) error {
		return p.Ask(player.Rename{Name: name})
	})
	c.Section(fmt.Sprintf("%d here", len(company.People)))
	if p.Self.Role == world.Host {
		next, lead, role := c.Rows(16), p.Self.Name, world.Visitor
		if company.Lead.ID != 0 {
			lead = "none"
		}
		if company.VisitorsOnly {
			role = world.Builder
		}
		s.when(c.Toggle(next(), "All follow me", "Give everybody your cut.", company.Lead.ID != 0), s.running("lead "+lead))
		hint := "Visitors look, walk and talk, and change nothing."
		s.when(c.Toggle(next(), "All are visitors", hint, company.VisitorsOnly), s.running(string(role)+" all"))
	}
	for _, other := range company.People {
		if other != p.Self {
			s.layOutPerson(c, p, other)
		}
	}
}

// asking lays out a line to type in, and its button. A page has the browser ask, since a phone's keyboard does not come for a canvas.
func (s *Screens) asking(c *ui.Column, question, label string, text *string, most int, take func(string) error) {
	var isEntered bool
	row := c.Row()
	if s.Game.IsPage() {
		isEntered = c.Button(row, question+"…", "")
	} else {
		button := row.Right(6.5 * c.Em)
		row.Right(c.Gap())
		isEntered = c.Field(row, question, "", text, most)
		isEntered = c.Button(button, label, "") || isEntered
	}
	s.when(isEntered, func() error {
		answer := *text
		if *text = ""; s.Game.IsPage() {
			answer = s.Game.Prompt(question+":", "")
		}
		if answer = strings.TrimSpace(answer); answer == "" {
			return nil
		}
		return take(answer)
	})
}

func (s *Screens) layOutPerson(c *ui.Column, p *player.Player, other *world.Person) {
	type deed struct {
		label, hint string
		do          func() error
	}
	with := func(f func(*world.Person) error) func() error { return s.leaving(func() error { return f(other) }) }
	deeds := []deed{
		{"Face", "Turn your cut through them.", with(p.FacePlayer)},
		{"Follow", "Keep to their cut, until you turn or travel.", with(p.FollowPlayer)},
	}
	if p.Leader() == other {
		deeds[1] = deed{"Stop following", "Have your own cut again.", s.leaving(sure(p.StopFollowing))}
	}
	if p.May(action.Goto) {
		deeds = append(deeds, deed{"Go to", "Stand before them, on their cut.", with(p.GoToPlayer)})
	}
	if p.Self.Role == world.Host {
		role := world.Visitor
		if other.Role == world.Visitor {
			role = world.Builder
		}
		deeds = append(deeds,
			deed{capitalised(string(role)), "Make them a " + string(role) + ".", s.running(string(role) + " " + other.Name)},
			deed{"Kick", "Send them away. A new invitation keeps them out under any name.", s.running("kick " + other.Name)})
	}
	away := other.To.Pose.Eye.Sub(p.Pose.Eye).Len()
	c.Write(c.Tall(c.LineHeight()), fmt.Sprintf("%s (%s), %.0f away", other.Label(), other.Role, away), canvas.Ink)
	// Each player's buttons are known by their number, so that the focus stays with them when another leaves.
	c.Group(fmt.Sprint(pageGroup, " ", other.ID))
	for i, place := range c.Across(len(deeds)) {
		s.when(c.Button(place, deeds[i].label, deeds[i].hint), deeds[i].do)
	}
}
