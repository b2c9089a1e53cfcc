// Package mesher finds the surface of a brick of 4D cells, as boxes of hyperfaces. A mesh knows nothing of any cut,
// so it is made once and serves them all.
//
// Both meshers read a grid that holds the brick with its halo. A grid may end sooner along x, z or w: the cells
// that it holds are then meshed, with no hyperface where a neighbour is missing.
package mesher
