// Package polyhedron works on closed surfaces of flat faces that may cross themselves and each other, as the sections of
// stars and compounds do.
//
// What is inside is decided by how often the surface winds about a point. Within the plane of one face that is a problem
// in two dimensions: the other faces leave segments there, and the winding changes only across those.
package polyhedron

import (
	"cmp"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// Polyhedron is a closed surface.
type Polyhedron struct {
	Faces []Face
	// Edges are the faces' sides, once each.
	Edges []Side
	Rule  Rule
	// Tolerance is the width of a piece that is too thin to matter. Noise is how far from flat rounding has left the faces.
	Tolerance, Noise float64
}

// Face is what some sides in one plane enclose. They may be in any order, and may cross.
type Face struct {
	// Normal is a unit vector, to either side. It is zero if the face is too thin to have one, and only closes the surface.
	Normal slice.Vec
	Sides  []Side
	// Number is the caller's, and is handed on to the face's pieces.
	Number int32
}

// IsInLine reports whether all of a face's corners are within a tolerance of one line.
func (f *Face) IsInLine(tolerance float64) bool {
	var way slice.Vec
	for _, side := range f.Sides {
		if own := side.To.Sub(side.From); own.Dot(own) > way.Dot(way) {
			way = own
		}
	}
	isOff := func(p slice.Vec) bool { return p.Sub(f.Sides[0].From).Cross(way).Len() > tolerance*way.Len() }
	return !slices.ContainsFunc(f.Sides, func(side Side) bool { return isOff(side.From) || isOff(side.To) })
}

// Side is a directed segment. Its weight is how much the winding changes across it.
type Side struct {
	From, To slice.Vec
	Weight   int
}

// Piece is a convex part of a face.
type Piece struct {
	Corners slice.Polygon
	// Number is its face's, or Cap.
	Number int32
}

// Cap is the number of a piece that is in no face: it closes what has been cut open.
const Cap = -1

// Rule says which windings are inside.
type Rule uint8

// The rules. With Odd, it does not matter which way the sides run.
const (
	Odd Rule = iota
	NonZero
)

func (r Rule) holds(winding int) bool { return winding%2 != 0 || r == NonZero && winding != 0 }

// Mark is where a polygon's outline crosses a plane. Step is the outline's weight, with a minus if it is going down.
type Mark struct {
	At   slice.Vec
	Step int
}

// AppendSides adds the parts of a line that are within a polygon, given all the marks that its outline leaves there.
func (r Rule) AppendSides(sides []Side, marks []Mark) []Side {
	if len(marks) > 2 {
		var along slice.Vec
		first := marks[0].At
		for _, mark := range marks {
			if way := mark.At.Sub(first); way.Dot(way) > along.Dot(along) {
				along = way
			}
		}
		slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.At.Dot(along), b.At.Dot(along)) })
	}
	winding := 0
	for i := 1; i < len(marks); i++ {
		winding += marks[i-1].Step
		if r.holds(winding) && marks[i-1].At != marks[i].At {
			sides = append(sides, Side{marks[i-1].At, marks[i].At, winding})
		}
	}
	return sides
}

// Of returns the polyhedron of some pieces that close, and all face outward.
func Of(pieces []Piece, tolerance float64) *Polyhedron {
	p := &Polyhedron{Rule: NonZero, Tolerance: tolerance}
	for _, piece := range pieces {
		p.Add(piece.Corners, piece.Number)
	}
	return p
}

// Add adds a face with some corners in order, unless it has no area.
func (p *Polyhedron) Add(corners slice.Polygon, number int32) {
	if corners.Area() == 0 {
		return
	}
	face := Face{Normal: corners.Normal().Unit(), Number: number}
	for i, corner := range corners {
		face.Sides = append(face.Sides, Side{corner, corners[(i+1)%len(corners)], 1})
	}
	p.Faces = append(p.Faces, face)
}

// VolumeOf returns what some pieces enclose, if they face outward.
func VolumeOf(pieces []Piece) (volume float64) {
	for _, piece := range pieces {
		volume += cone(piece.Corners, pieces[0].Corners[0])
	}
	return volume
}

// cone returns the signed volume between a polygon and a point.
func cone(p slice.Polygon, apex slice.Vec) float64 { return p.Normal().Dot(p[0].Sub(apex)) / 3 }

// Hit is where a ray meets a piece.
type Hit struct {
	// Along is how many lengths of the ray's direction it is from the start.
	Along  float64
	Number int32
}

// Cast returns the first of some pieces that a ray meets, from either side.
func Cast(pieces []Piece, from, direction slice.Vec) (first Hit, found bool) {
	for _, piece := range pieces {
		along, meets := piece.meet(from, direction)
		if meets && (!found || along < first.Along) {
			first, found = Hit{along, piece.Number}, true
		}
	}
	return first, found
}

func (p *Piece) meet(from, direction slice.Vec) (along float64, meets bool) {
	normal := p.Corners.Normal()
	rate := normal.Dot(direction)
	if rate == 0 {
		return 0, false
	}
	along = normal.Dot(p.Corners[0].Sub(from)) / rate
	at := from.Add(direction.Scale(along))
	for i, corner := range p.Corners {
		side := p.Corners[(i+1)%len(p.Corners)].Sub(corner)
		if side.Cross(at.Sub(corner)).Dot(normal) < 0 {
			return 0, false
		}
	}
	return along, along > 0
}
