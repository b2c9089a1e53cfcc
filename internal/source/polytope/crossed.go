package polytope

import (
	"context"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/slice"
)

// polyhedron returns the section as faces that may cross, each of which is where the cut meets one cell.
func (c *cutter) polyhedron() *polyhedron.Polyhedron {
	signs := c.signs()
	solid := &polyhedron.Polyhedron{Rule: polyhedron.Odd, Tolerance: c.tolerance(), Noise: 4 * c.rounding}
	if signs != nil {
		solid.Rule = polyhedron.NonZero
	}
	traces := make([][]polyhedron.Side, len(c.faces))
	var marks []polyhedron.Mark
	for face := range int32(len(c.faces)) {
		marks = marks[:0]
		for k, edge := range c.sides[face] {
			ends := c.Edges[edge]
			if c.above[ends[0]] == c.above[ends[1]] {
				continue
			}
			mark := polyhedron.Mark{At: c.crossing(ends), Step: 1}
			if c.above[c.faces[face][k]] {
				mark.Step = -1
			}
			marks = append(marks, mark)
		}
		traces[face] = solid.Rule.AppendSides(nil, marks)
	}
	hasArea := make([]bool, len(c.cells))
	for cell, faces := range c.cells {
		face := polyhedron.Face{Normal: c.project(c.facets[cell].normal), Number: int32(cell)}
		for k, number := range faces {
			for _, side := range traces[number] {
				if signs != nil {
					side.Weight *= int(signs[cell][k])
				}
				face.Sides = append(face.Sides, side)
			}
		}
		if len(face.Sides) > 0 && face.Normal.Len() > 0 {
			face.Normal = face.Normal.Unit()
			solid.Faces = append(solid.Faces, face)
			hasArea[cell] = !face.IsInLine(solid.Tolerance)
		}
	}
	// An edge that the cut only touches would stick out of the solid like a wire.
	for face, sides := range traces {
		bounds := slices.ContainsFunc(c.cellsAt[face], func(cell int32) bool { return hasArea[cell] })
		if bounds && c.isRidge(int32(face)) {
			solid.Edges = append(solid.Edges, sides...)
		}
	}
	return solid
}

// isRidge reports whether a face lies between cells that are not pieces of one facet.
func (p *Polytope) isRidge(face int32) bool {
	cells := p.cellsAt[face]
	return len(cells) > 0 && p.flats[cells[0]] != p.flats[cells[1]]
}

// Boundary returns the pieces of the faces that lie between the section's inside and its outside, facing outward. Their
// corners may lie along each other's sides.
func (s *Section) Boundary(ctx context.Context) ([]polyhedron.Piece, error) {
	if s.crossed == nil {
		return s.Pieces, nil
	}
	pieces, err := s.crossed.Boundary(ctx)
	if err != nil || !s.of.solid {
		return pieces, err
	}
	return polyhedron.WithoutPockets(pieces, s.isOpen), nil
}

// Volume returns what the section holds, in cubic cells. For a star that takes far longer than the section did.
func (s *Section) Volume(ctx context.Context) (float64, error) {
	if s.crossed != nil && !s.of.solid {
		return s.crossed.Volume(ctx)
	}
	pieces, err := s.Boundary(ctx)
	return polyhedron.VolumeOf(pieces), err
}

// isOpen reports whether a point of the cut can be seen from outside the polytope, as the inside of a cup can although its
// section is closed all round. It looks in the plane of the cut's normal and the centre, which keeps any symmetry.
func (s *Section) isOpen(at slice.Vec) bool {
	point, normal := s.cut.To4D(at).Sub(hyper.Point{}), s.cut.Frame().N
	outward := point.Sub(meanOf(s.of.Corners))
	// This second cut holds that plane.
	span := planeOf([]hyper.Vec{{}, normal, outward.Scale(0.5 / s.of.radius), {1e-3}, {1: 1e-3}, {2: 1e-3}, {3: 1e-3}})
	c := s.of.newCutter(hyper.Frame{U: span.axes[0], Up: span.axes[1], V: span.axes[2], N: span.normal}, point.Dot(span.normal))
	pieces := c.polyhedron().Skin()
	directions := []slice.Vec{c.project(outward)}
	const spokes = 24
	for i := range spokes {
		sin, cos := hyper.Degrees(360 * float64(i) / spokes).Sincos()
		directions = append(directions, slice.Vec{cos, sin})
	}
	return slices.ContainsFunc(directions, func(direction slice.Vec) bool {
		_, blocked := polyhedron.Cast(pieces, c.project(point), direction)
		return !blocked && direction != slice.Vec{}
	})
}
