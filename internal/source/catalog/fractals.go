package catalog

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/contour"
)

// openMenger takes out each part that is in the middle third along three axes or four, down to holes of three cells.
func openMenger(o Origin) (Source, error) {
	bounds, half := centredCube(&o, 81)
	side := config.Resolution.Get(o.Settings)
	middles := middleThirds(side)
	paint := func(columns []hyper.Column) {
		for _, col := range columns {
			c := col.Foot.Sub(bounds.Min)
			x, z, w := middles[c[hyper.X]], middles[c[hyper.Z]], middles[c[hyper.W]]
			for i, y := range middles[c[hyper.Y]:][:len(col.Cells)] {
				if x&z&w|y&(x&z|x&w|z&w) == 0 {
					col.Cells[i] = mengerColour(x&1 + y&1 + z&1 + w&1)
				}
			}
		}
	}
	// No grid is fine enough for the holes of a fourth level. Its faces are flat, so three need no fine one.
	s := sponge{low: bounds.Min.Vec(), side: float64(side), levels: min(mengerLevels(side), 3)}
	field := &contour.Function{Value: s.distance, Colour: s.colour, IsDistance: true}
	return newObject(o, form{paint: paint, field: field, finest: s.side / 128}, subjectOf(bounds, 2*half), &block.Table), nil
}

// mengerColour goes by how many coordinates are in the middle third of the whole side.
func mengerColour(middles uint8) hyper.Block { return block.Label([...]int{2, 0, 4, 4, 4}[middles]) }

func mengerLevels(side int) (levels int) {
	for parts := 3; levels == 0 || 3*parts <= side; parts *= 3 {
		levels++
	}
	return levels
}

// middleThirds returns, for each cell along a side, a bit for each level at which the cell is in the middle third.
func middleThirds(side int) []uint8 {
	middles := make([]uint8, side)
	for c := range middles {
		for level, parts := 0, 3; level < mengerLevels(side); level, parts = level+1, 3*parts {
			if (2*c+1)*parts/(2*side)%3 == 1 {
				middles[c] |= 1 << level
			}
		}
	}
	return middles
}

// sponge is the true shape.
type sponge struct {
	low    hyper.Vec
	side   float64
	levels int
}

func (s *sponge) distance(p hyper.Vec) float64 {
	p = p.Sub(s.low)
	distance := max(-p[0], -p[1], -p[2], -p[3], p[0]-s.side, p[1]-s.side, p[2]-s.side, p[3]-s.side)
	for level, period := 0, s.side; level < s.levels; level, period = level+1, period/3 {
		// A point is as deep in a hole as it is in the middle third along the third best axis.
		least, second := math.Inf(1), math.Inf(1)
		for _, v := range p {
			depth := period/6 - math.Abs(v-period*(math.Floor(v/period)+0.5))
			if depth < least {
				least, second = depth, least
			} else if depth < second {
				second = depth
			}
		}
		distance = max(distance, second)
	}
	return distance
}

func (s *sponge) colour(p hyper.Vec) hyper.Block {
	var middles uint8
	for _, v := range p.Sub(s.low) {
		if math.Abs(v-s.side/2) < s.side/6 {
			middles++
		}
	}
	return mengerColour(middles)
}

// juliaReach is half the longest side of the bounding box of what ten steps of q*q + juliaConstant do not throw out.
const juliaReach = 1.37

var juliaConstant = hyper.Vec{-0.45, 0.35, 0.3, 0.32}

func openJulia(o Origin) (Source, error) {
	bounds, half := centredCube(&o, config.Resolution.Default)
	julia := func(p hyper.Vec) hyper.Block {
		if juliaExcess(p) > 0 {
			return hyper.Air
		}
		return juliaColour(p)
	}
	field := &contour.Function{Value: inHalves(half, juliaExcess), Colour: inHalves(half, juliaColour)}
	f := form{paint: perCell(half, nil, julia), field: contour.Within(field, contour.BoxOf(bounds)), finest: half / 160}
	return newObject(o, f, aboutOrigin(bounds, 1.06*half), &block.Table), nil
}

// juliaExcess returns how far a point's orbit is past the bound, when it first is or else at its last step.
func juliaExcess(p hyper.Vec) (excess float64) {
	q := p.Scale(juliaReach)
	for step := 0; step < 10 && excess <= 0; step++ {
		square := q.Dot(q)
		excess = square - 4
		q = q.Scale(2 * q[0])
		q[0] -= square
		q = q.Add(juliaConstant)
	}
	return excess
}

func juliaColour(p hyper.Vec) hyper.Block { return block.Level(0.2 + math.Floor(9*p.Len())/11) }
