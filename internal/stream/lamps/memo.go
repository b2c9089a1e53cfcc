package lamps

import (
	"sync"
	"sync/atomic"
)

// memo keeps the results that were last asked for, in about twice its budget. It is safe for concurrent use.
type memo[K comparable, V sized] struct {
	budget int          // bytes
	made   atomic.Int64 // counts the work

	mu sync.Mutex
	// When the recent results fill the budget they become the older ones, and those are dropped.
	recent, older map[K]*result[V]
	bytes         int
}

type sized interface{ bytes() int }

type result[V any] struct {
	once  sync.Once
	value V
}

// get returns the result for a key, and makes it if need be. Others that ask for it meanwhile wait.
func (m *memo[K, V]) get(key K, create func() V) V {
	r, isNew := m.find(key)
	r.once.Do(func() {
		r.value = create()
		m.made.Add(1)
	})
	if isNew {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.bytes += r.value.bytes()
	}
	return r.value
}

// find returns a key's result, and whether it has only now become recent.
func (m *memo[K, V]) find(key K) (r *result[V], isNew bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r = m.recent[key]
	if r != nil {
		return r, false
	}
	r = m.older[key]
	if r == nil {
		r = new(result[V])
	}
	if m.recent == nil || m.bytes > m.budget {
		m.older = m.recent
		m.recent = map[K]*result[V]{}
		m.bytes = 0
	}
	m.recent[key] = r
	return r, true
}

func (m *memo[K, V]) forget(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.recent, key)
	delete(m.older, key)
}
