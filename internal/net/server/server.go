// Package server opens a world to guests. It owns the world's edits, clock, toys and script, and tells each guest of what is near
// them. It needs no GL.
package server

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// Config is how a world is served.
type Config struct {
	// Lock is held by whoever touches the world. The caller holds it for every call, and guests are served only while it does not.
	Lock sync.Locker
	// Page and Secret make the first invitation.
	Page, Secret string
	// Site has the browser's build, or is nil.
	Site fs.FS
	// HostPlays is set if the host is in the world, and not only at a console.
	HostPlays bool
	// Keep starts to save the world as it stands. What it returns waits for that, without the lock.
	Keep func() (wait func() error)
}

// Server serves one world. The caller goes on stepping that.
type Server struct {
	config Config
	host   *player.Player
	world  *world.World
	secret string
	// origin is the name and port of the invitation's page.
	origin string
	// barred are the names, in small letters, of those who have been kicked since the invitation was made.
	barred map[string]bool

	// seats are by their tokens. present are those whose players are in the world, in the order that they came.
	seats   map[string]*seat
	present []*seat
	lastID  int
	// round counts the times that all have been told the news.
	round int

	source *protocol.Source
	cells  cells
	toys   toys.Reporter
	saving saving

	http *http.Server
	// ending is done once the server is closed, and ended some time later, when no connection is to be waited for.
	ending, ended context.Context
	end, cutOff   context.CancelFunc
	work          sync.WaitGroup
}

// roundTime is how often guests are told the news.
const roundTime = 50 * time.Millisecond

// Start serves a host's world on a listener.
func Start(listener net.Listener, host *player.Player, config Config) (*Server, error) {
	if host.World.Lesson != nil {
		return nil, errors.New("a lesson is for one player; share its link instead")
	}
	s := newServer(host, config)
	s.http = &http.Server{
		Handler: s.routes(), MaxHeaderBytes: 16 << 10, ErrorLog: log.New(io.Discard, "", 0),
		ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Minute, IdleTimeout: 30 * time.Second,
	}
	// Serve ends only when it is closed.
	s.work.Go(func() { _ = s.http.Serve(limit(listener)) })
	s.work.Go(crash.Guarded(s.tellAll))
	return s, nil
}

func newServer(host *player.Player, config Config) *Server {
	w := host.World
	s := &Server{config: config, host: host, world: w, seats: map[string]*seat{}, lastID: player.HostID}
	s.origin = protocol.Invitation{Page: config.Page}.Host()
	s.ending, s.end = context.WithCancel(context.Background())
	s.ended, s.cutOff = context.WithCancel(context.Background())
	s.Renew(config.Secret)
	s.SourceChanged()
	s.cells.watch(w.Edits)
	w.IsShared, w.ToysPaused, w.Stepped, w.Audience = true, false, s.stepStandIns, audience{s}
	if !config.HostPlays {
		host.Withdraw()
	}
	return s
}

// Invitation returns the link that lets a guest in.
func (s *Server) Invitation() string {
	return protocol.Invitation{Page: s.config.Page, Secret: s.secret}.String()
}

// HasSite reports whether a browser can join.
func (s *Server) HasSite() bool { return s.config.Site != nil }

// Renew makes a new invitation. Those who have come with an older one stay.
func (s *Server) Renew(secret string) {
	s.secret, s.barred = secret, map[string]bool{}
	for token, guest := range s.seats {
		if guest.isKicked {
			delete(s.seats, token)
		}
	}
}

// SourceChanged is to be called when the world has another source.
func (s *Server) SourceChanged() { s.source = protocol.SourceOf(s.world.Source) }

// Kick sends the guest with a number away, and keeps them out for as long as the invitation holds.
func (s *Server) Kick(id int) {
	if i := slices.IndexFunc(s.present, func(guest *seat) bool { return guest.person.ID == id }); i >= 0 {
		guest := s.present[i]
		guest.isKicked, s.barred[strings.ToLower(guest.person.Name)] = true, true
		s.dismiss(guest, errKicked, "has been sent away")
	}
}

var (
	errKicked = errors.New("the host has sent you away")
	errClosed = errors.New("the host has stopped sharing the world")
)

// Close sends all the guests away, and leaves the world to its host. It lets go of the lock meanwhile.
func (s *Server) Close() {
	s.NotePlaces()
	for _, guest := range s.present {
		guest.hangUp(errClosed)
		guest.standIn.Rest()
	}
	s.present = nil
	w := s.world
	w.Company.People, w.Company.Lead, w.Company.Leader = []*world.Person{s.host.Self}, world.Lead{}, nil
	w.IsShared, w.Stepped, w.Audience, w.Edits.Watch = false, nil, s.host, nil
	s.end()
	s.config.Lock.Unlock()
	defer s.config.Lock.Lock()
	_ = s.http.Close()
	// A guest who does not read is not waited for long.
	defer time.AfterFunc(time.Second, s.cutOff).Stop()
	s.work.Wait()
	s.cutOff()
}

// locked calls a function with the world's lock, unless the server is closed. It reports whether it has.
func (s *Server) locked(f func()) bool {
	s.config.Lock.Lock()
	defer s.config.Lock.Unlock()
	if s.ending.Err() != nil {
		return false
	}
	f()
	return true
}

func (s *Server) tellAll() {
	ticker := time.NewTicker(roundTime)
	defer ticker.Stop()
	for isOpen := true; isOpen; {
		select {
		case <-ticker.C:
		case <-s.ending.Done():
		}
		isOpen = s.locked(func() {
			s.round++
			s.expire()
			s.cells.spread(s.seats)
			for _, guest := range s.present {
				s.tell(guest, false)
			}
		})
	}
}

func (s *Server) stepStandIns() {
	for _, guest := range s.present {
		guest.standIn.Step()
	}
}
