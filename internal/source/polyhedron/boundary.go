package polyhedron

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/slice"
)

// The limits of the work on a boundary. Each face is tried against every other.
const (
	MaxFaces  = 50_000
	MaxPieces = 1_000_000
)

var errTooManyPieces = fmt.Errorf("the section's faces cut each other into more than %d pieces, which is the limit; "+
	"--fill solid leaves far fewer", MaxPieces)

// Boundary returns the pieces that lie between the inside and the outside, facing outward.
func (p *Polyhedron) Boundary(ctx context.Context) ([]Piece, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p, sheets := p.forMeasuring()
	bySheet := make([][]Piece, len(sheets))
	var count atomic.Int64
	err := p.eachPiece(ctx, sheets, func(sheet int, piece Piece) {
		if count.Add(1) > MaxPieces {
			stop(errTooManyPieces)
			return
		}
		bySheet[sheet] = append(bySheet[sheet], piece)
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(bySheet...), nil
}

// Volume returns what the boundary encloses. It keeps no pieces, so there may be any number.
func (p *Polyhedron) Volume(ctx context.Context) (volume float64, err error) {
	p, sheets := p.forMeasuring()
	bySheet := make([]float64, len(sheets))
	err = p.eachPiece(ctx, sheets, func(sheet int, piece Piece) { bySheet[sheet] += cone(piece.Corners, p.Faces[0].Sides[0].From) })
	for _, part := range bySheet {
		volume += part
	}
	return max(volume, 0), err
}

// eachPiece calls visit with the boundary's pieces, from several goroutines but from one for each sheet.
func (p *Polyhedron) eachPiece(ctx context.Context, sheets []sheet, visit func(sheet int, piece Piece)) error {
	if len(p.Faces) > MaxFaces {
		return fmt.Errorf("the section has %d flat parts, and the limit for measuring or exporting one that is not convex is %d; "+
			"--smooth still draws it", len(p.Faces), MaxFaces)
	}
	balls := p.balls()
	parallel.For(len(sheets), func(i int) {
		if ctx.Err() == nil {
			s := &sheets[i]
			s.divide(p, p.traces(s, balls), func(piece Piece) { visit(i, piece) })
		}
	})
	return context.Cause(ctx)
}

// ball holds a face.
type ball struct {
	centre slice.Vec
	radius float64
}

func (p *Polyhedron) balls() []ball {
	balls := make([]ball, len(p.Faces))
	for i, f := range p.Faces {
		b := &balls[i]
		b.centre = f.Sides[0].From
		for _, side := range f.Sides {
			b.radius = max(b.radius, side.From.Sub(b.centre).Len(), side.To.Sub(b.centre).Len())
		}
	}
	return balls
}

// traces returns where the faces cross the planes just below and just above a sheet's. Only its own corners lie between the
// two. If all that are near did, a face that is nearly in the plane would be counted here as well as in its own sheet.
func (p *Polyhedron) traces(s *sheet, balls []ball) (segments []segment) {
	own := map[slice.Vec]bool{}
	for _, f := range s.faces {
		for _, side := range f.Sides {
			own[side.From], own[side.To] = true, true
		}
	}
	height := func(corner slice.Vec) float64 {
		h := s.Height(corner)
		if math.Abs(h) <= s.slack && own[corner] {
			return 0
		}
		return h
	}
	var marks []Mark
	var sides []Side
	for i := range p.Faces {
		if math.Abs(s.Height(balls[i].centre)) > balls[i].radius+s.slack {
			continue
		}
		f := &p.Faces[i]
		add := func(tiesAbove bool, share winding) {
			marks = f.appendMarks(marks[:0], height, tiesAbove)
			sides = p.Rule.AppendSides(sides[:0], marks)
			for _, side := range sides {
				segments = s.appendSegment(segments, side, winding{share.below * side.Weight, share.above * side.Weight})
			}
		}
		if slices.ContainsFunc(f.Sides, func(side Side) bool { return height(side.From) == 0 || height(side.To) == 0 }) {
			add(true, winding{below: 1})
			add(false, winding{above: 1})
		} else {
			add(true, winding{1, 1})
		}
	}
	return segments
}

// appendMarks adds where a face's outline crosses a plane, given heights over that. A height of 0 counts as above, or as below.
func (f *Face) appendMarks(marks []Mark, height func(slice.Vec) float64, tiesAbove bool) []Mark {
	isAbove := func(h float64) bool { return h > 0 || h == 0 && tiesAbove }
	for _, side := range f.Sides {
		from, to := height(side.From), height(side.To)
		if isAbove(from) == isAbove(to) {
			continue
		}
		mark := Mark{side.From.Add(side.To.Sub(side.From).Scale(from / (from - to))), side.Weight}
		if isAbove(from) {
			mark.Step = -side.Weight
		}
		marks = append(marks, mark)
	}
	return marks
}

// exactly is how near a plane a corner is, as a share of the tolerance, if only the arithmetic has rounded it.
const exactly = 1e-4

// forMeasuring returns the surface with its sheets. The noise is ignored unless that might change which face is in front of
// which, and then each face is made of triangles, which are flat whatever their corners.
func (p *Polyhedron) forMeasuring() (*Polyhedron, []sheet) {
	least := exactly * p.Tolerance
	sheets := p.sheets(least + p.Noise)
	if p.Noise < least || !areDelicate(sheets, p.Noise) {
		return p, sheets
	}
	flat := &Polyhedron{Rule: p.Rule, Tolerance: p.Tolerance}
	for _, f := range p.Faces {
		hub := f.Sides[0].From
		for _, side := range f.Sides {
			triangle := Face{Sides: []Side{{hub, side.From, side.Weight}, side, {side.To, hub, side.Weight}}, Number: f.Number}
			width := side.From.Sub(hub).Len() + side.To.Sub(hub).Len()
			if normal := (slice.Polygon{hub, side.From, side.To}).Normal(); normal.Len() > least*width {
				triangle.Normal = normal.Unit()
			}
			flat.Faces = append(flat.Faces, triangle)
		}
	}
	return flat, flat.sheets(least)
}

// areDelicate reports whether a sheet is far from flat, or grazes another.
func areDelicate(sheets []sheet, noise float64) bool {
	const grazing = 0.05
	for i := range sheets {
		s := &sheets[i]
		if s.slack > 20*noise {
			return true
		}
		for k := i - 1; k >= 0 && lean(s.faces[0])-lean(sheets[k].faces[0]) < grazing; k-- {
			other := &sheets[k]
			if s.Normal.Cross(other.Normal).Len() < grazing && (s.isNear(other) || other.isNear(s)) {
				return true
			}
		}
	}
	return false
}

// isNear reports whether another sheet has a corner close to this one's plane.
func (s *sheet) isNear(other *sheet) bool {
	isClose := func(side Side) bool { return math.Abs(s.Height(side.From)) < 4*(s.slack+other.slack) }
	return slices.ContainsFunc(other.faces, func(f *Face) bool { return slices.ContainsFunc(f.Sides, isClose) })
}
