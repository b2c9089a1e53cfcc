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
	// EyeHeight is above its soles.
	EyeHeight = 162 * hyper.Unit / 100
)

// In cells and seconds.
const (
	walkSpeed, sprintSpeed = 4.6, 8.5
	swimSpeed              = 3
	gravity                = 28
	jumpSpeed              = 8.6
	// fallSpeed keeps a step's fall under one cell.
	fallSpeed = 50
)

// Wish is what the player is trying to do.
type Wish struct {
	// Move is a unit vector in the cut's x and z, or zero, with 1 or -1 along y to jump or to swim.
	Move   slice.Vec
	Sprint bool
}

// Body is the state of a walking player, besides the pose.
type Body struct {
	Space *Space
	Cubes bool
	// Grounded and Swimming are as of the last step.
	Grounded, Swimming bool

	velocity slice.Vec
}

// Stop takes its speed away.
func (b *Body) Stop() { b.velocity = slice.Vec{} }

// Free reports whether a body with its eye there touches nothing.
func (b *Body) Free(pose slice.Pose) bool {
	cut := pose.Cut()
	return b.Space.free(b.Space.focus(&cut, pose.Eye, b.Cubes, roam), pose.Eye[hyper.Y]-EyeHeight)
}

// Touches reports whether a body with its eye there overlaps a cell.
func (b *Body) Touches(pose slice.Pose, c hyper.Cell) bool {
	cut, feet := pose.Cut(), pose.Eye[hyper.Y]-EyeHeight
	at, bottom := b.Space.focus(&cut, pose.Eye, b.Cubes, roam), hyper.Fixed(c[hyper.Y])*hyper.Unit
	c[hyper.Y] = 0
	for i := range b.Space.prisms {
		p := &b.Space.prisms[i]
		if distance, _ := p.clearance(at); p.column == c && distance < radius && feet < bottom+hyper.Unit && bottom < feet+height {
			return true
		}
	}
	return false
}

// Step moves a body that is free on by a sixtieth of a second or less, and leaves it free. It also returns how far it
// stepped up, which the camera may want to follow gently.
func (b *Body) Step(pose slice.Pose, wish Wish, seconds float64) (_ slice.Pose, rise float64) {
	s, cut := b.Space, pose.Cut()
	from, feet := s.focus(&cut, pose.Eye, b.Cubes, roam), pose.Eye[hyper.Y]-EyeHeight
	b.Swimming = s.inWater(from, feet+waist)
	b.accelerate(wish, seconds)

	to := point{from.a + b.velocity[0]*seconds, from.c + b.velocity[2]*seconds}
	if to != from && !s.free(to, feet) {
		level, _ := feet.Split()
		ledge := hyper.Fixed(level+1) * hyper.Unit
		if b.Swimming && !s.free(to, ledge) && ledge+hyper.Unit-feet < 2*hyper.Unit && s.free(from, ledge) {
			ledge += hyper.Unit // out of the water onto a bank
		}
		slid, slides := s.pushOut(to, feet)
		switch {
		case (b.Grounded || b.Swimming) && s.free(from, ledge) && s.free(to, ledge):
			feet, rise, b.velocity[1] = ledge, (ledge - feet).Float(), 0
		case slides:
			to = slid
		default:
			to = from
		}
	}

	next := pose
	if to != from {
		next = pose.Walk(slice.Vec{to.a - from.a, 0, to.c - from.c})
		// Storing a position rounds it, which at a wall may be enough to touch.
		if to = s.focus(&cut, next.Eye, b.Cubes, roam); !s.free(to, feet) || !next.Eye.InBounds() {
			next, to = pose, s.focus(&cut, pose.Eye, b.Cubes, roam)
		}
	}
	next.Eye[hyper.Y] = b.fall(to, feet, seconds) + EyeHeight
	return next, rise
}

func (b *Body) accelerate(wish Wish, seconds float64) {
	speed, grip := walkSpeed, 0.25
	switch {
	case b.Swimming:
		speed, grip = swimSpeed, 0.2
	case wish.Sprint:
		speed = sprintSpeed
	}
	if b.Grounded {
		grip = 0.06
	}
	v, blend := &b.velocity, seconds/(grip+seconds)
	for _, a := range [...]int{0, 2} {
		if v[a] += (wish.Move[a]*speed - v[a]) * blend; wish.Move[a] == 0 && math.Abs(v[a]) < 0.02 {
			v[a] = 0
		}
	}
	switch {
	case b.Swimming:
		v[1] += (wish.Move[1]*swimSpeed - 0.5 - v[1]) * seconds / (0.15 + seconds)
	case b.Grounded && wish.Move[1] > 0:
		v[1] = jumpSpeed
	default:
		v[1] = max(v[1]-gravity*seconds, -fallSpeed)
	}
}

// fall moves the feet up or down, as far as the first floor or ceiling.
func (b *Body) fall(at point, feet hyper.Fixed, seconds float64) hyper.Fixed {
	to := feet + hyper.ToFixed(b.velocity[1]*seconds)
	if b.Grounded = false; b.Space.free(at, to) {
		return to
	}
	if b.Grounded, b.velocity[1] = to < feet, 0; b.Grounded {
		level, _ := feet.Split()
		return hyper.Fixed(level) * hyper.Unit
	}
	level, _ := (to + height).Split()
	return hyper.Fixed(level)*hyper.Unit - height
}

// nearReach is how far aside, and how far up or down, a body is moved to get it clear.
const nearReach = 2.4

// ClearNearby returns the nearest pose on the same cut at which the body is free, if there is one close by.
func (b *Body) ClearNearby(pose slice.Pose) (slice.Pose, bool) {
	if b.Free(pose) {
		return pose, true
	}
	s, cut, feet := b.Space, pose.Cut(), pose.Eye[hyper.Y]-EyeHeight
	moved := func(to point, toFeet hyper.Fixed) slice.Pose {
		next := pose.Walk(slice.Vec{to.a, 0, to.c})
		next.Eye[hyper.Y] = toFeet + EyeHeight
		return next
	}
	s.focus(&cut, pose.Eye, b.Cubes, roam+1e-9)
	if to, ok := s.pushOut(point{}, feet); ok && b.Free(moved(to, feet)) {
		return moved(to, feet), true
	}

	level, _ := feet.Split()
	best, least := pose, math.Inf(1)
	s.focus(&cut, pose.Eye, b.Cubes, nearReach)
	for _, toFeet := range [...]hyper.Fixed{feet, hyper.Fixed(level+1) * hyper.Unit, hyper.Fixed(level) * hyper.Unit, hyper.Fixed(level-1) * hyper.Unit, hyper.Fixed(level+2) * hyper.Unit} {
		// Stepping up is what the player expects of rising ground, so it counts for less than a shove.
		lift := 0.5 * math.Abs((toFeet - feet).Float())
		for i := 0; i < 1+8*12 && lift+float64((i+7)/8)*nearReach/12 < least; i++ {
			sin, cos := hyper.Degrees(float64(i%8*45 + i/8*17)).Sincos()
			aside := float64((i+7)/8) * nearReach / 12
			if to := (point{aside * cos, aside * sin}); s.free(to, toFeet) {
				best, least = moved(to, toFeet), lift+aside
			}
		}
	}
	return best, least < math.Inf(1) && best.Eye.InBounds() && b.Free(best)
}

// Clear is ClearNearby, or failing that, the first pose above at which the body is free.
func (b *Body) Clear(pose slice.Pose) slice.Pose {
	if near, ok := b.ClearNearby(pose); ok {
		return near
	}
	level, _ := (pose.Eye[hyper.Y] - EyeHeight).Split()
	low, _ := b.Space.source.Heights()
	for pose.Eye[hyper.Y] = hyper.Fixed(max(level, low))*hyper.Unit + EyeHeight; !b.Free(pose); {
		pose.Eye[hyper.Y] += hyper.Unit
	}
	return pose
}
