package cache

import (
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
	// Fetch, if it is set, is how the workers get a stack in place of building it.
	Fetch func(node Node, low int32) (*Stack, error)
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
	// Far asks for the coarse levels too, and StandIns for all that may stand in for a stack of the view.
	Far      Far
	StandIns bool
	// Hidden is set if none of it shows until all of it is there.
	Hidden bool
}

// covers reports whether the plan for a goal will do for another. With a far view a plan is costly, and its margin lets a
// walker go some steps without one.
func (g *Goal) covers(other *Goal) bool {
	if !g.Eager || g.Far.Distance == 0 || other.Pose.Cut() != g.Pose.Cut() || other.Pose.Eye.Sub(g.Pose.Eye).Len() > margin/4 {
		return false
	}
	walked := *other
	walked.Pose.Eye, walked.Ahead.Eye = g.Pose.Eye, g.Ahead.Eye
	return walked == *g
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

	mu        sync.Mutex
	changed   sync.Cond // there may be work
	idled     sync.Cond // there is none
	closed    bool
	err       error
	stacks    index
	list      []*Stack
	stats     Stats
	trimAt    int
	flights   []*flight
	rebuilder *Builder // for Invalidate
	busy      int      // workers building or planning

	goal      Goal
	aimedAt   time.Time
	planned   Goal      // the last that a plan was made for
	outdated  bool      // the queue was made for an earlier goal
	replanAt  time.Time // and is worth following until then
	resting   bool      // the goal has stood for restTime
	restTimer *time.Timer
	wakeTimer *time.Timer
	waking    bool // wakeTimer is running
	queue     []job
	planning  bool // one worker at a time owns the planner
	planner   planner
}

// restTime is how long a goal must stand before the ball is filled. A moving player would keep a worker busy
// starting on it again and again.
const restTime = 200 * time.Millisecond

// wakeTime is how long workers that are idle stay so when the player moves. Until then the frame is making its lists, and on two
// cores a plan would take the one that helps it.
const wakeTime = 8 * time.Millisecond

// New starts the workers. They rest until there is a goal.
func New(source hyper.Source, config Config) *Stream {
	s := &Stream{source: source, config: config, trimAt: config.Budget}
	s.changed.L, s.idled.L = &s.mu, &s.mu
	s.planner.finished = true
	s.restTimer = time.AfterFunc(restTime, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.resting = true
		s.changed.Broadcast()
	})
	s.wakeTimer = time.AfterFunc(wakeTime, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.waking = false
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
	s.restTimer.Stop()
	s.wakeTimer.Stop()
	s.changed.Broadcast()
	s.mu.Unlock()
	s.done.Wait()
}

// Aim sets the goal. Jobs that it does not need are dropped.
func (s *Stream) Aim(goal Goal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	frame := time.Since(s.aimedAt)
	s.aimedAt = time.Now()
	if goal == s.goal {
		return
	}
	s.goal = goal
	s.outdated = s.outdated || !s.planned.covers(&goal)
	s.resting = false
	// Where frames are slow, a goal that stands for just one is no rest.
	s.restTimer.Reset(min(max(restTime, 2*frame), 4*restTime))
	switch {
	case !goal.Eager:
		s.queue = s.queue[:0]
		s.changed.Broadcast()
	case !s.waking:
		s.waking = true
		s.wakeTimer.Reset(wakeTime)
	}
}

// hurry has the plan brought up to the goal at once.
func (s *Stream) hurry() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replanAt = time.Time{}
	s.outdated = true
	s.changed.Broadcast()
}

// Wait returns when the goal is met, with the first failure of a job if there has been one.
func (s *Stream) Wait() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.idle() {
		s.idled.Wait()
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

// Err returns the first failure of a job. The fog stays short of the stacks that failed.
func (s *Stream) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}
