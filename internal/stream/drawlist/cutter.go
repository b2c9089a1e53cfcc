package drawlist

import (
	"slices"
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

	// pending is for the next Start or Run, and started is in the hands of other threads.
	pending, started queue
}

// queue is some meshes to filter.
type queue struct {
	meshes []boxfilter.Mesh
	ids    []resultID
	bytes  int
}

func (q *queue) empty() {
	// The list must not keep boxes alive after the cache has dropped them.
	clear(q.meshes)
	*q = queue{meshes: q.meshes[:0], ids: q.ids[:0]}
}

// shard is one thread's filter and the boxes that it has kept.
type shard struct {
	kept   []hyper.Box
	filter boxfilter.Filter
	// meshes and ids are its share of a queue. Their boxes follow the first in kept.
	meshes []boxfilter.Mesh
	ids    []resultID
	first  int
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
const bytesPerThread = 1 << 20

// warmed is how many stacks are read ahead at a time: see [cache.Warm].
const warmed = 64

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
		if at%warmed == 0 {
			cache.Warm(v.Stacks[at:min(at+warmed, len(v.Stacks))])
		}
		if stack == nil {
			continue
		}
		low, high := int64(max(v.Entries[at].Low, stack.Low)), int64(min(v.Entries[at].High, stack.High))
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
		c.results = slices.Grow(c.results, int(stack.Count))[:int(first)+int(stack.Count)]
		clear(c.results[first:])
	}
	return first
}

func (c *Cutter) enqueue(m *cache.Mesh, id resultID) {
	if c.results[id].needed {
		return
	}
	c.results[id].needed = true
	q := &c.pending
	q.meshes = append(q.meshes, boxfilter.Mesh{Brick: m.Brick, Boxes: m.Boxes})
	q.ids = append(q.ids, id)
	q.bytes += len(m.Boxes) * boxfilter.GroupBytes
}

// Start has other threads filter what was asked for so far, if that pays. More may be asked for until Run.
func (c *Cutter) Start() {
	threads := min(len(c.shards)-1, c.pending.bytes/bytesPerThread)
	if threads == 0 {
		return
	}
	c.started, c.pending = c.pending, c.started
	n := len(c.started.ids)
	for i := range threads {
		s := &c.shards[1+i]
		s.take(&c.started, n*i/threads, n*(i+1)/threads)
		c.done.Go(crash.Guarded(func() { c.filter(s) }))
	}
}

// Run filters what was asked for, and returns how many boxes are kept for this cut so far.
func (c *Cutter) Run() int {
	c.shards[0].take(&c.pending, 0, len(c.pending.ids))
	c.filter(&c.shards[0])
	c.done.Wait()
	for i := range c.shards {
		s := &c.shards[i]
		start := int32(s.first)
		for k, id := range s.ids {
			count := int32(s.meshes[k].Kept)
			c.results[id] = result{start: start, count: count, shard: int32(i), needed: true}
			start += count
		}
		c.Filtered += len(s.ids)
		s.meshes, s.ids = nil, nil
	}
	c.pending.empty()
	c.started.empty()

	kept := c.keptCount()
	if c.firstSize == 0 && kept > 0 {
		c.firstSize = c.size()
	}
	return kept
}

func (s *shard) take(q *queue, from, to int) {
	s.meshes, s.ids, s.first = q.meshes[from:to], q.ids[from:to], len(s.kept)
}

func (c *Cutter) filter(s *shard) {
	if c.Scalar {
		s.kept = s.filter.AppendScalar(s.kept, &c.cut, s.meshes)
	} else {
		s.kept = s.filter.Append(s.kept, &c.cut, s.meshes)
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
