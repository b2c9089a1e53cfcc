// Package lamps floods lamps' light through the lattice in all four axes, and keeps it in sparse 4D pages.
// Like a mesh, light is worked out once and serves every cut: the shader looks it up by lattice position.
//
// Work starts from the pages that a cut shows. Each asks the groups of lamps in reach, nearest first, and a group is
// flooded only if it might be the brightest somewhere. A flood costs the same for one lamp as for thousands, so the
// work is bounded by the lit volume.
package lamps
