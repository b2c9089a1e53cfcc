package polyhedron

import (
	"cmp"
	"math"
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// sheet is the faces that lie in one plane.
type sheet struct {
	chart
	faces []*Face
	// slack is how far its own corners may be from the plane.
	slack float64
}

// sheets groups the faces that are within some slack of one plane.
func (p *Polyhedron) sheets(slack float64) (sheets []sheet) {
	var faces []*Face
	for i := range p.Faces {
		if f := &p.Faces[i]; f.Normal != (slice.Vec{}) {
			faces = append(faces, f)
		}
	}
	slices.SortStableFunc(faces, func(a, b *Face) int { return cmp.Compare(lean(a), lean(b)) })
	const parallelWithin = 1e-3
	for _, f := range faces {
		found := false
		for i := len(sheets) - 1; i >= 0 && !found && lean(f)-lean(sheets[i].faces[0]) < parallelWithin; i-- {
			found = sheets[i].Normal.Cross(f.Normal).Len() < parallelWithin && sheets[i].warp(f) <= sheets[i].slack
			if found {
				sheets[i].faces = append(sheets[i].faces, f)
			}
		}
		if !found {
			s := sheet{chart: chartOf(Plane{f.Normal, f.Normal.Dot(f.Sides[0].From)}), faces: []*Face{f}}
			s.slack = max(slack, 2*s.warp(f))
			sheets = append(sheets, s)
		}
	}
	return sheets
}

// askew is a unit vector that suits no symmetry.
var askew = slice.Vec{0.2673, 0.5127, 0.8159}

// lean is the same for faces that are parallel, and seldom for others.
func lean(f *Face) float64 { return math.Abs(f.Normal.Dot(askew)) }

// warp returns how far a face's corners are from the sheet's plane.
func (s *sheet) warp(f *Face) (farthest float64) {
	for _, side := range f.Sides {
		farthest = max(farthest, math.Abs(s.Height(side.From)), math.Abs(s.Height(side.To)))
	}
	return farthest
}

// outline returns the sides of some of the sheet's faces, as changes of the winding below it.
func (s *sheet) outline(faces ...*Face) (segments []segment) {
	for _, f := range faces {
		for _, side := range f.Sides {
			segments = s.appendSegment(segments, side, winding{below: side.Weight})
		}
	}
	return segments
}

// divide calls visit with the pieces of the sheet that have the inside on just one side, by the windings that some
// segments give. They face away from the inside.
func (s *sheet) divide(p *Polyhedron, segments []segment, visit func(Piece)) {
	outlines := make([][]segment, len(s.faces))
	for i, f := range s.faces {
		outlines[i] = s.outline(f)
	}
	d := divider{rule: p.Rule, tolerance: p.Tolerance}
	d.visit = func(polygon []point, within point, w winding) {
		covering := 0
		for covering < len(s.faces)-1 && !p.Rule.holds(windingAt(within, outlines[covering]).below) {
			covering++
		}
		visit(Piece{s.lift(polygon, p.Rule.holds(w.above)), s.faces[covering].Number})
	}
	d.start(boxAbout(slices.Concat(outlines...)), segments)
}

// Skin returns what the faces cover. Each piece may face either way, and may lie partly or wholly inside the solid, so
// they are fit to be drawn but not to be measured.
func (p *Polyhedron) Skin() (pieces []Piece) {
	for _, s := range p.sheets(p.Tolerance + p.Noise) {
		s.divide(p, s.outline(s.faces...), func(piece Piece) { pieces = append(pieces, piece) })
	}
	return pieces
}
