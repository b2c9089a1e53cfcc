package surface

import (
	"context"
	"fmt"
	"slices"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// A stack is the bricks above one another, and it is worked through in parts: cubes of cells as wide as a brick.
const partSide = hyper.BrickSide

// The corners of a part and of a cell are within these distances of their middles, with some to spare.
const partRadius, cellRadius = 8.01, 1.01

var errTooManyTriangles = fmt.Errorf("the mesh would have more than %d triangles; use a smaller region", MaxTriangles)

// builder walks the cells that a cut meets, and welds the sides of their sections that show.
type builder struct {
	welder
	src         hyper.Source
	bottom, top int64 // Cells outside these heights count as air.
	bounds      Bounds

	grid  hyper.Grid
	parts []hyper.Region
	// These are the planes of the bounds that may cut the present part, and the present cell.
	partPlanes, cellPlanes []plane
}

func newBuilder(src hyper.Source, bounds Bounds, w welder) *builder {
	b := &builder{welder: w, src: src, bounds: bounds}
	b.bottom, b.top = src.Heights()
	return b
}

// build returns the surface of the stacks that a region touches.
func (b *builder) build(ctx context.Context, r hyper.Region, progress func(steps int64)) (*Surface, error) {
	if err := b.addRegion(ctx, r, progress); err != nil {
		return nil, err
	}
	return b.finish()
}

// addRegion adds every stack that a region touches. A step of its progress is a brick's width along w.
func (b *builder) addRegion(ctx context.Context, r hyper.Region, progress func(steps int64)) error {
	const side = hyper.BrickSide
	size := hyper.Cell{side, r.Size()[hyper.Y], side, side}
	for w := r.Min[hyper.W] &^ (side - 1); w < r.Max[hyper.W]; w += side {
		for z := r.Min[hyper.Z] &^ (side - 1); z < r.Max[hyper.Z]; z += side {
			for x := r.Min[hyper.X] &^ (side - 1); x < r.Max[hyper.X]; x += side {
				foot := hyper.Cell{x, r.Min[hyper.Y], z, w}
				stack := hyper.Region{Min: foot, Max: foot.Add(size)}
				if !b.bounds.cut.Meets(stack) {
					continue
				}
				b.addStack(stack)
				if err := ctx.Err(); err != nil {
					return err
				}
				if len(b.blocks) > MaxTriangles {
					return errTooManyTriangles
				}
			}
		}
		progress(1)
	}
	return nil
}

func (b *builder) addStack(stack hyper.Region) {
	b.parts = b.parts[:0]
	for part := stack; part.Min[hyper.Y] < stack.Max[hyper.Y]; part.Min[hyper.Y] += partSide {
		part.Max[hyper.Y] = min(part.Min[hyper.Y]+partSide, stack.Max[hyper.Y])
		if b.bounds.cut.Meets(part) {
			b.parts = append(b.parts, part)
		}
	}
	loaded := false
	for _, part := range b.parts {
		var inside bool
		b.partPlanes, inside = b.bounds.near(b.partPlanes[:0], b.bounds.planes, b.middle(part.Min, partSide), partRadius)
		if !inside {
			continue
		}
		if !loaded {
			met := part.Union(b.parts[len(b.parts)-1])
			one := hyper.Cell{1, 1, 1, 1}
			b.grid.Load(b.src, hyper.Region{Min: met.Min.Sub(one), Max: met.Max.Add(one)})
			loaded = true
		}
		b.addPart(part)
	}
}

// middle returns where in the bounds the middle of a cube of cells is.
func (b *builder) middle(low hyper.Cell, side float64) slice.Vec {
	half := side / 2
	return b.bounds.cut.Project(low.Sub(b.bounds.anchor).Vec().Add(hyper.Vec{half, half, half, half}))
}

func (b *builder) addPart(part hyper.Region) {
	cells, size := b.grid.Cells, b.grid.Region.Size()
	strides := [4]int{
		hyper.Y: 1,
		hyper.X: int(size[hyper.Y]),
		hyper.Z: int(size[hyper.Y] * size[hyper.X]),
		hyper.W: int(size[hyper.Y] * size[hyper.X] * size[hyper.Z]),
	}
	feet := part
	feet.Max[hyper.Y] = feet.Min[hyper.Y] + 1
	for foot := range feet.Cells() {
		if !b.bounds.cut.Meets(hyper.Region{Min: foot, Max: foot.Add(hyper.Cell{1, partSide, 1, 1})}) {
			continue
		}
		first := b.grid.Index(foot)
		for i := range part.Max[hyper.Y] - part.Min[hyper.Y] {
			at := first + int(i)
			if !cells[at].Opaque() {
				continue
			}
			var hidden [8]bool // It is indexed by hyper.Dir.
			for a, stride := range strides {
				hidden[a], hidden[a+4] = cells[at+stride].Opaque(), cells[at-stride].Opaque()
			}
			y := foot[hyper.Y] + i
			hidden[hyper.Y] = hidden[hyper.Y] && y+1 < b.top
			hidden[hyper.Y+4] = hidden[hyper.Y+4] && y > b.bottom
			if len(b.partPlanes) > 0 || slices.Contains(hidden[:], false) {
				b.addCell(foot.Step(hyper.Y, i), cells[at], &hidden)
			}
		}
	}
}

// addCell adds the sides of a cell's section that show. They are unit hyperfaces, so their corners are on lattice edges,
// and neighbours work out the very same ones.
func (b *builder) addCell(c hyper.Cell, block hyper.Block, hidden *[8]bool) {
	b.cellPlanes = b.cellPlanes[:0]
	if len(b.partPlanes) > 0 {
		var inside bool
		b.cellPlanes, inside = b.bounds.near(b.cellPlanes, b.partPlanes, b.middle(c, 1), cellRadius)
		if !inside {
			return
		}
	}
	// A cap needs the whole section, hidden sides and all.
	clipped := len(b.cellPlanes) > 0
	if !clipped && !slices.Contains(hidden[:], false) {
		return
	}
	var (
		room  [8][6]slice.Vec
		faces [8]face
	)
	solid := faces[:0]
	cut := &b.bounds.cut
	for dir := range hyper.Dir(8) {
		side := c.Region().Side(dir)
		if (clipped || !hidden[dir]) && cut.Meets(side) {
			solid = append(solid, face{cut.SectionInto(&room[dir], side, dir, b.bounds.anchor.Corner()), hidden[dir]})
		}
	}
	for i := range b.cellPlanes {
		solid = b.cellPlanes[i].clip(solid)
	}
	for _, f := range solid {
		if !f.hidden {
			b.addPolygon(f.corners, block)
		}
	}
}
