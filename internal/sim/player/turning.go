package player

import (
	"errors"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/action"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// steadyTurn is how far a held key turns the cut in a step.
var steadyTurn = float64(action.Notch / 3)

var errLocked = errors.New("--3d locks turning and travel")

// Turn asks for a turn of the cut: one part to be eased in over the next steps, and one to follow the hand.
func (p *Player) Turn(eased, direct hyper.Angles) {
	p.motion.turn = p.motion.turn.Add(eased)
	p.motion.drag = p.motion.drag.Add(direct)
}

func (p *Player) easeTo(angles hyper.Angles) error {
	if p.Locked {
		return errLocked
	}
	if err := p.checkMove(angles.Sub(p.Pose.Angles), false); err != nil {
		return err
	}
	p.motion.turn = angles.Sub(p.Pose.Angles)
	return nil
}

// turned returns the player's pose with the cut turned: about the eye, or about an object's centre.
func (p *Player) turned(by hyper.Angles) slice.Pose { return p.World.Source.Pivot().Turn(p.Pose, by) }

// moveCut makes a step's turn and travel.
func (p *Player) moveCut(held action.Held) {
	m := &p.motion
	turn, cells := p.lawfulMove(p.takeTurn(held), p.travelDistance(held))
	if p.following.id != 0 && (cells != 0 || turn != hyper.Angles{}) {
		p.StopFollowing()
	}
	if cells != 0 {
		p.hand.followed = 0
	} else if followed := p.bodyNumbered(p.hand.followed); followed != nil {
		cells = p.followDistance(followed, turn)
	}
	distance := hyper.ToFixed(cells) / slice.TravelStep * slice.TravelStep
	m.rest++
	m.turnBarrier.age()
	m.travelBarrier.age()
	if p.Locked || turn == (hyper.Angles{}) && distance == 0 {
		return
	}
	if turn.YW != 0 {
		p.followSlant(true)
	}
	if !p.Flying {
		p.moveCutOnFoot(turn, distance)
		return
	}
	wanted := p.turned(turn).Travel(distance)
	if !wanted.Eye.InBounds() {
		m.turn = hyper.Angles{}
		return
	}
	p.changeCut(wanted, wanted)
}

// changeCut puts the player at a pose on another cut, and lets the camera follow from the pose that was wanted.
func (p *Player) changeCut(wanted, pose slice.Pose) {
	m := &p.motion
	// One gesture, however many steps it takes, is one cut to come back from.
	if m.rest > scene.TicksPerSecond/2 || len(m.cuts) == 0 {
		p.rememberCut(p.Pose)
	}
	m.rest = 0
	p.shift(wanted, pose)
}

// takeTurn returns a step's turn, and takes it from what was asked for.
func (p *Player) takeTurn(held action.Held) hyper.Angles {
	m := &p.motion
	eased := hyper.Angles{ZW: ease(m.turn.ZW), XW: ease(m.turn.XW), YW: ease(m.turn.YW)}
	steady := hyper.Angles{
		ZW: hyper.Angle(held.Axis(action.TurnZW, action.TurnZWBack) * steadyTurn),
		XW: hyper.Angle(held.Axis(action.TurnXW, action.TurnXWBack) * steadyTurn),
		YW: hyper.Angle(held.Axis(action.TurnYW, action.TurnYWBack) * steadyTurn),
	}
	turn := eased.Add(m.drag).Add(steady)
	m.turn = m.turn.Sub(eased)
	m.drag = hyper.Angles{}
	return turn
}

// ease returns the part of a turn to make in one step. The parts add up to the whole exactly.
func ease(left hyper.Angle) hyper.Angle {
	const fastest, slowest = hyper.QuarterTurn / 38, hyper.QuarterTurn / 20000
	step := min(max(left/6, -fastest), fastest)
	return step + min(max(left-step, -slowest), slowest)
}

// travelDistance returns how far a step goes along the normal.
func (p *Player) travelDistance(held action.Held) float64 {
	// Travel slows when the world is missing within this many cells.
	const near = 12
	distance := held.Axis(action.Ana, action.Kata) * travelSpeed * p.pace() * StepSeconds * min(p.Screen.Complete/near, 1)
	if held.Has(action.Sprint) {
		distance *= sprintGain
	}
	return distance
}

// jumpCut is carry, for a turn or travel that Backspace can come back from.
func (p *Player) jumpCut(pose slice.Pose) error {
	if p.Locked {
		return errLocked
	}
	if err := p.checkMove(pose.Angles.Sub(p.Pose.Angles), pose.Eye != p.Pose.Eye); err != nil {
		return err
	}
	before := p.Pose
	p.following.id = 0
	arrived, err := p.carry(pose)
	if err == nil && (arrived || p.Pose != before) {
		p.rememberCut(before)
	}
	return err
}
