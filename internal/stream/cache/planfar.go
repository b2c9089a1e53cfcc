package cache

import (
	"math"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
	"github.com/hypercut/hypercut/slice"
)

// wantTree asks for the stacks of all levels that a pose shows, with each level's reach longer by some cells.
func (s *Stream) wantTree(goal *Goal, pose slice.Pose, more float64, delay float32) {
	t := &s.planner.tree
	r := goal.Far.reaches(goal.Radius, pose.Angles)
	for level := range r {
		r[level] += more
	}
	t.set(pose, goal.Far.top(), goal.Far.Distance+more, &r, ExtentOf(s.source))
	for branches := range slices.Chunk(t.branches, lockedRun) {
		s.mu.Lock()
		for i := range branches {
			b := &branches[i]
			if goal.StandIns || !b.split || float64(b.distance) >= r[b.Level-1] {
				s.addJob(b.Node, t.needs(b.Node), urgencyOf(b, t.ownDistance(b))+delay)
			}
		}
		s.mu.Unlock()
	}
}

// urgencyOf turns a branch's distance in its own cells into one that jobs can be ordered by. All levels grow outward
// together, but the coarse ones more slowly, because a turn soon outdates them. The top level comes before all.
func urgencyOf(b *branch, distance float32) float32 {
	if b.parent < 0 {
		return -hyper.BrickSide
	}
	return distance * (1 + float32(min(b.Level, 4))/2)
}

// wantCores asks for every level whole around the eye. The top level comes at once, since with it no turn can open the
// horizon, and the others when the view is well begun.
func (s *Stream) wantCores(goal *Goal) {
	if goal.Far.Distance == 0 {
		return
	}
	t := &s.planner.tree
	t.lookFrom(goal.Pose, ExtentOf(s.source))
	delay := float32(0)
	s.mu.Lock()
	defer s.mu.Unlock()
	for fromTop := range goal.Far.top() + 1 {
		level := goal.Far.top() - fromTop
		for node := range t.around(level) {
			if distance := t.distanceTo(node) / float32(level.Side()); distance < coreRadius && !t.isOutside(node) {
				s.addJob(node, 0, distance+delay)
			}
		}
		delay = 96
	}
}

// wantFarStep asks for one part of what a turn of the far view needs, unless there are not so many. First is what lies just
// beside the view, and then each level's ball, from the coarsest on.
func (s *Stream) wantFarStep(goal *Goal, step int) bool {
	top := goal.Far.top()
	switch {
	case goal.Far.Distance == 0 || step > int(top)+1:
		return false
	case step == 0:
		s.wantFarFlanks(goal)
	default:
		s.wantBall(goal, top+1-detail.Level(step))
	}
	return true
}

// wantFarFlanks asks for the stacks just beside the view, so that a small turn loses no detail.
func (s *Stream) wantFarFlanks(goal *Goal) {
	r := goal.Far.reaches(goal.Radius, goal.Pose.Angles)
	for level := range goal.Far.top() + 1 {
		radius := goal.Far.within(level, r[level]/level.Side()*(1+blendShare)) + stackDiagonal
		// That is a little more than a notch of the wheel.
		flank := min(radius/60, hyper.BrickSide-1)
		for _, travel := range [...]float64{flank, -flank} {
			s.want(level, inLevel(level, goal.Pose, travel), radius, 0)
		}
	}
}

// ball returns how far a level is made whole at rest, in its own cells.
func (g *Goal) ball(level detail.Level) float64 {
	radius := ballRadii[min(int(level), len(ballRadii)-1)]
	if level == 0 {
		return min(radius, g.Radius)
	}
	return g.Far.within(level, radius)
}

// wantBall asks for all of a level's ball.
func (s *Stream) wantBall(goal *Goal, level detail.Level) {
	radius := goal.ball(level)
	for inner := 0.0; inner < radius; inner += hyper.BrickSide {
		for _, side := range [...]float64{1, -1} {
			s.want(level, inLevel(level, goal.Pose, side*(inner+hyper.BrickSide)), math.Sqrt(radius*radius-inner*inner), 0)
		}
	}
}
