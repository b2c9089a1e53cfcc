// Package hyper holds the values of a four-dimensional voxel world: cells, points, angles, frames, bricks,
// boxes and the sources that fill them.
//
// The lattice axes are x, y, z and w, all at one scale, and y is up. Cell (i, j, k, l) is the half-open box
// [i, i+1) x [j, j+1) x [k, k+1) x [l, l+1). Frames and points come out the same, bit for bit, on every processor.
package hyper

// The lattice axes, as indices into a [Cell], [Point] or [Vec].
const (
	X = iota
	Y
	Z
	W
)
