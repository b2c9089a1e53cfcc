package protocol

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// Update is a server's message. It has only the parts that are news, which take effect in this order.
type Update struct {
	// Refusal is the last word on a connection, after which the guest is not to try again.
	Refusal string   `json:"refusal,omitzero"`
	Welcome *Welcome `json:"welcome,omitzero"`
	// Source comes with the welcome, and again if the host changes it.
	Source *Source `json:"source,omitzero"`

	// Number counts the updates that have cells.
	Number int          `json:"n,omitzero"`
	Cells  []edit.Patch `json:"cells,omitzero"`
	Bricks []Brick      `json:"bricks,omitzero"`
	Near   *Near        `json:"near,omitzero"`

	Left   []int        `json:"left,omitzero"`
	People []world.Card `json:"people,omitzero"`
	Moves  []Move       `json:"moves,omitzero"`
	// Leader is exactly where the player is whom the guest follows.
	Leader *Leader     `json:"leader,omitzero"`
	Lead   *world.Lead `json:"lead,omitzero"`

	// Marks has null for one that has gone.
	Marks  map[string]*hyper.Point `json:"marks,omitzero"`
	Time   *Time                   `json:"time,omitzero"`
	Toys   *toys.News              `json:"toys,omitzero"`
	Script *Script                 `json:"script,omitzero"`
	Chat   []world.ChatLine        `json:"chat,omitzero"`
	Lines  []Line                  `json:"lines,omitzero"`
	Put    *Put                    `json:"put,omitzero"`
	// Drop is the number of a body that the guest no longer holds, and Track that of one to keep their cut through, or 0 for none.
	Drop  int  `json:"drop,omitzero"`
	Track *int `json:"track,omitzero"`

	// All requests up to Answered have been dealt with. Answers has those of which there is something to say.
	Answered int      `json:"answered,omitzero"`
	Answers  []Answer `json:"answers,omitzero"`
}

// Welcome lets a guest in. They are to forget the players, the marks and the toys that they knew, which follow afresh.
type Welcome struct {
	Version int `json:"version"`
	world.Card
	// Start is where they are to begin. It is absent for one who has come back, and who keeps their cells.
	Start *Start `json:"start,omitzero"`
	// Done is the number of their last request that has been carried out.
	Done int `json:"done,omitzero"`
}

// Start is a newcomer's place. Flying is absent unless they have been here before.
type Start struct {
	player.Spot
	Flying *bool `json:"flying,omitzero"`
}

// Source is the world under the edits.
type Source struct {
	Seed      uint32 `json:"seed"`
	Generator int    `json:"generator"`
	// Flags are as a save has them, but with a file's name alone.
	Flags []string `json:"flags,omitzero"`
	// Sum is a file's SHA-256, and Text what it holds if it is a scene or a polytope.
	Sum  string `json:"sha256,omitzero"`
	Text []byte `json:"text,omitzero"`
}

// Brick is all the changed cells of one, as a save has them. It has no bytes if there are none.
type Brick struct {
	Key   hyper.Brick `json:"key"`
	Cells []byte      `json:"cells,omitzero"`
}

// Near is the 4-ball in which the guest is told of changed cells.
type Near struct {
	Centre hyper.Cell `json:"centre"`
	Radius float64    `json:"radius"`
	// IsWhole is set once they have all that are there.
	IsWhole bool `json:"whole"`
}

// Meets reports whether any of a region is in the ball.
func (n *Near) Meets(r hyper.Region) bool {
	var gap hyper.Vec
	for a, c := range n.Centre {
		gap[a] = float64(max(r.Min[a]-c, c+1-r.Max[a], 0))
	}
	return gap.Dot(gap) <= n.Radius*n.Radius
}

// Holds reports whether all of a region is.
func (n *Near) Holds(r hyper.Region) bool {
	var span hyper.Vec
	for a, c := range n.Centre {
		span[a] = float64(max(c-r.Min[a], r.Max[a]-1-c))
	}
	return span.Dot(span) <= n.Radius*n.Radius
}

// Leader is a player's exact viewpoint.
type Leader struct {
	ID int `json:"id"`
	player.Spot
}

// Time is the server's.
type Time struct {
	Hour   float64  `json:"hour"`
	Clock  int64    `json:"clock"`
	Fall   *float64 `json:"weather,omitzero"`
	Paused bool     `json:"paused,omitzero"`
}

// TimeOf returns a world's.
func TimeOf(t scene.Time, isPaused bool) *Time {
	sent := &Time{Hour: t.Hour, Clock: t.Clock, Paused: isPaused}
	if t.Weather.Pinned {
		sent.Fall = &t.Weather.Fall
	}
	return sent
}

// Time undoes [TimeOf].
func (t *Time) Time() scene.Time {
	time := scene.Time{Hour: t.Hour, Clock: t.Clock}
	if t.Fall != nil {
		time.Weather = scene.Weather{Pinned: true, Fall: *t.Fall}
	}
	return time
}

// Script is what a scene's script has put on the screen.
type Script struct {
	Caption string       `json:"caption,omitzero"`
	Signs   []world.Sign `json:"signs,omitzero"`
}

// Put moves the guest. Count tells one from the next.
type Put struct {
	player.Spot
	Count int `json:"count"`
}

// Answer is that to a request.
type Answer struct {
	Number int    `json:"n"`
	Error  string `json:"error,omitzero"`
	Lines  []Line `json:"lines,omitzero"`
	player.Answer
}

// Line is some text for the guest. Its kind is that of a player's event.
type Line struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// LinesOf returns those events that are text. No other can be sent, so a server cannot have a guest's program do anything.
func LinesOf(events []player.Event) (lines []Line) {
	for _, e := range events {
		switch e := e.(type) {
		case player.Result:
			lines = append(lines, Line{"result", string(e)})
		case player.Remark:
			lines = append(lines, Line{"remark", string(e)})
		case player.Announcement:
			lines = append(lines, Line{"announcement", string(e)})
		case player.Warning:
			lines = append(lines, Line{"warning", string(e)})
		}
	}
	return lines
}

// Event undoes [LinesOf].
func (l Line) Event() player.Event {
	switch text := parse.Harmless(l.Text); l.Kind {
	case "result":
		return player.Result(text)
	case "announcement":
		return player.Announcement(text)
	case "warning":
		return player.Warning(text)
	default:
		return player.Remark(text)
	}
}

// ReadUpdate reads a server's message, and checks all of it that is not checked as it takes effect.
func ReadUpdate(text []byte) (*Update, error) {
	u := new(Update)
	switch err := cmp.Or(json.Unmarshal(text, u), u.check()); {
	case err != nil && isCutShort(text):
		return nil, ErrCutShort
	case err != nil:
		return nil, fmt.Errorf("the server's message is malformed: %.120s", plainly(err))
	}
	u.Refusal = parse.Harmless(u.Refusal)
	return u, nil
}

func (u *Update) check() error {
	var faults []error
	for _, card := range u.People {
		faults = append(faults, checkCard(card))
	}
	for _, line := range u.Chat {
		faults = append(faults, parse.Text("a line of chat", line.String(), world.MaxChat+2*parse.MaxName))
	}
	if u.Welcome != nil {
		faults = append(faults, checkCard(u.Welcome.Card))
	}
	if u.Welcome != nil && u.Welcome.Start != nil {
		faults = append(faults, u.Welcome.Start.Check())
	}
	if u.Leader != nil {
		faults = append(faults, u.Leader.Check())
	}
	if u.Put != nil {
		faults = append(faults, u.Put.Check())
	}
	if u.Time != nil {
		t := u.Time.Time()
		if math.Abs(t.Hour-0.5) > 0.5 || math.Abs(t.Weather.Fall-0.5) > 0.5 || t.Clock < 0 || t.Clock > 1e13 {
			faults = append(faults, errors.New("the time is out of range"))
		}
	}
	if u.Script != nil && len(u.Script.Signs) > world.MaxSigns {
		faults = append(faults, errors.New("there are too many signs"))
	}
	return cmp.Or(faults...)
}

func checkCard(c world.Card) error {
	if c.ID < 1 || c.ID > math.MaxInt32 || c.Role != world.Host && c.Role != world.Builder && c.Role != world.Visitor {
		return errors.New("a player's number or role is out of range")
	}
	return parse.PlayerName(c.Name)
}
