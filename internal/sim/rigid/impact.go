package rigid

import "math"

// leastBounce is the speed below which nothing bounces, so that things come to rest.
const leastBounce = 1

// bounceAll makes the bounces of a step before it is solved. They are made one at a time, so that each keeps energy, and a blow passes
// down a row of balls.
func bounceAll(contacts []contact) {
	const mostRounds = 12
	for round, again := 0, true; again && round < mostRounds; round++ {
		again = false
		for i := range contacts {
			again = contacts[i].bounceOnce() || again
		}
	}
}

// firstImpact returns when in the step the first point that bounces will touch, and how fast. It may have touched already.
func (c *contact) firstImpact() (seconds, speed float64) {
	rates, pull := c.rates(), c.a.acceleration.sub(c.b.acceleration).dot(c.frame[0])
	// The solver looks a substep past the end, and would stop dead what arrives by then.
	seconds = StepSeconds + 1.1*substepSeconds
	for i := range c.points {
		p := &c.points[i]
		approach := -rates.dot(p.lever)
		if approach < leastBounce/2 {
			continue
		}
		gap := p.gap + c.parted().dot(p.lever)
		impact := math.Sqrt(max(approach*approach+2*pull*gap, 0))
		if when := 2 * gap / (approach + impact); when < seconds && impact > leastBounce {
			seconds, speed = when, impact
		}
	}
	return max(seconds, -StepSeconds), speed
}

// coast moves a body on along its parabola, or back.
func (b *Body) coast(seconds float64) {
	b.shift = b.shift.plus(seconds, b.velocity.plus(seconds/2, b.acceleration))
	b.velocity = b.velocity.plus(seconds, b.acceleration)
}

// bounceOnce reports whether the bodies bounce. If so they are taken on to where they meet, and then back along their new paths to
// the start of the step, which then brings them to where they should be.
func (c *contact) bounceOnce() bool {
	if c.bounce == 0 || c.a.Held || c.b.Held {
		return false
	}
	seconds, speed := c.firstImpact()
	if speed == 0 {
		return false
	}
	// The blow has impulses of its own, which would be a bad guess for the rest of the step.
	var points [mostTouches]point
	blow := *c
	blow.points, blow.bearing = points[:0], 0
	blow.load, blow.slide, blow.twist, blow.roll = vec{}, vec{}, Bivector{}, Bivector{}
	parted := c.parted().plus(seconds, c.rates())
	nearest := math.Inf(1)
	for _, p := range c.points {
		nearest = min(nearest, p.gap+parted.dot(p.lever))
	}
	for _, p := range c.points {
		if p.impulse = 0; p.gap+parted.dot(p.lever) < max(nearest, 0)+2*facetBias {
			blow.points = append(blow.points, p)
		}
	}
	c.a.coast(seconds)
	c.b.coast(seconds)
	blow.strike()
	c.a.coast(-seconds)
	c.b.coast(-seconds)
	c.isPressed, c.struck = true, max(c.struck, speed)
	return blow.load.x > 0
}

// strike stops the points from closing, and then gives a share of that load again.
func (c *contact) strike() {
	// Each round leaves a few hundredths of the error, or a fifth if one point of many bears it all.
	const rounds = 6
	for range rounds {
		for i := range c.points {
			c.points[i].aim = c.points[i].impulse
		}
		c.part()
	}
	c.giveLoad(c.load.scale(c.bounce), vec{}, new(Bivector))
	c.load = c.load.scale(1 + c.bounce)
	c.rub()
}
