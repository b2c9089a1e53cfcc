package app

import (
	"cmp"
	"errors"
	"image"
	"log/slog"
	"time"

	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/net/client"
	"github.com/hypercut/hypercut/internal/net/protocol"
)

// sharing is the part of a visit that concerns other players. A visit is a host's, a guest's or neither.
type sharing struct {
	host  host
	guest *client.Guest
	// served is the source that a guest has open, and ownCopy the file that they have named for it, if any.
	served  *protocol.Source
	ownCopy string
	// heard is the number of the last line of chat that has been shown.
	heard int
	// pulse is nil unless a shared world has no window. It then beats once a step.
	pulse *time.Ticker
}

// host is a server, which a page cannot have.
type host interface {
	Invitation() string
	// Code returns the invitation as a QR code, with a pixel for each square.
	Code() image.Image
	HasSite() bool
	Renew() error
	Kick(id int)
	SourceChanged()
	NotePlaces()
	// Aside lets the guests be served during a call that leaves the world alone.
	Aside(func())
	Close()
}

// aside calls a function that takes long and leaves the world alone.
func (a *app) aside(f func()) {
	if a.host == nil || a.isFrozen() {
		f()
		return
	}
	a.host.Aside(f)
}

// isFrozen reports whether a job is reading the cells, and needs them to stay as they are.
func (a *app) isFrozen() bool { return a.job != nil && a.job.isBeside }

const noSite = "the browser's build is not beside the program, so guests need the desktop program; --web names one"

var errNotShared = errors.New("this world is not shared; invite opens it to others")

func (a *app) invite(address string) error {
	switch {
	case a.host != nil && address != "":
		return errors.New("the world is open already; unshare closes it, and invite alone makes a new invitation")
	case a.host != nil:
		if err := a.host.Renew(); err != nil {
			return err
		}
	case a.session == nil:
		return errors.New("it needs a window; --host serves a world without one")
	default:
		if err := a.startHost(address); err != nil {
			return err
		}
	}
	a.print(a.host.Invitation())
	if a.session != nil && !a.host.HasSite() {
		a.warn(noSite)
	}
	return nil
}

func (a *app) unshare() error {
	switch {
	case a.host == nil:
		return errNotShared
	case a.session == nil:
		return errors.New("it needs a window; quit stops a server")
	}
	a.stopSharing()
	a.say("The world is yours alone again")
	return nil
}

func (v *visit) stopSharing() {
	if v.host != nil {
		v.host.Close()
	}
	if v.guest != nil {
		v.guest.Leave()
	}
	if v.pulse != nil {
		v.pulse.Stop()
	}
	v.sharing = sharing{heard: v.heard}
}

// startPulse has the steps of a script's hold and wait take real time, as the others' do.
func (a *app) startPulse(pace func()) {
	a.pulse = time.NewTicker(time.Second / scene.TicksPerSecond)
	a.player.Pace = func() {
		a.aside(func() { <-a.pulse.C })
		pace()
	}
}

// hear takes in what has come from the others since the last call.
func (a *app) hear() error {
	var err error
	if a.guest != nil {
		err = a.hearServer()
	}
	chat := &a.world.Company.Chat
	for _, line := range chat.Since(a.heard) {
		switch {
		case a.session != nil:
			a.session.showChat(line)
		case line.Name != "" || a.host != nil:
			slog.Info(line.String())
		}
	}
	a.heard = chat.Last()
	return cmp.Or(a.handle(a.player.TakeEvents()), err)
}

// These make a session a [menu.Game] too.

func (s *session) Invitation() (string, image.Image) {
	if s.host == nil {
		return "", nil
	}
	return s.host.Invitation(), s.host.Code()
}

func (s *session) NetworkAddress() string { return networkAddress() }

func (s *session) Prompt(question, usual string) string { return s.page.Prompt(question, usual) }
