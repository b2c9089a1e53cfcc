package slice

import "github.com/hypercut/hypercut/hyper"

// Pose is an eye in the lattice and the angles of the cut through it. The cut is a pure function of the two, so a
// pose that is reached twice shows the same cut twice.
type Pose struct {
	Eye    hyper.Point
	Angles hyper.Angles
}

// TravelStep is the stride in whose multiples travel adds up exactly. Any other distance is undone exactly by its
// own negative.
const TravelStep = hyper.Unit / 1000

// Cut returns the cut through the eye.
func (p Pose) Cut() Cut { return Through(p.Eye, p.Angles) }

// Turn turns the cut about the eye (law 3).
func (p Pose) Turn(by hyper.Angles) Pose { return Pose{p.Eye, p.Angles.Add(by)} }

// Travel carries the eye and the cut along the normal (law 4).
func (p Pose) Travel(distance hyper.Fixed) Pose {
	for a, n := range p.Cut().normal {
		n := hyper.Fixed(n)
		p.Eye[a] += distance/NormalScale*n + distance%NormalScale*n/NormalScale
	}
	return p
}

// Walk moves the eye within the cut (law 5).
func (p Pose) Walk(by Vec) Pose {
	cut := p.Cut()
	p.Eye = p.Eye.Add(cut.Lift(by))
	// Rounding may leave the eye on a neighbouring level. A thousand steps of a coordinate span at most one level,
	// so it can be put back.
	axis := cut.steepestAxis()
	for cut.levelThrough(p.Eye) != cut.level {
		whole, frac := cut.height(p.Eye)
		excess := hyper.Fixed(whole-cut.level)*hyper.Unit + frac - hyper.Unit/2
		p.Eye[axis] -= excess / hyper.Fixed(cut.normal[axis])
	}
	return p
}

func (c *Cut) steepestAxis() (axis int) {
	for a, n := range c.normal {
		if n*n > c.normal[axis]*c.normal[axis] {
			axis = a
		}
	}
	return axis
}
