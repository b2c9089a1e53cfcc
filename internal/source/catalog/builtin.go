package catalog

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"path/filepath"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/polytope"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/terrain4d"
)

// BuiltIn is a world that needs no file.
type BuiltIn struct {
	Name, Shows string
	kind        Kind
	open        func(*World) error
}

// The range of --resolution, and its default.
const MinResolution, MaxResolution, UsualResolution = 2, 512, 96

// BuiltIns is the table behind --list-worlds.
var BuiltIns = []BuiltIn{
	{Terrain, "the endless landscape of a seed", Landscape, openTerrain},
	{Flat, "a level meadow at y = 64, for building on", Landscape, openFlat},
	{"5-cell", "the 4D simplex: 5 tetrahedra", Shape, regular(5)},
	{"tesseract", "the 4D cube: 8 cubes", Shape, regular(8)},
	{"16-cell", "the 4D octahedron: 16 tetrahedra", Shape, regular(16)},
	{"24-cell", "24 octahedra, with no like in 3D", Shape, regular(24)},
	{"120-cell", "120 dodecahedra", Shape, regular(120)},
	{"600-cell", "600 tetrahedra", Shape, regular(600)},
	{"ball", "the 4-ball, coloured by w", Shape, curved(solid.Ball, hyper.Vec{1}, 1, byW)},
	{"duocylinder", "a disc times a disc, with a colour for each of its two sides", Shape, curved(solid.Duocylinder, hyper.Vec{1, 1}, math.Sqrt2, bySide)},
	{"tiger", "a thick tube about a circle times a circle", Shape, curved(solid.Tiger, hyper.Vec{0.72, 0.72, 0.28}, 1.3, byAngles)},
	{"clifford-torus", "a circle times a circle, a few cells thick", Shape, curved(solid.Tiger, hyper.Vec{0.92, 0.92, 0.08}, 1.39, byAngles)},
	{"menger", "a 4D sponge, whose middle section is Menger's", Shape, openMenger},
	{"julia", "a Julia set of the quaternions", Shape, openJulia},
}

func openTerrain(w *World) error {
	w.Terrain = terrain4d.New(w.Seed)
	w.Source, w.Land, w.About = w.Terrain, w.Terrain, fmt.Sprint("seed ", w.Seed)
	return nil
}

// meadow is the flat world.
type meadow struct{}

const meadowHeight = 64

func (meadow) Survey(_, _, _ int64) (int64, terrain4d.Biome) { return meadowHeight, terrain4d.Meadow }

func (meadow) Heights() (low, high int64) { return 0, meadowHeight }

func (meadow) Fill(columns []hyper.Column) {
	for _, col := range columns {
		for i := range col.Cells {
			switch y := col.Foot[hyper.Y] + int64(i); {
			case y >= meadowHeight:
				col.Cells[i] = hyper.Air
			case y == meadowHeight-1:
				col.Cells[i] = terrain4d.Grass
			case y >= meadowHeight-4:
				col.Cells[i] = terrain4d.Dirt
			case y > 0:
				col.Cells[i] = terrain4d.Stone
			default:
				col.Cells[i] = terrain4d.Bedrock
			}
		}
	}
}

func openFlat(w *World) error {
	w.Source, w.Focus, w.About = meadow{}, new(hyper.Cell{0, meadowHeight + 1, 0, 0}.Region()), fmt.Sprint("seed ", w.Seed)
	return nil
}

func regular(facets int) func(*World) error {
	return func(w *World) error { return w.setPolytope(polytope.Regular(facets)) }
}

func (w *World) setPolytope(p *polytope.Polytope) error {
	w.Resolution = cmp.Or(w.Resolution, UsualResolution)
	scale, bounds, err := p.Fit(w.Resolution)
	radius := 0.0
	for _, corner := range p.Corners {
		radius = max(radius, corner.Len())
	}
	w.Polytope, w.About = p, fmt.Sprintf("%s, at %.6g cells to its unit of length", filepath.Base(w.Name), scale)
	w.setObject(p.Paint, bounds, block.With(p.Own), radius)
	return err
}

// cube returns the cells of a centred box with sides of the world's resolution, and half a side.
func (w *World) cube(usual int) (r hyper.Region, half float64) {
	w.Resolution = cmp.Or(w.Resolution, usual)
	w.About = fmt.Sprintf("%s, %d cells across", w.Name, w.Resolution)
	n := int64(w.Resolution)
	return hyper.Region{Min: hyper.Cell{-(n + 1) / 2, -(n + 1) / 2, -(n + 1) / 2, -(n + 1) / 2}, Max: hyper.Cell{n / 2, n / 2, n / 2, n / 2}}, float64(n) / 2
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
func curved(kind solid.Kind, size hyper.Vec, radius float64, colour func(hyper.Vec) hyper.Block) func(*World) error {
	return func(w *World) error {
		bounds, half := w.cube(UsualResolution)
		shape := solid.Primitive(kind, size.Scale(half), terrain4d.Stone)
		w.setObject(perCell(half, shape.Stamp, colour), bounds, &block.Table, radius*half)
		w.centreOnOrigin()
		return nil
	}
}

// centreOnOrigin is for a shape whose resolution may be odd, so that its bounds are not centred as it is.
func (w *World) centreOnOrigin() { w.Subject.Centre = hyper.Point{} }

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
func openMenger(w *World) error {
	bounds, half := w.cube(81)
	// By cell along an axis, a bit for each level at which it is in the middle third.
	var middles []uint8
	for c := range w.Resolution {
		var levels uint8
		for level, parts := 0, 3; level == 0 || 3*parts <= w.Resolution; level, parts = level+1, 3*parts {
			if (2*c+1)*parts/(2*w.Resolution)%3 == 1 {
				levels |= 1 << level
			}
		}
		middles = append(middles, levels)
	}
	w.setObject(func(columns []hyper.Column) {
		for _, col := range columns {
			c := col.Foot.Sub(bounds.Min)
			x, z, v := middles[c[hyper.X]], middles[c[hyper.Z]], middles[c[hyper.W]]
			for i, y := range middles[c[hyper.Y]:][:len(col.Cells)] {
				if x&z&v|y&(x&z|x&v|z&v) == 0 {
					col.Cells[i] = block.Label([...]int{2, 0, 4}[bits.OnesCount8(x&1|y&1<<1|z&1<<2|v&1<<3)])
				}
			}
		}
	}, bounds, &block.Table, 2*half)
	return nil
}

// juliaReach is half the longest side of the bounding box of what ten steps of q*q + juliaConstant do not throw out.
const juliaReach = 1.37

var juliaConstant = hyper.Vec{-0.45, 0.35, 0.3, 0.32}

func openJulia(w *World) error {
	bounds, half := w.cube(UsualResolution)
	w.setObject(perCell(half, nil, func(p hyper.Vec) hyper.Block {
		q := p.Scale(juliaReach)
		for range 10 {
			r := q[0]
			square := q.Dot(q)
			if square > 4 {
				return hyper.Air
			}
			q = q.Scale(2 * r)
			q[0] -= square
			q = q.Add(juliaConstant)
		}
		return block.Level(0.2 + math.Floor(9*p.Len())/11)
	}), bounds, &block.Table, 1.06*half)
	w.centreOnOrigin()
	return nil
}
