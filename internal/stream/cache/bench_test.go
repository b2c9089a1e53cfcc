package cache

import (
	"testing"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
	"github.com/hypercut/hypercut/terrain4d"
)

// BenchmarkColdView builds all the stacks of a view, from a terrain with nothing cached.
func BenchmarkColdView(b *testing.B) {
	pose := slice.Pose{Eye: hyper.Cell{172, 90, 108, 0}.Centre(), Angles: hyper.Angles{ZW: hyper.Radians(0.45), XW: hyper.Radians(0.45)}}
	var slab Slab
	for b.Loop() {
		builder := Builder{Source: terrain4d.New(11)}
		slab.Set(pose, 192, ExtentOf(builder.Source))
		for _, entry := range slab.Entries {
			builder.BuildFrom(Node{Key: entry.Key}, 0)
		}
	}
}
