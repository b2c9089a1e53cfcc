// Package traits asks a source what it may know of itself besides its cells.
package traits

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// Bounded is a source that may be finite.
type Bounded interface {
	// Bounds returns a region outside which all is air, if there is one.
	Bounds() (hyper.Region, bool)
}

// Coloured is a source that may have blocks of its own.
type Coloured interface{ Blocks() *block.Palette }

// Roofed is a source that can tell where it is all air, for less than its cells cost.
type Roofed interface {
	// Ceiling returns a height from which all is air in a region's columns.
	Ceiling(hyper.Region) int64
}

// Ceiling returns a height from which a source is all air in a region's columns.
func Ceiling(src hyper.Source, r hyper.Region) int64 {
	switch src := src.(type) {
	case Roofed:
		return src.Ceiling(r)
	case *terrain4d.Terrain:
		return terrain4d.Ceiling(src, r)
	}
	return math.MaxInt64
}

// Bounds returns a region outside which a source is all air, if it knows one.
func Bounds(src hyper.Source) (hyper.Region, bool) {
	if b, ok := src.(Bounded); ok {
		return b.Bounds()
	}
	return hyper.Region{}, false
}

// Blocks returns what a source's blocks look like.
func Blocks(src hyper.Source) *block.Palette {
	if c, ok := src.(Coloured); ok {
		return c.Blocks()
	}
	return &block.Table
}

// InCut returns a box of a cut's coordinates that holds all of a region that the cut can meet.
func InCut(cut *slice.Cut, r hyper.Region) (low, high slice.Vec) {
	low = cut.To3D(r.Min.Corner())
	high = low
	for a, n := range r.Size() {
		var edge hyper.Vec
		edge[a] = float64(n)
		for i, v := range cut.Project(edge) {
			low[i], high[i] = low[i]+min(v, 0), high[i]+max(v, 0)
		}
	}
	return low, high
}
