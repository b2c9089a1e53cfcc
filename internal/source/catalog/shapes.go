package catalog

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// centredCube returns the cells of a centred box with sides of the world's resolution, and half a side. It notes the
// resolution in the origin.
func centredCube(o *Origin, usual int) (r hyper.Region, half float64) {
	resolution, given := config.Resolution.Lookup(o.Settings)
	if !given {
		resolution = usual
	}
	o.Settings = config.Resolution.With(o.Settings, resolution)
	o.About = fmt.Sprintf("%s, %d cells across", o.Name(), resolution)
	low, high := -int64(resolution+1)/2, int64(resolution)/2
	return hyper.Region{Min: hyper.Cell{low, low, low, low}, Max: hyper.Cell{high, high, high, high}}, float64(resolution) / 2
}

// aboutOrigin returns the subject of a shape that is centred on the origin, as its bounds are not if their side is odd.
func aboutOrigin(bounds hyper.Region, radius float64) camera.Subject {
	return camera.Subject{Radius: radius, Bounds: bounds}
}

// perCell returns a painter that is told each cell's centre, from -1 to 1 across the world. If there is a
// first painter, it recolours what that one fills.
func perCell(half float64, first painter, f func(hyper.Vec) hyper.Block) painter {
	return func(columns []hyper.Column) {
		if first != nil {
			first(columns)
		}
		for _, col := range columns {
			p := col.Foot.Vec().Add(hyper.Vec{0.5, 0.5, 0.5, 0.5}).Scale(1 / half)
			for i, was := range col.Cells {
				if first == nil || was != hyper.Air {
					p[hyper.Y] = (float64(col.Foot[hyper.Y]+int64(i)) + 0.5) / half
					col.Cells[i] = f(p)
				}
			}
		}
	}
}

// curved returns a primitive whose measures, and whose radius, are in halves of the resolution.
func curved(kind solid.Kind, size hyper.Vec, radius float64, colour func(hyper.Vec) hyper.Block) func(Origin) (Source, error) {
	return func(o Origin) (Source, error) {
		bounds, half := centredCube(&o, config.Resolution.Default)
		shape := solid.Primitive(kind, size.Scale(half), terrain4d.Stone)
		return newObject(o, perCell(half, shape.Stamp, colour), aboutOrigin(bounds, radius*half), &block.Table), nil
	}
}

func byW(p hyper.Vec) hyper.Block { return block.Level(0.15 + 0.85*math.Floor(6+6*p[hyper.W])/11) }

func bySide(p hyper.Vec) hyper.Block {
	if p[0]*p[0]+p[1]*p[1] > p[2]*p[2]+p[3]*p[3] {
		return block.Label(0)
	}
	return block.Label(4)
}

// byAngles gives each quarter of the circle in zw a colour, and stripes the circle in xy.
func byAngles(p hyper.Vec) hyper.Block {
	quarter := 0
	if p[2] > p[3] {
		quarter++
	}
	if p[2] > -p[3] {
		quarter += 2
	}
	if p[0]*p[1]*(p[0]*p[0]-p[1]*p[1]) > 0 {
		return terrain4d.Snow
	}
	return block.Label([...]int{0, 1, 2, 4}[quarter])
}

// openMenger takes out each part that is in the middle third along three axes or four, down to holes of three cells.
func openMenger(o Origin) (Source, error) {
	bounds, half := centredCube(&o, 81)
	middles := middleThirds(config.Resolution.Get(o.Settings))
	paint := func(columns []hyper.Column) {
		for _, col := range columns {
			c := col.Foot.Sub(bounds.Min)
			x, z, w := middles[c[hyper.X]], middles[c[hyper.Z]], middles[c[hyper.W]]
			for i, y := range middles[c[hyper.Y]:][:len(col.Cells)] {
				if x&z&w|y&(x&z|x&w|z&w) == 0 {
					col.Cells[i] = block.Label([...]int{2, 0, 4}[x&1+y&1+z&1+w&1])
				}
			}
		}
	}
	return newObject(o, paint, subjectOf(bounds, 2*half), &block.Table), nil
}

// middleThirds returns, for each cell along a side, a bit for each level at which the cell is in the middle third.
func middleThirds(side int) []uint8 {
	middles := make([]uint8, side)
	for c := range middles {
		for level, parts := 0, 3; level == 0 || 3*parts <= side; level, parts = level+1, 3*parts {
			if (2*c+1)*parts/(2*side)%3 == 1 {
				middles[c] |= 1 << level
			}
		}
	}
	return middles
}

// juliaReach is half the longest side of the bounding box of what ten steps of q*q + juliaConstant do not throw out.
const juliaReach = 1.37

var juliaConstant = hyper.Vec{-0.45, 0.35, 0.3, 0.32}

func openJulia(o Origin) (Source, error) {
	bounds, half := centredCube(&o, config.Resolution.Default)
	return newObject(o, perCell(half, nil, julia), aboutOrigin(bounds, 1.06*half), &block.Table), nil
}

func julia(p hyper.Vec) hyper.Block {
	q := p.Scale(juliaReach)
	for range 10 {
		square := q.Dot(q)
		if square > 4 {
			return hyper.Air
		}
		q = q.Scale(2 * q[0])
		q[0] -= square
		q = q.Add(juliaConstant)
	}
	return block.Level(0.2 + math.Floor(9*p.Len())/11)
}
