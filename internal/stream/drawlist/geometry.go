package drawlist

import (
	"image"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/detail"
)

const (
	// SlotShift is where a polygon's word holds its brick's place in Geometry.Slots.
	SlotShift = 41
	// A slot of the far view has FarBits below its x: one that is set for a seam, then its patch's From, then its To. Those
	// two have BlendBits each.
	FarBits, BlendBits = 7, 3
	// Batch is how many polygons the shared index buffer covers.
	Batch = 4096
	// IndexBytes is that buffer's size: two triangles for each wall and four for each floor, in 16-bit indices.
	IndexBytes = Batch * (2 + 4) * 3 * 2
	// Cascades is how many shadow maps there are.
	Cascades = 3
	// SwayCascades is how many of them are fine enough to show the wind.
	SwayCascades = 2
)

// Range is a run of Geometry.Polygons.
type Range struct{ First, Count int }

func (r Range) of(polygons []hyper.Box) []hyper.Box { return polygons[r.First:][:r.Count] }

// List is polygons to draw together. In a level cut a wall has four corners, and a floor or ceiling up to six.
type List struct{ Walls, Floors Range }

// Count returns how many polygons there are.
func (l List) Count() int { return l.Walls.Count + l.Floors.Count }

// Geometry is all that the GPU needs of the world for one frame.
type Geometry struct {
	// Polygons are boxes that the cut meets, each with its slot.
	Polygons []hyper.Box
	// Slots are the low corners of bricks, from the eye's cell.
	Slots [][4]int32
	// These are what the camera may see, nearest first.
	Opaque, Water, Glass List
	// Far is the same for each level of the far view. Its polygons and slots are in that level's lattice.
	Far    [detail.Levels]FarLevel
	Relief Relief
	// Casters are what the sun may see, for each cascade. Each is the start of the next.
	Casters  [Cascades]List
	Cascades [Cascades]Cascade
	// Cover is the floors that the sky may see. With NearShadows it alone says what has a roof, so it has the walls that lean too.
	Cover List
	// Covered is where its light is needed, with room for the filter. It is in cells from the eye, along the cut's x and z.
	Covered image.Rectangle
	// Foliage is the leaves near the eye, which are drawn a second time where the wind has them. The first, still,
	// copy keeps the surface closed. FoliageCasters are the same for the sun.
	Foliage, FoliageCasters List
	// Lawn is the unit floors that grass grows on.
	Lawn Range
	// Slanted is set if the cut is not level, so that walls too may have six corners.
	Slanted bool
	// NearShadows is set if only the first cascade has casters.
	NearShadows bool
	// Missed is set if the world is an object, and the cut meets none of it.
	Missed bool
	// Version changes whenever anything above does.
	Version uint64
}

// Drawn returns how many polygons the camera draws.
func (g *Geometry) Drawn() int {
	opaque, water := g.FarCounts()
	return g.Opaque.Count() + g.Water.Count() + g.Glass.Count() + opaque + water
}

// FarCounts returns how many polygons the camera draws of the far view.
func (g *Geometry) FarCounts() (opaque, water int) {
	for i := range g.Far {
		opaque += g.Far[i].Opaque.Count()
		water += g.Far[i].Water.Count()
	}
	return opaque, water
}

// Bytes returns how much of the GPU's memory the geometry takes, indices included.
func (g *Geometry) Bytes() int { return 8*len(g.Polygons) + 16*len(g.Slots) + IndexBytes }

// BrickOf returns the brick of one of the polygons, given the eye.
func (g *Geometry) BrickOf(polygon hyper.Box, eye hyper.Point) hyper.Brick {
	s := g.Slots[polygon>>SlotShift]
	return eye.Cell().Add(hyper.Cell{int64(s[0]), int64(s[1]), int64(s[2]), int64(s[3])}).Brick()
}

// Vertex is what the vertex shader makes of one corner of a polygon.
type Vertex struct {
	// Position is in the cut, from the eye.
	Position [3]float32
	// Surface is the block, plus 256 times the direction.
	Surface int32
}
