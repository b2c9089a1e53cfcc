package parallel

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/hypercut/hypercut/internal/base/crash"
)

// Forever is how long a settled picture waits.
const Forever = time.Duration(math.MaxInt64)

// Task works a value out beside the frames, and keeps the last one with the key that it is for.
type Task[K comparable, V any] struct {
	outcome[K, V]
	known, unseen bool
	// These are nil unless it is at work.
	done   chan outcome[K, V]
	giveUp context.CancelFunc
}

type outcome[K comparable, V any] struct {
	key   K
	Value V
	Err   error
	time  time.Duration
}

// Seek reports whether the value is that for a key, after waiting for some time at most. Work on another key is let finish
// first, so that there is something new to show however often the key changes.
func (t *Task[K, V]) Seek(key K, wait time.Duration, work func(context.Context) (V, error)) bool {
	return t.SeekWith(key, wait, func() func(context.Context) (V, error) { return work })
}

// SeekWith is [Task.Seek] for work that must be prepared just before it starts.
func (t *Task[K, V]) SeekWith(key K, wait time.Duration, prepare func() func(context.Context) (V, error)) bool {
	var deadline <-chan time.Time
	for !t.known || t.key != key {
		if t.done == nil {
			t.start(key, prepare())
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

func (t *Task[K, V]) start(key K, work func(context.Context) (V, error)) {
	ctx, giveUp := context.WithCancel(context.Background())
	done := make(chan outcome[K, V], 1)
	t.done, t.giveUp = done, giveUp
	go crash.Guarded(func() {
		start := time.Now()
		value, err := work(ctx)
		done <- outcome[K, V]{key, value, err, time.Since(start)}
	})()
}

func (t *Task[K, V]) take(result outcome[K, V]) {
	t.giveUp()
	t.done, t.giveUp = nil, nil
	if !errors.Is(result.Err, context.Canceled) {
		t.outcome, t.known, t.unseen = result, true, true
	}
}

// Took returns how long the value took, and whether this is the first time that it is asked.
func (t *Task[K, V]) Took() (_ time.Duration, isNew bool) {
	isNew, t.unseen = t.unseen, false
	return t.time, isNew
}

// Cancel gives up the work in hand, without waiting for it.
func (t *Task[K, V]) Cancel() {
	if t.done != nil {
		t.giveUp()
	}
}

// Stop gives it up, and waits.
func (t *Task[K, V]) Stop() {
	if t.done != nil {
		t.giveUp()
		t.take(<-t.done)
	}
}
