package toys

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hypercut/hypercut/internal/sim/rigid"
)

// Mirror keeps a guest's toys like the server's. They go on moving by themselves between the news, so that they are smooth, and
// give way to the guest at once.
type Mirror struct {
	toys *Toys
	// resting are the bodies that are asleep on the server, which will say no more of them.
	resting map[int]Sighting
}

// firstOwnID is that of a guest's own torch, and above all of the server's.
const firstOwnID = MaxID / 2

// NewMirror takes over some toys, of which there are none yet.
func NewMirror(t *Toys) *Mirror {
	t.lastID = firstOwnID
	return &Mirror{t, map[int]Sighting{}}
}

// Clear forgets all that the server has said.
func (m *Mirror) Clear() {
	clear(m.resting)
	m.toys.removeIf(func(id int, _ Owner) bool { return id < firstOwnID })
}

// Take takes some news. The body with a number is the guest's own to move for now.
func (m *Mirror) Take(news *News, own int) error {
	t := m.toys
	slices.Sort(news.Gone)
	t.removeIf(func(id int, _ Owner) bool {
		_, isGone := slices.BinarySearch(news.Gone, id)
		return isGone
	})
	for _, id := range news.Gone {
		delete(m.resting, id)
	}
	var err error
	if news.Gravity != t.Gravity() {
		err = t.SetGravity(news.Gravity, Player)
	}
	for _, s := range news.Toys {
		if (s.Body == nil) == (s.Light == nil) || s.id() < 1 || s.id() >= firstOwnID {
			return errors.New("a toy is damaged")
		}
		if delete(m.resting, s.id()); s.Body != nil && s.Body.Asleep {
			m.resting[s.id()] = s
		}
		if s.id() != own {
			err = cmp.Or(err, m.take(s))
		}
	}
	return err
}

func (m *Mirror) take(s Sighting) error {
	t := m.toys
	b, l, _ := t.Find(s.id())
	if s.Light != nil && l != nil {
		return t.change(l.ID, nil, func(l *Light) { *l, l.Owner = *s.Light, s.Owner })
	}
	if s.Body != nil && b != nil && !s.Body.Asleep {
		return m.correct(b, s)
	}
	one := stored{}
	if s.Body != nil {
		one.Bodies = []storedBody{*s.Body}
	} else {
		one.Lights = []Light{*s.Light}
	}
	if b != nil || l != nil {
		t.removeIf(func(id int, _ Owner) bool { return id == s.id() })
	}
	return t.addStored(one, s.Owner)
}

func (m *Mirror) correct(b *Body, s Sighting) error {
	state, err := s.Body.state()
	if err != nil {
		return err
	}
	// News comes a little early or late, and half of a small error is enough to make good.
	if off := b.Position().Sub(state.Position); off.Len() < 1 && !b.State().Asleep {
		state.Position = state.Position.Add(off.Scale(0.5))
	}
	system := m.toys.System()
	if err := system.Set(b.Body, state); err != nil {
		return err
	}
	if b.Looks, b.Held = s.Body.Looks, false; s.Held {
		system.Carry(b.Body, state.Velocity.Scale(0.5), rigid.Bivector{})
	}
	return nil
}

// Mend puts back the bodies that have strayed here and not on the server, but for the guest's own.
func (m *Mirror) Mend(own int) {
	const tolerance = 0.05
	for id, s := range m.resting {
		if b, _ := m.toys.Body(id); id != own && b != nil && b.Position().Sub(s.Body.Position).Len() > tolerance {
			// It was taken once before.
			_ = m.take(s)
		}
	}
}
