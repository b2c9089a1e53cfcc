package rigid

import (
	"math"
	"math/bits"
)

// A step is solved in substeps, in which contacts are stiff, heavily damped springs: Erin Catto's "soft step".
const (
	substeps       = 4
	substepSeconds = StepSeconds / substeps
	// stiffness is a contact's own frequency in radians a second, and damping its ratio.
	stiffness, damping = 2 * math.Pi * 60, 8
	// pushRate is the share of an overlap that is undone in a second, at up to fastestPush cells a second.
	pushRate    = stiffness / (2*damping + substepSeconds*stiffness)
	fastestPush = 4
	// A contact that closes faster than violentSpeed is solved twice.
	violentSpeed = 10
	// firmness is the impulse with which a spring resists a unit of speed, over the mass that it bears.
	firmness = substepSeconds * stiffness * stiffness / pushRate
)

// solve moves the bodies that touch on by a step, against their contacts.
func (s *System) solve() {
	bounceAll(s.contacts.all)
	parts := s.divide()
	defer parts.partner.Dismiss()
	for range substeps {
		for _, b := range s.touching {
			b.velocity = b.velocity.plus(substepSeconds, b.acceleration)
		}
		parts.seam.resume()
		parts.inHalves(func(half *group) {
			half.resume()
			half.push()
		})
		parts.seam.push()
		parts.inHalves(func(half *group) {
			half.move()
			half.relax()
		})
		parts.seam.relax()
	}
	for i := range s.contacts.all {
		s.contacts.all[i].end()
	}
}

func (g *group) resume() {
	for _, c := range g.contacts {
		c.resume()
	}
}

func (g *group) push() {
	for _, c := range g.contacts {
		c.press(true)
		if c.struck > violentSpeed {
			// Each time leaves a few hundredths of the speed.
			c.press(true)
		}
	}
}

func (g *group) move() {
	for _, b := range g.bodies {
		b.shift = b.shift.plus(substepSeconds, b.velocity)
		b.turned.add(substepSeconds, &b.spin)
		b.turn(substepSeconds)
	}
}

// relax takes back what only served to push the bodies apart, or it would throw them.
func (g *group) relax() {
	for _, c := range g.contacts {
		c.press(false)
		c.rub()
	}
}

// give gives b an impulse at the contact's centre and an angular one, and a the opposite.
func (c *contact) give(impulse vec, angular *Bivector) {
	c.a.give(-1, impulse, c.arm, angular)
	c.b.give(1, impulse, c.armOfB(), angular)
}

// giveLoad gives the bodies a load, with an impulse and an angular one besides.
func (c *contact) giveLoad(load, impulse vec, angular *Bivector) {
	normal := c.frame[0]
	angular.addWedge(c.frame[1].scale(load.y).plus(load.z, c.frame[2]).plus(load.w, c.frame[3]), normal)
	c.give(impulse.plus(load.x, normal), angular)
}

// resume gives the bodies the impulses of the last substep again, as a first guess.
func (c *contact) resume() {
	if c.load.x == 0 {
		return
	}
	var angular Bivector
	angular.set(1, &c.twist)
	if c.drag > 0 {
		angular.add(1, &c.roll)
	}
	c.giveLoad(c.load, c.slide, &angular)
}

// press keeps the bodies from closing more than their gaps, and if it pushes, eases them out of each other.
func (c *contact) press(pushes bool) {
	parted := c.parted()
	for i := range c.points {
		p := &c.points[i]
		switch gap := p.gap + parted.dot(p.lever); {
		case gap > 0:
			p.aim = p.impulse - gap*(1/substepSeconds)*c.firmness
		case pushes && gap < -fastestPush/pushRate:
			p.aim = fastestPush * c.firmness
		case pushes:
			p.aim = -gap * pushRate * c.firmness
		default:
			p.aim = p.impulse
		}
	}
	c.part()
	c.isPressed = c.isPressed || c.load.x > 0
}

// part gives each point the impulse that it aims at, less its rate of parting times the contact's firmness, or none if that would
// pull. However many points there are, the rates have four unknowns, which Newton's method finds exactly. So a body that lands flat
// is not set spinning by the order of its corners.
func (c *contact) part() {
	// After so many rounds points are only dropped, which must end.
	const freeRounds = 4
	rates := c.rates()
	bearing := c.bearingAt(rates)
	if bearing == 0 && c.load.x == 0 {
		return
	}
	unloaded := c.resistance.apply(rates).sub(c.load)
	for round := 0; ; round++ {
		rates = c.ratesWith(bearing, unloaded)
		next := c.bearingAt(rates)
		if round >= freeRounds {
			next &= bearing
		}
		if next == bearing {
			break
		}
		bearing = next
	}
	var load vec
	for i := range c.points {
		p := &c.points[i]
		p.impulse = 0
		if bearing>>i&1 == 1 {
			p.impulse = p.aim - c.firmness*rates.dot(p.lever)
			load = load.plus(p.impulse, p.lever)
		}
	}
	c.giveLoad(load.sub(c.load), vec{}, new(Bivector))
	c.load = load
}

// bearingAt returns the set of points that push at some rates of parting.
func (c *contact) bearingAt(rates vec) (bearing uint32) {
	rates = rates.scale(c.firmness)
	for i := range c.points {
		if p := &c.points[i]; p.aim > rates.dot(p.lever) {
			bearing |= 1 << i
		}
	}
	return bearing
}

// ratesWith returns the rates of parting if a set of points push. The bodies' own motion is given as the load that would cause it.
func (c *contact) ratesWith(bearing uint32, load vec) vec {
	if bearing != c.bearing {
		total := c.resistance
		for rest := bearing; rest != 0; rest &= rest - 1 {
			lever := c.points[bits.TrailingZeros32(rest)].lever
			firm := lever.scale(c.firmness)
			total = matrix{total[0].add(firm), total[1].plus(lever.y, firm), total[2].plus(lever.z, firm), total[3].plus(lever.w, firm)}
		}
		c.bearing, c.response = bearing, total.inverse()
	}
	for rest := bearing; rest != 0; rest &= rest - 1 {
		p := &c.points[bits.TrailingZeros32(rest)]
		load = load.plus(p.aim, p.lever)
	}
	return c.response.apply(load)
}

// rub resists sliding, twisting and rolling, as far as the load lets it. A walker is slippery.
func (c *contact) rub() {
	if c.a.isWalker || c.load.x == 0 && c.slide == (vec{}) && c.roll == (Bivector{}) {
		return
	}
	velocity, normal := c.velocity(), c.frame[0]
	slide := c.slide.plus(-1/c.slideResponse, velocity.plus(-velocity.dot(normal), normal)).within(c.friction * c.load.x)
	impulse := slide.sub(c.slide)
	c.slide = slide

	var angular Bivector
	resist := func(total *Bivector, motion *Bivector, response, most float64) {
		angular.add(-1, total)
		total.add(-1/response, motion)
		total.limit(most)
		angular.add(1, total)
	}
	// Even a corner touches over a small patch, or it would spin on that for ever.
	leverage := c.patch * c.load.x
	for i := range c.points {
		if p := &c.points[i]; p.impulse > 0 {
			leverage += p.impulse * p.distance
		}
	}
	var spin, twisting Bivector
	spin.set(1, &c.b.spin)
	spin.add(-1, &c.a.spin)
	c.setTwisting(&twisting, &spin)
	resist(&c.twist, &twisting, c.twistResponse, c.friction*leverage+c.drag*c.load.x)
	if c.drag > 0 {
		// Friction turns the bodies in the same planes, and the two together must not overshoot.
		spin.add(-1, &twisting)
		resist(&c.roll, &spin, 4*c.rollResponse, c.drag*c.load.x)
	}
	c.give(impulse, &angular)
}
