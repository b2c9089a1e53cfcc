package toys

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/body"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// playground lays toys out. Its places are ahead, up, right and ana, from the soles of whoever stands at its viewpoint.
type playground struct {
	*Toys
	origin hyper.Point
	turn   rigid.Rotor
	err    error
}

// stepHeight is how far its raft lies under the step that the viewpoint is on.
const stepHeight = 1

// SetOut adds a raft before a viewpoint, with a pile of dice, a ramp and a bowling lane on it. They are not saved.
func (t *Toys) SetOut(from camera.Viewpoint) error {
	facing := rigid.Turned(rigid.Bivector{1: from.Yaw * math.Pi / 180})
	soles := from.Pose.Eye.Add(hyper.Vec{hyper.Y: -body.EyeHeight.Float() - stepHeight})
	p := &playground{Toys: t, origin: soles, turn: facing.Then(rigid.Facing(from.Pose.Angles))}
	p.raft()
	p.dice()
	p.ramp()
	p.bowling()
	// The dice are to have landed.
	for range 5 * scene.TicksPerSecond {
		t.System().Step()
	}
	return p.err
}

func (p *playground) add(state rigid.State, at hyper.Vec, looks Looks) {
	state.Position = p.origin
	for a, axis := range p.turn.Axes() {
		state.Position = state.Position.Add(axis.Scale(at[a]))
	}
	state.Rotor = state.Rotor.Then(p.turn)
	_, err := p.Add(state, looks, Visit)
	p.err = cmp.Or(p.err, err)
}

func loose(name string, sizes ...float64) rigid.State {
	material := rigid.Usual
	material.Drag = toyDrag
	return rigid.State{Shape: must(rigid.NewShape(name, sizes...)), Material: material, Rotor: rigid.Unturned}
}

// slab adds a fixed box between two corners.
func (p *playground) slab(low, high hyper.Vec, colour block.RGB) {
	state := loose(rigid.Box, new(high.Sub(low))[:]...)
	state.Fixed, state.Drag = true, 0
	p.add(state, low.Add(high).Scale(0.5), Looks{Colour: colour})
}

const timber, darkTimber = 0xb39470, 0x84634a

func (p *playground) raft() {
	low, high := hyper.Vec{-3, -1.6, -9, -6}, hyper.Vec{19, 0, 9, 6}
	p.slab(low, high, timber)
	p.slab(hyper.Vec{-1.5, 0, -1.5, -1.5}, hyper.Vec{0.8, stepHeight, 1.5, 1.5}, darkTimber)
	// A rail runs round all six of its sides.
	const thick, tall = 0.4, 0.6
	for _, a := range [...]int{hyper.X, hyper.Z, hyper.W} {
		for _, side := range [...]float64{low[a] - thick, high[a]} {
			from, to := low, high
			from[a], to[a], to[hyper.Y] = side, side+thick, tall
			p.slab(from, to, darkTimber)
		}
	}
}

func (p *playground) dice() {
	random := rand.New(rand.NewPCG(6, 4))
	shapes := [...]rigid.State{
		loose(rigid.Tesseract, 0.9), loose("24-cell", 1.3), loose(rigid.Tesseract, 0.9), loose("120-cell", 1.1),
		loose("16-cell", 1.7), loose("600-cell", 1.1), loose("5-cell", 1.6),
	}
	for i := range 16 {
		state := shapes[i%len(shapes)]
		// Most start square to the cut, so that the pile is in sight. Any touch sends them out of it.
		state.Rotor = rigid.Turned(rigid.Bivector{random.NormFloat64(), random.NormFloat64(), 0, random.NormFloat64()})
		at := hyper.Vec{7.2 + 0.7*random.NormFloat64(), 0.9 + 0.55*float64(i), -4.8 + 0.7*random.NormFloat64()}
		p.add(state, at, Looks{Colour: palette[i%len(palette)]})
	}
}

// ramp has one of each thing that rolls, held back by a bar that can be taken away.
func (p *playground) ramp() {
	const slope = 0.3
	lean := rigid.Turned(rigid.Bivector{slope})
	along, up := lean.Axes()[hyper.X], lean.Axes()[hyper.Y]
	middle := hyper.Vec{10.5, 1.05, 5.6}
	put := func(state rigid.State, uphill, above, right float64, colour block.RGB) {
		state.Rotor = lean
		p.add(state, middle.Add(along.Scale(uphill)).Add(up.Scale(above)).Add(hyper.Vec{hyper.Z: right}), Looks{Colour: colour})
	}
	board, bar := loose(rigid.Box, 9, 0.3, 4.6, 4), loose(rigid.Box, 0.6, 0.45, 4.2, 1.2)
	board.Fixed, board.Drag = true, 0
	bar.Friction, bar.Density = 2, 3
	put(board, 0, 0, 0, darkTimber)
	p.slab(hyper.Vec{13.7, 0, 3.6, -1.5}, hyper.Vec{14.3, 1.95, 7.6, 1.5}, darkTimber)
	put(bar, 2.4, 0.375, 0, 0xe8e2d4)
	for i, name := range [...]string{rigid.Ball, "duocylinder", "spherinder"} {
		put(loose(name, 1), 3.2, 0.65, 1.4*float64(i-1), palette[1+i])
	}
}

// bowling has the usual ten pins in the cut, and six more on each side of it.
func (p *playground) bowling() {
	const apart = 0.66
	pin := loose(rigid.Box, 0.32, 1.1, 0.32, 0.32)
	pin.Bounce, pin.Drag = 0.35, 0
	for _, layer := range [...]float64{0, -1, 1} {
		side := math.Abs(layer)
		for row := range 4 - int(side) {
			for i := range row + 1 {
				ahead := 9.5 + 0.87*apart*(float64(row)+side*2/3)
				p.add(pin, hyper.Vec{ahead, 0.55, apart * (float64(i) - float64(row)/2), 0.82 * apart * layer}, Looks{Colour: 0xf4f0e6})
			}
		}
	}
	ball := loose(rigid.Ball, 1)
	ball.Density, ball.Drag = 4, 0.02
	p.add(ball, hyper.Vec{4.6, 0.5}, Looks{Colour: 0x5a3fd0})
	p.add(loose(rigid.Ball, 0.5), hyper.Vec{5.6, 0.25, 2.6}, Box[len(Box)-1].Looks)
}
