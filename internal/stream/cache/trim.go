package cache

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

// outlook is a goal as one level sees it, in that level's cells.
type outlook struct {
	eye    hyper.Point
	normal hyper.Vec
	extent Extent
	// The view reaches to radius, and the stacks within ball are kept for any turn. radius is 0 if the level is not used.
	radius, ball float64
}

func (s *Stream) outlooksOf(goal *Goal) (all [detail.Levels]outlook) {
	reaches := goal.Far.reaches(goal.Radius, goal.Pose.Angles)
	for level := range goal.Far.top() + 1 {
		pose := level.Pose(goal.Pose)
		o := outlook{eye: pose.Eye, normal: new(pose.Cut()).Frame().N, extent: ExtentOf(detail.Source(s.source, level))}
		o.radius = goal.Radius + margin
		if goal.Far.Distance > 0 {
			o.radius = goal.Far.within(level, (1+blendShare)*(reaches[level]+margin)/level.Side()) + 2*stackDiagonal
			o.ball = goal.ball(level) + stackDiagonal
		}
		all[level] = o
	}
	return all
}

// remoteness is about how many of its cells the cut or the eye must move before a stack is in view. It is 0 if it may be.
func (o *outlook) remoteness(node Node, flanks bool) int {
	const slack = hyper.BrickSide
	if o.radius == 0 {
		return math.MaxInt
	}
	offset := node.Middle(o.eye)
	off := o.extent.Off(offset, o.normal, o.eye)
	far := offset.Len()
	switch {
	case node.Level == 0 && flanks && off < 2*slack && far < NearRadius+2*slack:
		return 0
	case o.ball > 0 && far < coreRadius+HalfDiagonal:
		// The cores are asked for again at once, whatever the budget.
		return 0
	case far < o.ball:
		// A ball is worth as much as the first shell of the world's own cells.
		return int(max(0, off-slack) / 8)
	case node.Level > 0:
		// A turn moves far land so fast that little is gained by keeping it.
		off = slack + 2*(off-slack)
	}
	// What is out of range must be walked to, which is slower than a turn.
	return int(max(0, off-slack) + 4*max(0, far-o.radius-slack))
}

// trim drops the most remote stacks until the cache is down to target bytes, but none nearer than keep.
// The planner calls it, without the lock.
func (s *Stream) trim(goal Goal, target int, keep float64) {
	s.mu.Lock()
	list := s.list
	excess := s.stats.Bytes - target
	s.list = s.planner.spare[:0]
	s.mu.Unlock()

	outlooks := s.outlooksOf(&goal)
	// A histogram of bytes by remoteness gives the limit without a sort.
	var bytesAt [1024]int
	rank := func(stack *Stack) int {
		if stack.dropped.Load() {
			return len(bytesAt) - 1
		}
		return min(outlooks[stack.Level].remoteness(stack.Node, goal.Flanks), len(bytesAt)-1)
	}
	for _, stack := range list {
		bytesAt[rank(stack)] += stack.bytes
	}
	limit := len(bytesAt)
	for ; excess > 0 && limit-1 > int(keep); limit-- {
		excess -= bytesAt[limit-1]
	}
	kept := 0
	for i, stack := range list {
		if rank(stack) < limit {
			list[kept], list[i] = list[i], list[kept]
			kept++
		}
	}

	s.forget(list[kept:])
	clear(list[kept:])
	s.mu.Lock()
	arrived := s.list
	s.list = append(list[:kept], arrived...)
	s.mu.Unlock()
	clear(arrived)
	s.planner.spare = arrived
}

// forget takes stacks out of the index and the counts. It takes the lock for a few of them at a time.
func (s *Stream) forget(stacks []*Stack) {
	for some := range slices.Chunk(stacks, lockedRun) {
		s.mu.Lock()
		for _, stack := range some {
			if s.stacks.get(stack.Node) == stack {
				s.stacks.remove(stack.Node)
			}
			s.stats.Cached--
			s.stats.Bytes -= stack.bytes
		}
		s.mu.Unlock()
	}
}
