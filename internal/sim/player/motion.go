package player

import (
	"fmt"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/shot"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/slice"
)

// StepSeconds is the length of a step.
const StepSeconds = 1.0 / shot.TicksPerSecond

// Speeds, in cells or degrees a second.
const (
	flySpeed    = 14
	travelSpeed = 4.5
	sprintGain  = 3
	lookSpeed   = 140
)

// steadyTurn is how far a held key turns the cut in a step.
var steadyTurn = action.Notch / 3

type motion struct {
	turn     hyper.Angles // still to be eased in
	drag     hyper.Angles // to be made whole in the next step
	velocity slice.Vec    // in flight
	// lag is where the camera is from the eye. It lets the body step up or get clear at once, and the picture follow.
	lag, lagBefore slice.Vec
	before         slice.Pose // at the end of the step before
	// cuts are the poses from which the player last turned or travelled, and rest the steps since they did.
	cuts []slice.Pose
	rest int
}

// Turn asks for a turn of the cut: one part to be eased in, and one to follow the hand.
func (g *Game) Turn(eased, direct hyper.Angles) {
	g.motion.turn, g.motion.drag = g.motion.turn.Add(eased), g.motion.drag.Add(direct)
}

func (g *Game) easeTo(angles hyper.Angles) error {
	if g.Locked {
		return errLocked
	}
	g.motion.turn = angles.Sub(g.Spec.Pose.Angles)
	return nil
}

// Step moves on by one step, with some actions held.
func (g *Game) Step(held action.Set) {
	m, spec := &g.motion, &g.Spec
	m.before, m.lagBefore = spec.Pose, m.lag
	if m.lag = m.lag.Scale(0.82); m.lag.Len() < 1e-3 {
		m.lag = slice.Vec{}
	}
	if !g.Paused {
		spec.Advance(1)
	}
	g.Look(held.Axis(action.LookRight, action.LookLeft)*lookSpeed*StepSeconds, held.Axis(action.LookUp, action.LookDown)*lookSpeed*StepSeconds)
	g.standClear()
	g.moveCut(held)

	sin, cos := hyper.Degrees(spec.Yaw).Sincos()
	ahead, aside := held.Axis(action.Forward, action.Back), held.Axis(action.Right, action.Left)
	wish := body.Wish{Move: slice.Vec{ahead*cos - aside*sin, 0, ahead*sin + aside*cos}, Sprint: held.Has(action.Sprint)}
	if wish.Move != (slice.Vec{}) {
		wish.Move = wish.Move.Unit()
	}
	wish.Move[1] = held.Axis(action.Up, action.Down)
	if g.Flying {
		g.fly(wish)
		return
	}
	var rise float64
	m.velocity = slice.Vec{}
	spec.Pose, rise = g.body.Step(spec.Pose, wish, StepSeconds)
	m.lag[1] = max(m.lag[1]-rise, -1.5)
}

func (g *Game) fly(wish body.Wish) {
	m, speed := &g.motion, flySpeed*g.pace()
	if wish.Sprint {
		speed *= sprintGain
	}
	m.velocity = m.velocity.Add(wish.Move.Scale(speed).Sub(m.velocity).Scale(0.15))
	if wish.Move == (slice.Vec{}) && m.velocity.Len() < 0.05 {
		m.velocity = slice.Vec{}
	} else if pose := g.Spec.Pose.Walk(m.velocity.Scale(StepSeconds)); pose.Eye.InBounds() {
		g.Spec.Pose = pose
	}
}

// moveCut makes a step's turn and travel.
func (g *Game) moveCut(held action.Set) {
	m := &g.motion
	eased := hyper.Angles{ZW: ease(m.turn.ZW), XW: ease(m.turn.XW), YW: ease(m.turn.YW)}
	turn := eased.Add(m.drag).Add(hyper.Angles{
		ZW: hyper.Angle(held.Axis(action.TurnZW, action.TurnZWBack)) * steadyTurn,
		XW: hyper.Angle(held.Axis(action.TurnXW, action.TurnXWBack)) * steadyTurn,
		YW: hyper.Angle(held.Axis(action.TurnYW, action.TurnYWBack)) * steadyTurn,
	})
	m.turn, m.drag = m.turn.Sub(eased), hyper.Angles{}
	distance := held.Axis(action.Ana, action.Kata) * travelSpeed * g.pace() * StepSeconds * min(g.Sight/12, 1)
	if held.Has(action.Sprint) {
		distance *= sprintGain
	}
	if m.rest++; g.Locked || turn == (hyper.Angles{}) && distance == 0 {
		return
	}
	pose := g.Spec.Turned(turn).Travel(hyper.ToFixed(distance) / slice.TravelStep * slice.TravelStep)
	clear, ok := pose, pose.Eye.InBounds()
	if g.Flying = g.Flying || pose.Angles.YW != 0; ok && !g.Flying {
		clear, ok = g.body.ClearNearby(pose)
	}
	// With no room nearby, rock stops a turn or travel as it would a walk.
	if !ok {
		m.turn = hyper.Angles{}
		return
	}
	// One gesture, however many steps it takes, is one cut to come back from.
	if m.rest > shot.TicksPerSecond/2 || len(m.cuts) == 0 {
		g.rememberCut()
	}
	m.rest = 0
	g.ease(pose, clear)
}

// ease puts the player at clear, and lets the camera follow from a pose on the same cut.
func (g *Game) ease(from, clear slice.Pose) {
	if g.Spec.Pose = clear; from != clear {
		cut := clear.Cut()
		if g.motion.lag = g.motion.lag.Add(cut.Project(from.Eye.Sub(clear.Eye))); g.motion.lag.Len() > 4 {
			g.motion.lag = slice.Vec{}
		}
	}
}

// standClear gets a walking player out of whatever they are in.
func (g *Game) standClear() {
	g.sync()
	if g.SetFlying(g.Flying); !g.Flying {
		g.ease(g.Spec.Pose, g.body.Clear(g.Spec.Pose))
	}
}

// ease returns the part of a turn to make in one step. The parts add up to the whole exactly.
func ease(left hyper.Angle) hyper.Angle {
	const fastest, slowest = hyper.QuarterTurn / 38, hyper.QuarterTurn / 20000
	step := min(max(left/6, -fastest), fastest)
	return step + min(max(left-step, -slowest), slowest)
}

// jump puts the player at a pose at once.
func (g *Game) jump(pose slice.Pose) error {
	if !pose.Eye.InBounds() {
		return fmt.Errorf("the world ends %d cells from its origin", int64(hyper.MaxCoord))
	}
	g.Spec.Pose = pose
	g.standClear()
	g.body.Stop()
	g.motion = motion{before: g.Spec.Pose, cuts: g.motion.cuts, rest: shot.TicksPerSecond}
	return nil
}

// jumpCut is jump, for a turn or travel that Backspace can come back from.
func (g *Game) jumpCut(pose slice.Pose) error {
	if g.Locked {
		return errLocked
	}
	g.rememberCut()
	return g.jump(pose)
}

// Drawn returns the picture some share of the way from the step before to the last one.
func (g *Game) Drawn(share float64) shot.Spec {
	m, spec := &g.motion, g.Spec
	if left := 1 - share; m.before != spec.Pose {
		turn, back := m.before.Angles.Sub(spec.Pose.Angles), m.before.Eye.Sub(spec.Pose.Eye).Scale(left)
		// Walking must not disturb the cut, so the part within it is walked and the rest travelled.
		cut := spec.Pose.Cut()
		if spec.Pose = spec.Pose.Walk(cut.Project(back)); m.before.Cut() != cut {
			spec.Pose = spec.Pose.Travel(hyper.ToFixed(back.Dot(cut.Frame().N)))
			spec.Pose = spec.Pose.Turn(turn.Scale(left))
		}
	}
	if lag := m.lagBefore.Scale(1 - share).Add(m.lag.Scale(share)); lag != (slice.Vec{}) {
		spec.Pose = spec.Pose.Walk(lag)
	}
	return spec
}
