package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
)

// Open reports whether the straight line between two points, with its ends, meets no solid cell. It reads the true
// cells, whatever shape is drawn.
func (s *Space) Open(from, to hyper.Point) bool {
	_, hit := s.FirstSolid(from, to)
	return !hit
}

// FirstSolid returns the share of the straight line between two points that comes before its first solid cell, and
// reports whether it meets one.
func (s *Space) FirstSolid(from, to hyper.Point) (share float64, hit bool) {
	cell, last := from.Cell(), to.Cell()
	for !s.At(cell).Opaque() {
		s.Work++
		if cell == last {
			return 1, false
		}
		// The line changes one coordinate at a time, even at a tie, so it cannot slip between cells that share only an edge.
		axis := 0
		share = math.Inf(1)
		for a := range cell {
			if cell[a] == last[a] {
				continue
			}
			boundary := hyper.Fixed(cell[a]) * hyper.Unit
			if last[a] > cell[a] {
				boundary += hyper.Unit
			}
			crossing := float64(boundary-from[a]) / float64(to[a]-from[a])
			if crossing < share {
				axis = a
				share = crossing
			}
		}
		if last[axis] > cell[axis] {
			cell[axis]++
		} else {
			cell[axis]--
		}
	}
	return share, true
}

// passable reports whether the eye can go straight between two points, through gaps that are high enough for a body.
func (s *Space) passable(from, to hyper.Point) bool {
	if !s.Open(from, to) {
		return false
	}
	// A body that changes its height crosses at the greater one, as it does at a step.
	knees := max(from[hyper.Y], to[hyper.Y]) - hyper.Unit
	if s.Open(atHeight(from, knees), atHeight(to, knees)) {
		return true
	}
	return s.Open(atHeight(from, from[hyper.Y]+hyper.Unit), atHeight(to, to[hyper.Y]+hyper.Unit))
}

func atHeight(p hyper.Point, y hyper.Fixed) hyper.Point {
	p[hyper.Y] = y
	return p
}
