// Package slice cuts the 4D lattice with a hyperplane.
//
// A [Cut] is held in integers, and these laws hold exactly, at any distance from the origin:
//
//  1. No ties. No lattice corner lies on a cut, so every cell, box and edge is either met or missed.
//  2. One layer. A cut through a lattice plane shows the layer of cells on its high side, whichever way the normal
//     points.
//  3. Turning pivots on the eye, and reverses.
//  4. Travel keeps the angles, and reverses.
//  5. Walking keeps the cut.
package slice
