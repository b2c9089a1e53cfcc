package body

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// A body is an upright cylinder.
const (
	radius = 0.3
	height = 18 * hyper.Unit / 10
	waist  = 7 * hyper.Unit / 10
	// EyeHeight is how far the eye is above the soles.
	EyeHeight = 162 * hyper.Unit / 100
	// eyeRadius is how far the eye keeps from a true wall while cubes are drawn. It is more than a sprinter's step, so
	// that the eye slides along the wall and is never inside it.
	eyeRadius = 0.15
)

// Speeds and gravity are in cells and seconds.
const (
	walkSpeed, sprintSpeed = 4.6, 8.5
	swimSpeed, sinkSpeed   = 3, 0.5
	gravity                = 28
	jumpSpeed              = 8.6
	// fallSpeed keeps a step's fall under one cell.
	fallSpeed = 50
)

// Wish is what the player is trying to do.
type Wish struct {
	// Move is at most 1 long in the cut's x and z, with up to 1 either way along y to jump or to swim.
	Move   slice.Vec
	Sprint bool
}

// Body is the state of a walking player, besides the pose.
type Body struct {
	Space *Space
	// Cubes is set if the world is drawn as cubes, and not as sections.
	Cubes bool
	// Grounded and Swimming are as of the last step.
	Grounded, Swimming bool

	velocity slice.Vec
}

// Stop sets the body's velocity to zero.
func (b *Body) Stop() { b.velocity = slice.Vec{} }

// Push moves a body that something else has pushed, as far as there is room, and changes its velocity. One that is pushed up stands
// on what pushed it.
func (b *Body) Push(pose slice.Pose, shift, velocity slice.Vec) slice.Pose {
	b.velocity = b.velocity.Add(velocity)
	b.Grounded = b.Grounded || velocity[1] > 0.6*velocity.Len()
	// A throw must not carry the body farther in a step than the walls are looked for.
	level := slice.Vec{b.velocity[0], 0, b.velocity[2]}
	b.velocity = b.velocity.Sub(level.Scale(max(1-2*sprintSpeed/level.Len(), 0)))
	b.velocity[1] = min(b.velocity[1], 2*jumpSpeed)
	for _, move := range [...]slice.Vec{shift, {shift[0], 0, shift[2]}, {0, shift[1], 0}} {
		if to := pose.Walk(move); to.Eye.InBounds() && b.Free(to) && b.Space.Open(pose.Eye, to.Eye) {
			return to
		}
	}
	return pose
}

// feetOf returns the height of the soles of a body that has a pose.
func feetOf(pose slice.Pose) hyper.Fixed { return pose.Eye[hyper.Y] - EyeHeight }

// floorOf rounds a height down to a whole number of cells.
func floorOf(y hyper.Fixed) hyper.Fixed {
	level, _ := y.Split()
	return hyper.Fixed(level) * hyper.Unit
}

// Free reports whether a body with its eye there touches nothing.
func (b *Body) Free(pose slice.Pose) bool {
	cut := pose.Cut()
	at := b.Space.focus(&cut, pose.Eye, b.Cubes, roam)
	// The cut may miss the eye by a millionth of a cell, and so miss the cell that the eye is in.
	return b.Space.free(at, feetOf(pose)) && !b.Space.At(pose.Eye.Cell()).Opaque()
}

// Touches reports whether a body with its eye there overlaps a cell.
func (b *Body) Touches(pose slice.Pose, c hyper.Cell) bool {
	cut := pose.Cut()
	at := b.Space.focus(&cut, pose.Eye, b.Cubes, roam)
	level := c[hyper.Y]
	c[hyper.Y] = 0
	for i := range b.Space.prisms {
		p := &b.Space.prisms[i]
		low, high := p.levels(feetOf(pose))
		if p.column == c && low <= level && level <= high && b.Space.touches(p, at) {
			return true
		}
	}
	return false
}

// Step moves a body that is free on by a sixtieth of a second or less, and leaves it free. It also returns how far it
// stepped up, which the camera may want to follow gently.
func (b *Body) Step(pose slice.Pose, wish Wish, seconds float64) (_ slice.Pose, rise float64) {
	s := b.Space
	cut := pose.Cut()
	from := s.focus(&cut, pose.Eye, b.Cubes, roam)
	feet := feetOf(pose)
	b.Swimming = s.inWater(from, feet+waist)
	b.accelerate(wish, seconds)

	to := point{from.a + b.velocity[0]*seconds, from.c + b.velocity[2]*seconds}
	if to != from && !s.free(to, feet) {
		ledge, canClimb := b.ledge(from, to, feet)
		slid, canSlide := s.pushOut(to, feet)
		switch {
		case canClimb:
			rise = (ledge - feet).Float()
			feet = ledge
			b.velocity[1] = 0
		case canSlide:
			to = slid
		default:
			to = from
		}
	}

	next := pose
	if to != from {
		next = pose.Walk(slice.Vec{to.a - from.a, 0, to.c - from.c})
		// Storing a position rounds it, which at a wall may be enough to touch.
		to = s.focus(&cut, next.Eye, b.Cubes, roam)
		if !s.free(to, feet) || !next.Eye.InBounds() {
			next = pose
			to = s.focus(&cut, pose.Eye, b.Cubes, roam)
		}
	}
	next.Eye[hyper.Y] = b.fall(to, feet, seconds) + EyeHeight
	if !s.Open(pose.Eye, next.Eye) {
		b.Stop()
		return pose, 0
	}
	return next, rise
}

// ledge returns the height onto which a body whose way is blocked would step up, and reports whether it can.
func (b *Body) ledge(from, to point, feet hyper.Fixed) (hyper.Fixed, bool) {
	if !b.Grounded && !b.Swimming {
		return feet, false
	}
	s := b.Space
	// A wall that is not drawn is no step.
	if s.freeOfDrawn(to, feet) {
		return feet, false
	}
	ledge := floorOf(feet) + hyper.Unit
	// A swimmer can climb one cell higher, to get out of the water onto a bank.
	if b.Swimming && !s.free(to, ledge) && ledge+hyper.Unit-feet < 2*hyper.Unit && s.free(from, ledge) {
		ledge += hyper.Unit
	}
	return ledge, s.free(from, ledge) && s.free(to, ledge)
}

// accelerate brings the velocity towards what is wished, and applies gravity.
func (b *Body) accelerate(wish Wish, seconds float64) {
	speed := walkSpeed
	// lag is about how many seconds the body takes to reach that speed.
	lag := 0.25
	switch {
	case b.Swimming:
		speed = swimSpeed
		lag = 0.2
	case wish.Sprint:
		speed = sprintSpeed
	}
	if b.Grounded {
		lag = 0.06
	}
	v := &b.velocity
	blend := seconds / (lag + seconds)
	for _, a := range [...]int{0, 2} {
		v[a] += (wish.Move[a]*speed - v[a]) * blend
		if wish.Move[a] == 0 && math.Abs(v[a]) < 0.02 {
			v[a] = 0
		}
	}
	switch {
	case b.Swimming:
		v[1] += (wish.Move[1]*swimSpeed - sinkSpeed - v[1]) * seconds / (0.15 + seconds)
	case b.Grounded && wish.Move[1] > 0:
		v[1] = jumpSpeed
	default:
		v[1] = max(v[1]-gravity*seconds, -fallSpeed)
	}
}

// fall moves the feet up or down, as far as the first floor or ceiling.
func (b *Body) fall(at point, feet hyper.Fixed, seconds float64) hyper.Fixed {
	to := feet + hyper.ToFixed(b.velocity[1]*seconds)
	if b.Space.free(at, to) {
		b.Grounded = false
		return to
	}
	b.velocity[1] = 0
	if b.Space.freeOfDrawn(at, to) {
		b.slip(at)
		return feet
	}
	b.Grounded = to < feet
	stop := floorOf(to+height) - height
	if b.Grounded {
		stop = floorOf(feet)
	}
	// Among cubes the eye may meet a true cell first.
	if !b.Space.free(at, stop) {
		return feet
	}
	return stop
}

// slip is for a body among cubes whose eye alone has met a true floor or ceiling. It slides towards the middle of its
// cube, where the true cells are those that are drawn.
func (b *Body) slip(at point) {
	// pull is the speed gained in a step, for each cell from the middle.
	const pull = 0.5
	b.Grounded = false
	origin := b.Space.cut.To3D(b.Space.origin)
	here := point{origin[0] + at.a, origin[2] + at.c}
	b.velocity[0] += pull * (math.Floor(here.a) + 0.5 - here.a)
	b.velocity[2] += pull * (math.Floor(here.c) + 0.5 - here.c)
}
