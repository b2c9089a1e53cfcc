package rigid

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/sim/body"
)

// WaterDensity is such that a body of the usual material floats half under.
const WaterDensity = 2

// waterDrag is the share of its speed that a body as dense as water loses in it in a second.
const waterDrag = 2.5

// float lets water lift and slow a body. It stands for the body by sixteen equal parts that have its moments of inertia.
func (b *Body) float(cells *body.Space, gravity float64) {
	const parts = 16
	s := &b.state.Shape
	spread := s.moments.array()
	for a := range spread {
		spread[a] = 2 * math.Sqrt(spread[a])
	}
	size := vecOf(spread).times(s.size)
	// Drawn in by this much, two layers of parts fill a box's height exactly.
	drawnIn := math.Sqrt(0.75)
	height := drawnIn * b.axes.undo(up).times(size).length()
	var (
		under  float64
		centre vec
	)
	for _, corner := range boxForm.corners {
		part := b.axes.apply(corner.times(size))
		// The lift holds for the whole step, so it is taken where the part will be in the middle of that.
		ahead := part.times(vec{1, drawnIn, 1, 1}).plus(StepSeconds/2, b.velocity.add(b.spin.at(part)))
		share := shareInWater(cells, b.state.Position.Add(ahead.array()), height) / parts
		under += share
		centre = centre.plus(share, part)
	}
	if b.isWet = under > 0; !b.isWet {
		return
	}
	b.isBorne = true
	lift := gravity * WaterDensity / b.state.Density
	b.acceleration.y += lift * under
	torque := wedge(centre, up)
	b.momentum.add(lift*b.mass*StepSeconds, &torque)
	kept := 1 / (1 + StepSeconds*waterDrag*math.Sqrt(under)*WaterDensity/b.state.Density)
	b.velocity = b.velocity.scale(kept)
	b.momentum.set(kept, &b.momentum)
	b.followMomentum()
}

// shareInWater returns how much of an upright line about a point is in water.
func shareInWater(cells *body.Space, middle hyper.Point, height float64) (share float64) {
	foot := middle.Add(hyper.Vec{hyper.Y: -height / 2})
	cell := foot.Cell()
	for bottom := cell.Corner().Sub(foot)[hyper.Y]; bottom < height; bottom++ {
		if cells.At(cell) == hyper.Water {
			share += min(bottom+1, height) - max(bottom, 0)
		}
		cell[hyper.Y]++
	}
	return share / height
}
