package verify

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/terrain4d"
)

// yard is some bodies over an endless floor. Places in it are from a corner of the floor under the rig's eye.
type yard struct {
	*rigid.System
	parts  *parts
	origin hyper.Point
	bodies []*rigid.Body
}

func newYard(r *rig, gravity float64) *yard {
	corner := r.pose.Eye.Cell()
	floor := hyper.FuncSource{Low: corner[hyper.Y] - 1, High: corner[hyper.Y], At: func(c hyper.Cell) hyper.Block {
		if c[hyper.Y] < corner[hyper.Y] {
			return terrain4d.Stone
		}
		return hyper.Air
	}}
	y := &yard{System: rigid.NewSystem(floor), parts: &r.parts, origin: corner.Corner()}
	y.SetGravity(gravity)
	return y
}

// add returns a new body, whose state is the usual one until it is changed.
func (y *yard) add(name string, sizes []float64, at hyper.Vec, change func(*rigid.State)) *rigid.Body {
	shape, err := rigid.NewShape(name, sizes...)
	state := rigid.State{Shape: shape, Material: rigid.Usual, Position: y.origin.Add(at), Rotor: rigid.Unturned}
	if change != nil {
		change(&state)
	}
	b, addErr := y.parts.addBody(y.System, len(y.bodies)+1, state)
	if err = cmp.Or(err, addErr); err != nil {
		panic(err)
	}
	y.bodies = append(y.bodies, b)
	return b
}

func (y *yard) wait(seconds float64, each func()) {
	for range int(seconds * scene.TicksPerSecond) {
		y.parts.step(y.System)
		if each != nil {
			each()
		}
	}
}

func (y *yard) placeOf(b *rigid.Body) hyper.Vec { return b.Position().Sub(y.origin) }

var (
	// axesOfPlanes are those of a bivector's parts.
	axesOfPlanes = [6][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}
	boxSides     = []float64{0.5, 1, 1.7, 2.6}
	tumbling     = rigid.Bivector{1.3, -2.1, 0.7, 2.9, -1.1, 1.9}
	askew        = rigid.Turned(rigid.Bivector{0.3, 0.9, -0.4, 0.5, 1.2, -0.7})
	unitSize     = []float64{1}
)

func addTumblingBox(r *rig) (*yard, *rigid.Body) {
	y := newYard(r, 0)
	box := y.add(rigid.Box, boxSides, hyper.Vec{0, 10}, func(s *rigid.State) { s.Rotor = askew })
	y.Drive(box, hyper.Vec{}, tumbling)
	return y, box
}

// ownMomentum returns a body's angular momentum in its own frame, as an antisymmetric matrix.
func ownMomentum(b *rigid.Body) (own [4][4]float64) {
	axes, momentum := b.State().Rotor.Axes(), b.State().Momentum
	for i, u := range axes {
		for j, v := range axes {
			for k, plane := range axesOfPlanes {
				own[i][j] += momentum[k] * (u[plane[0]]*v[plane[1]] - u[plane[1]]*v[plane[0]])
			}
		}
	}
	return own
}

// secondMoment returns the tumbling box's along one of its axes.
func secondMoment(b *rigid.Body, axis int) float64 {
	return b.Mass() * boxSides[axis] * boxSides[axis] / 12
}

// sumOfSquares adds up the tumbling box's own momenta squared, each times a function of its two second moments.
func sumOfSquares(b *rigid.Body, weight func(ji, jj float64) float64) (sum float64) {
	own := ownMomentum(b)
	for _, plane := range axesOfPlanes {
		i, j := plane[0], plane[1]
		sum += weight(secondMoment(b, i), secondMoment(b, j)) * own[i][j] * own[i][j]
	}
	return sum
}

func energyOf(b *rigid.Body) float64 {
	return sumOfSquares(b, func(ji, jj float64) float64 { return 0.5 / (ji + jj) })
}

func squaredMomentum(b *rigid.Body) float64 {
	return sumOfSquares(b, func(_, _ float64) float64 { return 1 })
}

func manakovsSum(b *rigid.Body) float64 {
	return sumOfSquares(b, func(ji, jj float64) float64 { return ji*ji + jj*jj })
}

func pfaffian(b *rigid.Body) float64 {
	m := ownMomentum(b)
	return m[0][1]*m[2][3] - m[0][2]*m[1][3] + m[0][3]*m[1][2]
}

func freeBodyKeeps(quantity func(*rigid.Body) float64) func(*rig) (string, error) {
	return func(r *rig) (string, error) {
		y, box := addTumblingBox(r)
		first, worst := quantity(box), 0.0
		y.wait(60, func() { worst = max(worst, math.Abs(quantity(box)/first-1)) })
		return within(worst, 1e-9, "over a minute, a tumbling box's")
	}
}

// freeBodyObeysEuler follows dM/dt = [M, W] in far smaller steps. A body that never turned would keep all the quantities too.
func freeBodyObeysEuler(r *rig) (string, error) {
	const steps = 20_000
	y, box := addTumblingBox(r)
	m := ownMomentum(box)
	for range steps {
		before := m
		for i := range m {
			for j := range m {
				for k := range m {
					spinKJ := before[k][j] / (secondMoment(box, k) + secondMoment(box, j))
					spinIK := before[i][k] / (secondMoment(box, i) + secondMoment(box, k))
					m[i][j] += (spinIK*before[k][j] - before[i][k]*spinKJ) / steps
				}
			}
		}
	}
	y.wait(1, nil)
	worst := 0.0
	for i, row := range ownMomentum(box) {
		worst = max(worst, hyper.Vec(row).Sub(m[i]).Len()/math.Sqrt(squaredMomentum(box)))
	}
	return within(worst, 1e-3, "after a second, its momentum in its own frame")
}

// inertiaError returns how far a body's momenta, at one radian a second in each plane, are from a formula's.
func inertiaError(b *rigid.Body, want func(i, j int) float64) (worst float64) {
	for k, momentum := range b.MomentumAt(rigid.Bivector{1, 1, 1, 1, 1, 1}) {
		worst = max(worst, math.Abs(momentum/want(axesOfPlanes[k][0], axesOfPlanes[k][1])-1))
	}
	return worst
}

func boxInertia(r *rig) (string, error) {
	box, a := newYard(r, 0).add(rigid.Box, boxSides, hyper.Vec{}, nil), boxSides
	off := inertiaError(box, func(i, j int) float64 { return a[0] * a[1] * a[2] * a[3] * (a[i]*a[i] + a[j]*a[j]) / 12 })
	return within(off, 1e-12, "m (a² + b²) / 12")
}

func ballInertia(r *rig) (string, error) {
	const radius = 1.5
	ball := newYard(r, 0).add(rigid.Ball, []float64{2 * radius}, hyper.Vec{}, nil)
	mass := math.Pi * math.Pi / 2 * math.Pow(radius, 4)
	return within(inertiaError(ball, func(_, _ int) float64 { return mass * radius * radius / 3 }), 1e-12, "m r² / 3")
}

func ballRolls(r *rig) (string, error) {
	y, thrown := newYard(r, rigid.UsualGravity), hyper.Vec{4, 0, -3, 5}
	ball := y.add(rigid.Ball, unitSize, hyper.Vec{0, 0.5}, func(s *rigid.State) { s.Velocity = thrown })
	y.wait(3, nil)
	return within(ball.State().Velocity.Sub(thrown.Scale(0.75)).Len()/thrown.Len(), 1e-4, "its velocity")
}

// momenta returns the four linear ones of all the bodies, and the six angular ones about the origin.
func (y *yard) momenta() (all [10]float64) {
	for _, b := range y.bodies {
		at, linear := y.placeOf(b), b.State().Velocity.Scale(b.Mass())
		for a := range linear {
			all[a] += linear[a]
		}
		for k, plane := range axesOfPlanes {
			all[4+k] += b.State().Momentum[k] + at[plane[0]]*linear[plane[1]] - at[plane[1]]*linear[plane[0]]
		}
	}
	return all
}

func collisionKeepsMomenta(r *rig) (string, error) {
	worst := 0.0
	for _, name := range rigid.Names {
		y, box := addTumblingBox(r)
		thrown := y.add(name, unitSize, hyper.Vec{-3, 10.2, 0.3, -2}, func(s *rigid.State) { s.Velocity = hyper.Vec{6, 0, -0.5, 4} })
		before := y.momenta()
		y.wait(0.75, nil)
		if box.State().Velocity.Len() < 0.01 || thrown.State().Velocity[hyper.Y] == 0 {
			return "", fmt.Errorf("a %s passes through a box", name)
		}
		for i, after := range y.momenta() {
			worst = max(worst, math.Abs(after-before[i]))
		}
	}
	return within(worst, 1e-6, "when each shape strikes a tumbling box, a momentum")
}

func bounceRises(r *rig) (string, error) {
	const drop = 5
	worst := 0.0
	for _, name := range []string{rigid.Ball, rigid.Tesseract} {
		for _, bounce := range []float64{0.3, 0.6, 0.9} {
			y := newYard(r, rigid.UsualGravity)
			b := y.add(name, unitSize, hyper.Vec{0.3, 0.5 + drop}, func(s *rigid.State) { s.Bounce = bounce })
			y.wait(math.Sqrt(2*drop/y.Gravity())+0.05, nil)
			highest := 0.0
			y.wait(1, func() { highest = max(highest, y.placeOf(b)[hyper.Y]-0.5) })
			worst = max(worst, math.Abs(highest/(bounce*bounce*drop)-1))
		}
	}
	return within(worst, 0.02, "the height of a ball or a tesseract")
}

func symmetricSceneStays3D(r *rig) (string, error) {
	y := newYard(r, rigid.UsualGravity)
	for i, name := range []string{rigid.Tesseract, rigid.Ball, rigid.Box, "spherinder", rigid.Tesseract, "16-cell"} {
		sizes, n := unitSize, float64(i)
		if name == rigid.Box {
			sizes = []float64{1.5, 0.6, 1, 0.8}
		}
		b := y.add(name, sizes, hyper.Vec{0.1 * n, 1 + 1.8*n, -0.07 * n, 0.5}, nil)
		y.Drive(b, hyper.Vec{}, rigid.Bivector{1, n, 0, -2, 0, 0})
	}
	worst := 0.0
	y.wait(5, func() {
		for _, b := range y.bodies {
			worst = max(worst, math.Abs(y.placeOf(b)[hyper.W]-0.5), 1-b.State().Rotor.Axes()[hyper.W][hyper.W])
		}
	})
	return within(worst, 1e-6, "the w of six shapes that fall in a heap")
}
