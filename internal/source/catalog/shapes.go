package catalog

import (
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/camera"
	"github.com/hypercut/hypercut/internal/base/config"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/internal/voxel/contour"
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

// inHalves returns a function of points in the lattice, given one of points from -1 to 1 across the world.
func inHalves[T any](half float64, f func(hyper.Vec) T) func(hyper.Vec) T {
	return func(p hyper.Vec) T { return f(p.Scale(1 / half)) }
}

// curved returns a primitive whose measures, and whose radius, are in halves of the resolution.
func curved(kind solid.Kind, size hyper.Vec, radius float64, colour func(hyper.Vec) hyper.Block) func(Origin) (Source, error) {
	return func(o Origin) (Source, error) {
		bounds, half := centredCube(&o, config.Resolution.Default)
		shape := solid.Primitive(kind, size.Scale(half), terrain4d.Stone)
		field := &contour.Function{Value: shape.Distance, Colour: inHalves(half, colour), IsDistance: true}
		f := form{paint: perCell(half, shape.Stamp, colour), field: field, reach: shape.Reach}
		return newObject(o, f, aboutOrigin(bounds, radius*half), &block.Table), nil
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
