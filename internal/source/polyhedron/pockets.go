package polyhedron

import (
	"slices"

	"github.com/hypercut/hypercut/internal/voxel/surface"
	"github.com/hypercut/hypercut/slice"
)

// WithoutPockets returns a boundary with its hollows filled, except for those with a point that passes a test.
func WithoutPockets(boundary []Piece, keep func(slice.Vec) bool) []Piece {
	faces := make(slice.Solid, len(boundary))
	for i, piece := range boundary {
		faces[i] = piece.Corners
	}
	var bodies, hollows, filled [][]Piece
	for _, numbers := range surface.AirShells(faces) {
		shell := make([]Piece, len(numbers))
		for i, number := range numbers {
			shell[i] = boundary[number]
		}
		switch {
		case VolumeOf(shell) > 0:
			bodies = append(bodies, shell)
		case keep(pointBefore(shell)):
			hollows = append(hollows, shell)
		default:
			filled = append(filled, shell)
		}
	}
	if len(filled) == 0 {
		return boundary
	}
	// What lay loose in a hollow goes with it.
	isBuried := func(shell []Piece) bool {
		at := pointBefore(shell)
		return slices.ContainsFunc(filled, func(hollow []Piece) bool { return encloses(hollow, at) })
	}
	return slices.Concat(slices.DeleteFunc(append(bodies, hollows...), isBuried)...)
}

// pointBefore returns a point in the air, just in front of a shell's largest piece.
func pointBefore(shell []Piece) (at slice.Vec) {
	largest := shell[0].Corners
	for _, piece := range shell {
		if piece.Corners.Area() > largest.Area() {
			largest = piece.Corners
		}
	}
	for _, corner := range largest {
		at = at.Add(corner.Scale(1 / float64(len(largest))))
	}
	return at.Add(largest.Normal().Unit().Scale(1e-3 * largest[0].Sub(at).Len()))
}

// encloses reports whether a ray from a point crosses a shell an odd number of times.
func encloses(shell []Piece, at slice.Vec) (odd bool) {
	for _, piece := range shell {
		if _, meets := piece.meet(at, askew); meets {
			odd = !odd
		}
	}
	return odd
}
