package life

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// creatures holds those near the cut, with one element of each array for each.
type creatures struct {
	rounds  []*round
	members []int
	places  []hyper.Vec    // of the feet, from the eye
	frames  [][4]hyper.Vec // ahead, up, and the two ways aside
	strides []float64      // from -1 to 1
	grazing []float64
}

// muster lists the members of some rounds.
func (c *creatures) muster(rounds []*round) {
	c.rounds, c.members = c.rounds[:0], c.members[:0]
	for _, r := range rounds {
		for member := range r.herd {
			c.rounds, c.members = append(c.rounds, r), append(c.members, member)
		}
	}
}

// walk puts each where the clock says.
func (c *creatures) walk(clock float64, eye hyper.Point) {
	c.places, c.frames, c.strides, c.grazing = c.places[:0], c.frames[:0], c.strides[:0], c.grazing[:0]
	for i, r := range c.rounds {
		s, height, grazing := r.progress(c.members[i], clock)
		at, ahead := r.at(s)
		aside, place := r.axis.Cross(ahead).Unit(), r.middle.Corner().Sub(eye).Add(lifted(at))
		place[hyper.Y] += height
		c.places = append(c.places, place)
		c.frames = append(c.frames, [4]hyper.Vec{lifted(ahead), {hyper.Y: 1}, lifted(aside), lifted(ahead.Cross(aside))})
		c.strides, c.grazing = append(c.strides, math.Sin(s*math.Pi/2)), append(c.grazing, grazing)
	}
}

// ghostRange is how far away ghosts show.
const ghostRange = 36

// show adds the parts that are to be drawn.
func (c *creatures) show(m *Moment, cut *slice.Cut, reach float64) {
	normal := cut.Frame().N
	for i, place := range c.places {
		off, distance := place.Add(hyper.Vec{hyper.Y: 1}).Dot(normal), place.Len()
		if math.Abs(off) > ghostDepth || distance >= reach {
			continue
		}
		// At the rim they dwindle rather than vanish.
		size := ramp(reach, 0.85*reach, distance)
		m.Bodies = c.appendParts(m.Bodies, i, place, size, 0, normal)
		// A ghost is what the parallel cut through its middle would show.
		if ghost := ramp(0.45, 1.1, math.Abs(off)) * ramp(ghostDepth, 1.4, math.Abs(off)) * ramp(ghostRange, 0.6*ghostRange, distance); ghost > 0 {
			m.Ghosts = c.appendParts(m.Ghosts, i, place.Sub(normal.Scale(off)), size, math.Copysign(ghost, off), normal)
		}
	}
}

// appendParts adds those of a creature's boxes that meet the hyperplane through the eye with that normal; or all, if
// that is zero.
func (c *creatures) appendParts(parts []scene.Part, i int, place hyper.Vec, size, ghost float64, normal hyper.Vec) []scene.Part {
	kind, frame := c.rounds[i].kind, &c.frames[i]
	for _, l := range kind.limbs {
		for side := 1.0; side > 0 || side == -1 && l.paired; side -= 2 {
			low := [4]float64{l.ahead[0], l.up[0], min(side*l.aside[0], side*l.aside[1]), -l.deep}
			sizes := [4]float64{l.ahead[1] - l.ahead[0], l.up[1] - l.up[0], l.aside[1] - l.aside[0], 2 * l.deep}
			lean := 0.0
			switch l.motion {
			case nods:
				low[1] -= kind.stoop * c.grazing[i]
			case foreLeg:
				lean = side * c.strides[i] * swing * sizes[1]
			case hindLeg:
				lean = -side * c.strides[i] * swing * sizes[1]
			}
			low[0] += lean
			p := scene.Part{Corner: place, Colour: l.colour.Linear(), Ghost: ghost}
			for a, axis := range frame {
				p.Corner, p.Edges[a] = p.Corner.Add(axis.Scale(size*low[a])), axis.Scale(size*sizes[a])
			}
			if p.Edges[1] = p.Edges[1].Sub(frame[0].Scale(size * lean)); meets(&p, normal) {
				parts = append(parts, p)
			}
		}
	}
	return parts
}

func meets(p *scene.Part, normal hyper.Vec) bool {
	low, high := p.Corner.Dot(normal), p.Corner.Dot(normal)
	for _, edge := range p.Edges {
		low, high = low+min(edge.Dot(normal), 0), high+max(edge.Dot(normal), 0)
	}
	return low <= 0 && high >= 0
}
