// Package client is a guest in another's world. It keeps a copy of that world like the server's, shows the player's own edits at once,
// and comes back by itself when its connection drops.
package client

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// Guest is used from its player's goroutine. It implements [player.Link].
type Guest struct {
	// Welcome and Source are the server's first word. Source is replaced if the host changes theirs.
	Welcome *protocol.Welcome
	Source  *protocol.Source
	// Reach is how far around them the player sees.
	Reach float64
	// IsPatient is set for a script, which waits longer than a window can for a server that says nothing, and then gives up for good.
	IsPatient bool
	// Interrupted, if it is set, is asked while a call waits whether to stop.
	Interrupted func() bool

	invitation protocol.Invitation
	hello      protocol.Hello
	// first is the welcome's update, until there is a world to take it.
	first *protocol.Update

	// connection is nil until it is time for the next try. isIn is set once the server has welcomed it.
	connection *Connection
	isIn       bool
	retryAt    time.Time
	tries      int
	heardAt    time.Time
	// ended is set once there is no coming back.
	ended error

	// pending are the requests that have no answer yet, and asked counts all.
	pending []pending
	asked   int
	// stance is the last that was sent, at a time.
	stance protocol.Stance
	sentAt time.Time

	copied
}

type pending struct {
	protocol.Ask
	then func(player.Answer) error
}

// Join returns once the server has let a guest in, by a name that may be empty, or with orAny by another if that is taken.
func Join(invitation protocol.Invitation, name string, orAny bool) (*Guest, error) {
	g := &Guest{invitation: invitation, hello: protocol.Hello{Token: rand.Text(), Name: name, OrAny: orAny}, IsPatient: true}
	const mostTries = 8
	for try, start := 1, time.Now(); ; try++ {
		g.connection = Connect(invitation, g.hello)
		first := <-g.connection.Inbox
		err := first.Err
		switch {
		case err == nil && first.Welcome != nil && first.Welcome.Start != nil && first.Source != nil:
			g.first, g.Welcome, g.Source, g.heardAt = first.Update, first.Welcome, first.Source, time.Now()
			return g, nil
		case err == nil:
			err = errors.New(cmp.Or(first.Refusal, "the server's first message is no welcome"))
		case try < mostTries && time.Since(start) < dialTime && !errors.As(err, new(unreachable)) && !errors.As(err, new(malformed)):
			time.Sleep(backoff(try))
			continue
		}
		g.connection.Close()
		return nil, fmt.Errorf("cannot join %s: %w", invitation.Host(), err)
	}
}

// backoff returns the pause after some tries have failed.
func backoff(tries int) time.Duration { return min(25*time.Millisecond<<min(tries, 10), time.Second) }

// Attach makes a new player the guest, in a world of the server's source that has nothing else yet.
func (g *Guest) Attach(p *player.Player) error {
	g.copied = copyOf(p)
	p.Link, p.World.IsShared = g, true
	g.arrive(Arrival{Update: g.first})
	g.first = nil
	return g.Sync()
}

// IsConnected reports whether the guest is in touch with the server.
func (g *Guest) IsConnected() bool { return g.isIn }

// Pump takes what has arrived, and sends what is due. It never waits. It returns an error once the guest is out for good.
func (g *Guest) Pump() error {
	for g.connection != nil && len(g.connection.Inbox) > 0 {
		g.arrive(<-g.connection.Inbox)
	}
	if g.ended != nil {
		return g.ended
	}
	if g.connection == nil && time.Now().After(g.retryAt) {
		g.connection = Connect(g.invitation, g.hello)
	}
	const stanceEvery = 100 * time.Millisecond
	if since := time.Since(g.sentAt); g.isIn && since >= stanceEvery && !g.sendStance() && since >= protocol.Heartbeat {
		g.send(new(protocol.FromGuest))
	}
	g.mend()
	return nil
}

func (g *Guest) send(m *protocol.FromGuest) {
	// All but a request is small and in range, and a request has been tried.
	_ = g.connection.Send(m)
	g.sentAt = time.Now()
}

func (g *Guest) stanceNow() protocol.Stance {
	return protocol.Stance{Stance: g.player.Stance(), Reach: min(max(g.Reach, protocol.MinReach), protocol.MaxReach), Put: g.put}
}

// sendStance reports whether there was a new one to send.
func (g *Guest) sendStance() bool {
	now := g.stanceNow()
	if now == g.stance {
		return false
	}
	g.stance = now
	g.send(&protocol.FromGuest{Stance: &now})
	return true
}

func (g *Guest) arrive(a Arrival) {
	switch {
	case errors.As(a.Err, new(malformed)):
		g.end(a.Err)
	case a.Err != nil:
		g.tries++
		g.connection, g.isIn, g.retryAt = nil, false, time.Now().Add(backoff(g.tries))
	case a.Refusal != "":
		g.end(errors.New(a.Refusal))
	default:
		g.heardAt = time.Now()
		if err := g.take(a.Update); err != nil {
			g.end(fmt.Errorf("the server's message is malformed: %.120s", parse.Harmless(err.Error())))
		} else if a.Welcome != nil {
			g.resume(a.Welcome.Done)
		}
	}
}

// resume sends again what the server has not had.
func (g *Guest) resume(done int) {
	if g.isIn {
		return
	}
	g.isIn, g.tries, g.stance = true, 0, protocol.Stance{}
	g.sendStance()
	for _, p := range g.pending {
		if p.Number > done {
			g.send(&protocol.FromGuest{Ask: &p.Ask})
		}
	}
}

func (g *Guest) end(reason error) {
	if g.connection != nil {
		g.connection.Close()
	}
	g.connection, g.isIn, g.ended = nil, false, reason
}

// Leave says goodbye.
func (g *Guest) Leave() {
	if g.isIn {
		g.sendStance()
	}
	if g.isIn || g.first != nil {
		g.send(&protocol.FromGuest{Bye: true})
		// The server hangs up when it has read that.
		for timeout, isOver := time.After(time.Second), false; !isOver; {
			select {
			case a := <-g.connection.Inbox:
				isOver = a.Err != nil
			case <-timeout:
				isOver = true
			}
		}
	}
	g.end(errors.New("you have left"))
}

// Detach leaves the player alone in their copy of the world.
func (g *Guest) Detach() {
	p := g.player
	p.Link, p.Self.Role, p.World.IsShared = nil, world.Host, false
	p.StopFollowing()
	p.TakeEvents()
	p.World.Company.People = []*world.Person{p.Self}
}
