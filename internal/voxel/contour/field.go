// Package contour finds the surface in which a cut meets a curved shape, by dual contouring: each cube of a grid in the cut
// gets one vertex, and each edge of the grid that crosses the surface gets a quad.
//
// A shape need only say which points it holds and which way its surface faces. Crossings are found by bisection, so
// nothing depends on the scale of any function, and sharp edges stay sharp.
package contour

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Field is a shape in the lattice's space. It is safe for concurrent use.
type Field interface {
	Holds(p hyper.Vec) bool
	// Block returns that of a point which the shape holds.
	Block(p hyper.Vec) hyper.Block
	// Normal describes the surface between two points that are very near each other, of which the shape holds the first.
	Normal(in, out hyper.Vec) Normal
	// Near returns a field that is the same within a place and may be quicker, or nil if the shape holds nothing there.
	// It reports false if the surface is sure not to pass through the place.
	Near(place Place) (Field, bool)
}

// Normal is which way a surface faces.
type Normal struct {
	// Outward has any length.
	Outward hyper.Vec
	// Rounded is set if the surface has no creases there, however quickly it turns.
	Rounded bool
}

// Place is the points within both a radius of a centre, and a reach of it along each axis.
type Place struct {
	Centre, Reach hyper.Vec
	Radius        float64
}

// Slope returns a function's gradient, by differences a step to each side.
func Slope(f func(hyper.Vec) float64, p hyper.Vec, step float64) (slope hyper.Vec) {
	for a := range p {
		var aside hyper.Vec
		aside[a] = step
		slope[a] = f(p.Add(aside)) - f(p.Sub(aside))
	}
	return slope
}

// Function is the shape that holds the points where a function is negative.
type Function struct {
	Value  func(hyper.Vec) float64
	Colour func(hyper.Vec) hyper.Block
	// IsDistance is set if the surface is never nearer than the value's size. Any other function is taken to have no creases.
	IsDistance bool
}

// Holds implements [Field].
func (f *Function) Holds(p hyper.Vec) bool { return f.Value(p) < 0 }

// Block implements [Field].
func (f *Function) Block(p hyper.Vec) hyper.Block { return f.Colour(p) }

// FineStep is small enough for a difference not to reach a face that the cut only just misses.
const FineStep = 1e-7

// Normal implements [Field].
func (f *Function) Normal(_, out hyper.Vec) Normal {
	return Normal{Slope(f.Value, out, FineStep), !f.IsDistance}
}

// Near implements [Field].
func (f *Function) Near(place Place) (Field, bool) {
	if !f.IsDistance {
		return f, true
	}
	distance := f.Value(place.Centre)
	if distance > place.Radius {
		return nil, false
	}
	return f, distance >= -place.Radius
}

// Box is the points between two corners.
type Box struct{ Low, High hyper.Vec }

// BoxOf returns the points of a region's cells.
func BoxOf(r hyper.Region) Box { return Box{r.Min.Vec(), r.Max.Vec()} }

// Holds reports whether a point is inside.
func (b *Box) Holds(p hyper.Vec) bool {
	return p[0] > b.Low[0] && p[0] < b.High[0] && p[1] > b.Low[1] && p[1] < b.High[1] &&
		p[2] > b.Low[2] && p[2] < b.High[2] && p[3] > b.Low[3] && p[3] < b.High[3]
}

// Reach returns the box's greatest height along a vector.
func (b Box) Reach(way hyper.Vec) (reach float64) {
	for a, part := range way {
		reach += max(part*b.Low[a], part*b.High[a])
	}
	return reach
}

// Outward returns the normal of the side that a point is farthest outside.
func (b *Box) Outward(p hyper.Vec) (normal hyper.Vec) {
	farthest := math.Inf(-1)
	for a := range p {
		if outside := max(b.Low[a]-p[a], p[a]-b.High[a]); outside > farthest {
			farthest = outside
			normal = hyper.Vec{}
			normal[a] = math.Copysign(1, 2*p[a]-b.Low[a]-b.High[a])
		}
	}
	return normal
}

// Meets reports whether the box may hold some of a place, and whether it is sure to hold all.
func (b *Box) Meets(place Place) (some, all bool) {
	some = true
	for a, centre := range place.Centre {
		some = some && centre+place.Reach[a] >= b.Low[a] && centre-place.Reach[a] <= b.High[a]
	}
	return some, b.Holds(place.Centre.Sub(place.Reach)) && b.Holds(place.Centre.Add(place.Reach))
}

// Within returns the part of a shape that is in a box.
func Within(f Field, box Box) Field { return &clipped{f, box, true} }

// Outside returns the part of a shape that is not in a box.
func Outside(f Field, box Box) Field { return &clipped{f, box, false} }

type clipped struct {
	Field
	box         Box
	keepsInside bool
}

func (c *clipped) Holds(p hyper.Vec) bool { return c.box.Holds(p) == c.keepsInside && c.Field.Holds(p) }

func (c *clipped) Normal(in, out hyper.Vec) Normal {
	switch {
	case c.box.Holds(out) == c.keepsInside:
		return c.Field.Normal(in, out)
	case c.keepsInside:
		return Normal{Outward: c.box.Outward(out)}
	}
	return Normal{Outward: c.box.Outward(in).Scale(-1)}
}

func (c *clipped) Near(place Place) (Field, bool) {
	some, all := c.box.Meets(place)
	if !c.keepsInside {
		some, all = !all, !some
	}
	if !some {
		return nil, false
	}
	near, crosses := c.Field.Near(place)
	if near == nil || all {
		return near, crosses
	}
	return &clipped{near, c.box, c.keepsInside}, true
}
