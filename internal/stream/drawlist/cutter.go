package drawlist

import (
	"sync"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
	"github.com/hypercut/hypercut/slice"
)

// Cutter filters meshes for a cut and remembers the results, so that a still or walking player pays for new bricks
// only. The zero Cutter works on one thread.
type Cutter struct {
	// Threads is the most that it may use.
	Threads int
	// Scalar makes it use the filter's plain twin.
	Scalar bool
	// Filtered counts the meshes that it has looked at.
	Filtered int

	cut     slice.Cut
	stamp   uint64
	done    sync.WaitGroup
	shards  []shard
	pending []boxfilter.Mesh
	memos   []*cache.Memo // of those
	bytes   int           // in pending
	stored  int           // in the shards
	first   int           // what the cut's first frame stored
}

// shard is one thread's filter and results.
type shard struct {
	kept   []hyper.Box
	filter boxfilter.Filter
}

// stamps tells one cut's memos from another's, whichever Cutter wrote them.
var stamps atomic.Uint64

// bytesPerThread is the least work that pays for waking a thread.
const bytesPerThread = 12 << 20

// Begin starts a frame on a cut.
func (c *Cutter) Begin(cut *slice.Cut) {
	// A long walk leaves the results of bricks that are far behind.
	if *cut == c.cut && c.stored <= 4*c.first+1<<20 {
		return
	}
	c.cut, c.stamp, c.stored, c.first = *cut, stamps.Add(1), 0, 0
	if len(c.shards) == 0 {
		c.shards = make([]shard, max(1, c.Threads))
	}
	for i := range c.shards {
		c.shards[i].kept = c.shards[i].kept[:0]
	}
}

// Need asks for a mesh to be filtered by the next Run, unless it has been.
func (c *Cutter) Need(m *cache.Mesh) {
	if m.Memo.Stamp != c.stamp {
		m.Memo.Stamp = c.stamp
		c.pending, c.memos = append(c.pending, boxfilter.Mesh{Brick: m.Brick, Boxes: m.Boxes}), append(c.memos, &m.Memo)
		c.bytes += len(m.Boxes) * boxfilter.GroupBytes
	}
}

// NeedAll asks for every mesh of a view.
func (c *Cutter) NeedAll(v *cache.View) {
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
	if threads := min(len(c.shards), c.bytes/bytesPerThread); threads > 1 {
		for i := range threads {
			c.done.Go(crash.Guarded(func() { c.run(i, len(c.pending)*i/threads, len(c.pending)*(i+1)/threads) }))
		}
		c.done.Wait()
	} else {
		c.run(0, 0, len(c.pending))
	}
	clear(c.pending)
	clear(c.memos)
	c.Filtered += len(c.pending)
	c.pending, c.memos, c.bytes, c.stored = c.pending[:0], c.memos[:0], 0, 0
	for i := range c.shards {
		c.stored += len(c.shards[i].kept)
	}
	if c.first == 0 {
		c.first = c.stored
	}
	return c.stored
}

func (c *Cutter) run(shard, from, to int) {
	s, meshes := &c.shards[shard], c.pending[from:to]
	start := int32(len(s.kept))
	if c.Scalar {
		s.kept = s.filter.AppendScalar(s.kept, &c.cut, meshes)
	} else {
		s.kept = s.filter.Append(s.kept, &c.cut, meshes)
	}
	for i, memo := range c.memos[from:to] {
		memo.Start, memo.Count, memo.Shard = start, int32(meshes[i].Kept), int32(shard)
		start += memo.Count
	}
}

// Kept returns the boxes of a filtered mesh that the cut meets.
func (c *Cutter) Kept(m *cache.Mesh) []hyper.Box {
	return c.shards[m.Memo.Shard].kept[m.Memo.Start:][:m.Memo.Count]
}
