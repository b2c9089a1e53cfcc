// Package lamps floods lamps' light through the lattice in all four axes, and keeps it in sparse 4D pages.
// Like a mesh, light is worked out once and serves every cut: the shader looks it up by lattice position.
package lamps
