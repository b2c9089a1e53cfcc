package player

import (
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/config"
)

// Event is something that a step, an action or a command leaves to whoever runs the game.
type Event interface{ isEvent() }

// The events.
type (
	// Result is a line that a command prints.
	Result string
	// Remark is a passing note for the screen, which a script has no use for.
	Remark string
	// Announcement is what a scene's script says.
	Announcement string
	// Hint is one of a lesson's, which has been asked for.
	Hint string
	// Warning says that something is not quite as it was asked for.
	Warning string
	// TakePicture asks for a settled frame to be written to a file.
	TakePicture struct{ Path string }
	// OpenFile asks to leave the world for that of a file.
	OpenFile struct{ Path string }
	// SetQuality asks for another quality.
	SetQuality struct{ Level config.QualityLevel }
	// Adjust asks for some settings of a volume, or of how it is drawn, to be changed.
	Adjust struct{ Settings config.Values }
	// PrintLink asks for the address of the view.
	PrintLink struct{}
	// Invite asks for a new invitation, and to open the world to others at an address if it is not open yet.
	Invite struct{ Address string }
	// Unshare asks to send all the guests away.
	Unshare struct{}
	// Kick asks to send one away.
	Kick struct{ ID int }
	// Failure is that of a guest's request, which has come back from the server.
	Failure struct{ Err error }
	// Quit asks to save and stop.
	Quit struct{}
	// Pass hands on an action that is not the simulation's: one that concerns the picture, the save or the window.
	Pass struct{ Action action.Action }
)

func (Result) isEvent()       {}
func (Remark) isEvent()       {}
func (Announcement) isEvent() {}
func (Hint) isEvent()         {}
func (Warning) isEvent()      {}
func (TakePicture) isEvent()  {}
func (OpenFile) isEvent()     {}
func (SetQuality) isEvent()   {}
func (Adjust) isEvent()       {}
func (PrintLink) isEvent()    {}
func (Invite) isEvent()       {}
func (Unshare) isEvent()      {}
func (Kick) isEvent()         {}
func (Failure) isEvent()      {}
func (Quit) isEvent()         {}
func (Pass) isEvent()         {}

func (p *Player) emit(e Event) { p.events = append(p.events, e) }

// Hear takes an event from the server.
func (p *Player) Hear(e Event) { p.emit(e) }

func (p *Player) say(text string) { p.emit(Remark(text)) }

func (p *Player) print(line string) { p.emit(Result(line)) }

// sayIf says one thing or the other.
func (p *Player) sayIf(condition bool, yes, no string) {
	if condition {
		p.say(yes)
	} else {
		p.say(no)
	}
}

// TakeEvents returns the events since the last call.
func (p *Player) TakeEvents() []Event {
	events := p.events
	p.events = nil
	return events
}
