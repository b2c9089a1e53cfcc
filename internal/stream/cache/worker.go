package cache

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/internal/base/parallel"
)

// work is one worker: it plans or builds, whichever is due, until the stream is closed.
func (s *Stream) work() {
	builder, get := &Builder{Source: s.source, Style: s.config.Style}, s.config.Fetch
	if get == nil {
		get = func(node Node, low int32) (*Stack, error) {
			parallel.Yield()
			return builder.TryBuild(node, low)
		}
	}
	// The unlock is not deferred: a panic while planning comes without the lock.
	s.mu.Lock()
	for !s.closed {
		switch {
		case !s.planning && s.needsPlan():
			s.plan()
		case len(s.queue) > 0:
			next := s.queue[len(s.queue)-1]
			s.queue = s.queue[:len(s.queue)-1]
			if s.lacks(next.node, next.low) {
				s.build(get, next.node, next.low)
			}
		default:
			if s.idle() {
				s.idled.Broadcast()
			}
			s.changed.Wait()
		}
	}
	s.mu.Unlock()
}

func (s *Stream) needsPlan() bool {
	if len(s.queue) == 0 {
		return s.outdated || s.resting && !s.planner.finished
	}
	return s.stats.Bytes > s.trimAt || s.outdated && time.Now().After(s.replanAt)
}

// lacks reports whether a stack must be built, to be known from some height up. It is called with the lock held.
func (s *Stream) lacks(node Node, low int32) bool {
	if s.stacks.knows(node) {
		// One that has failed has no outline, and is not tried again.
		if s.stacks.slotOf(node).outline.From <= low {
			return false
		}
	}
	return !s.isInFlight(node, low)
}

// build is called with the lock held, and lets go of it while it works.
func (s *Stream) build(get func(Node, int32) (*Stack, error), node Node, low int32) {
	f := &flight{node: node, low: low}
	s.flights = append(s.flights, f)
	s.busy++
	s.mu.Unlock()
	stack, err := get(node, low)
	s.mu.Lock()
	s.busy--
	s.endFlight(f)
	if f.stale {
		return
	}
	old := s.stacks.get(node)
	if err == nil && old.serving(stack.From) != nil {
		return
	}
	if old != nil {
		old.dropped.Store(true)
	}
	s.stacks.set(node, stack)
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return
	}
	s.list = append(s.list, stack)
	s.stats.Built++
	s.stats.Cached++
	s.stats.Bytes += stack.bytes
}

// TryBuild is [Builder.BuildFrom], but turns a panic in the source into an error.
func (b *Builder) TryBuild(node Node, low int32) (stack *Stack, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot make the cells at %v: %w", node.Level.Corner(node.Brick(0).Min()), crash.New(cause))
			*b = Builder{Source: b.Source, Style: b.Style}
		}
	}()
	return b.BuildFrom(node, low), nil
}
