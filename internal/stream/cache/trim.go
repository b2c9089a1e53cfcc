package cache

import (
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// remoteness is about how many cells the cut or the eye must move before a stack is in view. It is 0 if it may be.
func remoteness(key Key, goal *Goal, cut *slice.Cut, extent *Extent) int {
	const slack = hyper.BrickSide
	offset := key.Middle(goal.Pose.Eye)
	off := extent.Off(offset, cut.Frame().N, goal.Pose.Eye)
	far := offset.Len()
	if goal.Flanks && off < 2*slack && far < NearRadius+2*slack {
		return 0
	}
	// What is out of range must be walked to, which is slower than a turn.
	return int(max(0, off-slack) + 4*max(0, far-goal.Radius-margin-slack))
}

// trim drops the most remote stacks until the cache is down to target bytes, but none nearer than keep.
// The planner calls it, without the lock.
func (s *Stream) trim(goal Goal, target int, keep float64) {
	s.mu.Lock()
	list := s.list
	excess := s.stats.Bytes - target
	s.list = s.planner.spare[:0]
	s.mu.Unlock()

	cut := goal.Pose.Cut()
	extent := ExtentOf(s.source)
	// A histogram of bytes by remoteness gives the limit without a sort.
	var bytesAt [1024]int
	rank := func(stack *Stack) int {
		if stack.dropped.Load() {
			return len(bytesAt) - 1
		}
		return min(remoteness(stack.Key, &goal, &cut, &extent), len(bytesAt)-1)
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

// forget takes stacks out of the map and the counts. It takes the lock for a few of them at a time.
func (s *Stream) forget(stacks []*Stack) {
	for some := range slices.Chunk(stacks, lockedRun) {
		s.mu.Lock()
		for _, stack := range some {
			if s.stacks[stack.Key] == stack {
				delete(s.stacks, stack.Key)
			}
			s.stats.Cached--
			s.stats.Bytes -= stack.bytes
		}
		s.mu.Unlock()
	}
}
