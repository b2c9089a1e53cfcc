package rigid

import (
	"math"
	"slices"
)

// contact is where two bodies touch or soon may. The first is the smaller, and the second may be the ground.
//
// It has a frame of its own: the normal, and three tangents. All its points share one friction and one twist at its centre. A
// load is an impulse along the normal, and then its moments about the centre towards each tangent.
type contact struct {
	a, b *Body
	// next is another of a's, once the step is over, and isInherited is set when the next step has used this one.
	next        *contact
	isInherited bool
	frame       matrix
	// arm is from a's centre to the contact's, and apart was from b's centre to a's when the step began.
	arm, apart vec
	points     []point
	// travelled is the sum of the bodies' own when it was found.
	travelled float64
	// struck is the fastest that any point has been closing in this step.
	struck float64

	// Its rates are that of parting, and that rate's slope along each tangent. The resistance takes a change in them to the load
	// that makes it. The response does the reverse, while the set of points in bearing push back as springs of some firmness.
	resistance, response matrix
	bearing              uint32
	firmness             float64
	// These are the most that a unit of each sort of impulse can change the motion that it resists.
	slideResponse, twistResponse, rollResponse float64
	friction, bounce, drag, patch              float64

	// These are the impulses on b in a substep.
	load, slide vec
	twist, roll Bivector
	// isPressed is set if it has borne any load in this step, and wasPressed if it did in the last.
	isPressed, wasPressed bool
}

type point struct {
	// lever is 1, and then where it is from the contact's centre along each tangent.
	lever vec
	gap   float64
	// distance is its lever against a twist.
	distance float64
	// aim is the impulse that it would have if it did not part at all.
	impulse, aim float64
}

const (
	// patchShare is the least that a contact is across, as a share of the first body's radius.
	patchShare = 0.03
	// inPlane is about how much of a point's distance from the centre is in the plane of a twist.
	inPlane = 0.7
)

// centreOf returns the middle of some touches, which goes by the nearest of them.
func centreOf(touches []touch) (centre vec, nearest int) {
	least, total := math.Inf(1), 0.0
	for _, t := range touches {
		least = min(least, t.gap)
	}
	for _, t := range touches {
		excess := (t.gap - least) / 0.01
		weight := 1 / (1 + excess*excess*excess*excess)
		centre = centre.plus(weight, t.point)
		total += weight
		if weight > 0.5 {
			nearest++
		}
	}
	return centre.scale(1 / total), nearest
}

// set makes it the contact of two bodies. The touches are from a's centre.
func (c *contact) set(a, b *Body, apart, normal vec, touches []touch) {
	*c = contact{a: a, b: b, apart: apart, frame: normal.basis(), travelled: a.travelled + b.travelled, points: c.points[:0]}
	c.friction = math.Sqrt(a.state.Friction * b.state.Friction)
	c.bounce = max(a.state.Bounce, b.state.Bounce)
	c.drag = max(a.state.Drag, b.state.Drag) * a.Shape().Radius()
	c.patch = patchShare * a.Shape().Radius()
	var nearest int
	c.arm, nearest = centreOf(touches)
	c.firmness = firmness / (float64(nearest) * (a.inverseMass + b.inverseMass))
	c.measureResponses()
	rates := c.rates()
	for _, t := range touches {
		lever := c.frame.undo(t.point.sub(c.arm))
		distance := inPlane * lever.length()
		lever.x = 1
		c.points = append(c.points, point{lever: lever, gap: t.gap, distance: distance})
		c.struck = max(c.struck, -rates.dot(lever))
	}
}

func (c *contact) measureResponses() {
	var sliding, twisting [3][3]float64
	n, tangents := c.frame[0], c.frame[1:]
	for side, body := range [...]*Body{c.a, c.b} {
		if body.inverseMass == 0 {
			continue
		}
		arm := c.arm.plus(float64(side), c.apart)
		pressing := [4]Bivector{wedge(arm, n), wedge(tangents[0], n), wedge(tangents[1], n), wedge(tangents[2], n)}
		for i := range pressing {
			spin := body.spinOf(&pressing[i])
			rates := vec{spin.dot(&pressing[0]), spin.dot(&pressing[1]), spin.dot(&pressing[2]), spin.dot(&pressing[3])}
			c.response[i] = c.response[i].add(rates)
		}
		c.response[0].x += body.inverseMass
		c.slideResponse += body.inverseMass
		if body.isEven {
			// The tangent across the arm is the easiest to push along.
			c.slideResponse += body.evenInverse * arm.dot(arm)
			c.twistResponse += body.evenInverse
			c.rollResponse += body.evenInverse
			continue
		}
		body.addResponses(&sliding, &[3]Bivector{wedge(arm, tangents[0]), wedge(arm, tangents[1]), wedge(arm, tangents[2])})
		body.addResponses(&twisting, &[3]Bivector{
			wedge(tangents[0], tangents[1]), wedge(tangents[0], tangents[2]), wedge(tangents[1], tangents[2]),
		})
		c.rollResponse += 1 / slices.Min(body.inertia[:])
	}
	// A walker on a fixed body cannot tilt at all.
	for i := range c.response[1:] {
		c.response[i+1] = c.response[i+1].plus(1e-9*c.response[0].x, unitAxes[i+1])
	}
	c.resistance = c.response.inverse()
	if !c.a.isEven || !c.b.isEven {
		c.slideResponse += greatestEigenvalue(&sliding)
		c.twistResponse += greatestEigenvalue(&twisting)
	}
}

// addResponses adds to a matrix how much each of three angular impulses turns the body along each of them.
func (b *Body) addResponses(to *[3][3]float64, impulses *[3]Bivector) {
	for i := range impulses {
		spin := b.spinOf(&impulses[i])
		for j := range impulses {
			to[i][j] += spin.dot(&impulses[j])
		}
	}
}

// greatestEigenvalue bounds that of a symmetric matrix from above, by the mean and the spread of all three.
func greatestEigenvalue(m *[3][3]float64) float64 {
	mean, squares := (m[0][0]+m[1][1]+m[2][2])/3, 0.0
	for _, row := range m {
		squares += row[0]*row[0] + row[1]*row[1] + row[2]*row[2]
	}
	return mean + math.Sqrt(max(squares-3*mean*mean, 0)*2/3)
}

// inherit starts it with the impulses that a contact of the last step ended with, each at the nearest of its own points.
func (c *contact) inherit(old *contact) {
	for _, from := range old.points {
		if from.impulse == 0 {
			continue
		}
		from.lever.x = 0
		lever := c.frame.undo(old.frame.apply(from.lever).add(old.arm).sub(c.arm))
		lever.x = 1
		nearest, least := &c.points[0], math.Inf(1)
		for i := range c.points {
			if between := c.points[i].lever.sub(lever); between.dot(between) < least {
				nearest, least = &c.points[i], between.dot(between)
			}
		}
		nearest.impulse += from.impulse
		c.load = c.load.plus(from.impulse, nearest.lever)
	}
	c.slide = old.slide.plus(-old.slide.dot(c.frame[0]), c.frame[0])
	c.setTwisting(&c.twist, &old.twist)
	if c.drag > 0 {
		c.roll = old.roll
	}
}

// end brings it up to where the bodies have got to, in case the next step keeps it.
func (c *contact) end() {
	parted := c.parted()
	for i := range c.points {
		c.points[i].gap += parted.dot(c.points[i].lever)
	}
	c.apart = c.apart.add(c.a.shift).sub(c.b.shift)
}

// setTwisting finds the part of a bivector that leaves the normal where it is.
func (c *contact) setTwisting(twist, of *Bivector) {
	twist.set(1, of)
	twist.addWedge(of.at(c.frame[0]), c.frame[0])
}

// armOfB follows the first body, so that both get their impulses at one point, and angular momentum is kept.
func (c *contact) armOfB() vec { return c.arm.add(c.apart).add(c.a.shift).sub(c.b.shift) }

// velocity returns that of b against a, at the centre.
func (c *contact) velocity() vec {
	return c.b.velocity.add(c.b.spin.at(c.armOfB())).sub(c.a.velocity).sub(c.a.spin.at(c.arm))
}

// parting returns what, times a point's lever, gives how far a motion at the centre and the bodies' turns part them there.
func (c *contact) parting(linear vec, ofA, ofB *Bivector) vec {
	tilt := ofA.at(c.frame[0]).sub(ofB.at(c.frame[0]))
	return vec{linear.dot(c.frame[0]), tilt.dot(c.frame[1]), tilt.dot(c.frame[2]), tilt.dot(c.frame[3])}
}

func (c *contact) rates() vec { return c.parting(c.velocity(), &c.a.spin, &c.b.spin) }

// parted returns what, times a point's lever, gives how much its gap has grown in this step.
func (c *contact) parted() vec {
	a, b := c.a, c.b
	return c.parting(b.shift.add(b.turned.at(c.arm.add(c.apart))).sub(a.shift).sub(a.turned.at(c.arm)), &a.turned, &b.turned)
}
