package world

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// lookAhead is how many seconds of the player's motion the workers try to be ready for.
const lookAhead = 0.5

// motion follows the pose from frame to frame.
type motion struct {
	last   slice.Pose
	known  bool
	zw, xw float64 // radians a second
	move   hyper.Vec
}

// predict returns where the pose will be if it goes on as it has lately.
func (m *motion) predict(pose slice.Pose, dt float64) slice.Pose {
	if m.known && dt > 0 {
		turn, blend := pose.Angles.Sub(m.last.Angles), 1-math.Exp(-dt/0.15)
		m.zw += (turn.ZW.Radians()/dt - m.zw) * blend
		m.xw += (turn.XW.Radians()/dt - m.xw) * blend
		m.move = m.move.Add(pose.Eye.Sub(m.last.Eye).Scale(1 / dt).Sub(m.move).Scale(blend))
	}
	m.last, m.known = pose, true
	// A leap says nothing of what comes next, and a crawl needs no help.
	if speed := m.move.Len(); speed > 1000 || speed < 0.5 {
		m.move = hyper.Vec{}
	}
	if rate := math.Hypot(m.zw, m.xw); rate < 0.002 {
		m.zw, m.xw = 0, 0
	}
	within := func(rate float64) hyper.Angle { return hyper.Radians(min(max(rate*lookAhead, -1), 1)) }
	pose = pose.Turn(hyper.Angles{ZW: within(m.zw), XW: within(m.xw)})
	pose.Eye = pose.Eye.Add(m.move.Scale(lookAhead))
	return pose
}
