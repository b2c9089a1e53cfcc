// Package mesh is package mesher, with what only the program needs of it: where sight can pass through a brick.
package mesh
