package cache

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/crash"
	"github.com/hypercut/hypercut/slice"
)

// Config sets a stream up.
type Config struct {
	Style   Style
	Workers int
	// Budget is the cache's size in bytes. Stacks in view are kept even if they alone exceed it.
	Budget int
}

// Goal is what the workers should be making.
type Goal struct {
	Pose   slice.Pose
	Radius float64
	// Flanks asks for the cuts a brick to either side too, within NearRadius. Lamps there light the cut, and a sudden
	// turn would pull the fog all the way in without them.
	Flanks bool
	// Eager asks for more than the view: the cuts on the way to Ahead, and then the whole ball.
	Eager bool
	Ahead slice.Pose
}

// Flanks are the offsets of a cut and of those beside it.
var Flanks = [3]hyper.Fixed{0, hyper.BrickSide * hyper.Unit, -hyper.BrickSide * hyper.Unit}

// NearRadius is how far a goal's flanks reach.
const NearRadius = 64

// Stats are a stream's counts.
type Stats struct {
	Built, Cached, Bytes int
	// Epoch counts the times that cached stacks were invalidated.
	Epoch int
	// Idle is set when the goal has been met in full.
	Idle bool
}

// Stream is a pool of workers and the cache that they fill.
type Stream struct {
	source hyper.Source
	config Config
	done   sync.WaitGroup

	mu      sync.Mutex
	changed sync.Cond // there may be work
	rested  sync.Cond // there is none
	closed  bool
	err     error
	// A key maps to nil while its stack is being built, and for good if that failed.
	stacks    map[Key]*Stack
	list      []*Stack
	stats     Stats
	trimAt    int
	flights   []*flight
	rebuilder *Builder // for Invalidate
	busy      int      // workers building or planning

	goal     Goal
	outdated bool      // the queue was made for an earlier goal
	replanAt time.Time // and is worth following until then
	calm     bool      // the goal has stood for restTime
	calmer   *time.Timer
	queue    []job
	planning bool // one worker at a time owns the planner
	planner  planner
}

// restTime is how long a goal must stand before the ball is filled. A moving player would keep a worker busy
// starting on it again and again.
const restTime = 200 * time.Millisecond

// New starts the workers. They rest until there is a goal.
func New(source hyper.Source, config Config) *Stream {
	s := &Stream{source: source, config: config, stacks: map[Key]*Stack{}, trimAt: config.Budget}
	s.changed.L, s.rested.L = &s.mu, &s.mu
	s.planner.finished = true
	s.calmer = time.AfterFunc(restTime, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.calm = true
		s.changed.Broadcast()
	})
	for range config.Workers {
		s.done.Go(crash.Guarded(s.work))
	}
	return s
}

// Close stops the workers. It waits for the stacks in their hands, not for the backlog.
func (s *Stream) Close() {
	s.mu.Lock()
	s.closed = true
	s.calmer.Stop()
	s.changed.Broadcast()
	s.mu.Unlock()
	s.done.Wait()
}

// Aim sets the goal. Jobs that it does not need are dropped.
func (s *Stream) Aim(goal Goal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if goal != s.goal {
		if !goal.Eager {
			s.queue = s.queue[:0]
		}
		s.goal, s.outdated, s.calm = goal, true, false
		s.calmer.Reset(restTime)
		s.changed.Broadcast()
	}
}

// Wait returns when the goal is met, with the first failure of a job if there has been one.
func (s *Stream) Wait() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.idle() {
		s.rested.Wait()
	}
	return s.err
}

func (s *Stream) idle() bool {
	return s.busy == 0 && !s.outdated && len(s.queue) == 0 && s.planner.finished
}

// Stats returns the counts so far.
func (s *Stream) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Idle = s.idle()
	return stats
}

// Resolve sets stacks[i] for each of the slab's entries that is cached and not set yet.
// It returns the radius within which none is missing.
func (s *Stream) Resolve(slab *Slab, stacks []*Stack) (complete float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	complete = slab.Radius
	for i := range slab.Entries {
		if stacks[i] == nil {
			if stacks[i] = s.stacks[slab.Entries[i].Key]; stacks[i] == nil {
				complete = min(complete, float64(slab.Entries[i].Distance))
			}
		}
	}
	return complete
}

func (s *Stream) work() {
	builder := &Builder{Source: s.source, Style: s.config.Style}
	// The unlock is not deferred: a panic while planning comes without the lock.
	s.mu.Lock()
	for !s.closed {
		switch {
		case !s.planning && s.needsPlan():
			s.plan()
		case len(s.queue) > 0:
			key := s.queue[len(s.queue)-1].key
			s.queue = s.queue[:len(s.queue)-1]
			if _, known := s.stacks[key]; !known {
				s.build(builder, key)
			}
		default:
			if s.idle() {
				s.rested.Broadcast()
			}
			s.changed.Wait()
		}
	}
	s.mu.Unlock()
}

func (s *Stream) needsPlan() bool {
	if len(s.queue) == 0 {
		return s.outdated || s.calm && !s.planner.finished
	}
	return s.stats.Bytes > s.trimAt || s.outdated && time.Now().After(s.replanAt)
}

// build is called with the lock held, and lets go of it while it works.
func (s *Stream) build(builder *Builder, key Key) {
	f := &flight{key: key}
	s.stacks[key], s.flights = nil, append(s.flights, f)
	s.busy++
	s.mu.Unlock()
	stack, err := tryBuild(builder, key)
	s.mu.Lock()
	s.busy--
	if s.land(f); f.stale {
		return
	}
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return
	}
	s.stacks[key], s.list = stack, append(s.list, stack)
	s.stats.Built++
	s.stats.Cached++
	s.stats.Bytes += stack.bytes
}

// Err returns the first failure of a job. The fog stays short of the stacks that failed.
func (s *Stream) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

func tryBuild(builder *Builder, key Key) (stack *Stack, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot make the cells at %v: %w", key.Brick(0).Min(), crash.New(cause))
			*builder = Builder{Source: builder.Source, Style: builder.Style}
		}
	}()
	return builder.Build(key), nil
}
