package scene

import (
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream"
	"github.com/hypercut/hypercut/slice"
)

// Cutter filters meshes for a cut and remembers the results, so that a still or walking player pays for new bricks
// only. The zero Cutter works on one thread.
type Cutter struct {
	// Threads is the most that it may use.
	Threads int
	// Scalar keeps it from using vector instructions.
	Scalar bool
	// Filtered counts the boxes that it has looked at.
	Filtered int

	cut     slice.Cut
	filter  slice.Filter
	stamp   uint64
	shards  []shard
	pending []*stream.Mesh
	boxes   int // in pending
	stored  int // in the shards
	first   int // what the cut's first frame stored
}

// shard is one thread's results, padded to a cache line of its own.
type shard struct {
	kept []hyper.Box
	_    [40]byte
}

// stamps tells one cut's memos from another's, whichever Cutter wrote them.
var stamps atomic.Uint64

// boxesPerThread is the least work that pays for waking a thread.
const boxesPerThread = 2 << 20

// Begin starts a frame on a cut.
func (c *Cutter) Begin(cut *slice.Cut) {
	// A long walk leaves the results of bricks that are far behind.
	if *cut == c.cut && c.stored <= 4*c.first+1<<20 {
		return
	}
	c.cut, c.stamp, c.stored, c.first = *cut, stamps.Add(1), 0, 0
	c.filter.Reset(cut)
	if len(c.shards) == 0 {
		c.shards = make([]shard, max(1, c.Threads))
	}
	for i := range c.shards {
		c.shards[i].kept = c.shards[i].kept[:0]
	}
}

// Need asks for a mesh to be filtered by the next Run, unless it has been.
func (c *Cutter) Need(m *stream.Mesh) {
	if m.Memo.Stamp != c.stamp {
		m.Memo.Stamp = c.stamp
		c.pending = append(c.pending, m)
		c.boxes += len(m.Boxes)
	}
}

// NeedAll asks for every mesh of a view.
func (c *Cutter) NeedAll(v *stream.View) {
	for _, stack := range v.Stacks {
		for i := 0; stack != nil && i < len(stack.Meshes); i++ {
			if m := &stack.Meshes[i]; m.Heights != 0 {
				c.Need(m)
			}
		}
	}
}

// Run filters what was asked for, and returns how many boxes are kept for this cut so far.
func (c *Cutter) Run() int {
	if threads := min(len(c.shards), c.boxes/boxesPerThread); threads > 1 {
		var done sync.WaitGroup
		for i := range threads {
			done.Go(func() { c.run(i, c.pending[len(c.pending)*i/threads:len(c.pending)*(i+1)/threads]) })
		}
		done.Wait()
	} else {
		c.run(0, c.pending)
	}
	clear(c.pending)
	c.Filtered += c.boxes
	c.pending, c.boxes, c.stored = c.pending[:0], 0, 0
	for i := range c.shards {
		c.stored += len(c.shards[i].kept)
	}
	if c.first == 0 {
		c.first = c.stored
	}
	return c.stored
}

func (c *Cutter) run(shard int, meshes []*stream.Mesh) {
	kept := c.shards[shard].kept
	for _, m := range meshes {
		start := len(kept)
		if c.Scalar {
			kept = c.filter.AppendScalar(kept, m.Brick, m.Boxes)
		} else {
			kept = c.filter.Append(kept, m.Brick, m.Boxes)
		}
		m.Memo.Start, m.Memo.Count, m.Memo.Shard = int32(start), int32(len(kept)-start), int32(shard)
	}
	c.shards[shard].kept = kept
}

// Kept returns the boxes of a filtered mesh that the cut meets.
func (c *Cutter) Kept(m *stream.Mesh) []hyper.Box {
	return c.shards[m.Memo.Shard].kept[m.Memo.Start:][:m.Memo.Count]
}
