package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/voxel/edit"
)

// copied is a guest's copy of the server's world.
type copied struct {
	player *player.Player
	cells  *edit.Replica
	toys   *toys.Mirror
	near   protocol.Near
	// coarse is where the moves have taken each player. leader is the one of whom more is known.
	coarse map[int]*protocol.Coarse
	leader int
	// put is the count of the last time that the server moved the player.
	put      int
	mendedAt time.Time
	// settled is the stance for which a script last had all.
	settled protocol.Stance
}

func copyOf(p *player.Player) copied {
	return copied{player: p, cells: edit.NewReplica(p.World.Edits), toys: toys.NewMirror(p.World.Toys)}
}

// foresee shows what a request will do, if that can be known. It fails if the server would.
func (g *Guest) foresee(ask *protocol.Ask) (err error) {
	if _, err := protocol.Encode(&protocol.FromGuest{Ask: ask}); err != nil {
		return err
	}
	switch r := ask.Request.(type) {
	case player.Build:
		for i, e := range r.Edits {
			// If a later one fails, the server makes the first all the same, and says so.
			if err := g.cells.Guess(ask.Number, e); err != nil && i == 0 {
				return err
			}
		}
	case player.Throw:
		_, err = g.player.CarryOut(r)
	case player.Strike:
		// It may be too far away to be here.
		_, _ = g.player.CarryOut(r)
	}
	return err
}

// ownBody returns the number of the one that the player is ahead of the server with, or 0.
func (g *Guest) ownBody() int {
	isAhead := slices.ContainsFunc(g.pending, func(p pending) bool {
		switch p.Request.(type) {
		case player.Throw, player.Strike:
			return true
		}
		return false
	})
	if isAhead {
		return g.player.LastHandled()
	}
	return g.player.Stance().Holds
}

func (g *Guest) mend() {
	if time.Since(g.mendedAt) > time.Second {
		g.mendedAt = time.Now()
		g.toys.Mend(g.ownBody())
	}
}

// take makes an update take effect.
func (g *Guest) take(u *protocol.Update) error {
	p, w := g.player, g.player.World
	if u.Welcome != nil {
		p.Self.Card, g.coarse, g.near, g.leader = u.Welcome.Card, map[int]*protocol.Coarse{}, protocol.Near{}, 0
		w.Company.People, w.Caption, w.Signs = []*world.Person{p.Self}, "", nil
		w.Marks.Restore(nil)
		g.toys.Clear()
	}
	if u.Source != nil && !u.Source.Equal(g.Source) {
		g.Source = u.Source
	}
	if err := cmp.Or(g.takeCells(u), g.takePeople(u), g.takeWorld(u)); err != nil {
		return err
	}
	for _, line := range u.Lines {
		// Only the answer to a request may be printed as a result.
		if _, isResult := line.Event().(player.Result); !isResult {
			p.Hear(line.Event())
		}
	}
	if u.Put != nil && u.Put.Count != g.put {
		g.put = u.Put.Count
		if err := p.Put(u.Put.Viewpoint()); err != nil {
			return err
		}
	}
	if u.Drop != 0 && u.Drop == p.Stance().Holds {
		p.Drop()
	}
	if u.Track != nil {
		b, _ := w.Toys.Body(*u.Track)
		p.Follow(b)
	}
	g.takeAnswers(u)
	return nil
}

func (g *Guest) takeCells(u *protocol.Update) error {
	for _, patch := range u.Cells {
		if err := g.cells.Patch(patch); err != nil {
			return err
		}
	}
	for _, brick := range u.Bricks {
		if err := g.cells.Replace(brick.Key, brick.Cells); err != nil {
			return err
		}
	}
	g.cells.Show(u.Answered)
	g.hello.Updated = max(g.hello.Updated, u.Number)
	if u.Near != nil {
		g.near = *u.Near
	}
	return nil
}

func (g *Guest) takePeople(u *protocol.Update) error {
	self, company := g.player.Self, &g.player.World.Company
	for _, id := range u.Left {
		if id != self.ID {
			company.Remove(id)
			delete(g.coarse, id)
		}
	}
	for _, card := range u.People {
		if known := company.Numbered(card.ID); known != nil {
			known.Card = card
		} else if len(company.People) < world.MaxPlayers {
			company.Add(&world.Person{Card: card})
		}
	}
	if u.Leader != nil || g.player.Leader() == nil {
		g.leader = cmp.Or(u.Leader, new(protocol.Leader)).ID
	}
	for _, move := range u.Moves {
		other := company.Numbered(move.ID())
		if other == nil || other == self {
			return errors.New("a move is nobody's")
		}
		coarse, isKnown := g.coarse[other.ID]
		if !isKnown {
			coarse = new(protocol.Coarse)
			g.coarse[other.ID] = coarse
		}
		move.Apply(coarse)
		to := coarse.Viewpoint()
		switch err := new(player.SpotOf(to)).Check(); {
		case err != nil:
			return err
		case !isKnown:
			other.Jump(to)
		case other.ID != g.leader:
			other.Head(to)
		}
	}
	if leader := company.Numbered(g.leader); u.Leader != nil && leader != nil && leader != self {
		leader.Head(u.Leader.Viewpoint())
	}
	if u.Lead != nil {
		company.Lead = *u.Lead
	}
	return nil
}

func (g *Guest) takeWorld(u *protocol.Update) error {
	w := g.player.World
	if err := w.Marks.Change(u.Marks); err != nil {
		return err
	}
	if u.Time != nil {
		// All that moves goes by the clock, and would twitch if it were set for each small difference.
		const tolerance = 20
		now := u.Time.Time()
		if ahead := w.Time.Clock - now.Clock; max(ahead, -ahead) < tolerance && u.Welcome == nil {
			now.Clock = w.Time.Clock
		}
		w.Time, w.DayPaused = now, u.Time.Paused
	}
	if u.Script != nil {
		w.Caption, w.Signs = u.Script.Caption, u.Script.Signs
	}
	for _, line := range u.Chat {
		w.Company.Chat.Say(line.Name, line.Text)
		g.hello.Heard = line.Number
	}
	if u.Toys == nil {
		return nil
	}
	return g.toys.Take(u.Toys, g.ownBody())
}

func (g *Guest) takeAnswers(u *protocol.Update) {
	for len(g.pending) > 0 && g.pending[0].Number <= u.Answered {
		done := g.pending[0]
		g.pending, g.hello.Answered = slices.Delete(g.pending, 0, 1), done.Number
		var answer protocol.Answer
		if i := slices.IndexFunc(u.Answers, func(a protocol.Answer) bool { return a.Number == done.Number }); i >= 0 {
			answer = u.Answers[i]
		}
		for _, line := range answer.Lines {
			g.player.Hear(line.Event())
		}
		var err error
		if answer.Error != "" {
			err = errors.New(parse.Harmless(answer.Error))
		} else if done.then != nil {
			err = done.then(answer.Answer)
		}
		if err != nil {
			g.player.Hear(player.Failure{Err: fmt.Errorf("%s: %w", done.Name(), err)})
		}
	}
}
