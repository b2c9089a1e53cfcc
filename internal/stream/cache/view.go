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
	// Outlines are theirs, or zero.
	Outlines []Outline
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
		v.Outlines = slices.Grow(v.Outlines[:0], len(v.Entries))[:len(v.Entries)]
	}
	v.from = s
	v.built = stats.Built
	v.epoch = stats.Epoch
	v.resolve()
	v.Version++
}

// resolve finds the stacks that it lacks among those that are cached.
func (v *View) resolve() {
	s := v.from
	s.mu.Lock()
	defer s.mu.Unlock()
	v.Complete = v.Radius
	var slots [overlapped]*slot
	for first := 0; first < len(v.Entries); first += len(slots) {
		entries := v.Entries[first:min(first+len(slots), len(v.Entries))]
		s.stacks.slotsOf(slots[:], entries)
		for i := range entries {
			at, found := first+i, slots[i]
			switch {
			case v.Stacks[at] != nil:
			case found.stack != nil && found.outline.From <= entries[i].needs(v.Whole):
				v.Stacks[at], v.Outlines[at] = found.stack, found.outline
			default:
				v.Outlines[at] = Outline{}
				v.Complete = min(v.Complete, float64(entries[i].Distance))
			}
		}
	}
}
