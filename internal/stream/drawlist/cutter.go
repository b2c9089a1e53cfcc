package drawlist

import (
	"sync"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
	"github.com/hypercut/hypercut/slice"
)

// Cutter filters meshes for a cut and remembers the results, so that a still or walking player pays for new bricks
// only. It only reads the meshes, so several Cutters may share a view. The zero Cutter works on one thread.
type Cutter struct {
	// Threads is the most that it may use.
	Threads int
	// Scalar makes it use the filter's plain twin.
	Scalar bool
	// Filtered counts the meshes that it has looked at.
	Filtered int

	cut    slice.Cut
	shards []shard
	done   sync.WaitGroup
	// Each stack that this cut has needed has a result for every one of its meshes, side by side.
	results []result
	firsts  stackTable
	// firstSize is what size returned after the cut's first frame that kept anything.
	firstSize int

	// These are the meshes for the next Run, and where their results go.
	pending      []boxfilter.Mesh
	pendingIDs   []resultID
	pendingBytes int
}

// shard is one thread's filter and the boxes that it has kept.
type shard struct {
	kept   []hyper.Box
	filter boxfilter.Filter
}

// result says where the boxes that the cut keeps of one mesh are.
type result struct {
	start, count int32
	shard        int32
	needed       bool
}

// resultID is an index into Cutter.results. It is good until the next Begin.
type resultID int32

// bytesPerThread is the least work that pays for waking a thread.
const bytesPerThread = 12 << 20

// Begin starts a frame on a cut.
func (c *Cutter) Begin(cut *slice.Cut) {
	// A long walk leaves the results of bricks that are far behind.
	if *cut == c.cut && c.size() <= 4*c.firstSize+1<<20 {
		return
	}
	c.cut = *cut
	c.results = c.results[:0]
	c.firsts.clear()
	c.firstSize = 0
	if len(c.shards) == 0 {
		c.shards = make([]shard, max(1, c.Threads))
	}
	for i := range c.shards {
		c.shards[i].kept = c.shards[i].kept[:0]
	}
}

// need asks for one of a stack's meshes to be filtered by the next Run, unless it has been.
func (c *Cutter) need(stack *cache.Stack, layer int) resultID {
	id := c.firstResult(stack) + resultID(layer)
	c.enqueue(stack.Mesh(layer), id)
	return id
}

// NeedAll asks for every mesh of a view that the cut may meet.
func (c *Cutter) NeedAll(v *cache.View) {
	for at, stack := range v.Stacks {
		if stack == nil {
			continue
		}
		low, high := int64(v.Entries[at].Low), int64(v.Entries[at].High)
		first := resultID(-1)
		for layer, end := cache.LayersOf(low, high); layer < end; layer++ {
			m := &stack.Meshes[layer]
			if m.Heights&cache.Between(low, high, layer) == 0 {
				continue
			}
			if first < 0 {
				first = c.firstResult(stack)
			}
			c.enqueue(m, first+resultID(layer))
		}
	}
}

// firstResult returns the result of a stack's lowest mesh, and makes room for its results if it is new to this cut.
func (c *Cutter) firstResult(stack *cache.Stack) resultID {
	first, added := c.firsts.findOrAdd(stack.ID, resultID(len(c.results)))
	if added {
		for range len(stack.Meshes) + len(stack.Seams) {
			c.results = append(c.results, result{})
		}
	}
	return first
}

func (c *Cutter) enqueue(m *cache.Mesh, id resultID) {
	if c.results[id].needed {
		return
	}
	c.results[id].needed = true
	c.pending = append(c.pending, boxfilter.Mesh{Brick: m.Brick, Boxes: m.Boxes})
	c.pendingIDs = append(c.pendingIDs, id)
	c.pendingBytes += len(m.Boxes) * boxfilter.GroupBytes
}

// Run filters what was asked for, and returns how many boxes are kept for this cut so far.
func (c *Cutter) Run() int {
	n := len(c.pending)
	if threads := min(len(c.shards), c.pendingBytes/bytesPerThread); threads > 1 {
		for i := range threads {
			c.done.Go(crash.Guarded(func() { c.filter(i, n*i/threads, n*(i+1)/threads) }))
		}
		c.done.Wait()
	} else {
		c.filter(0, 0, n)
	}
	c.Filtered += n
	// The list must not keep boxes alive after the cache has dropped them.
	clear(c.pending)
	c.pending = c.pending[:0]
	c.pendingIDs = c.pendingIDs[:0]
	c.pendingBytes = 0

	kept := c.keptCount()
	if c.firstSize == 0 && kept > 0 {
		c.firstSize = c.size()
	}
	return kept
}

// filter runs some of the pending meshes through one shard.
func (c *Cutter) filter(shard, from, to int) {
	s := &c.shards[shard]
	meshes := c.pending[from:to]
	start := int32(len(s.kept))
	if c.Scalar {
		s.kept = s.filter.AppendScalar(s.kept, &c.cut, meshes)
	} else {
		s.kept = s.filter.Append(s.kept, &c.cut, meshes)
	}
	for i, id := range c.pendingIDs[from:to] {
		count := int32(meshes[i].Kept)
		c.results[id] = result{start: start, count: count, shard: int32(shard), needed: true}
		start += count
	}
}

// kept returns the boxes of a filtered mesh that the cut meets.
func (c *Cutter) kept(id resultID) []hyper.Box {
	r := &c.results[id]
	return c.shards[r.shard].kept[r.start:][:r.count]
}

func (c *Cutter) keptCount() (n int) {
	for i := range c.shards {
		n += len(c.shards[i].kept)
	}
	return n
}

// size measures what is remembered for this cut, in boxes and results.
func (c *Cutter) size() int { return c.keptCount() + len(c.results) }
