package figure

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/canvas"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// Caption returns the lines that give a polytope's counts and volume, or none for any other figure.
func (f *Figure) Caption() []string {
	if f.Exact == nil {
		return nil
	}
	lines := []string{f.Exact.String()}
	if touched := f.Exact.TouchedVertices; touched != nil {
		lines[0] = describeTouch(len(f.Exact.TouchedFaces) > 0, len(f.Exact.Lines), len(touched))
	}
	if f.Measures != nil {
		lines = append(lines, "volume "+polytope.Rounded(f.Measures.UnitVolume))
	}
	return lines
}

// describeTouch names what a cut holds that only touches a polytope.
func describeTouch(hasFace bool, edges, vertices int) string {
	switch {
	case vertices == 1:
		return "a point"
	case vertices == 2 && edges == 1:
		return "a line"
	case hasFace && edges == vertices:
		return fmt.Sprintf("a polygon of %d sides", edges)
	}
	return fmt.Sprintf("%d edges, %d corners", edges, vertices)
}

// Notes returns the words that a shot has on its figure, laid out for a canvas of its size. Sides asks for the names of a
// projection's colours.
func (f *Figure) Notes(c *canvas.Canvas, shot *scene.Shot, blocks *block.Palette, sides bool) (notes []canvas.Note) {
	ink, margin := shot.Output.Ink(), 0.8*c.Em
	if shot.Look.Figure.Caption {
		var caption []canvas.Note
		for _, line := range f.Caption() {
			caption = append(caption, canvas.Note{Text: line, Ink: ink})
		}
		width, height := c.Stack(caption, margin, c.Height-margin)
		// It is printed too, so it can give way.
		if !f.covers(shot, margin+width, c.Height-margin-height) {
			notes = append(notes, caption...)
		}
	}
	if shot.Look.Legend && f.Exact != nil {
		key := f.key(blocks, ink, int((c.Height-2*margin)/c.LineHeight()))
		width, _ := c.Stack(key, 0, 0)
		// An SVG's reader may have a wider font.
		c.Stack(key, min(c.Width/float32(len(f.Panels)), c.Width-c.Margin)-margin-1.12*width, c.Height-margin)
		notes = append(notes, key...)
	}
	if len(f.Panels) > 1 && (sides || shot.Look.Legend) {
		kata, ana := SideColours(shot.Output)
		y := c.Height - margin - c.LineHeight()
		notes = append(notes, canvas.Note{X: 0.6 * c.Width, Y: y, Text: "kata", Ink: kata})
		notes = append(notes, canvas.Note{X: 0.87 * c.Width, Y: y, Text: "ana", Ink: ana})
	}
	return notes
}

// covers reports whether any of the solid is both left of and below a pixel.
func (f *Figure) covers(shot *scene.Shot, x, y float32) bool {
	screen := f.Screen(shot, 0)
	return slices.ContainsFunc(f.Solid.Faces, func(face scene.Face) bool {
		left, _ := polyhedron.Plane{Normal: slice.Vec{1, 0, 0}, Offset: float64(x)}.Split(screen.Face(&f.Panels[0], &face), 0)
		below, _ := polyhedron.Plane{Normal: slice.Vec{0, -1, 0}, Offset: -float64(y)}.Split(left, 0)
		return below != nil
	})
}

// key returns up to some rows, which say what facets each colour of the section stands for.
func (f *Figure) key(blocks *block.Palette, ink color.NRGBA, most int) (rows []canvas.Note) {
	facets := map[hyper.Block][]int32{}
	for _, piece := range f.Pieces {
		if piece.Number != polyhedron.Cap {
			b := f.Exact.Block(piece.Number)
			facets[b] = append(facets[b], piece.Number)
		}
	}
	for b := range facets {
		slices.Sort(facets[b])
		facets[b] = slices.Compact(facets[b])
	}
	colours := slices.Sorted(maps.Keys(facets))
	p, all := f.Exact.Polytope(), slices.Concat(slices.Collect(maps.Values(facets))...)
	// What all the rows have in common is said once.
	common := kindOf(p, all)
	if common != "" {
		rows = append(rows, canvas.Note{Text: common, Ink: ink})
	}
	const mostListed = 3
	lists := !slices.ContainsFunc(colours, func(b hyper.Block) bool { return len(facets[b]) > mostListed })
	for i, b := range colours {
		if len(rows) == most-1 && i < len(colours)-1 {
			return append(rows, canvas.Note{Text: fmt.Sprintf("and %d more colours", len(colours)-i), Ink: ink})
		}
		text := nameFacets(facets[b], lists)
		if layer, isLayered := f.Exact.Layer(facets[b][0]); isLayered {
			text = fmt.Sprintf("layer %d: %s", layer+1, text)
		}
		if kind := kindOf(p, facets[b]); kind != common {
			text += ": " + kind
		}
		rows = append(rows, canvas.Note{Text: text, Ink: ink, Swatch: blocks[b].Light.NRGBA()})
	}
	return rows
}

// nameFacets lists some by their numbers, which count from 1, or else says how many they are.
func nameFacets(facets []int32, list bool) string {
	noun := "facets"
	if len(facets) == 1 {
		noun = "facet"
	}
	if !list {
		return fmt.Sprint(len(facets), " ", noun)
	}
	var numbers []string
	for _, facet := range facets {
		numbers = append(numbers, fmt.Sprint(facet+1))
	}
	return noun + " " + strings.Join(numbers, ", ")
}

// kindOf returns that of some facets, or nothing unless they have just one.
func kindOf(p *polytope.Polytope, facets []int32) (kind string) {
	for i, facet := range facets {
		own := p.Kind(facet)
		if i > 0 && own != kind {
			return ""
		}
		kind = own
	}
	return kind
}

// DescribeFacet names one of a polytope's by its number and its kind.
func DescribeFacet(p *polytope.Polytope, facet int32) string {
	return nameFacets([]int32{facet}, true) + ": " + p.Kind(facet)
}
