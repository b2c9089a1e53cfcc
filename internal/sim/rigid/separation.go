package rigid

import "math"

// separation is how two shapes stand apart.
type separation struct {
	// normal leads from the first to the second, and gap is how far apart they are along it: below 0 if they overlap.
	normal vec
	gap    float64
	// witness, if it is known, is a point of the first where they are nearest.
	witness    vec
	hasWitness bool
}

// facetBias is how much better another direction must separate two shapes than a facet's normal, to be taken for it. Without
// it a resting body's normal would flicker.
const facetBias = 0.002

// separate finds the direction along which two shapes are farthest apart. It may stop at any whose gap is more than enough.
func separate(a, b *placed, enough float64) separation {
	switch {
	case a.form == boxForm && b.form == boxForm:
		return separateBoxes(a, b, enough)
	case a.form == ballForm && (b.form == ballForm || b.form == boxForm):
		return separateBall(a, b)
	case a.form == boxForm && b.form == ballForm:
		s := separateBall(b, a)
		s.normal = s.normal.scale(-1)
		return s
	}
	return separateConvex(a, b, enough)
}

func separateBall(ball, other *placed) separation {
	normal := other.centre.sub(ball.centre)
	if other.form == boxForm {
		own := other.axes.undo(normal.scale(-1))
		half := other.size.scale(0.5)
		beyond := func(x, half float64) float64 { return x - min(max(x, -half), half) }
		outside := vec{beyond(own.x, half.x), beyond(own.y, half.y), beyond(own.z, half.z), beyond(own.w, half.w)}
		if outside == (vec{}) {
			return bestSide(ball, other, other.axes)
		}
		normal = other.axes.apply(outside).scale(-1)
	}
	if normal == (vec{}) {
		normal = up
	}
	normal = normal.unit()
	return separation{normal: normal, gap: gapAlong(ball, other, normal)}
}

// bestSide tries both ways along some axes.
func bestSide(a, b *placed, axes *matrix) separation {
	best := separation{gap: math.Inf(-1)}
	for _, axis := range axes {
		axis = axis.scale(math.Copysign(1, axis.dot(b.centre.sub(a.centre))))
		if gap := gapAlong(a, b, axis); gap > best.gap {
			best = separation{normal: axis, gap: gap}
		}
	}
	return best
}

// separateBoxes tries all 56 separating axes: the 8 facets' normals, and those across an edge of one box and a face of the other.
func separateBoxes(a, b *placed, enough float64) separation {
	best := bestSide(a, b, b.axes)
	if best.gap > enough {
		return best
	}
	if own := bestSide(a, b, a.axes); own.gap > best.gap+facetBias/4 {
		best = own
	}
	if best.gap > enough {
		return best
	}
	if normal, gap := acrossEdges(a, b); gap > best.gap+facetBias {
		best = separation{normal: normal, gap: gap}
	}
	if best.gap > enough {
		return best
	}
	if normal, gap := acrossEdges(b, a); gap > best.gap+facetBias {
		best = separation{normal: normal.scale(-1), gap: gap}
	}
	return best
}

// acrossEdges tries the directions that are at right angles to a face of a and an edge of b. Each lies in a plane of two of a's axes.
func acrossEdges(a, b *placed) (normal vec, best float64) {
	// Each row is one of a's axes in b's frame.
	rows := matrix{b.axes.undo(a.axes[0]), b.axes.undo(a.axes[1]), b.axes.undo(a.axes[2]), b.axes.undo(a.axes[3])}
	apart, half, halfOfB := a.axes.undo(b.centre.sub(a.centre)).array(), a.size.scale(0.5).array(), b.size.scale(0.5)
	best = math.Inf(-1)
	for _, plane := range planes {
		p, q := plane[0], plane[1]
		alongP, alongQ := rows[p].array(), rows[q].array()
		for edge := range alongP {
			np, nq := alongQ[edge], -alongP[edge]
			square := np*np + nq*nq
			if square < 1e-6 {
				continue
			}
			distance := np*apart[p] + nq*apart[q]
			reach := math.Abs(np)*half[p] + math.Abs(nq)*half[q] + rows[p].scale(np).plus(nq, rows[q]).abs().dot(halfOfB)
			inverse := 1 / math.Sqrt(square)
			if gap := (math.Abs(distance) - reach) * inverse; gap > best {
				best = gap
				normal = a.axes[p].scale(np).plus(nq, a.axes[q]).scale(math.Copysign(inverse, distance))
			}
		}
	}
	return normal, best
}

// separateConvex takes any two shapes. If they are very near or overlap, it pulls them apart along the best direction so far,
// and takes the direction between their nearest points for the next.
func separateConvex(a, b *placed, enough float64) separation {
	best := bestSide(a, b, b.axes)
	if best.gap > enough {
		return best
	}
	if b.form == boxForm {
		// Most contacts are with the middle of a floor.
		best.witness = a.farthest(best.normal)
		if b.faces(best.witness, best.normal) {
			best.hasWitness = true
			return best
		}
	}
	best.improve(a, b, b.centre.sub(a.centre).unit(), 0)
	clearance := 0.05 * a.Radius()
	for range 6 {
		pulled, before := *b, best.gap
		pulled.centre = b.centre.plus(max(clearance-best.gap, 0), best.normal)
		normal, witness := nearest(a, &pulled)
		best.improve(a, b, normal, 0)
		best.witness, best.hasWitness = witness, true
		if before >= clearance || best.gap < before+1e-4 || best.gap > enough {
			break
		}
	}
	found := best.normal
	best.improve(a, b, a.facetAlong(found), facetBias/2)
	best.improve(a, b, b.facetAlong(found.scale(-1)).scale(-1), facetBias/2)
	return best
}

// improve takes another normal if that is better, with some bias in its favour. It may be zero.
func (s *separation) improve(a, b *placed, normal vec, bias float64) {
	if gap := gapAlong(a, b, normal); gap+bias > s.gap && normal != (vec{}) {
		s.normal, s.gap = normal, gap
	}
}

// faces reports whether a point is over the facet of a box that has a normal.
func (p *placed) faces(point, normal vec) bool {
	offset := point.sub(p.centre)
	past := p.axes.undo(offset.plus(-offset.dot(normal), normal)).abs().plus(-0.5, p.size)
	return max(past.x, past.y, past.z, past.w) < 0
}

// facetAlong returns the normal of a flat or cylindrical side that is nearest to a direction.
func (p *placed) facetAlong(direction vec) (normal vec) {
	own := p.axes.undo(direction)
	consider := func(n vec) {
		if n.dot(own) > normal.dot(own) {
			normal = n
		}
	}
	for _, f := range p.facets {
		consider(f.normal)
	}
	for _, round := range p.rounds {
		consider(own.times(round).unit())
	}
	return p.axes.apply(normal)
}
