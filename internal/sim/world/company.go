package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// Role is what a player may do in a world.
type Role string

// The roles. One who plays alone is the host.
const (
	Host    Role = "host"
	Builder Role = "builder"
	// A Visitor only looks, walks and talks.
	Visitor Role = "visitor"
)

// Card is what all are told of a player, besides where they are.
type Card struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Role  Role   `json:"role"`
	Torch bool   `json:"torch,omitzero"`
}

// Label returns the name as it is drawn. One that the font lacks letters of has the number too, to tell it from another such.
func (c *Card) Label() string {
	// The font has Latin, Greek and Cyrillic.
	if strings.ContainsFunc(c.Name, func(r rune) bool { return r > 0x4ff }) {
		return fmt.Sprintf("%s (%d)", c.Name, c.ID)
	}
	return c.Name
}

// Person is a player as the others have them.
type Person struct {
	Card
	Glide
}

// Lead is the host's call to follow a player, or with no ID to stop. Count tells one call from the next.
type Lead struct {
	ID    int `json:"id"`
	Count int `json:"count"`
}

// Guest is what a save keeps of one who has joined.
type Guest struct {
	Name string
	camera.Viewpoint
	Flying bool
	// IsVisitor holds only for as long as the world is open.
	IsVisitor bool
}

// The limits of a shared world.
const (
	// MaxPlayers are there at once, and the last MaxGuests who came are remembered.
	MaxPlayers, MaxGuests = config.MaxPlayers, 1000
	// MaxChat is in characters.
	MaxChat = 300
)

// Company is the players of a world.
type Company struct {
	// People are in the order of their numbers.
	People []*Person
	// Guests are replaced and never altered, so that a save in progress can share them. The latest are first.
	Guests []Guest
	// Absent is the host, if they are only at a console. They can still speak, so their name is taken.
	Absent *Person
	Chat   Chat
	// Leader is whom the Lead was last for, who may have left.
	Lead   Lead
	Leader *Person
	// VisitorsOnly is set if newcomers are visitors.
	VisitorsOnly bool
}

func (c *Company) search(id int) (int, bool) {
	return slices.BinarySearchFunc(c.People, id, func(p *Person, id int) int { return p.ID - id })
}

// Numbered returns nil if there is nobody with that number.
func (c *Company) Numbered(id int) *Person {
	if i, found := c.search(id); found {
		return c.People[i]
	}
	return nil
}

// Named finds a player by their name in any letter case.
func (c *Company) Named(name string) (*Person, error) {
	for _, p := range c.People {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("there is no player %.40q; players lists them", name)
}

// Names returns those of all the players.
func (c *Company) Names() (names []string) {
	for _, p := range c.People {
		names = append(names, p.Name)
	}
	return names
}

// CheckName says why the player with a number cannot have a name.
func (c *Company) CheckName(id int, name string) error {
	other, _ := c.Named(name)
	if c.Absent != nil && strings.EqualFold(c.Absent.Name, name) {
		other = c.Absent
	}
	if other != nil && other.ID != id {
		return fmt.Errorf("there is a player called %s here already; choose another name", other.Name)
	}
	return parse.PlayerName(name)
}

// Add adds a player whose number nobody has.
func (c *Company) Add(p *Person) {
	i, _ := c.search(p.ID)
	c.People = slices.Insert(c.People, i, p)
}

// Remove takes a player away, if they are there.
func (c *Company) Remove(id int) {
	c.People = slices.DeleteFunc(c.People, func(p *Person) bool { return p.ID == id })
}

// Follow calls all to follow a player, or with nil to stop.
func (c *Company) Follow(leader *Person) {
	c.Leader, c.Lead = leader, Lead{Count: c.Lead.Count + 1}
	if leader != nil {
		c.Lead.ID = leader.ID
	}
}

// MakeAll gives a role to the guests who are there, those who have been and those to come.
func (c *Company) MakeAll(role Role) {
	c.VisitorsOnly = role == Visitor
	for _, p := range c.People {
		if p.Role != Host {
			p.Role = role
		}
	}
	c.Guests = slices.Clone(c.Guests)
	for i := range c.Guests {
		c.Guests[i].IsVisitor = c.VisitorsOnly
	}
	c.Chat.Say("", fmt.Sprintf("All guests are now %ss", role))
}

// Recall returns what is kept of the guest with a name, and reports whether anything is.
func (c *Company) Recall(name string) (Guest, bool) {
	if i := slices.IndexFunc(c.Guests, func(g Guest) bool { return strings.EqualFold(g.Name, name) }); i >= 0 {
		return c.Guests[i], true
	}
	return Guest{}, false
}

// Remember keeps some guests as they are now.
func (c *Company) Remember(guests ...Guest) {
	kept := slices.Clone(guests)
	for _, old := range c.Guests {
		if len(kept) < MaxGuests && !slices.ContainsFunc(guests, func(g Guest) bool { return strings.EqualFold(g.Name, old.Name) }) {
			kept = append(kept, old)
		}
	}
	c.Guests = kept
}

// ChatLine is something that was said. One with no name is news of who has come or gone.
type ChatLine struct {
	Number int    `json:"n"`
	Name   string `json:"name,omitzero"`
	Text   string `json:"text"`
}

func (l ChatLine) String() string {
	if l.Name == "" {
		return l.Text
	}
	return l.Name + ": " + l.Text
}

// Chat is the last lines that were said.
type Chat struct{ lines []ChatLine }

// Last returns the number of the last line, or 0.
func (c *Chat) Last() int {
	if len(c.lines) == 0 {
		return 0
	}
	return c.lines[len(c.lines)-1].Number
}

// Say adds a line.
func (c *Chat) Say(name, text string) {
	const kept = 256
	c.lines = append(c.lines[max(0, len(c.lines)+1-kept):], ChatLine{c.Last() + 1, name, text})
}

// Since returns the lines after the one with a number. They are never altered.
func (c *Chat) Since(number int) []ChatLine {
	return c.lines[len(c.lines)-min(max(c.Last()-number, 0), len(c.lines)):]
}
