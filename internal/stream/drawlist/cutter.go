package drawlist

import (
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/internal/voxel/boxfilter"
	"github.com/hypercut/hypercut/slice"
)

// Cutter filters meshes for a cut and remembers the results, so that a still or walking player pays for new bricks
// only. It only reads the meshes, so several Cutters may share a view. The zero Cutter works on one thread.
type Cutter struct {
	// Scalar makes it use the filter's plain twin.
	Scalar bool
	// Filtered counts the meshes that it has looked at.
	Filtered int

	cut slice.Cut
	// The second shard is for the partner, if there is one.
	shards  [2]shard
	partner *parallel.Partner
	// Each stack that this cut has needed has a result for every one of its meshes, side by side.
	results []result
	firsts  stackTable
	// firstSize is what size returned after the cut's first frame that kept anything.
	firstSize int

	// The pending queue is the one that takes what is asked for. The other may have been started.
	queues  [2]queue
	pending int
	started *queue
	// entries is room for those that NeedAll must read.
	entries []int32
}

// queue is some meshes to filter, and where their results go.
type queue struct {
	meshes []boxfilter.Mesh
	ids    []resultID
	bytes  int
	// Threads take the meshes in batches. Each batch's boxes lie together, as its span says.
	taken atomic.Int64
	spans []result
}

// batch is how many meshes a thread takes at a time.
const batch = 64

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

// sharedBytes is the least work that is worth sharing.
const sharedBytes = 1 << 18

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
	c.entries = c.entries[:0]
	for at := range v.Entries {
		if v.Entries[at].Low < v.Outlines[at].High {
			c.entries = append(c.entries, int32(at))
		}
	}
	for some := range slices.Chunk(c.entries, warmed) {
		var stacks [warmed]*cache.Stack
		for i, at := range some {
			stacks[i] = v.Stacks[at]
		}
		cache.Warm(stacks[:len(some)])
		for i, at := range some {
			c.needBetween(stacks[i], int64(v.Entries[at].Low), int64(min(v.Entries[at].High, v.Outlines[at].High)))
		}
	}
}

// needBetween asks for the meshes of a stack that have a box between two heights.
func (c *Cutter) needBetween(stack *cache.Stack, low, high int64) {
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
	q := &c.queues[c.pending]
	q.meshes = append(q.meshes, boxfilter.Mesh{Brick: m.Brick, Boxes: m.Boxes})
	q.ids = append(q.ids, id)
	q.bytes += len(m.Boxes) * boxfilter.GroupBytes
}

// runBeside filters what was asked for so far while a job runs, which may ask for more.
func (c *Cutter) runBeside(job func()) {
	q := c.start()
	own := func() {
		job()
		for c.filterBatch(q, 0) {
		}
	}
	if c.partner != nil && q.bytes >= sharedBytes {
		c.partner.Both(own, func() {
			for c.filterBatch(q, 1) {
			}
		})
	} else {
		own()
	}
	c.collect(q)
	c.started = nil
}

// Run filters what was asked for, and returns how many boxes are kept for this cut so far.
func (c *Cutter) Run() int {
	c.runBeside(func() {})
	kept := c.keptCount()
	if c.firstSize == 0 && kept > 0 {
		c.firstSize = c.size()
	}
	return kept
}

// start readies the pending queue to be filtered, unless one is ready, and returns it. What is asked for from then on goes in the other.
func (c *Cutter) start() *queue {
	if c.started == nil {
		q := &c.queues[c.pending]
		c.started, c.pending = q, 1-c.pending
		batches := (len(q.meshes) + batch - 1) / batch
		q.spans = slices.Grow(q.spans[:0], batches)[:batches]
		q.taken.Store(0)
		// A cut keeps about this many of a group. Growing by steps would cost a first view several times the filtering.
		c.shards[0].kept = slices.Grow(c.shards[0].kept, q.bytes/boxfilter.GroupBytes*3/2)
	}
	return c.started
}

// help is for the partner to call while it has nothing else to do. It filters a little of the queue that is ready, if there is one.
func (c *Cutter) help() {
	if c.started == nil || !c.filterBatch(c.started, 1) {
		runtime.Gosched()
	}
}

// filterBatch has a shard take one batch, and reports whether there was any left.
func (c *Cutter) filterBatch(q *queue, number int32) bool {
	i := int(q.taken.Add(1)) - 1
	if i >= len(q.spans) {
		return false
	}
	s := &c.shards[number]
	meshes := q.meshes[i*batch : min((i+1)*batch, len(q.meshes))]
	q.spans[i] = result{start: int32(len(s.kept)), shard: number, needed: true}
	if c.Scalar {
		s.kept = s.filter.AppendScalar(s.kept, &c.cut, meshes)
	} else {
		s.kept = s.filter.Append(s.kept, &c.cut, meshes)
	}
	return true
}

// collect notes the results of a queue, and empties it.
func (c *Cutter) collect(q *queue) {
	for k, id := range q.ids {
		next := &q.spans[k/batch]
		next.count = int32(q.meshes[k].Kept)
		c.results[id] = *next
		next.start += next.count
	}
	c.Filtered += len(q.ids)
	// The list must not keep boxes alive after the cache has dropped them.
	clear(q.meshes)
	q.meshes, q.ids, q.bytes = q.meshes[:0], q.ids[:0], 0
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
