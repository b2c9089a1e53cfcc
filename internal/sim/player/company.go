package player

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// companyCommands are those for a shared world.
var companyCommands = []Command{
	{"players", "print each player's name and place", plain(asking(ListPlayers{}))},
	{"say TEXT", fmt.Sprintf("say something to all, in up to %d characters", world.MaxChat), func(a *arguments) deed {
		return asking(Say{Text: a.next()})
	}},
	{"name NAME", "change what you are called", func(a *arguments) deed { return asking(Rename{Name: a.next()}) }},
	{"invite [ADDRESS:PORT]", "open a window's world to others; print a new invitation, and void the last", func(a *arguments) deed {
		return hosts(emitting(Invite{strings.Join(a.words, "")}))
	}},
	{"unshare", "send all the guests away, and let no more in", plain(hosts(emitting(Unshare{})))},
	{"kick NAME", "send a guest away", withGuest(func(p *Player, guest *world.Person) { p.emit(Kick{guest.ID}) })},
	{"builder all|NAME", "let a guest build, or all of them and those to come", givingRole(world.Builder)},
	{"visitor all|NAME", "let them only look, walk and talk", givingRole(world.Visitor)},
	{"lead none|NAME", "have all the others follow a player, or stop", func(a *arguments) deed {
		if strings.EqualFold(a.words[0], "none") {
			return hosts(sure(func(p *Player) { p.World.Company.Follow(nil) }))
		}
		return hosts(withPerson(func(p *Player, leader *world.Person) error {
			p.World.Company.Follow(leader)
			return nil
		})(a))
	}},
}

// hosts makes a deed the host's alone. No request stands for one, so a server is never asked.
func hosts(d deed) deed {
	return func(p *Player) error {
		if p.Self.Role != world.Host {
			return errors.New("only the host can do that")
		}
		return d(p)
	}
}

// withPerson prepares a command that takes a player's name.
func withPerson(f func(*Player, *world.Person) error) func(*arguments) deed {
	return withText(func(p *Player, name string) error {
		other, err := p.World.Company.Named(name)
		if err != nil {
			return err
		}
		return f(p, other)
	})
}

// withGuest prepares one of the host's that takes a guest's name.
func withGuest(f func(*Player, *world.Person)) func(*arguments) deed {
	return func(a *arguments) deed {
		return hosts(withPerson(func(p *Player, guest *world.Person) error {
			if guest == p.Self {
				return errors.New("that is the host")
			}
			f(p, guest)
			return nil
		})(a))
	}
}

func givingRole(role world.Role) func(*arguments) deed {
	return func(a *arguments) deed {
		if !strings.EqualFold(a.words[0], "all") {
			return withGuest(func(p *Player, guest *world.Person) {
				guest.Role = role
				p.World.Company.Chat.Say("", fmt.Sprintf("%s is now a %s", guest.Name, role))
			})(a)
		}
		return hosts(sure(func(p *Player) { p.World.Company.MakeAll(role) }))
	}
}

// The requests about the players themselves.
type (
	// ListPlayers prints each one's name and place.
	ListPlayers struct{ forAnyone }
	// Say adds a line to the chat.
	Say struct {
		forAnyone
		Text string `json:"text"`
	}
	// Rename changes the player's name.
	Rename struct {
		forAnyone
		Name string `json:"name"`
	}
)

func (ListPlayers) carryOut(p *Player, _ *Answer) error {
	for _, one := range p.World.Company.People {
		eye := one.To.Pose.Eye
		if one == p.Self {
			eye = p.Pose.Eye
		}
		p.print(one.Name + " " + eye.String())
	}
	return nil
}

func (r Say) carryOut(p *Player, _ *Answer) error {
	err := parse.Text("what is said", r.Text, world.MaxChat)
	if err == nil {
		p.World.Company.Chat.Say(p.Self.Name, r.Text)
	}
	return err
}

func (r Rename) carryOut(p *Player, _ *Answer) error {
	c := &p.World.Company
	err := c.CheckName(p.Self.ID, r.Name)
	if err == nil && r.Name != p.Self.Name {
		c.Chat.Say("", p.Self.Name+" is now called "+r.Name)
		p.Self.Name = r.Name
	}
	return err
}
