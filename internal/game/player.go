// Package game moves the player. It needs neither a window nor GL.
package game

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/input"
	"github.com/hypercut/hypercut/slice"
)

// Speeds, in cells a second.
const (
	flySpeed    = 14
	travelSpeed = 5
	sprintGain  = 3
)

// Player flies through the world.
type Player struct {
	Pose       slice.Pose
	Yaw, Pitch float64
	// Locked forbids turning the cut and travel.
	Locked bool

	turn     hyper.Angles // still to be eased in
	velocity slice.Vec
}

// Align starts easing to the nearest axis-aligned cut.
func (p *Player) Align() {
	a := p.Pose.Angles
	p.turn = hyper.Angles{ZW: a.ZW.NearestQuarter(), XW: a.XW.NearestQuarter()}.Sub(a)
}

// Step moves on by some seconds. sight is how far the world is complete: travel waits for the nearest of it.
func (p *Player) Step(in *input.Intent, seconds, sight float64) {
	p.Yaw = math.Remainder(p.Yaw+in.Yaw, 360)
	p.Pitch = min(max(p.Pitch+in.Pitch, -90), 90)
	gain := 1.0
	if in.Held.Has(input.Sprint) {
		gain = sprintGain
	}
	pose := p.fly(in.Held, gain, seconds)
	if !p.Locked {
		p.turn = p.turn.Add(in.Spin)
		eased := hyper.Angles{ZW: ease(p.turn.ZW, seconds), XW: ease(p.turn.XW, seconds)}
		pose, p.turn = pose.Turn(eased).Turn(in.Drag), p.turn.Sub(eased)
		distance := in.Held.Axis(input.Ana, input.Kata) * travelSpeed * gain * seconds * min(sight/12, 1)
		pose = pose.Travel(hyper.ToFixed(distance) / slice.TravelStep * slice.TravelStep)
	}
	if !pose.Eye.InBounds() {
		pose.Eye = p.Pose.Eye
	}
	p.Pose = pose
}

// ease returns the part of a turn to make now. The parts add up to the whole exactly.
func ease(left hyper.Angle, seconds float64) hyper.Angle {
	const fastest, slowest = 2.5, 0.004 // radians a second
	r := math.Abs(left.Radians())
	step := min(r*(1-math.Exp(-seconds/0.09))+slowest*seconds, fastest*seconds)
	if step >= r {
		return left
	}
	return hyper.Radians(math.Copysign(step, left.Radians()))
}

func (p *Player) fly(held input.Set, gain, seconds float64) slice.Pose {
	sin, cos := hyper.Degrees(p.Yaw).Sincos()
	ahead, aside := held.Axis(input.Forward, input.Back), held.Axis(input.Right, input.Left)
	wish := slice.Vec{ahead*cos - aside*sin, held.Axis(input.Up, input.Down), ahead*sin + aside*cos}
	if wish != (slice.Vec{}) {
		wish = wish.Unit().Scale(flySpeed * gain)
	}
	p.velocity = p.velocity.Add(wish.Sub(p.velocity).Scale(1 - math.Exp(-seconds/0.1)))
	if wish == (slice.Vec{}) && p.velocity.Len() < 0.05 {
		p.velocity = slice.Vec{}
	}
	return p.Pose.Walk(p.velocity.Scale(seconds))
}
