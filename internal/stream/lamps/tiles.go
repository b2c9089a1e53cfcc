package lamps

import (
	"unsafe"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

const (
	tileSide   = 4
	tileHeight = 32
)

// tile has a bit for each cell that light can pass. A word is a column, and they run x fastest, then z and w.
type tile [tileSide * tileSide * tileSide]uint32

func (t *tile) bytes() int { return int(unsafe.Sizeof(*t)) + 64 }

// tileOf returns the lowest cell of the tile that holds c.
func tileOf(c hyper.Cell) hyper.Cell {
	return hyper.Cell{c[0] &^ (tileSide - 1), c[1] &^ (tileHeight - 1), c[2] &^ (tileSide - 1), c[3] &^ (tileSide - 1)}
}

// tilesOf yields the lowest cells of the tiles that hold a region.
func tilesOf(r hyper.Region) func(func(hyper.Cell) bool) {
	return func(yield func(hyper.Cell) bool) {
		first := tileOf(r.Min)
		for w := first[hyper.W]; w < r.Max[hyper.W]; w += tileSide {
			for z := first[hyper.Z]; z < r.Max[hyper.Z]; z += tileSide {
				for x := first[hyper.X]; x < r.Max[hyper.X]; x += tileSide {
					for y := first[hyper.Y]; y < r.Max[hyper.Y]; y += tileHeight {
						if !yield(hyper.Cell{x, y, z, w}) {
							return
						}
					}
				}
			}
		}
	}
}

func tileRegion(corner hyper.Cell) hyper.Region {
	return hyper.Region{Min: corner, Max: corner.Add(hyper.Cell{tileSide, tileHeight, tileSide, tileSide})}
}

// readTile asks the world for a tile.
func (w *worker) readTile(corner hyper.Cell) *tile {
	w.cells.Load(w.world, tileRegion(corner))
	t := new(tile)
	for i := range t {
		var open uint32
		for y, b := range w.cells.Cells[i*tileHeight:][:tileHeight] {
			// A difference is negative for the blocks that light passes, which spares a branch.
			open |= (uint32(b) - uint32(hyper.Water+1) | (uint32(b^block.Glass) - 1)) >> 31 << (y & 31)
		}
		t[i] = open
	}
	return t
}

// readOpen sets a bit for each open cell of a region that is at most 32 high, counted from its foot. The columns run
// x fastest, then z and w. Those that are out of reach of near may be left 0.
func (w *worker) readOpen(r, near hyper.Region) []uint32 {
	size := r.Size()
	open := w.open[:size[hyper.X]*size[hyper.Z]*size[hyper.W]]
	clear(open)
	heights := uint32(1<<size[hyper.Y] - 1)
	for corner := range tilesOf(r) {
		if gapSquared(tileRegion(corner), near) >= Reach*Reach {
			continue
		}
		t := w.tiles.get(corner, func() *tile { return w.readTile(corner) })
		at := corner.Sub(r.Min)
		shift := (tileHeight - at[hyper.Y]) & 63
		first := max(-at[hyper.X], 0)
		last := min(size[hyper.X]-at[hyper.X], tileSide)
		for k := max(-at[hyper.W], 0); k < min(size[hyper.W]-at[hyper.W], tileSide); k++ {
			for j := max(-at[hyper.Z], 0); j < min(size[hyper.Z]-at[hyper.Z], tileSide); j++ {
				row := ((at[hyper.W]+k)*size[hyper.Z]+at[hyper.Z]+j)*size[hyper.X] + at[hyper.X]
				for i := first; i < last; i++ {
					open[row+i] |= uint32(uint64(t[(k*tileSide+j)*tileSide+i])<<tileHeight>>shift) & heights
				}
			}
		}
	}
	return open
}

// gap returns how far a coordinate is from the nearest of those from low up to, but without, high.
func gap(v, low, high int64) int64 { return max(low-v, v+1-high, 0) }

// gaps returns how far apart the nearest cells of two regions are along each axis.
func gaps(a, b hyper.Region) (d hyper.Cell) {
	for i := range d {
		d[i] = max(a.Min[i]+1-b.Max[i], b.Min[i]+1-a.Max[i], 0)
	}
	return d
}

// gapSquared is for regions that are near each other, or it would overflow.
func gapSquared(a, b hyper.Region) int64 {
	d := gaps(a, b)
	return d[0]*d[0] + d[1]*d[1] + d[2]*d[2] + d[3]*d[3]
}

// grow returns a region with n more cells on every side.
func grow(r hyper.Region, n int64) hyper.Region {
	margin := hyper.Cell{n, n, n, n}
	return hyper.Region{Min: r.Min.Sub(margin), Max: r.Max.Add(margin)}
}
