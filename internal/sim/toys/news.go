package toys

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/rigid"
)

// News is what a server tells a guest of the toys near them. The protocol promises its keys.
type News struct {
	Toys    []Sighting `json:"seen,omitzero"`
	Gone    []int      `json:"gone,omitzero"`
	Gravity float64    `json:"gravity"`
}

// Sighting is a body or a light as it stands.
type Sighting struct {
	Body  *storedBody `json:"body,omitzero"`
	Light *Light      `json:"light,omitzero"`
	Owner Owner       `json:"owner,omitzero"`
	Held  bool        `json:"held,omitzero"`
}

func (s *Sighting) id() int {
	if s.Body != nil {
		return s.Body.ID
	}
	return s.Light.ID
}

// Reporter notices which toys change, once for all of a server's guests.
type Reporter struct {
	reports map[int]*report
	// round counts the looks that have found another version.
	round   int
	version uint64
}

type report struct {
	Sighting
	condition condition
	// changed and seen are rounds.
	changed, seen int
}

// condition is all of a toy that may change.
type condition struct {
	state rigid.State
	looks Looks
	held  bool
	light Light
}

func (r *Reporter) look(t *Toys) {
	if r.reports != nil && r.version == t.version {
		return
	}
	if r.reports == nil {
		r.reports = map[int]*report{}
	}
	r.round, r.version = r.round+1, t.version
	note := func(id int, now condition, sight func() Sighting) {
		if old := r.reports[id]; old == nil || old.condition != now {
			r.reports[id] = &report{Sighting: sight(), condition: now, changed: r.round}
		}
		r.reports[id].seen = r.round
	}
	for _, b := range t.bodies {
		note(b.ID, condition{state: b.State(), looks: b.Looks, held: b.Held}, func() Sighting {
			return Sighting{Body: new(b.stored()), Owner: b.Owner, Held: b.Held}
		})
	}
	for _, l := range t.lights {
		note(l.ID, condition{light: *l}, func() Sighting { return Sighting{Light: new(*l), Owner: l.Owner} })
	}
	maps.DeleteFunc(r.reports, func(_ int, one *report) bool { return one.seen != r.round })
}

// distance returns how far its edge, or that of its light, is from an eye.
func (r *report) distance(eye hyper.Point) float64 {
	if r.Light != nil {
		return r.Light.Position.Sub(eye).Len() - r.Light.Radius
	}
	return r.Body.Position.Sub(eye).Len() - r.condition.state.Shape.Radius() - r.Body.Glow
}

// Reader is what one guest has been told. The zero Reader has been told nothing.
type Reader struct {
	// told has the round in which each toy changed to what the guest has.
	told    map[int]int
	gravity float64
	// The guest has all that was near an eye in a round.
	round int
	eye   hyper.Point
}

// Tell returns what is new to a guest within some cells of their eye, or nil if nothing is. It tells of at most some of the
// toys that they know already, those that they have had for longest first.
func (r *Reporter) Tell(t *Toys, to *Reader, eye hyper.Point, reach float64, most int) *News {
	// margin keeps a toy at the edge from coming and going.
	const margin = 8
	r.look(t)
	if to.round == r.round && to.eye.Sub(eye).Len() < margin/2 {
		return nil
	}
	if to.told == nil {
		to.told, to.gravity = map[int]int{}, rigid.UsualGravity
	}
	news := &News{Gravity: t.Gravity()}
	for id := range to.told {
		if one := r.reports[id]; one == nil || one.distance(eye) > reach+margin {
			news.Gone = append(news.Gone, id)
			delete(to.told, id)
		}
	}
	var fresh, changed []*report
	for id, one := range r.reports {
		switch told, isKnown := to.told[id]; {
		case isKnown && told != one.changed:
			changed = append(changed, one)
		case !isKnown && one.distance(eye) < reach:
			fresh = append(fresh, one)
		}
	}
	if len(changed) <= most {
		to.round, to.eye = r.round, eye
	}
	slices.SortFunc(changed, func(a, b *report) int { return cmp.Compare(to.told[a.id()], to.told[b.id()]) })
	for _, one := range append(fresh, changed[:min(len(changed), most)]...) {
		news.Toys = append(news.Toys, one.Sighting)
		to.told[one.id()] = one.changed
	}
	if len(news.Toys)+len(news.Gone) == 0 && news.Gravity == to.gravity {
		return nil
	}
	to.gravity = news.Gravity
	return news
}
