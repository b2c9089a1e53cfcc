package player

import (
	"errors"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/source/catalog"
	"github.com/hypercut/hypercut/slice"
)

// StepSeconds is the length of a step.
const StepSeconds = 1.0 / scene.TicksPerSecond

// Speeds, in cells or degrees a second.
const (
	flySpeed    = 14
	travelSpeed = 4.5
	sprintGain  = 3
	lookSpeed   = 140
)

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
	// The barriers are the walls that last stopped a turn and travel.
	turnBarrier, travelBarrier barrier
}

// Step moves the player on by one step, with some actions held.
func (p *Player) Step(held action.Held) []Event {
	p.step(held)
	return p.TakeEvents()
}

func (p *Player) step(held action.Held) {
	if p.World.IsFlat() {
		p.flatten(&held)
	}
	m := &p.motion
	m.before, m.lagBefore = p.Pose, m.lag
	m.lag = m.lag.Scale(0.82)
	if m.lag.Len() < 1e-3 {
		m.lag = slice.Vec{}
	}
	yaw := held.Axis(action.LookRight, action.LookLeft) * lookSpeed * StepSeconds
	pitch := held.Axis(action.LookUp, action.LookDown) * lookSpeed * StepSeconds
	p.Look(yaw, pitch)
	p.takePush()
	p.standClear()
	start := p.Pose.Eye
	p.stepHand(&held)
	p.moveCut(held)
	p.heedOthers()
	p.playOn()
	onCut := p.Pose.Eye
	if p.Flying {
		p.fly(p.wish(held))
	} else {
		p.walk(p.wish(held), start)
	}
	if p.World.IsWatched && !p.Flying {
		p.makeFootsteps(start)
	}
	p.shortenLag()
	p.appear(onCut)
}

// wish returns the way within the cut that the held actions lead.
func (p *Player) wish(held action.Held) body.Wish {
	sin, cos := hyper.Degrees(p.Yaw).Sincos()
	ahead, aside := held.Axis(action.Forward, action.Back), held.Axis(action.Right, action.Left)
	move := slice.Vec{ahead*cos - aside*sin, 0, ahead*sin + aside*cos}
	if move.Len() > 1 {
		move = move.Unit()
	}
	move[1] = held.Axis(action.Up, action.Down)
	return body.Wish{Move: move, Sprint: held.Has(action.Sprint)}
}

// walk moves the player within the cut. The step began with the eye at start, before it turned or travelled.
func (p *Player) walk(wish body.Wish, start hyper.Point) {
	m := &p.motion
	pose, rise := p.body.Step(p.Pose, wish, StepSeconds)
	m.velocity = slice.Vec{}
	// Frames are drawn on the straight line between steps, so the two moves together must not cut a corner.
	if start != p.Pose.Eye && !p.body.Space.Open(start, pose.Eye) {
		return
	}
	p.Pose = pose
	m.lag[1] = max(m.lag[1]-rise, -1.5)
}

func (p *Player) fly(wish body.Wish) {
	m, speed := &p.motion, flySpeed*p.pace()
	if wish.Sprint {
		speed *= sprintGain
	}
	m.velocity = m.velocity.Add(wish.Move.Scale(speed).Sub(m.velocity).Scale(0.15))
	if wish.Move == (slice.Vec{}) && m.velocity.Len() < 0.05 {
		m.velocity = slice.Vec{}
		return
	}
	if pose := p.Pose.Walk(m.velocity.Scale(StepSeconds)); pose.Eye.InBounds() {
		p.Pose = pose
	}
}

var (
	errNoGround = errors.New("there is no ground to walk on around an object")
	errSlanted  = errors.New("you fly while the YW angle is not 0; aligning the cut sets it back")
)

// checkWalking says why the player cannot walk, if they cannot.
func (p *Player) checkWalking() error {
	if _, ok := p.World.Source.(catalog.Landscape); !ok {
		return errNoGround
	}
	if p.Pose.Angles.YW != 0 {
		return errSlanted
	}
	return nil
}

// SetFlying chooses between flying and walking, where there is a choice.
func (p *Player) SetFlying(on bool) { p.Flying = on && p.May(action.Fly) || p.checkWalking() != nil }

// followSlant has a walker fly while the cut has a YW angle, and land when it has none again.
func (p *Player) followSlant(isSlanted bool) {
	switch {
	case isSlanted && !p.Flying:
		p.Flying, p.fliesForSlant = true, true
		p.say("Up now leans into w, so you fly. You land when YW is 0 again")
	case !isSlanted && p.fliesForSlant && !p.Editor.IsOpen && p.motion.turn.YW == 0:
		p.Flying, p.fliesForSlant = false, false
		p.body.Stop()
		p.say("Walking again")
	}
}

// KeepHeight flies where a walker would fall.
func (p *Player) KeepHeight() {
	p.syncBody()
	lower := p.Pose
	lower.Eye[hyper.Y] -= body.EyeHeight / 2
	if p.checkWalking() == nil && p.body.Free(lower) {
		p.SetFlying(true)
	}
}

// FlyIfHigh flies where a walker would fall far.
func (p *Player) FlyIfHigh() {
	const far = 5
	for depth := range int64(far) {
		if p.At(p.Pose.Eye.Cell().Step(hyper.Y, -depth)) != hyper.Air {
			return
		}
	}
	p.SetFlying(true)
}

// standClear gets a walking player out of whatever they are in.
func (p *Player) standClear() {
	p.syncBody()
	p.followSlant(p.Pose.Angles.YW != 0)
	p.SetFlying(p.Flying)
	if !p.Flying {
		p.shift(p.Pose, p.body.Clear(p.Pose))
	}
}

// shift puts the player at a pose, and lets the camera follow from another on the same cut.
func (p *Player) shift(from, to slice.Pose) {
	p.Pose = to
	if from == to {
		return
	}
	m, cut := &p.motion, to.Cut()
	m.lag = m.lag.Add(cut.Project(from.Eye.Sub(to.Eye)))
	if m.lag.Len() > 4 {
		m.lag = slice.Vec{}
	}
}

// jump puts the player at a pose at once, whatever is between.
func (p *Player) jump(pose slice.Pose) error {
	if !pose.Eye.InBounds() {
		return errOutside
	}
	p.Pose, p.following.id = pose, 0
	p.standClear()
	p.body.Stop()
	p.appear(p.Pose.Eye)
	p.motion = motion{before: p.Pose, cuts: p.motion.cuts, rest: scene.TicksPerSecond}
	return nil
}

// Between returns the viewpoint some share of the way from the step before to the last one.
func (p *Player) Between(share float64) camera.Viewpoint {
	m, v, left := &p.motion, p.Viewpoint, 1-share
	v.Pose = camera.Between(m.before, v.Pose, share)
	if lag := m.lagBefore.Scale(left).Add(m.lag.Scale(share)); lag != (slice.Vec{}) {
		v.Pose = v.Pose.Walk(lag)
	}
	return v
}
