package server

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/net/protocol"
	"github.com/hypercut/hypercut/internal/sim/player"
)

// historyBytes is what the guests have between them for undoing. With a hundred that is some 250 blocks each.
const historyBytes = 64 << 20

// take takes a guest's message. An error ends their connection.
func (s *Server) take(guest *seat, m *protocol.FromGuest) error {
	if m.Stance != nil {
		s.takeStance(guest, m.Stance)
	}
	if m.Ask == nil || m.Ask.Number <= guest.answers.done {
		return nil
	}
	if m.Ask.Number != guest.answers.done+1 {
		return fmt.Errorf("%w: request %d follows %d", protocol.ErrMalformed, m.Ask.Number, guest.answers.done)
	}
	if len(guest.answers.waiting) >= protocol.MaxPending {
		return errFlood
	}
	// What has been said to them already is no part of this answer.
	guest.told.addLines(guest.standIn.TakeEvents())
	answer := waiting{Answer: protocol.Answer{Number: m.Ask.Number}}
	if err := s.carryOut(guest, m.Ask, &answer); err != nil {
		answer.Error = err.Error()
	}
	answer.Lines = protocol.LinesOf(guest.standIn.TakeEvents())
	guest.answers.done++
	guest.answers.waiting = append(guest.answers.waiting, answer)
	// A guest has shown their own edit already, and it can wait for the round.
	if _, isBuild := m.Ask.Request.(player.Build); !isBuild || len(guest.answers.waiting) >= protocol.MaxPending/4 {
		s.tell(guest, true)
	}
	return nil
}

func (s *Server) carryOut(guest *seat, ask *protocol.Ask, answer *waiting) (err error) {
	r := ask.Request
	switch r.(type) {
	case nil:
		return ask.Err
	case player.Say, player.Rename:
		if !guest.chat.Allow() {
			return fmt.Errorf("too much chat: the limit is %d line a second, after %d at once", chatRate, chatBurst)
		}
	}
	if err := protocol.CheckSize(r); err != nil {
		return err
	}
	if answer.Answer.Answer, err = guest.standIn.CarryOut(r, historyBytes/len(s.seats)); err != nil {
		return err
	}
	switch r := r.(type) {
	case player.Rename:
		guest.isNamed = true
	case player.Fetch:
		if r.Region != nil {
			s.cells.spread(s.seats)
			guest.cells.want(s.world.Edits, r.Region.Region(), nil)
		}
	case player.Save:
		answer.save = s.save()
	}
	return nil
}

// answers are a guest's, which are given in order.
type answers struct {
	// done is the number of their last request that has been carried out.
	done    int
	waiting []waiting
	// given are the last that have been sent, which a lost connection may have swallowed.
	given []waiting
}

type waiting struct {
	protocol.Answer
	// save is the write that it waits for, if any.
	save *write
}

// resume takes back those after the last that the guest has had.
func (a *answers) resume(answered int) {
	lost := slices.DeleteFunc(a.given, func(w waiting) bool { return w.Number <= answered })
	a.waiting, a.given = append(lost, a.waiting...), nil
}

// give adds those that are ready to an update.
func (a *answers) give(u *protocol.Update) {
	for ; len(a.waiting) > 0; a.waiting = a.waiting[1:] {
		w := a.waiting[0]
		if w.save != nil && !w.save.isDone {
			return
		}
		if w.save != nil && w.save.err != nil {
			// The cause names the host's files, and goes to the host.
			w.Error = "the server cannot write its save"
		}
		u.Answered = w.Number
		if w.Error != "" || w.Lines != nil || w.Answer.Answer != (player.Answer{}) {
			u.Answers = append(u.Answers, w.Answer)
		}
		a.given = append(a.given[max(0, len(a.given)+1-protocol.MaxPending):], w)
	}
}

// saving has one write in hand at most, and the next serves all who ask meanwhile.
type saving struct {
	isWriting bool
	next      *write
}

type write struct {
	isDone bool
	err    error
}

// save returns a write that will have all that has been done so far.
func (s *Server) save() *write {
	w := cmp.Or(s.saving.next, new(write))
	s.saving.next = w
	s.writeNext()
	return w
}

func (s *Server) writeNext() {
	w := s.saving.next
	if w == nil || s.saving.isWriting {
		return
	}
	s.saving = saving{isWriting: true}
	s.NotePlaces()
	wait := s.config.Keep()
	s.work.Go(crash.Guarded(func() {
		err := wait()
		s.locked(func() {
			if w.isDone, w.err, s.saving.isWriting = true, err, false; err != nil {
				s.host.Tell(err.Error(), true)
			}
			for _, guest := range s.present {
				if len(guest.answers.waiting) > 0 {
					s.tell(guest, true)
				}
			}
			s.writeNext()
		})
	}))
}
