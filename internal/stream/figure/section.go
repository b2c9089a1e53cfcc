package figure

import (
	"context"
	"image/color"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/slice"
)

// Section is what one cut makes of an object. It never changes.
type Section struct {
	// Exact is nil for a curved shape. Pieces are what is drawn of it: what it touches too, and not its cutaway.
	Exact  *polytope.Section
	Pieces []polyhedron.Piece

	cut   slice.Cut
	solid *scene.Solid
}

func (m *Maker) curvedSection(ctx context.Context, cut slice.Cut, steps int) (*Section, error) {
	var vertices []scene.Vertex
	curve, err := m.object.CurveIn(ctx, cut, steps)
	if err == nil {
		vertices, err = curve.Surface(ctx, cut, steps)
	}
	return &Section{cut: cut, solid: &scene.Solid{Vertices: vertices}}, err
}

func (m *Maker) exactSection(cut slice.Cut) *Section {
	if m.exact != nil && m.exact.cut == cut {
		return m.exact
	}
	exact := m.polytope.Section(cut)
	s := &Section{Exact: exact, Pieces: exact.Pieces, cut: cut, solid: &scene.Solid{Edges: exact.Lines, Dots: exact.TouchedVertices}}
	if wedge, cuts := m.wedge(cut); len(exact.Pieces) == 0 {
		s.Pieces = exact.TouchedFaces
	} else if cuts {
		s.Pieces = exact.Polyhedron().Without(wedge, s.Pieces)
		s.solid.Edges = wedge.Outside(exact.Lines)
	}
	for _, piece := range s.Pieces {
		s.solid.AddFace(scene.Face{Corners: piece.Corners, Block: exact.Block(piece.Number)})
	}
	m.exact = s
	return s
}

// wedge returns what a cut meets of a polytope's cutaway, and reports false if that is nothing.
func (m *Maker) wedge(cut slice.Cut) (wedge polyhedron.Wedge, cuts bool) {
	corner := m.object.Cutaway()
	if corner.Size()[hyper.X] == 0 {
		return nil, false
	}
	origin := cut.To4D(slice.Vec{}).Sub(hyper.Point{})
	limits := corner.Max.Vec()
	limits[hyper.Y] = -float64(corner.Min[hyper.Y])
	for axis, outward := range [...]hyper.Vec{{hyper.X: 1}, {hyper.Y: -1}, {hyper.Z: 1}} {
		// Each side is moved a little, so that it lies neither in a face nor in another side.
		offset := limits[axis] - outward.Dot(origin) + 4e-6*float64(axis+2)*m.polytope.Radius()
		normal := cut.Project(outward)
		if length := normal.Len(); length > 1e-9 {
			wedge = append(wedge, polyhedron.Plane{Normal: normal.Unit(), Offset: offset / length})
		} else if offset < 0 {
			return nil, false
		}
	}
	return wedge, true
}

// usualWidth returns that of a line that suits a shot's picture.
func usualWidth(shot *scene.Shot) float64 {
	side := min(shot.Output.Height, shot.Output.Width/shot.Look.Panels())
	return max(1.1, float64(side)/480)
}

// addEdges gives a panel a polytope's edges as a shot asks for them. What a cut only touches has them in any case.
func addEdges(panel *scene.Panel, solid *scene.Solid, shot *scene.Shot) {
	look := &shot.Look.Figure
	style := scene.Line{Colour: look.EdgeColour, Width: look.EdgeWidth, Hidden: 0.7 * (1 - look.Opacity)}
	isBare := len(solid.Faces) == 0
	if look.EdgesSuit || isBare && style.Width == 0 {
		// Many edges are drawn finer, to leave room for the faces.
		style.Width = usualWidth(shot) * min(1, max(0.5, math.Pow(200/float64(len(solid.Edges)+1), 0.3)))
	}
	if style.Colour.A == 0 {
		style.Colour = color.NRGBA{22, 24, 32, 255}
		if isBare || look.Opacity < 0.5 {
			style.Colour = shot.Output.Ink()
		}
	}
	if look.HiddenEdges == config.Dashed {
		style.Dashed, style.Hidden = true, max(style.Hidden, 0.6)
	}
	if style.Width == 0 {
		return
	}
	for _, edge := range solid.Edges {
		style.From, style.To = panel.Place(edge[0]), panel.Place(edge[1])
		panel.Lines = append(panel.Lines, style)
	}
	style.Width = max(4*style.Width, 4)
	for _, dot := range solid.Dots {
		style.From, style.To = panel.Place(dot), panel.Place(dot)
		panel.Lines = append(panel.Lines, style)
	}
}
