package rigid

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parse"
)

// The least and the most cells along a body's side, and the most along that of a fixed one.
const MinSize, MaxSize, MaxFixedSize = 0.1, 8, 64

var errSize = fmt.Errorf("a size is from %v to %v cells, or to %v for a body that a scene makes fixed", MinSize, MaxSize, MaxFixedSize)

// Shape is a convex solid about its centre of mass.
type Shape struct {
	name string
	*form
	// size scales the form along each axis. Only a box's four may differ.
	size vec
}

// NewShape returns one of [Names]. A box has four sizes, and any other shape one: the longest side of its bounding box.
func NewShape(name string, sizes ...float64) (Shape, error) {
	which, err := parse.Choice(name, Names...)
	if err != nil {
		return Shape{}, err
	}
	name = Names[which]
	if slices.ContainsFunc(sizes, func(size float64) bool { return !(size >= MinSize && size <= MaxFixedSize) }) {
		return Shape{}, errSize
	}
	switch {
	case len(sizes) == 1:
		return Shape{name, forms[name](), allOf(sizes[0])}, nil
	case name != Box:
		return Shape{}, fmt.Errorf("a %s has one size", name)
	case len(sizes) != len(hyper.Vec{}):
		return Shape{}, fmt.Errorf("a box has one size or four, not %d", len(sizes))
	}
	return boxOf(vecOf(hyper.Vec(sizes))), nil
}

func boxOf(size vec) Shape { return Shape{Box, boxForm, size} }

// Name returns one of [Names].
func (s *Shape) Name() string { return s.name }

// Sizes returns what [NewShape] was given.
func (s *Shape) Sizes() []float64 {
	if s.name == Box {
		return []float64{s.size.x, s.size.y, s.size.z, s.size.w}
	}
	return []float64{s.size.x}
}

// Radius returns how far it reaches from its centre.
func (s *Shape) Radius() float64 { return s.radius * s.size.length() / 2 }

// Reach returns how far it reaches from its centre along a unit vector of its own frame.
func (s *Shape) Reach(along hyper.Vec) float64 { return s.reach(vecOf(along)) }

// Facets yields the outward normals of a shape with flat facets, and their distances from its centre.
func (s *Shape) Facets() iter.Seq2[hyper.Vec, float64] {
	return func(yield func(hyper.Vec, float64) bool) {
		for _, f := range s.facets {
			if !yield(f.normal.array(), s.offsetOf(f)) {
				return
			}
		}
	}
}

// Rounds yields the balls whose product a curved shape is: ones along the axes of each, and its radius.
func (s *Shape) Rounds() iter.Seq2[hyper.Vec, float64] {
	return func(yield func(hyper.Vec, float64) bool) {
		for _, round := range s.rounds {
			if !yield(round.array(), s.size.x/2) {
				return
			}
		}
	}
}

func (s *Shape) maxSpin() float64 {
	if s.form == ballForm {
		return maxBallSpin
	}
	return MaxSpin
}

func (s *Shape) offsetOf(f facet) float64 {
	if s.form == boxForm {
		return f.offset * f.normal.abs().dot(s.size)
	}
	return f.offset * s.size.x
}

func (s *Shape) reach(along vec) float64 {
	if s.form == boxForm {
		return along.abs().dot(s.size) / 2
	}
	return s.support(along).dot(along)
}

// support returns a point that is farthest along a direction.
func (s *Shape) support(along vec) (point vec) {
	if s.form == boxForm {
		side := func(towards, size float64) float64 { return math.Copysign(size/2, towards) }
		return vec{side(along.x, s.size.x), side(along.y, s.size.y), side(along.z, s.size.z), side(along.w, s.size.w)}
	}
	for _, round := range s.rounds {
		point = point.plus(0.5, along.times(round).unit())
	}
	farthest := math.Inf(-1)
	for _, corner := range s.corners {
		if height := corner.dot(along); height > farthest {
			farthest, point = height, corner
		}
	}
	return point.scale(s.size.x)
}

// cast returns how far along a unit vector a line enters the shape and leaves it. If it misses, it leaves first.
func (s *Shape) cast(from, way vec) (enter, leave float64) {
	enter, leave = math.Inf(-1), math.Inf(1)
	for _, f := range s.facets {
		outside, closing := f.normal.dot(from)-s.offsetOf(f), -f.normal.dot(way)
		switch {
		case closing > 0:
			enter = max(enter, outside/closing)
		case closing < 0:
			leave = min(leave, outside/closing)
		case outside > 0:
			leave = math.Inf(-1)
		}
	}
	for _, round := range s.rounds {
		p, d := from.times(round), way.times(round)
		a, b, c := d.dot(d), p.dot(d), p.dot(p)-s.size.x*s.size.x/4
		if a < 1e-18 && c <= 0 {
			continue
		}
		if a < 1e-18 || b*b < a*c {
			return math.Inf(1), math.Inf(-1)
		}
		root := math.Sqrt(b*b - a*c)
		enter = max(enter, (-b-root)/a)
		leave = min(leave, (-b+root)/a)
	}
	return enter, leave
}

// placed is a shape as one side of a collision sees it, with its centre from the other's or its own.
type placed struct {
	*Shape
	axes   *matrix
	centre vec
}

func (p *placed) farthest(along vec) vec {
	return p.axes.apply(p.support(p.axes.undo(along))).add(p.centre)
}

// gapAlong returns how far b is past a along a unit vector.
func gapAlong(a, b *placed, normal vec) float64 {
	return b.centre.sub(a.centre).dot(normal) - a.reach(a.axes.undo(normal)) - b.reach(b.axes.undo(normal.scale(-1)))
}
