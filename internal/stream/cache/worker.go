package cache

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hypercut/hypercut/internal/base/crash"
)

// work is one worker: it plans or builds, whichever is due, until the stream is closed.
func (s *Stream) work() {
	builder := &Builder{Source: s.source, Style: s.config.Style}
	// The unlock is not deferred: a panic while planning comes without the lock.
	s.mu.Lock()
	for !s.closed {
		switch {
		case !s.planning && s.needsPlan():
			s.plan()
		case len(s.queue) > 0:
			node := s.queue[len(s.queue)-1].node
			s.queue = s.queue[:len(s.queue)-1]
			if !s.stacks.knows(node) {
				s.build(builder, node)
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

// build is called with the lock held, and lets go of it while it works.
func (s *Stream) build(builder *Builder, node Node) {
	f := &flight{node: node}
	s.stacks.set(node, nil)
	s.flights = append(s.flights, f)
	s.busy++
	s.mu.Unlock()
	stack, err := tryBuild(builder, node)
	s.mu.Lock()
	s.busy--
	s.endFlight(f)
	if f.stale {
		return
	}
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return
	}
	s.stacks.set(node, stack)
	s.list = append(s.list, stack)
	s.stats.Built++
	s.stats.Cached++
	s.stats.Bytes += stack.bytes
}

// tryBuild turns a panic in the source into an error.
func tryBuild(builder *Builder, node Node) (stack *Stack, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot make the cells at %v: %w", node.Level.Corner(node.Brick(0).Min()), crash.New(cause))
			*builder = Builder{Source: builder.Source, Style: builder.Style}
		}
	}()
	return builder.Build(node), nil
}
