package figure

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/hypercut/hypercut/internal/base/crash"
)

// forever is how long a settled figure waits.
const forever = time.Duration(math.MaxInt64)

// task works a value out beside the frames, and keeps the last one with the key that it is for.
type task[K comparable, V any] struct {
	outcome[K, V]
	known, unseen bool
	// These are nil unless it is at work.
	done   chan outcome[K, V]
	giveUp context.CancelFunc
}

type outcome[K comparable, V any] struct {
	key   K
	value V
	err   error
	time  time.Duration
}

// seek reports whether the value is that for a key, after waiting for some time at most. Work on another key is let finish
// first, so that there is something new to show however often the key changes.
func (t *task[K, V]) seek(key K, wait time.Duration, work func(context.Context) (V, error)) bool {
	var deadline <-chan time.Time
	for !t.known || t.key != key {
		if t.done == nil {
			t.start(key, work)
		}
		if deadline == nil {
			deadline = time.After(wait)
		}
		if len(t.done) > 0 {
			t.take(<-t.done)
			continue
		}
		select {
		case result := <-t.done:
			t.take(result)
		case <-deadline:
			return false
		}
	}
	return true
}

func (t *task[K, V]) start(key K, work func(context.Context) (V, error)) {
	ctx, giveUp := context.WithCancel(context.Background())
	done := make(chan outcome[K, V], 1)
	t.done, t.giveUp = done, giveUp
	go crash.Guarded(func() {
		start := time.Now()
		value, err := work(ctx)
		done <- outcome[K, V]{key, value, err, time.Since(start)}
	})()
}

func (t *task[K, V]) take(result outcome[K, V]) {
	t.giveUp()
	t.done, t.giveUp = nil, nil
	if !errors.Is(result.err, context.Canceled) {
		t.outcome, t.known, t.unseen = result, true, true
	}
}

// took returns how long the value took, and whether this is the first time that it is asked.
func (t *task[K, V]) took() (_ time.Duration, isNew bool) {
	isNew, t.unseen = t.unseen, false
	return t.time, isNew
}

// cancel gives up the work in hand, without waiting for it.
func (t *task[K, V]) cancel() {
	if t.done != nil {
		t.giveUp()
	}
}

// stop gives it up, and waits.
func (t *task[K, V]) stop() {
	if t.done != nil {
		t.giveUp()
		t.take(<-t.done)
	}
}
