// Package mesher finds the surface of a brick of 4D cells, as boxes of hyperfaces. A mesh knows nothing of any cut,
// so it is made once and serves them all.
//
// Both meshers read a grid that holds the brick with its halo. A grid may end sooner along x, z or w: the cells
// that it holds are then meshed, with no hyperface where a neighbour is missing.
package mesher

import (
	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/mesh"
)

// Mesher holds the working memory of the greedy mesher. The zero value is ready; use one for each goroutine.
type Mesher struct{ greedy mesh.Mesher }

// Greedy appends the brick's surface to dst, with like hyperfaces merged along y, then x, z and w.
func (m *Mesher) Greedy(dst []hyper.Box, g *hyper.Grid, brick hyper.Brick) []hyper.Box {
	return m.greedy.Greedy(dst, g, brick)
}

// Naive appends the same surface with a box for each hyperface.
func Naive(dst []hyper.Box, g *hyper.Grid, brick hyper.Brick) []hyper.Box {
	return mesh.Naive(dst, g, brick)
}
