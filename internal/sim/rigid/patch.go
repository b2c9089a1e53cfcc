package rigid

import "math"

// touch is a point of the first of two shapes, and how far the second is from it along their normal.
type touch struct {
	point vec
	gap   float64
}

// mostTouches is the most in one contact.
const mostTouches = 32

// patch finds the corners of the region in which two shapes touch. In four dimensions that may be a whole polyhedron. Each of its
// corners is on an edge of one shape, so it follows the edges of each over the facets of the other.
type patch struct {
	touches []touch
	separation
	// limit is the widest gap that is wanted, and apart how near two touches may be.
	limit, apart float64

	// These are kept here so that it allocates nothing. Floors face the shape in hand, and give the gap at a point; walls only
	// bound the region.
	floors, walls []facet
	corners       []vec
	heights       []float64
	edges         [][2]int32
	lines         [][2]float64
}

// find returns the touches of two shapes, which are good until the next call.
func (p *patch) find(a, b *placed, s separation, limit float64) []touch {
	p.touches, p.separation, p.limit, p.apart = p.touches[:0], s, limit, 0.06*a.Radius()
	back := s.normal.scale(-1)
	switch {
	case a.isPointed(s.normal):
		p.add(a.farthest(s.normal), s.gap)
	case b.isPointed(back):
		p.add(b.farthest(back).plus(s.gap, back), s.gap)
	default:
		p.follow(a, b, s.normal, 0)
		p.follow(b, a, back, 1)
		deepest := math.Inf(1)
		for _, t := range p.touches {
			deepest = min(deepest, t.gap)
		}
		if s.hasWitness && deepest > s.gap+2*facetBias {
			p.add(s.witness, s.gap)
		}
	}
	return p.touches
}

func (p *patch) add(point vec, gap float64) {
	if gap > p.limit {
		return
	}
	touch, widest := touch{point, max(gap, p.gap)}, 0
	for i := range p.touches {
		old := &p.touches[i]
		if between := old.point.sub(point); between.dot(between) < p.apart*p.apart {
			old.gap = min(old.gap, touch.gap)
			return
		}
		if old.gap > p.touches[widest].gap {
			widest = i
		}
	}
	if len(p.touches) < mostTouches {
		p.touches = append(p.touches, touch)
	} else if gap < p.touches[widest].gap-facetBias {
		p.touches[widest] = touch
	}
}

// flatRound returns the round of a curved shape that lies nearly flat against a plane with a normal of its own frame, if one does.
func (s *Shape) flatRound(normal vec) (round vec, ok bool) {
	const mostLean = 0.4
	for _, round := range s.rounds {
		if normal.times(round).length() < mostLean {
			return round, true
		}
	}
	return round, false
}

// isPointed reports whether a shape is curved in every direction about where it has a normal.
func (p *placed) isPointed(normal vec) bool {
	_, isFlat := p.flatRound(p.axes.undo(normal))
	return p.rounds != nil && !isFlat
}

// outline returns the corners and the edges of a shape that may touch along a normal of its own frame. Of a curved one they are
// some points around the round that lies flat, with the lowest among them, and all the lines between.
func (p *patch) outline(s *Shape, normal vec) (corners []vec, edges [][2]int32) {
	round, isCurved := s.flatRound(normal)
	if !isCurved {
		return s.corners, s.edges
	}
	lean := normal.times(round)
	middle := normal.sub(lean).unit().scale(0.5)
	p.corners, p.edges = p.corners[:0], p.edges[:0]
	for _, axis := range unitAxes {
		if axis.dot(round) > 0 {
			p.corners = append(p.corners, middle.plus(0.5, axis), middle.plus(-0.5, axis))
		}
	}
	if lean.length() > facetBias {
		p.corners = append(p.corners, middle.plus(0.5, lean.unit()))
	}
	for i := range int32(len(p.corners)) {
		for j := range i {
			p.edges = append(p.edges, [2]int32{i, j})
		}
	}
	return p.corners, p.edges
}

// follow adds the touches on the edges of one shape, whose normal leads to the other. If it is the second shape, across is 1.
func (p *patch) follow(own, other *placed, normal vec, across float64) {
	ownNormal := own.axes.undo(normal)
	corners, edges := p.outline(own.Shape, ownNormal)
	lowest := own.reach(ownNormal) - min(p.limit-p.gap, 0.3*own.Radius())
	p.heights = p.heights[:0]
	for _, corner := range corners {
		p.heights = append(p.heights, corner.times(own.size).dot(ownNormal))
	}
	// The work is done in the other's frame.
	turn := matrix{other.axes.undo(own.axes[0]), other.axes.undo(own.axes[1]), other.axes.undo(own.axes[2]), other.axes.undo(own.axes[3])}
	centre, way := other.axes.undo(own.centre.sub(other.centre)), other.axes.undo(normal)
	place := func(corner int32) vec { return turn.apply(corners[corner].times(own.size)).add(centre) }
	add := func(point vec, gap float64) {
		p.add(other.axes.apply(point.plus(across*gap, way)).add(other.centre), gap)
	}
	if other.rounds != nil {
		for i := range int32(len(corners)) {
			if p.heights[i] < lowest {
				continue
			}
			if enter, leave := other.cast(place(i), way); enter <= leave {
				add(place(i), enter)
			}
		}
		return
	}
	p.sortFacets(other.Shape, way)
	for _, edge := range edges {
		if p.heights[edge[0]] >= lowest || p.heights[edge[1]] >= lowest {
			p.followEdge(place(edge[0]), place(edge[1]), add)
		}
	}
}

// sortFacets makes floors and walls of a shape's facets, for what comes at it along a way.
func (p *patch) sortFacets(s *Shape, way vec) {
	const leastFacing, overhang = 0.1, 1e-3
	p.floors, p.walls = p.floors[:0], p.walls[:0]
	for _, f := range s.facets {
		switch facing := -f.normal.dot(way); {
		case facing < s.nearby:
		case facing > leastFacing:
			p.floors = append(p.floors, facet{f.normal.scale(1 / facing), s.offsetOf(f) / facing})
		case facing > -0.9:
			p.walls = append(p.walls, facet{f.normal, s.offsetOf(f) + facing*p.gap + overhang})
		}
	}
}

// followEdge adds the ends of the part of an edge that is within the walls, and the points between at which it passes from over one
// floor to over another.
func (p *patch) followEdge(from, to vec, add func(vec, float64)) {
	along := to.sub(from)
	start, end := 0.0, 1.0
	for _, wall := range p.walls {
		outside, rate := wall.normal.dot(from)-wall.offset, wall.normal.dot(along)
		switch {
		case outside > 0 && outside+rate > 0:
			return
		case outside > 0:
			start = max(start, -outside/rate)
		case outside+rate > 0:
			end = min(end, -outside/rate)
		}
	}
	if start > end || len(p.floors) == 0 {
		return
	}
	// The gap is the highest of some lines, each of which is a gap at the edge's start and a rate.
	p.lines = p.lines[:0]
	highest := [2]float64{math.Inf(-1)}
	for _, floor := range p.floors {
		line := [2]float64{floor.normal.dot(from) - floor.offset, floor.normal.dot(along)}
		if line[0]+start*line[1] > p.limit && line[0]+end*line[1] > p.limit {
			return
		}
		p.lines = append(p.lines, line)
		if line[0]+start*line[1] > highest[0]+start*highest[1] {
			highest = line
		}
	}
	for at := start; ; {
		if gap := highest[0] + at*highest[1]; gap <= p.limit {
			add(from.plus(at, along), gap)
		}
		if at >= end {
			return
		}
		at = end
		current := highest
		for _, line := range p.lines {
			if steeper := line[1] - current[1]; steeper > 1e-9 && (current[0]-line[0])/steeper < at {
				at, highest = (current[0]-line[0])/steeper, line
			}
		}
		at = max(at, start)
	}
}
