package cache

import (
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// Shares is how many steps a blend between two levels has: one for each of 2 by 2 pixels. A wider pattern shows as dots.
const Shares = 4

// Patch is a stack that is drawn.
type Patch struct {
	Stack *Stack
	// Each pixel has a number below Shares, and shows the patch if that is from From up to To. For any one number, the
	// patches fill the view without overlap.
	From, To uint8
	// Near is set if it is drawn as a part of the View, and Seamed if a finer patch may be beside it.
	Near, Seamed bool
}

// WarmPatches is [Warm] for some patches, with their ground if that is asked for.
//
//go:noinline
func WarmPatches(patches []Patch, ground bool) (sum uint64) {
	for i := range patches {
		if p := &patches[i]; !p.Near {
			sum += p.Stack.ID + p.Stack.few[0].Heights + uint64(p.Stack.Level)
		}
	}
	for i := 0; i < len(patches) && ground; i++ {
		for w := range patches[i].Stack.Ground {
			sum += uint64(patches[i].Stack.Ground[w][0][0])
		}
	}
	return sum
}

// FarView chooses which level shows at each place of a cut: the finest that is in reach and has arrived.
type FarView struct {
	// Patches are by level. Within a level, none can hide an earlier one.
	Patches [detail.Levels][]Patch
	// Horizon is the distance within which some level shows everywhere.
	Horizon float64
	// Version changes whenever anything above does. No other FarView has the same.
	Version uint64

	tree   tree
	states []state // by branch
	// shown follows what has arrived, up to full. It falls at once and rises gently, so that a level blends in.
	shown, arrived, full reaches

	request      farRequest
	built, epoch int
	missing      bool
}

var lastVersion atomic.Uint64

// farRequest is what a tree is made from.
type farRequest struct {
	from   *Stream
	pose   slice.Pose
	radius float64
	far    Far
}

// state is what is known of a branch.
type state struct {
	stack *Stack
	// gaps is set if a child has no stack, and no children of its own to fill it.
	gaps bool
	// The children get the pixels whose numbers are below passed.
	passed uint8
}

// Update brings the view up to a pose and to what the stream has made, dt seconds after the last call.
func (v *FarView) Update(s *Stream, pose slice.Pose, radius float64, far Far, dt float64) {
	stats := s.Stats()
	request := farRequest{s, pose, radius, far}
	moved := request != v.request || v.epoch != stats.Epoch
	grown := v.missing && v.built != stats.Built
	if !moved && !grown && v.shown == v.arrived {
		return
	}
	v.request = request
	v.built, v.epoch = stats.Built, stats.Epoch
	if moved {
		v.full = far.reaches(radius, pose.Angles)
		v.tree.set(pose, far.top(), far.Distance, &v.full, ExtentOf(s.source))
		clear(v.states)
		v.states = slices.Grow(v.states[:0], len(v.tree.branches))[:len(v.tree.branches)]
	}
	if moved || grown {
		v.resolve(s)
	}
	for level, arrived := range v.arrived {
		v.shown[level] = Ease(v.shown[level], arrived, v.full[level], dt)
	}
	v.share()
	v.Version = lastVersion.Add(1)
}

// Settled is a time in which all easing ends.
const Settled = 1e9

// Ease returns the next radius out to which something shows. It draws in at once to what has arrived, and lets out over
// about a second.
func Ease(shown, arrived, full, dt float64) float64 {
	if shown >= arrived {
		return arrived
	}
	return min(arrived, shown+dt*(full/4+3*(arrived-shown)))
}

// Detail returns the distance within which the world's own cells show.
func (v *FarView) Detail() float64 { return v.shown[0] }

// IsComplete reports whether every level shows as far as it ever will.
func (v *FarView) IsComplete() bool { return v.shown == v.full && v.Horizon == v.request.far.Distance }

// resolve finds the stacks that have arrived, and how far that lets each level reach.
func (v *FarView) resolve(s *Stream) {
	branches := v.tree.branches
	v.missing = false
	s.mu.Lock()
	var slots [overlapped]*slot
	for first := 0; first < len(branches); first += len(slots) {
		some := branches[first:min(first+len(slots), len(branches))]
		for i := range some {
			slots[i] = s.stacks.slotOf(some[i].Node)
		}
		for i := range some {
			st, from := &v.states[first+i], slots[i].outline.From
			if st.stack == nil && (from == 0 || from <= v.tree.needs(some[i].Node)) {
				st.stack = slots[i].stack
			}
			st.gaps = false
			v.missing = v.missing || st.stack == nil
		}
	}
	s.mu.Unlock()

	v.arrived = v.full
	for i := len(branches) - 1; i >= 0; i-- {
		b, st := &branches[i], &v.states[i]
		isFilled := st.stack != nil || b.split && !st.gaps
		if !isFilled && b.parent >= 0 {
			v.states[b.parent].gaps = true
		}
		if st.gaps && st.stack != nil {
			v.arrived[b.Level-1] = min(v.arrived[b.Level-1], float64(b.distance)/(1+blendShare))
		}
	}
	for level := len(v.arrived) - 2; level >= 0; level-- {
		v.arrived[level] = min(v.arrived[level], v.arrived[level+1])
	}
}

// share makes the patches: each branch keeps some of the pixels that its parent passes on, and passes on the rest.
func (v *FarView) share() {
	for level := range v.Patches {
		clear(v.Patches[level])
		v.Patches[level] = v.Patches[level][:0]
	}
	v.Horizon = v.request.far.Distance
	for i := range v.tree.branches {
		b, st := &v.tree.branches[i], &v.states[i]
		given := uint8(Shares)
		if b.parent >= 0 {
			given = v.states[b.parent].passed
		}
		st.passed = min(given, v.childrenShare(b, st))
		switch {
		case st.passed == given:
		case st.stack == nil:
			v.Horizon = min(v.Horizon, float64(b.distance))
		default:
			patch := Patch{Stack: st.stack, From: st.passed, To: given}
			patch.Near = b.Level == 0 && given == Shares && v.IsNear(b.Key)
			patch.Seamed = b.Level > 0 && float64(b.distance) < v.shown[b.Level-1]*(1+blendShare)+stackSide(b.Level)
			v.Patches[b.Level] = append(v.Patches[b.Level], patch)
		}
	}
}

// childrenShare returns how many of the pixels' numbers a branch would leave to its children.
func (v *FarView) childrenShare(b *branch, st *state) uint8 {
	if !b.split {
		return 0
	}
	reach := v.shown[b.Level-1]
	past := float64(b.distance) - reach
	switch {
	case st.stack == nil || past < 0:
		return Shares
	case st.gaps || past >= reach*blendShare:
		return 0
	}
	return uint8(math.Round(Shares * (1 - past/(reach*blendShare))))
}

// IsNear reports whether one of the world's own stacks is drawn as a part of the View: whole, with all its effects.
func (v *FarView) IsNear(key Key) bool {
	// A stack whose middle is within the radius is certainly in the View.
	eye, radius := &v.request.pose.Eye, v.request.radius
	x, z, w := middleOf(key[0], eye[hyper.X]), middleOf(key[1], eye[hyper.Z]), middleOf(key[2], eye[hyper.W])
	return float64(x*x)+float64(z*z)+float64(w*w) < radius*radius && float64(v.tree.distanceTo(NodeOf(key, 1))) < v.shown[0]
}

// Shows reports whether a stack is one of the patches.
func (v *FarView) Shows(node Node) bool {
	return slices.ContainsFunc(v.Patches[node.Level], func(p Patch) bool { return p.Stack.Node == node })
}

// Await gives the workers a moment after a jump, to close the horizon and reach the eye. That takes few stacks, and a frame
// that is a little late is better than one with no land, or with slabs underfoot.
func (v *FarView) Await() {
	const patience, poll = 80 * time.Millisecond, 2 * time.Millisecond
	r := v.request
	isLost := func() bool { return v.Horizon < r.far.Distance || v.arrived[0] < hyper.BrickSide }
	if !isLost() {
		return
	}
	r.from.hurry()
	for start := time.Now(); isLost() && time.Since(start) < patience; {
		time.Sleep(poll)
		// There is nothing to blend from.
		v.Update(r.from, r.pose, r.radius, r.far, Settled)
	}
}
