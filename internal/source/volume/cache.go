package volume

import (
	"context"
	"sync"
	"sync/atomic"
)

// chunk is one that has been read. It never changes, so whoever has it may go on using it after the cache has let it go.
type chunk struct {
	data []byte
	// mask is laid over an offset. It is 0 if all the elements are the same, and data then has only one.
	mask int
	slot *slot
	used atomic.Bool
}

func (c *chunk) isEven() bool { return c.mask == 0 }

// slot is the place of a chunk, which is nil while that is not in the cache.
type slot = atomic.Pointer[chunk]

// cache keeps the chunks of all an array's levels within a budget. It drops those that were read first, but gives any that has
// been used meanwhile a second chance, so that finding one takes no lock.
type cache struct {
	// ctx ends when the array is closed or a chunk cannot be read, and has the cause.
	ctx    context.Context
	fail   context.CancelCauseFunc
	budget int
	reads  atomic.Int64

	mutex   sync.Mutex
	held    int
	queue   []*chunk
	loading map[*slot]func() *chunk
}

func newCache(budget int) *cache {
	c := &cache{budget: budget, loading: map[*slot]func() *chunk{}}
	c.ctx, c.fail = context.WithCancelCause(context.Background())
	return c
}

func (c *cache) err() error { return context.Cause(c.ctx) }

// load fills a slot, with one read however many ask at once.
func (c *cache) load(s *slot, read func() *chunk) *chunk {
	c.mutex.Lock()
	if known := s.Load(); known != nil {
		c.mutex.Unlock()
		return known
	}
	if c.loading[s] == nil {
		c.loading[s] = sync.OnceValue(func() *chunk { return c.keep(s, read()) })
	}
	wait := c.loading[s]
	c.mutex.Unlock()
	return wait()
}

// upkeep is about what a chunk costs besides its data.
const upkeep = 96

func (c *cache) keep(s *slot, fresh *chunk) *chunk {
	c.reads.Add(1)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.held += len(fresh.data) + upkeep
	for chances := len(c.queue); c.held > c.budget && len(c.queue) > 0; chances-- {
		oldest := c.queue[0]
		c.queue[0] = nil
		c.queue = c.queue[1:]
		if oldest.used.Swap(false) && chances > 0 {
			c.queue = append(c.queue, oldest)
			continue
		}
		oldest.slot.Store(nil)
		c.held -= len(oldest.data) + upkeep
	}
	fresh.slot = s
	c.queue = append(c.queue, fresh)
	s.Store(fresh)
	delete(c.loading, s)
	return fresh
}
