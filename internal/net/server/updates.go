package server

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
	"github.com/hypercut/hypercut/internal/sim/toys"
	"github.com/hypercut/hypercut/internal/sim/world"
)

// told is what a guest has been told on this connection, besides cells and answers, and what is waiting to be.
type told struct {
	welcome *protocol.Welcome
	source  *protocol.Source
	people  map[int]*toldPerson
	leader  protocol.Leader
	lead    world.Lead
	// marks are the world's at a version.
	marks        map[string]hyper.Point
	marksVersion int
	time         scene.Time
	isPaused     bool
	toys         toys.Reader
	script       protocol.Script
	// chat is the number of the last line, and firstChat that of the last before they joined.
	chat, firstChat int
	put             int
	lines           []protocol.Line
	track           *int
}

type toldPerson struct {
	card   world.Card
	coarse protocol.Coarse
}

func (t *told) addLines(events []player.Event) {
	const most = 64
	t.lines = append(t.lines, protocol.LinesOf(events)...)
	t.lines = t.lines[max(0, len(t.lines)-most):]
}

const (
	// These are in rounds. The nearest players move in every second, and the rest in every fortieth.
	nearEvery, farEvery, toysEvery = 2, 40, 4
	timeEvery                      = int(protocol.Heartbeat / roundTime)
	// mostNear is how many players are the nearest, and mostToys how many that are moving are told of at once.
	mostNear, mostToys = 32, 24
)

// tell sends a guest the news, if they can take it. Unless it is thorough, some parts wait for their rounds.
func (s *Server) tell(guest *seat, isThorough bool) {
	c, t := guest.connection, &guest.told
	if c == nil || len(c.outbox) == cap(c.outbox) {
		return
	}
	// The guests take turns, so that the rounds are even.
	isDue := func(every int) bool { return isThorough || (s.round+guest.person.ID)%every == 0 }
	eye, reach := guest.person.To.Pose.Eye, cmp.Or(guest.stance.Reach, protocol.MinReach)
	u := &protocol.Update{Welcome: t.welcome, Track: t.track}
	if t.source != s.source {
		t.source, u.Source = s.source, s.source
	}
	s.cells.spread(s.seats)
	guest.cells.follow(s.world.Edits, eye.Cell(), reach)
	isWhole := guest.cells.give(u, &s.cells)
	if isDue(nearEvery) {
		s.tellOfPeople(guest, u, isDue(farEvery))
	}
	if isDue(toysEvery) {
		s.tellOfToys(guest, u, reach, isThorough)
	}
	t.tellOfWorld(s.world, u, t.welcome != nil || !isThorough && isDue(timeEvery))
	if t.put != guest.put.Count {
		t.put, u.Put = guest.put.Count, new(guest.put)
	}
	t.addLines(guest.standIn.TakeEvents())
	u.Lines, t.lines, t.welcome, t.track = t.lines, nil, nil, nil
	// An answer says that all before it has arrived.
	if isWhole {
		guest.answers.give(u)
	}
	if !reflect.ValueOf(u).Elem().IsZero() {
		c.outbox <- u
	}
}

func (s *Server) tellOfToys(guest *seat, u *protocol.Update, reach float64, isThorough bool) {
	most := mostToys
	if isThorough {
		most = math.MaxInt
	}
	if _, isBounded := s.world.Edits.Bounds(); isBounded {
		reach = math.Inf(1)
	}
	u.Toys = s.toys.Tell(s.world.Toys, &guest.told.toys, guest.person.To.Pose.Eye, reach, most)
	if claimed := guest.stance.Holds; claimed != 0 && claimed != guest.standIn.Holds() {
		u.Drop, guest.stance.Holds = claimed, 0
	}
}

// tellOfPeople tells of who has come and gone, and of how the nearest have moved, or all.
func (s *Server) tellOfPeople(guest *seat, u *protocol.Update, ofAll bool) {
	t, company := &guest.told, &s.world.Company
	if t.people == nil {
		t.people = map[int]*toldPerson{}
	}
	for id := range t.people {
		if company.Numbered(id) == nil {
			u.Left = append(u.Left, id)
			delete(t.people, id)
		}
	}
	near := nearness(company.People, guest.person.To)
	for _, p := range company.People {
		known, isKnown := t.people[p.ID]
		if !isKnown {
			known = new(toldPerson)
			t.people[p.ID] = known
		}
		if known.card != p.Card {
			known.card = p.Card
			u.People = append(u.People, p.Card)
		}
		if p == guest.person || isKnown && !ofAll && distance(p, guest.person.To) > near {
			continue
		}
		if now := protocol.CoarseOf(p.To); now != known.coarse || !isKnown {
			u.Moves, known.coarse = append(u.Moves, protocol.MoveOf(p.ID, &known.coarse, &now)), now
		}
	}
	var leader protocol.Leader
	if p := company.Numbered(guest.stance.Follows); p != nil {
		leader = protocol.Leader{ID: p.ID, Spot: player.SpotOf(p.To)}
	}
	if leader != t.leader && leader.ID != 0 {
		u.Leader = &leader
	}
	if t.leader = leader; t.lead != company.Lead {
		t.lead, u.Lead = company.Lead, new(company.Lead)
	}
}

func distance(p *world.Person, from camera.Viewpoint) float64 {
	return p.To.Pose.Eye.Sub(from.Pose.Eye).Len()
}

// nearness returns how far from a guest the last of the nearest players is.
func nearness(people []*world.Person, from camera.Viewpoint) float64 {
	if len(people) <= mostNear {
		return world.FigureRange
	}
	distances := make([]float64, len(people))
	for i, p := range people {
		distances[i] = distance(p, from)
	}
	slices.Sort(distances)
	return min(distances[mostNear], world.FigureRange)
}

// tellOfWorld tells of the marks, the script and the chat, and of the time if that is due or has been set.
func (t *told) tellOfWorld(w *world.World, u *protocol.Update, isTimeDue bool) {
	if version := w.Marks.Version(); version != t.marksVersion {
		u.Marks = changedMarks(t.marks, w.Marks.All())
		t.marks, t.marksVersion = w.Marks.All(), version
	}
	expected := t.time
	expected.Advance(w.Time.Clock - t.time.Clock)
	if isTimeDue || t.isPaused != w.DayPaused || expected.Weather != w.Time.Weather || math.Abs(expected.Hour-w.Time.Hour) > 1e-9 {
		t.time, t.isPaused, u.Time = w.Time, w.DayPaused, protocol.TimeOf(w.Time, w.DayPaused)
	}
	if t.script.Caption != w.Caption || !slices.Equal(t.script.Signs, w.Signs) {
		t.script = protocol.Script{Caption: w.Caption, Signs: w.Signs}
		u.Script = new(t.script)
	}
	if lines := w.Company.Chat.Since(t.chat); len(lines) > 0 {
		u.Chat, t.chat = lines, w.Company.Chat.Last()
	}
}

func changedMarks(before, now map[string]hyper.Point) map[string]*hyper.Point {
	changed := map[string]*hyper.Point{}
	for name := range before {
		if _, isKept := now[name]; !isKept {
			changed[name] = nil
		}
	}
	for name, at := range now {
		if old, wasThere := before[name]; !wasThere || old != at {
			changed[name] = &at
		}
	}
	return changed
}
