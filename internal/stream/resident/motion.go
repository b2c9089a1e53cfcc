package resident

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// lookAhead is how many seconds of the player's motion the workers try to be ready for.
const lookAhead = 0.5

// motion follows the pose from frame to frame.
type motion struct {
	last  slice.Pose
	known bool
	turn  hyper.Vec // ZW, XW and YW, in radians a second
	move  hyper.Vec
}

// predict returns where the pose will be if it goes on as it has lately.
func (m *motion) predict(pose slice.Pose, dt float64) slice.Pose {
	if m.known && dt > 0 {
		turn := pose.Angles.Sub(m.last.Angles)
		blend := 1 - math.Exp(-dt/0.15)
		turnRate := hyper.Vec{turn.ZW.Radians(), turn.XW.Radians(), turn.YW.Radians()}.Scale(1 / dt)
		velocity := pose.Eye.Sub(m.last.Eye).Scale(1 / dt)
		m.turn = m.turn.Add(turnRate.Sub(m.turn).Scale(blend))
		m.move = m.move.Add(velocity.Sub(m.move).Scale(blend))
	}
	m.last = pose
	m.known = true
	// A leap says nothing of what comes next, and a crawl needs no help.
	if speed := m.move.Len(); speed > 1000 || speed < 0.5 {
		m.move = hyper.Vec{}
	}
	for i, rate := range m.turn {
		if math.Abs(rate) < 0.002 {
			m.turn[i] = 0
		}
	}
	within := func(rate float64) hyper.Angle { return hyper.Radians(min(max(rate*lookAhead, -1), 1)) }
	pose = pose.Turn(hyper.Angles{ZW: within(m.turn[0]), XW: within(m.turn[1]), YW: within(m.turn[2])})
	pose.Eye = pose.Eye.Add(m.move.Scale(lookAhead))
	return pose
}
