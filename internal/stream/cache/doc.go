// Package cache meshes the world near a cut on worker goroutines, and caches the boxes. It never touches GL.
package cache
