package rigid

import "github.com/hypercut/hypercut/internal/base/parallel"

// group is some bodies, and the contacts that move no others.
type group struct {
	bodies   []*Body
	contacts []*contact
}

// division is a step's contacts in two halves that can be solved at once, and the seam between them. It follows from where the
// bodies are, so the number of threads changes no bit.
type division struct {
	halves  [2]group
	seam    group
	partner parallel.Partner
}

// leastDivided is the number of contacts from which a second thread pays for its waking.
const leastDivided = 600

func (s *System) divide() *division {
	d := &s.division
	for _, g := range [...]*group{&d.halves[0], &d.halves[1], &d.seam} {
		g.bodies, g.contacts = g.bodies[:0], g.contacts[:0]
	}
	for _, b := range s.touching {
		b.half = 0
	}
	if leaves := s.movers.leaves; len(s.contacts.all) >= leastDivided {
		// The tree has put neighbours together.
		for _, leaf := range leaves[len(leaves)/2:] {
			leaf.body.half = 1
		}
	}
	for _, b := range s.touching {
		d.halves[b.half].bodies = append(d.halves[b.half].bodies, b)
	}
	for i := range s.contacts.all {
		c := &s.contacts.all[i]
		g := &d.halves[c.a.half]
		if c.b.half != c.a.half && !c.b.state.Fixed {
			g = &d.seam
		}
		g.contacts = append(g.contacts, c)
	}
	return d
}

func (d *division) inHalves(work func(*group)) {
	if len(d.halves[1].bodies) == 0 {
		work(&d.halves[0])
		return
	}
	d.partner.Both(func() { work(&d.halves[0]) }, func() { work(&d.halves[1]) })
}
