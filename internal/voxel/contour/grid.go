package contour

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/parallel"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/slice"
)

// Shape is a field with what is needed to choose a grid for it.
type Shape struct {
	Field
	// Bounds hold all of it, and Centre is what its surface's points count from.
	Bounds hyper.Region
	Centre hyper.Point
	// Finest is the least step that is worth taking, in cells. It is 0 if the field's Near skips all that is not surface.
	Finest float64
}

// MaxTriangles is about the most that a surface has. One that would have more gets a coarser grid.
const MaxTriangles = 2_000_000

var errTooFine = errors.New("contour: the grid is too fine")

// Surface returns the triangles in which a cut meets the shape, on a grid with some steps across its longest side. A small
// section gets finer steps.
func (s *Shape) Surface(ctx context.Context, cut slice.Cut, across int) ([]scene.Vertex, error) {
	step := max(float64(slices.Max(new(s.Bounds.Size())[:]))/float64(across), s.Finest)
	vertices, err := s.onGrid(ctx, cut, step)
	for errors.Is(err, errTooFine) {
		step *= 1.5
		vertices, err = s.onGrid(ctx, cut, step)
	}
	// A ball that fills a sixth of the side has about so many.
	few := 3 * across * across / 4
	if finer := max(step/4, s.Finest); err == nil && len(vertices) < few && s.Finest == 0 {
		if more, err := s.onGrid(ctx, cut, finer); !errors.Is(err, errTooFine) {
			return more, err
		}
	}
	return vertices, err
}

// index is a point of the grid, or the cube or the brick that has it as its low corner.
type index [3]int

func (i index) add(o index) index { return index{i[0] + o[0], i[1] + o[1], i[2] + o[2]} }

// along returns the index that is some steps along an axis.
func (i index) along(axis, steps int) index {
	i[axis] += steps
	return i
}

// cornerOf returns the offset of one of the eight corners of a cube with some side.
func cornerOf(number, side int) index {
	return index{number & 1 * side, number >> 1 & 1 * side, number >> 2 * side}
}

// A brick is some cubes along each side, and a job some bricks.
const brickSide, jobSide = 8, 32

// grid is a lattice of cubes in a cut. A place in it counts steps from its first point.
type grid struct {
	// first is that point in the cut, from the shape's centre, and origin the same in the lattice.
	first  slice.Vec
	origin hyper.Vec
	step   float64
	// axes are one step along each of the cut's.
	axes [3]hyper.Vec
}

// gridFor returns a grid that holds all that a cut meets of the shape, and how many steps it takes to.
func (s *Shape) gridFor(cut slice.Cut, step float64) (g *grid, side int) {
	low, high := slice.Vec{math.Inf(1), math.Inf(1), math.Inf(1)}, slice.Vec{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for _, face := range cut.Solid(s.Bounds, s.Centre) {
		for _, corner := range face {
			for a := range corner {
				low[a], high[a] = min(low[a], corner[a]), max(high[a], corner[a])
			}
		}
	}
	if low[0] > high[0] {
		return nil, 0
	}
	frame := cut.Frame()
	g = &grid{step: step, axes: [3]hyper.Vec{frame.U.Scale(step), frame.Up.Scale(step), frame.V.Scale(step)}}
	// The grid passes by the middle of a cell, so that it meets a volume's own numbers, but by no tie with a flat face.
	anchor := cut.Project(s.Centre.Cell().Centre().Sub(s.Centre)).Add(slice.Vec{0.0031, 0.0047, 0.0023}.Scale(step))
	for a := range low {
		g.first[a] = anchor[a] + step*(math.Floor((low[a]-anchor[a])/step)-1)
		side = max(side, int((high[a]-g.first[a])/step)+2)
	}
	g.origin = s.Centre.Sub(hyper.Point{}).Sub(frame.N.Scale(cut.Distance(s.Centre))).Add(cut.Lift(g.first))
	return g, side
}

// inLattice returns a place of the grid as a point of the lattice.
func (g *grid) inLattice(at slice.Vec) (p hyper.Vec) {
	for a := range p {
		p[a] = g.origin[a] + float64(g.axes[0][a]*at[0]) + float64(g.axes[1][a]*at[1]) + float64(g.axes[2][a]*at[2])
	}
	return p
}

func (i index) vec() slice.Vec { return slice.Vec{float64(i[0]), float64(i[1]), float64(i[2])} }

// placeOf returns what holds the cube with some corner and side, and a margin about it.
func (g *grid) placeOf(corner index, side int, margin float64) Place {
	half := float64(side)/2 + margin
	place := Place{Centre: g.inLattice(corner.vec().Add(slice.Vec{1, 1, 1}.Scale(float64(side) / 2))), Radius: math.Sqrt(3) * half * g.step}
	for a := range place.Reach {
		place.Reach[a] = half * (math.Abs(g.axes[0][a]) + math.Abs(g.axes[1][a]) + math.Abs(g.axes[2][a]))
	}
	return place
}

// descend calls visit with the cubes of a smaller side, within a larger one, that the surface may pass through. Each comes
// with a field that is good for some margin about it.
func (g *grid) descend(f Field, corner index, side, smaller int, margin float64, visit func(Field, index)) {
	near, crosses := f.Near(g.placeOf(corner, side, margin))
	switch {
	case near == nil || !crosses:
	case side == smaller:
		visit(near, corner)
	default:
		for part := range 8 {
			g.descend(near, corner.add(cornerOf(part, side/2)), side/2, smaller, margin, visit)
		}
	}
}

// job is a part of the grid for one goroutine.
type job struct {
	*grid
	field    Field
	corner   index
	bricks   []*brick
	vertices []scene.Vertex
}

func (s *Shape) onGrid(ctx context.Context, cut slice.Cut, step float64) ([]scene.Vertex, error) {
	g, side := s.gridFor(cut, step)
	if g == nil {
		return nil, nil
	}
	whole := jobSide
	for whole < side {
		whole *= 2
	}
	var jobs []*job
	// A job's quads reach into the cubes beside it, and it looks for colours about those.
	const jobMargin, brickMargin = 4, 0.001
	g.descend(s.Field, index{}, whole, jobSide, jobMargin, func(f Field, corner index) {
		jobs = append(jobs, &job{grid: g, field: f, corner: corner})
	})

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var quads atomic.Int64
	parallel.For(len(jobs), func(i int) {
		j := jobs[i]
		g.descend(j.field, j.corner, jobSide, brickSide, brickMargin, func(f Field, corner index) {
			if ctx.Err() != nil {
				return
			}
			if b := j.newBrick(f, corner); b != nil {
				j.bricks = append(j.bricks, b)
				if quads.Add(int64(len(b.quads))) > MaxTriangles/2 {
					stop(errTooFine)
				}
			}
		})
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}

	bricks := map[index]*brick{}
	for _, j := range jobs {
		for _, b := range j.bricks {
			bricks[b.corner] = b
		}
	}
	parts := make([][]scene.Vertex, len(jobs))
	parallel.For(len(jobs), func(i int) { parts[i] = jobs[i].triangles(bricks) })
	return slices.Concat(parts...), nil
}
