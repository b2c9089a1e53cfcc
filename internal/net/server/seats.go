package server

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/world"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// seat is a guest, who outlasts their connections.
type seat struct {
	token   string
	person  *world.Person
	standIn *player.StandIn
	// connection is nil while they are away, as they have been since a time.
	connection *connection
	since      time.Time
	// isNamed is set unless the server has made their name up. isPresent is set while their figure is in the world.
	isNamed, isPresent, isKicked bool

	// stance is their last, if they have sent one.
	stance    protocol.Stance
	hasStance bool
	// put is the last time that they were moved.
	put protocol.Put
	// work, chat and travel are their allowances.
	work, chat *rate.Limiter
	travel     travel

	answers answers
	cells   knownCells
	told    told
}

const (
	// A figure stays for lingerTime after its connection is lost, and its history and cells are kept for keepTime.
	lingerTime, keepTime = 3 * time.Second, 10 * time.Minute
	// chatRate is in lines a second.
	chatRate, chatBurst = 1, 30
)

var errSecret = errors.New("the invitation's secret is wrong, or it is no longer valid; ask the host for a new one")

// admit gives a connection its seat.
func (s *Server) admit(c *connection, hello *protocol.Hello) (*seat, error) {
	guest := s.seats[hello.Token]
	var err error
	switch {
	case guest != nil && guest.isKicked:
		return nil, errKicked
	case guest == nil && subtle.ConstantTimeCompare([]byte(hello.Secret), []byte(s.secret)) != 1:
		return nil, errSecret
	case guest == nil && hello.Updated+hello.Answered > 0:
		// Whatever they sent last might be done twice.
		return nil, errors.New("the server has been started again, or you have been away too long; join again")
	case guest == nil:
		if guest, err = s.newSeat(hello); err != nil {
			return nil, err
		}
	}
	if err := s.enter(guest); err != nil {
		return nil, err
	}
	s.seats[guest.token] = guest
	guest.hangUp(errLost)
	guest.connection = c
	guest.answers.resume(hello.Answered)
	guest.cells.resume(hello.Updated)
	guest.told = told{chat: cmp.Or(hello.Heard, guest.told.firstChat), firstChat: guest.told.firstChat, welcome: s.welcome(guest)}
	s.tell(guest, true)
	return guest, nil
}

func (s *Server) newSeat(hello *protocol.Hello) (*seat, error) {
	company, name := &s.world.Company, hello.Name
	if s.barred[strings.ToLower(name)] {
		return nil, errKicked
	}
	// A program that has been started again is the same player.
	for _, old := range slices.Clone(s.present) {
		if old.connection == nil && strings.EqualFold(old.person.Name, name) {
			s.dismiss(old, errLost, "has left")
		}
	}
	if name == "" || hello.OrAny && company.CheckName(0, name) != nil {
		for n := s.lastID; name == "" || company.CheckName(0, name) != nil; n++ {
			name = fmt.Sprint("Guest ", n)
		}
	}
	if err := company.CheckName(0, name); err != nil {
		return nil, err
	}
	s.lastID++
	guest := &seat{
		token: hello.Token, person: &world.Person{Card: world.Card{ID: s.lastID, Name: name}}, isNamed: name == hello.Name,
		work: rate.NewLimiter(workRate, workBurst), chat: rate.NewLimiter(chatRate, chatBurst),
	}
	guest.standIn, guest.told.firstChat = player.NewStandIn(s.world, guest.person), company.Chat.Last()
	kept, isKnown := company.Recall(name)
	if !isKnown || !guest.isNamed {
		kept.Viewpoint = s.freePlace()
	}
	guest.person.Jump(kept.Viewpoint)
	guest.stance.Flying = kept.Flying
	return guest, nil
}

// freePlace returns the host's, or if somebody is there, one before that.
func (s *Server) freePlace() camera.Viewpoint {
	isTaken := func(v camera.Viewpoint) bool {
		isThere := func(p *world.Person) bool { return player.Apart(p.To.Pose.Eye, v.Pose.Eye) < 1 }
		return slices.ContainsFunc(s.world.Company.People, isThere)
	}
	place := s.host.Viewpoint
	_, hasGround := s.world.Source.(catalog.Landscape)
	for n := range world.MaxPlayers {
		if !hasGround || !isTaken(place) {
			break
		}
		place = player.Before(s.host.Viewpoint, n)
		// The ground may rise there.
		for range 32 {
			if s.host.At(place.Pose.Eye.Cell().Step(hyper.Y, -1)).Opaque() || s.host.At(place.Pose.Eye.Cell()).Opaque() {
				place.Pose = place.Pose.Walk(slice.Vec{0, 1, 0})
			}
		}
	}
	if !place.Pose.Eye.InBounds() {
		return s.host.Viewpoint
	}
	return place
}

func (s *Server) welcome(guest *seat) *protocol.Welcome {
	w := &protocol.Welcome{Version: protocol.Version, Card: guest.person.Card, Done: guest.answers.done}
	if guest.hasStance {
		return w
	}
	w.Start = &protocol.Start{Spot: player.SpotOf(guest.person.To)}
	if kept, isKnown := s.world.Company.Recall(guest.person.Name); isKnown && guest.isNamed {
		w.Start.Flying = &kept.Flying
	}
	return w
}

// enter puts a guest's figure in the world.
func (s *Server) enter(guest *seat) error {
	company := &s.world.Company
	if guest.isPresent {
		return nil
	}
	if len(company.People) >= world.MaxPlayers {
		return fmt.Errorf("the world is full, with %d players", world.MaxPlayers)
	}
	if err := company.CheckName(guest.person.ID, guest.person.Name); err != nil {
		return err
	}
	guest.person.Role = guest.roleIn(company)
	company.Add(guest.person)
	// A teacher who loads their page again still leads.
	if company.Leader != nil && strings.EqualFold(company.Leader.Name, guest.person.Name) {
		company.Follow(guest.person)
	}
	company.Chat.Say("", guest.person.Name+" has joined")
	guest.isPresent, s.present = true, append(s.present, guest)
	return nil
}

// roleIn returns that of a guest who enters. The host may have changed it while they were away.
func (guest *seat) roleIn(company *world.Company) world.Role {
	kept, isKnown := company.Recall(guest.person.Name)
	isVisitor := kept.IsVisitor
	// A name alone is no proof of who has come, so it may take a right away but never gives one.
	if isBack := !guest.since.IsZero(); !isBack || !isKnown {
		isVisitor = isVisitor || company.VisitorsOnly || guest.person.Role == world.Visitor
	}
	if isVisitor {
		return world.Visitor
	}
	return world.Builder
}

// hangUp ends the guest's connection, if they have one, for a reason.
func (guest *seat) hangUp(reason error) {
	if guest.connection != nil {
		guest.connection.end(reason)
		guest.connection, guest.since = nil, time.Now()
	}
}

// disconnect follows the end of a connection.
func (s *Server) disconnect(guest *seat, c *connection, reason error) {
	switch {
	case guest.connection != c:
	case errors.Is(reason, errBye):
		s.dismiss(guest, reason, "has left")
		delete(s.seats, guest.token)
	case errors.Is(reason, errLost), errors.Is(reason, protocol.ErrCutShort):
		guest.hangUp(reason)
	default:
		slog.Warn(fmt.Sprintf("%s is refused: %v", guest.person.Name, reason))
		s.dismiss(guest, reason, "has been cut off")
		delete(s.seats, guest.token)
	}
}

// dismiss takes a guest's figure out of the world, and tells the others in some words.
func (s *Server) dismiss(guest *seat, reason error, words string) {
	company := &s.world.Company
	guest.hangUp(reason)
	guest.standIn.Rest()
	company.Remember(placesOf(guest)...)
	company.Remove(guest.person.ID)
	company.Chat.Say("", guest.person.Name+" "+words)
	guest.isPresent, s.present = false, slices.DeleteFunc(s.present, func(other *seat) bool { return other == guest })
}

// expire lets go of those who have been away for long.
func (s *Server) expire() {
	for token, guest := range s.seats {
		switch away := time.Since(guest.since); {
		case guest.connection != nil:
		case guest.isPresent && away > lingerTime:
			s.dismiss(guest, errLost, "has left")
		case !guest.isPresent && (away > keepTime || len(s.seats) > 2*world.MaxPlayers):
			delete(s.seats, token)
		}
	}
}

// placesOf returns what a save keeps of those guests who have names of their own.
func placesOf(seats ...*seat) (guests []world.Guest) {
	for _, guest := range seats {
		if p := guest.person; guest.isNamed {
			kept := world.Guest{Name: p.Name, Viewpoint: p.To, Flying: guest.stance.Flying, IsVisitor: p.Role == world.Visitor}
			guests = append(guests, kept)
		}
	}
	return guests
}

// NotePlaces brings the world's guests up to date, for a save.
func (s *Server) NotePlaces() { s.world.Company.Remember(placesOf(s.present...)...) }
