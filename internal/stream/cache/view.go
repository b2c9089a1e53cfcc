package cache

import (
	"slices"

	"github.com/hypercut/hypercut/slice"
)

// View is the stacks of one cut that have arrived.
type View struct {
	Slab
	// Stacks[i] is the stack of Entries[i], or nil if it is not there yet.
	Stacks []*Stack
	// Complete is the radius within which none is missing.
	Complete float64
	// Whole asks for stacks that are known at all heights, as those of a goal's flanks are.
	Whole bool
	// Version changes whenever anything above does.
	Version uint64

	from         *Stream
	built, epoch int
}

// Update brings the view up to a pose, and to what the stream has made since the last call.
func (v *View) Update(s *Stream, pose slice.Pose, radius float64) {
	stats := s.Stats()
	moved := v.from != s || v.epoch != stats.Epoch || v.Pose != pose || v.Radius != radius
	if !moved && (v.Complete == radius || v.built == stats.Built) {
		return
	}
	if moved {
		v.Set(pose, radius, ExtentOf(s.source))
		clear(v.Stacks)
		v.Stacks = slices.Grow(v.Stacks[:0], len(v.Entries))[:len(v.Entries)]
	}
	v.from = s
	v.built = stats.Built
	v.epoch = stats.Epoch
	v.Complete = s.Resolve(&v.Slab, v.Stacks, v.Whole)
	v.Version++
}
