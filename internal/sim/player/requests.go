package player

import (
	"errors"
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// Request is plain data that asks for a change to what a world's players share, or for something that only its owner knows.
// A host's are carried out at once. A guest's go to the server, where the same code carries them out for a stand-in. The protocol
// promises their keys.
type Request interface {
	carryOut(*Player, *Answer) error
}

// Answer is what a request gives back, besides events.
type Answer struct {
	// Toy is the number of a new one.
	Toy int `json:"toy,omitzero"`
	// Selection is the editor's, after an undo or a redo that has moved it.
	Selection *Span `json:"selection,omitzero"`
}

// Span is a region as it is sent: its low corner, and the one just past its high corner.
type Span [2]hyper.Cell

// SpanOf returns a region's.
func SpanOf(r hyper.Region) Span { return Span{r.Min, r.Max} }

// Region undoes [SpanOf].
func (s Span) Region() hyper.Region { return hyper.Region{Min: s[0], Max: s[1]} }

// Link is a guest's to the server.
type Link interface {
	// Send sends a request. Its answer goes to a function, which may be nil, and its events and any failure to [Player.Hear].
	Send(Request, func(Answer) error) error
	// Know returns once the player's world has the server's cells in a region.
	Know(hyper.Region) error
}

// forAnyone marks the requests that a visitor may make too.
type forAnyone struct{}

func (forAnyone) isForAnyone() {}

var errVisitor = errors.New("a visitor cannot change the world; the host can make you a builder")

func (p *Player) checkRights(r Request) error {
	if _, isForAnyone := r.(interface{ isForAnyone() }); !isForAnyone && p.Self.Role == world.Visitor {
		return errVisitor
	}
	return nil
}

// Ask makes a request.
func (p *Player) Ask(r Request) error { return p.askThen(r, nil) }

// askThen makes a request, and has a function take its answer: at once, unless the player is a guest.
func (p *Player) askThen(r Request, then func(Answer) error) error {
	if p.Link != nil {
		if err := p.checkRights(r); err != nil {
			return err
		}
		return p.Link.Send(r, then)
	}
	answer, err := p.CarryOut(r)
	if err != nil || then == nil {
		return err
	}
	return then(answer)
}

// CarryOut carries out a request in the player's own world, if they have the right.
func (p *Player) CarryOut(r Request) (answer Answer, err error) {
	if err = p.checkRights(r); err == nil {
		err = r.carryOut(p, &answer)
	}
	return answer, err
}

// Know returns once the player has the cells of a region as they stand. A guest has only those near them without asking.
func (p *Player) Know(r hyper.Region) error {
	if p.Link == nil {
		return nil
	}
	return p.Link.Know(r)
}

func asking(r Request) deed { return func(p *Player) error { return p.Ask(r) } }

// The requests about cells, marks and time.
type (
	// Build makes some edits as one step, which may take the editor's selection from one region to another.
	Build struct {
		Edits     edit.List `json:"edits"`
		Selection *[2]Span  `json:"selection,omitzero"`
	}
	// Undo takes the player's last step back.
	Undo struct{}
	// Redo makes it again.
	Redo struct{}
	// Mark names a place.
	Mark struct {
		Name string      `json:"name"`
		At   hyper.Point `json:"at"`
	}
	// Unmark forgets one.
	Unmark struct {
		Name string `json:"name"`
	}
	// SetHour sets the time of day.
	SetHour struct {
		Hour float64 `json:"hour"`
	}
	// SetWeather pins the rain or snow, or lets it come and go.
	SetWeather struct {
		Pinned bool    `json:"pinned"`
		Fall   float64 `json:"fall"`
	}
	// PauseDay stops the clock, or starts it.
	PauseDay struct {
		Paused bool `json:"paused"`
	}
	// Fetch is answered once a guest has all that came before it near them, and in a region too if it names one.
	Fetch struct {
		forAnyone
		Region *Span `json:"region,omitzero"`
	}
	// Save is answered as Fetch is, once the server's save has all that came before it too.
	Save struct{ forAnyone }
)

func (r Mark) carryOut(p *Player, _ *Answer) error {
	err := p.World.Marks.Add(r.Name, r.At)
	if err == nil {
		p.say("Marked " + r.Name)
	}
	return err
}

func (r Unmark) carryOut(p *Player, _ *Answer) error { return p.World.Marks.Remove(r.Name) }

func within(what string, x, low, high float64) error {
	if !(x >= low && x <= high) {
		return fmt.Errorf("%s is from %v to %v", what, low, high)
	}
	return nil
}

func (r SetHour) carryOut(p *Player, _ *Answer) error {
	err := within("the time of day", r.Hour, 0, 1)
	if err == nil {
		p.World.Time.Hour = r.Hour
	}
	return err
}

func (r SetWeather) carryOut(p *Player, _ *Answer) error {
	err := within("the weather", r.Fall, 0, 1)
	if err == nil {
		p.World.Time.Weather = scene.Weather(r)
	}
	return err
}

func (r PauseDay) carryOut(p *Player, _ *Answer) error {
	p.World.DayPaused = r.Paused
	p.sayIf(r.Paused, "Time stands still", "Time goes on")
	return nil
}

func (r Fetch) carryOut(*Player, *Answer) error {
	if r.Region == nil {
		return nil
	}
	for _, corner := range r.Region {
		for _, n := range corner {
			if n < -2*hyper.MaxCoord || n > 2*hyper.MaxCoord {
				return errOutside
			}
		}
	}
	return nil
}

func (Save) carryOut(*Player, *Answer) error { return nil }

var errOutside = fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
