package cache

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// job is a stack to build.
type job struct {
	node    Node
	low     int32 // the height from which it must be known
	urgency int32 // the lower, the sooner
	order   int32 // among equals
}

// planner is the working memory of whichever worker is planning. It runs there so that it costs the frame nothing.
type planner struct {
	slab     Slab
	tree     tree
	jobs     []job
	shell    int // how many bricks out from the cut the ball has been filled
	farSteps int // how many steps of filling the far view for turns have been taken
	finished bool
	cost     time.Duration // of planning a view, lately
	spare    []*Stack      // swaps with the stream's list in a trim
}

const (
	// margin is how far past the radius an eager goal reaches, so that walking does not pull the fog in.
	margin = 8
	// Cuts a brick apart at the rim leave no stack between them; this many are fetched ahead at most.
	cutsAhead = 4
	// Planning takes at most one part in this many of a worker's time.
	planShare = 24
)

// plan is called with the lock held, and lets go of it while it works.
func (s *Stream) plan() {
	p := &s.planner
	goal := s.goal
	fresh := s.outdated
	empty := len(s.queue) == 0
	over := s.stats.Bytes > s.trimAt
	if fresh {
		s.planned = goal
	}
	s.outdated = false
	s.planning = true
	s.busy++
	s.mu.Unlock()

	start := time.Now()
	if over {
		s.trim(goal, s.config.Budget*9/10, 0)
	}
	p.jobs = p.jobs[:0]
	switch {
	case fresh:
		p.shell, p.farSteps = 0, 0
		p.finished = !goal.Eager
		s.planView(goal)
	case empty:
		p.finished = !s.planAtRest(&goal)
	}
	// Workers take jobs from the end.
	slices.SortFunc(p.jobs, func(a, b job) int { return int(cmp.Or(b.urgency-a.urgency, b.order-a.order)) })

	s.mu.Lock()
	if fresh || empty {
		s.queue, p.jobs = p.jobs, s.queue
	}
	if fresh {
		// One plan that was held up by something else must not put the next one off.
		p.cost = min(time.Since(start), p.cost*5/4+100*time.Microsecond)
		s.replanAt = start.Add(p.cost * planShare)
	}
	if over {
		// A view that is over the budget by itself is not trimmed again at every stack.
		s.trimAt = max(s.config.Budget, s.stats.Bytes+s.config.Budget/16)
	}
	s.planning = false
	s.busy--
	s.changed.Broadcast()
}

// planView asks for the view and the cuts that the motion leads to. The nearest come first whichever cut they are
// in, because the fog stands at the nearest that is missing.
func (s *Stream) planView(goal Goal) {
	if goal.Flanks {
		for _, d := range Flanks {
			s.planner.slab.Set(goal.Pose.Travel(d), NearRadius, ExtentOf(s.source))
			s.wantSlab(0, NearRadius, true)
		}
	}
	if goal.Radius == 0 {
		return
	}
	if !goal.Eager {
		s.wantView(&goal, goal.Pose, 0, 0)
		if goal.StandIns && !goal.Hidden {
			return
		}
		// Nothing shows until all of it is there, so the quickest order is the best.
		for i := range s.planner.jobs {
			s.planner.jobs[i].urgency = 0
		}
		return
	}
	s.wantView(&goal, goal.Pose, margin, 0)
	s.wantCores(&goal)
	// Far land changes too fast in a turn for its detail to be worth fetching ahead.
	ahead := goal
	ahead.Far.Fineness /= 2
	turn := goal.Ahead.Angles.Sub(goal.Pose.Angles)
	move := goal.Ahead.Eye.Sub(goal.Pose.Eye)
	sweep := goal.Radius*turn.Size() + move.Len()
	for i := 1.0; i <= cutsAhead && (i-1)*hyper.BrickSide+1 < sweep; i++ {
		share := min(1, i*hyper.BrickSide/sweep)
		pose := goal.Pose.Turn(turn.Scale(share))
		pose.Eye = pose.Eye.Add(move.Scale(share))
		s.wantView(&ahead, pose, 0, float32(i*hyper.BrickSide/2))
	}
}

// planAtRest asks for the next part of what a turn may need, and reports whether there may be more. The far view's parts
// come first, and then the whole radius, shell by shell.
func (s *Stream) planAtRest(goal *Goal) bool {
	p := &s.planner
	if s.wantFarStep(goal, p.farSteps) {
		p.farSteps++
		return s.makeRoom(goal, hyper.BrickSide)
	}
	// The shell is a brick thick, and widest on its inner side.
	inner := float64(p.shell * hyper.BrickSide)
	distance, radius := inner+hyper.BrickSide, goal.Radius+margin
	p.shell++
	if distance >= radius {
		return false
	}
	for _, d := range [...]float64{distance, -distance} {
		s.want(0, goal.Pose.Travel(hyper.ToFixed(d)), math.Sqrt(radius*radius-inner*inner), 0)
	}
	return s.makeRoom(goal, distance+2*hyper.BrickSide)
}

// makeRoom drops what is more remote than keep, if the jobs in hand would not fit otherwise. If they still
// do not, it drops them too and returns false.
func (s *Stream) makeRoom(goal *Goal, keep float64) bool {
	// It makes no more room than it needs, and takes the jobs all or not at all. Otherwise every pause would drop the
	// outermost stacks and build them again.
	p := &s.planner
	stats := s.Stats()
	most := s.config.Budget*95/100 - len(p.jobs)*(stats.Bytes/max(stats.Cached, 1))
	if len(p.jobs) > 0 && stats.Bytes > most {
		s.trim(*goal, most, keep)
		if s.Stats().Bytes > most {
			p.jobs = p.jobs[:0]
			return false
		}
	}
	return true
}

// wantView asks for a goal's view from a pose, and some cells more.
func (s *Stream) wantView(goal *Goal, pose slice.Pose, more float64, delay float32) {
	s.want(0, pose, goal.Radius+more, delay)
	if goal.Far.Distance > 0 {
		s.wantTree(goal, pose, more, delay)
	}
}

// want asks for the stacks of one level that a cut meets within a radius. All is in that level's lattice.
func (s *Stream) want(level detail.Level, pose slice.Pose, radius float64, delay float32) {
	s.planner.slab.Set(pose, radius, ExtentOf(detail.Source(s.source, level)))
	s.wantSlab(level, delay, false)
}

// wantSlab asks for the stacks of the planner's slab: whole, or where the cut meets them.
func (s *Stream) wantSlab(level detail.Level, delay float32, whole bool) {
	for entries := range slices.Chunk(s.planner.slab.Entries, lockedRun) {
		s.mu.Lock()
		for i := range entries {
			s.addJob(Node{entries[i].Key, level}, entries[i].needs(whole), entries[i].Distance+delay)
		}
		s.mu.Unlock()
	}
}

// addJob adds one for a stack that is neither cached nor in hand. It is called with the lock held.
func (s *Stream) addJob(node Node, low int32, distance float32) {
	p := &s.planner
	if s.lacks(node, low) {
		p.jobs = append(p.jobs, job{node: node, low: low, urgency: int32(distance) / hyper.BrickSide, order: zOrder(node)})
	}
}

// zOrder numbers the stacks along a curve that finishes each block of them before the next. So one is built soon after its
// neighbours on all sides, and finds their noise cached.
func zOrder(node Node) (order int32) {
	for bit := range 9 {
		for a, k := range &node.Key {
			order |= k >> bit & 1 << (3*bit + a)
		}
	}
	return order | int32(node.Level)<<27
}

// lockedRun is the most stacks that the planner handles under one hold of the lock, which the frame also needs.
const lockedRun = 256
