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
