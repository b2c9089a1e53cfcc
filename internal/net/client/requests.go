package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// Send implements [player.Link].
func (g *Guest) Send(r player.Request, then func(player.Answer) error) error {
	if err := protocol.CheckSize(r); err != nil {
		return err
	}
	if err := g.await(func() bool { return len(g.pending) < protocol.MaxPending }); err != nil {
		return err
	}
	ask := protocol.Ask{Number: g.asked + 1, Request: r}
	if g.isIn {
		// The server carries it out from where the player is.
		g.sendStance()
	}
	if err := g.foresee(&ask); err != nil {
		return err
	}
	g.asked, g.pending = ask.Number, append(g.pending, pending{ask, then})
	if g.isIn {
		g.send(&protocol.FromGuest{Ask: &ask})
	}
	return nil
}

// A script outwaits one silent connection.
const scriptPatience, windowPatience = protocol.Silence + 5*time.Second, 2 * time.Second

func (g *Guest) errSilent() error {
	return fmt.Errorf("the server at %s does not answer", g.invitation.Host())
}

// await takes what arrives until something holds.
func (g *Guest) await(holds func() bool) error {
	for start := time.Now(); g.ended == nil && !holds(); {
		switch silence := min(time.Since(start), time.Since(g.heardAt)); {
		case silence > scriptPatience:
			g.end(g.errSilent())
		case silence > windowPatience && !g.IsPatient:
			return g.errSilent()
		case g.Interrupted != nil && g.Interrupted():
			return errors.New("stopped by a signal")
		}
		// With no connection it is nil, and only the time passes.
		var inbox <-chan Arrival
		if g.connection != nil {
			inbox = g.connection.Inbox
		}
		select {
		case a := <-inbox:
			g.arrive(a)
		case <-time.After(20 * time.Millisecond):
		}
		_ = g.Pump()
	}
	if holds() {
		return nil
	}
	return g.ended
}

// call makes a request, and waits for its answer. A failure comes to the player as an event.
func (g *Guest) call(r player.Request) error {
	if err := g.Send(r, nil); err != nil {
		return err
	}
	number := g.asked
	return g.await(func() bool { return g.hello.Answered >= number })
}

// Sync returns once the server has all that the player has done, and they have all that came before it near them.
func (g *Guest) Sync() error { return g.call(player.Fetch{}) }

// Know implements [player.Link].
func (g *Guest) Know(r hyper.Region) error {
	if g.near.IsWhole && g.near.Holds(r) {
		return nil
	}
	return g.call(player.Fetch{Region: new(player.SpanOf(r))})
}

// Settle ends a line of a script. It waits for the server, unless the line has only built, or read what is here.
func (g *Guest) Settle() error {
	isBuild := func(p pending) bool {
		_, ok := p.Request.(player.Build)
		return ok
	}
	// A player who follows another may be moved by what arrives, and then needs the cells of that place.
	for try := 0; try < 3 && g.stanceNow() != g.settled; try++ {
		g.settled = g.stanceNow()
		if err := g.Sync(); err != nil {
			return err
		}
		g.player.CatchUp()
	}
	return g.await(func() bool { return !slices.ContainsFunc(g.pending, func(p pending) bool { return !isBuild(p) }) })
}

// Flush returns once every request is answered.
func (g *Guest) Flush() error {
	if len(g.pending) == 0 {
		return nil
	}
	return g.Sync()
}
