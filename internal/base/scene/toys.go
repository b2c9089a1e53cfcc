package scene

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Toys are what a cut shows of bodies and point lights. Places are in the cut, from the eye.
type Toys struct {
	// Solids are the bodies that the cut meets, and Ghosts those just off it.
	Solids, Ghosts []Convex
	Bounds         []Bound
	Lights         []PointLight
}

// Convex is a section of a convex body: all of the cut that is within each of its bounds.
type Convex struct {
	// It lies in the box that reaches Half each way from Centre.
	Centre, Half slice.Vec
	// Origin and Axes are that centre and the cut's own axes, in the body's frame.
	Origin hyper.Vec
	Axes   [3]hyper.Vec
	// Its bounds are Count of the toys' Bounds from First, and are all round or all flat.
	First, Count int
	IsRound      bool
	// Colour is in linear light. A Plain body has it all over, and any other has patches that show how it turns.
	Colour       [3]float64
	Glows, Plain bool
	// Ghost is a ghost's opacity: positive if the body is ana of the cut, and negative if kata. A Plain ghost keeps its colour.
	Ghost float64
}

// Bound holds a point p of a body's frame to Vec · p <= Limit. A round one has ones and zeros in Vec, and holds the length of those
// parts of p to the Limit.
type Bound struct {
	Vec   hyper.Vec
	Limit float64
}

// PointLight is a light whose reach meets the cut.
type PointLight struct {
	// Place is the nearest to it, and Off how far it is from there.
	Place       slice.Vec
	Off, Radius float64
	// Colour is in linear light.
	Colour [3]float64
}

// Box returns a plain one that is square to the cut's axes, and adds its bounds.
func (t *Toys) Box(centre, half slice.Vec, colour [3]float64) Convex {
	box := Convex{Centre: centre, Half: half, First: len(t.Bounds), Count: 2 * len(half), Colour: colour, Plain: true}
	for a := range half {
		box.Axes[a][a] = 1
		t.Bounds = append(t.Bounds, Bound{box.Axes[a], half[a]}, Bound{box.Axes[a].Scale(-1), half[a]})
	}
	return box
}

// Ellipsoid returns the plain section of one that has its centre somewhere from the eye, and some radii along some axes, and adds its
// bound. It reports false if the cut, which passes through the eye, misses it.
func (t *Toys) Ellipsoid(cut *slice.Cut, centre hyper.Vec, axes *[4]hyper.Vec, radii hyper.Vec) (_ Convex, isMet bool) {
	// Its own frame is scaled so that it is a ball there. That is too small to have the marks of a plain floor.
	const radius = 0.25
	own := func(v hyper.Vec) (scaled hyper.Vec) {
		for a := range scaled {
			scaled[a] = radius * v.Dot(axes[a]) / radii[a]
		}
		return scaled
	}
	reach := func(way hyper.Vec) float64 {
		var parts hyper.Vec
		for a := range parts {
			parts[a] = way.Dot(axes[a]) * radii[a]
		}
		return parts.Len()
	}
	frame := cut.Frame()
	off := centre.Dot(frame.N)
	if max(off, -off) >= reach(frame.N) {
		return Convex{}, false
	}
	t.Bounds = append(t.Bounds, Bound{hyper.Vec{1, 1, 1, 1}, radius})
	return Convex{
		Centre: cut.Project(centre), Half: slice.Vec{reach(frame.U), reach(frame.Up), reach(frame.V)},
		Origin: own(frame.N.Scale(-off)), Axes: [3]hyper.Vec{own(frame.U), own(frame.Up), own(frame.V)},
		First: len(t.Bounds) - 1, Count: 1, IsRound: true, Plain: true,
	}, true
}

// Ramp rises evenly from 0 to 1 as x goes from one value to another, either way round.
func Ramp(from, to, x float64) float64 { return min(max((x-from)/(to-from), 0), 1) }
