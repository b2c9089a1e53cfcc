package polytope

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/base/parse"
	"github.com/hypercut/hypercut/internal/source/polyhedron"
	"github.com/hypercut/hypercut/slice"
)

// Section is the polyhedron in which a cut meets a polytope, in the cut's own coordinates. No lattice cells are involved.
type Section struct {
	// Pieces cover the faces, and have the numbers of the polytope's cells. A convex section's are its faces, and face outward.
	Pieces []polyhedron.Piece
	// Lines are its edges.
	Lines [][2]slice.Vec
	Counts

	// A cut that only touches the polytope has no solid, but may hold some of its vertices, edges and faces.
	TouchedVertices []slice.Vec
	TouchedFaces    []polyhedron.Piece

	of  *Polytope
	cut slice.Cut
	// crossed is nil if the polytope is convex.
	crossed *polyhedron.Polyhedron
	// layers is nil unless it is coloured by layers.
	layers []int
}

// Counts are of a section's parts. Where faces cross, no edge or corner is counted.
type Counts struct {
	Faces   int `json:"faces"`
	Edges   int `json:"edges"`
	Corners int `json:"corners"`
}

func (c Counts) String() string {
	return fmt.Sprintf("%d faces, %d edges, %d corners", c.Faces, c.Edges, c.Corners)
}

// Measures are a section's counts, and its volume in cubic cells and in the shape's own unit of length.
type Measures struct {
	Counts
	Volume     float64 `json:"volume"`
	UnitVolume float64 `json:"unit_volume"`
}

func (m Measures) String() string { return fmt.Sprintf("%v, volume %s", m.Counts, Rounded(m.Volume)) }

// Rounded writes a volume with the six digits that a cut's normal has. A larger whole number keeps all of its digits, since
// zeros in place of the last would look exact.
func Rounded(volume float64) string {
	if math.Round(volume) >= 1e5 {
		return parse.Plain(math.Round(volume))
	}
	return parse.Plain(withDigits(volume, 6))
}

// Measure returns the section's measures.
func (s *Section) Measure(ctx context.Context) (Measures, error) {
	volume, err := s.Volume(ctx)
	scale := s.of.scale
	// The digits past these are only those of the arithmetic.
	const digits = 12
	return Measures{s.Counts, withDigits(volume, digits), withDigits(volume/(scale*scale*scale), digits)}, err
}

func withDigits(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// Polyhedron returns the section as a surface that can be cut.
func (s *Section) Polyhedron() *polyhedron.Polyhedron {
	if s.crossed != nil {
		return s.crossed
	}
	return s.PolyhedronOf(s.Pieces)
}

// PolyhedronOf returns the surface that the pieces of the section's boundary make.
func (s *Section) PolyhedronOf(boundary []polyhedron.Piece) *polyhedron.Polyhedron {
	return polyhedron.Of(boundary, s.of.tolerance())
}

// Polytope returns the one that was cut.
func (s *Section) Polytope() *Polytope { return s.of }

// tolerance is how near a cut a vertex counts as on it.
func (p *Polytope) tolerance() float64 { return 3e-6*p.radius + 1e-6 }

// Section returns the section of a polytope that has been fitted.
//
// A cut is rounded to a millionth, so one that is meant to pass through vertices just misses them, and its section has
// slivers. Vertices that are so near are taken to be on it, which gives the faces that a textbook shows.
func (p *Polytope) Section(cut slice.Cut) *Section {
	c := p.newCutter(cut.Frame(), -cut.Distance(hyper.Point{}))
	s := &Section{of: p, cut: cut}
	if p.colours == config.ByLayer {
		s.layers = p.cellLayers(cut.Frame().N)
	}
	tolerance, side := p.tolerance(), highSide(cut.Normal())
	hasTies := slices.ContainsFunc(c.heights, func(h float64) bool { return math.Abs(h) <= tolerance })
	// A cut that only touches the polytope shows what it touches, from either side.
	if !slices.ContainsFunc(c.heights, func(h float64) bool { return side*h > tolerance }) {
		side = -side
	}
	if p.convex {
		m, _ := c.cut()
		m.tidy()
		m.orient()
		if hasTies {
			m = c.withoutSlivers(m, tolerance, side)
		}
		s.Counts = m.counts()
		s.Pieces, s.Lines = m.pieces(), m.lines()
	} else {
		s.crossed = c.throughTies(tolerance, side).polyhedron()
		m := c.cutThroughVertices(tolerance, side)
		s.Counts = m.counts()
		s.Pieces = s.crossed.Skin()
		for _, edge := range s.crossed.Edges {
			s.Lines = append(s.Lines, [2]slice.Vec{edge.From, edge.To})
		}
	}
	if hasTies && len(s.Pieces) == 0 {
		c.addTouched(s, tolerance)
	}
	return s
}

// addTouched gives a section the vertices, edges and faces that are within a tolerance of the cut.
func (c *cutter) addTouched(s *Section, tolerance float64) {
	isOff := func(vertex int32) bool { return math.Abs(c.heights[vertex]) > tolerance }
	for vertex := range int32(len(c.Corners)) {
		if !isOff(vertex) {
			s.TouchedVertices = append(s.TouchedVertices, c.place(vertex))
		}
	}
	s.Lines = nil
	for _, edge := range c.Edges {
		if !isOff(edge[0]) && !isOff(edge[1]) {
			s.Lines = append(s.Lines, [2]slice.Vec{c.place(edge[0]), c.place(edge[1])})
		}
	}
	flat := polyhedron.Polyhedron{Tolerance: tolerance}
	if c.solid {
		flat.Rule = polyhedron.NonZero
	}
	for number, face := range c.faces {
		if len(c.cellsAt[number]) == 0 || slices.ContainsFunc(face, isOff) {
			continue
		}
		var corners slice.Polygon
		for _, vertex := range face {
			corners = append(corners, c.place(vertex))
		}
		flat.Add(corners, c.cellsAt[number][0])
	}
	s.TouchedFaces = flat.Skin()
}

// highSide returns 1 if a tie moves a cut along its normal, and -1 if against it, by the second law of package slice.
func highSide(normal [4]int64) float64 {
	first := slices.IndexFunc(normal[:], func(n int64) bool { return n != 0 })
	return math.Copysign(1, float64(normal[first]))
}
