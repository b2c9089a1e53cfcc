package life

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// creature is one member of a herd, and how it stands at the moment.
type creature struct {
	round  *round
	member int

	place   hyper.Vec    // of the feet, from the eye
	frame   [4]hyper.Vec // ahead, up, and the two ways aside
	stride  float64      // from -1 to 1
	grazing float64      // how far the head is down, from 0 to 1
}

// creatures holds the creatures near the cut.
type creatures []creature

// collect lists the members of some rounds, in place of those that were listed.
func (cs *creatures) collect(rounds []*round) {
	*cs = (*cs)[:0]
	for _, r := range rounds {
		for member := range r.herd {
			*cs = append(*cs, creature{round: r, member: member})
		}
	}
}

// walk puts each creature where the clock says.
func (cs *creatures) walk(clock float64, eye hyper.Point) {
	for i := range *cs {
		c := &(*cs)[i]
		r := c.round
		along, height, grazing := r.progress(c.member, clock)
		at, ahead := r.at(along)
		aside := r.axis.Cross(ahead).Unit()
		c.place = r.middle.Corner().Sub(eye).Add(lifted(at))
		c.place[hyper.Y] += height
		c.frame = [4]hyper.Vec{lifted(ahead), {hyper.Y: 1}, lifted(aside), lifted(ahead.Cross(aside))}
		c.stride = math.Sin(along * math.Pi / 2)
		c.grazing = grazing
	}
}

// giveWay moves each creature aside from what is in its way. It goes across its path, and so passes smoothly on one side.
func (cs *creatures) giveWay(obstacles []Obstacle) {
	// A creature is about a ball of this radius, so high over its feet.
	const girth, height = 0.9, 0.8
	for i := range *cs {
		c := &(*cs)[i]
		for _, o := range obstacles {
			room := o.Radius + girth
			from := c.place.Add(hyper.Vec{hyper.Y: height}).Sub(o.Centre)
			if from.Dot(from) > 9*room*room {
				continue
			}
			// What is dead ahead is passed on one side.
			across := c.frame[2].Scale(from.Dot(c.frame[2]) + 1e-3).Add(c.frame[3].Scale(from.Dot(c.frame[3])))
			near := smoothstep(2.5*room, 0.7*room, math.Abs(from.Dot(c.frame[0]))) * smoothstep(1.4*room, 0.8*room, math.Abs(from[hyper.Y]))
			c.place = c.place.Add(across.Unit().Scale(near * max(room-across.Len(), 0)))
		}
	}
}

// ghostRange is how far away ghosts show.
const ghostRange = 36

// show adds the parts that are to be drawn.
func (cs *creatures) show(m *Moment, cut *slice.Cut, reach float64) {
	normal := cut.Frame().N
	for i := range *cs {
		c := &(*cs)[i]
		offCut := c.place.Add(hyper.Vec{hyper.Y: 1}).Dot(normal)
		depth := math.Abs(offCut)
		distance := c.place.Len()
		if depth > ghostDepth || distance >= reach {
			continue
		}
		// At the rim they dwindle rather than vanish.
		size := smoothstep(reach, 0.85*reach, distance)
		m.Bodies = c.appendParts(m.Bodies, c.place, size, 0, normal)
		// A ghost is what the parallel cut through its middle would show.
		ghost := smoothstep(0.45, 1.1, depth) * smoothstep(ghostDepth, 1.4, depth) * smoothstep(ghostRange, 0.6*ghostRange, distance)
		if ghost > 0 {
			m.Ghosts = c.appendParts(m.Ghosts, c.place.Sub(normal.Scale(offCut)), size, math.Copysign(ghost, offCut), normal)
		}
	}
}

// appendParts adds those of a creature's boxes that meet the hyperplane through the eye with that normal; or all, if
// that is zero.
func (c *creature) appendParts(parts []scene.Part, place hyper.Vec, size, ghost float64, normal hyper.Vec) []scene.Part {
	limbs := c.round.kind.limbs
	for i := range limbs {
		l := &limbs[i]
		sides := []float64{1, -1}
		if !l.paired {
			sides = sides[:1]
		}
		for _, side := range sides {
			p := c.box(l, side, place, size)
			if meets(&p, normal) {
				p.Colour = l.colour.Linear()
				p.Ghost = ghost
				parts = append(parts, p)
			}
		}
	}
	return parts
}

// box returns where a limb is now. side is 1 for the limb itself, and -1 for its twin.
func (c *creature) box(l *limb, side float64, place hyper.Vec, size float64) scene.Part {
	low := [4]float64{l.ahead[0], l.up[0], min(side*l.aside[0], side*l.aside[1]), -l.deep}
	sizes := [4]float64{l.ahead[1] - l.ahead[0], l.up[1] - l.up[0], l.aside[1] - l.aside[0], 2 * l.deep}
	lean := 0.0
	switch l.motion {
	case nods:
		low[1] -= c.round.kind.stoop * c.grazing
	case foreLeg:
		lean = side * c.stride * swing * sizes[1]
	case hindLeg:
		lean = -side * c.stride * swing * sizes[1]
	}
	low[0] += lean
	p := scene.Part{Corner: place}
	for a, axis := range c.frame {
		p.Corner = p.Corner.Add(axis.Scale(size * low[a]))
		p.Edges[a] = axis.Scale(size * sizes[a])
	}
	p.Edges[1] = p.Edges[1].Sub(c.frame[0].Scale(size * lean))
	return p
}

// meets reports whether a part meets the hyperplane through the eye with that normal.
func meets(p *scene.Part, normal hyper.Vec) bool {
	low, high := p.Corner.Dot(normal), p.Corner.Dot(normal)
	for _, edge := range p.Edges {
		low += min(edge.Dot(normal), 0)
		high += max(edge.Dot(normal), 0)
	}
	return low <= 0 && high >= 0
}
