package surface

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/traits"
	"github.com/hypercut/hypercut/slice"
)

// Bounds are a convex part of a cut, with its corners counted from a lattice corner nearby.
type Bounds struct {
	cut    slice.Cut
	anchor hyper.Cell
	// low and high are a box around it.
	low, high slice.Vec
	planes    []plane
	// Within inner of the box's upright axis, only the first two planes, the top and the bottom, can be near.
	inner float64
}

// inset draws each plane in, so that one that was typed to lie on cells' walls has those cells on one side.
const inset = 3e-6

// Box returns the part of a cut between two corners, in its own coordinates.
func Box(cut slice.Cut, low, high slice.Vec) Bounds {
	b := Bounds{cut: cut, anchor: cut.To4D(low.Add(high).Scale(0.5)).Cell()}
	origin := cut.To3D(b.anchor.Corner())
	b.low, b.high = low.Sub(origin), high.Sub(origin)
	for a := range low {
		var unit slice.Vec
		unit[a] = 1
		b.planes = append(b.planes, plane{unit, b.high[a] - inset}, plane{unit.Scale(-1), -b.low[a] - inset})
	}
	return b
}

// rimSides is how many flat sides stand for the circle about the eye.
const rimSides = 192

// Around returns the part of a cut within a radius of the eye, horizontally, and between two heights from it.
func Around(pose slice.Pose, radius, low, high float64) Bounds {
	b := Bounds{cut: pose.Cut(), anchor: pose.Eye.Cell(), inner: radius - 2}
	eye := b.cut.Project(pose.Eye.Sub(b.anchor.Corner()))
	b.low, b.high = eye.Add(slice.Vec{-radius, low, -radius}), eye.Add(slice.Vec{radius, high, radius})
	b.planes = []plane{{slice.Vec{0, 1, 0}, b.high[1] - inset}, {slice.Vec{0, -1, 0}, -b.low[1] - inset}}
	for i := range rimSides {
		sin, cos := hyper.Degrees(360 * (float64(i) + 0.5) / rimSides).Sincos()
		normal := slice.Vec{cos, 0, sin}
		b.planes = append(b.planes, plane{normal, normal.Dot(eye) + radius*math.Cos(math.Pi/rimSides)})
	}
	return b
}

// cells returns a region that holds every cell of the bounds that is between two heights.
func (b *Bounds) cells(bottom, top int64) (r hyper.Region) {
	middle := b.cut.Lift(b.low.Add(b.high).Scale(0.5))
	half := b.high.Sub(b.low).Scale(0.5)
	frame := b.cut.Frame()
	for a := range middle {
		reach := math.Abs(frame.U[a])*half[0] + math.Abs(frame.Up[a])*half[1] + math.Abs(frame.V[a])*half[2] + 3
		r.Min[a], r.Max[a] = b.anchor[a]+int64(middle[a]-reach), b.anchor[a]+int64(middle[a]+reach)+1
	}
	r.Min[hyper.Y], r.Max[hyper.Y] = max(r.Min[hyper.Y], bottom), min(r.Max[hyper.Y], top)
	return r
}

// near appends the planes that may cut something within a radius of p, and reports whether any of that is inside.
func (b *Bounds) near(dst, planes []plane, p slice.Vec, radius float64) (_ []plane, inside bool) {
	off := p.Sub(b.low.Add(b.high).Scale(0.5))
	if len(planes) == len(b.planes) && math.Hypot(off[0], off[2])+radius < b.inner {
		planes = planes[:2]
	}
	for _, pl := range planes {
		d := pl.distance(p)
		if d > radius {
			return dst, false
		}
		if d > -radius {
			dst = append(dst, pl)
		}
	}
	return dst, true
}

// Centre returns a point near the middle of the bounds, in the cut's coordinates.
func (b *Bounds) Centre() slice.Vec { return b.cut.To3D(b.anchor.Corner()) }

// Check says at once whether the bounds hold too much of a world.
func (b *Bounds) Check(src hyper.Source) error {
	size := b.high.Sub(b.low)
	if b.cut.Frame().N[hyper.Y] == 0 {
		size[1] = float64(max(b.cells(src.Heights()).Size()[hyper.Y], 1))
	}
	if size[0]*size[1]*size[2] > MaxCells || max(size[0], size[1], size[2]) > MaxSide {
		return fmt.Errorf("an export spans at most %d cells, and %d a side, and this is %.0f by %.0f by %.0f; %s",
			MaxCells, MaxSide, size[0], size[1], size[2], exportAdvice)
	}
	return nil
}

const exportAdvice = "use a smaller --radius or --export-box"

// cellsOf returns a region that holds every cell of a source that can be opaque within the bounds.
func (b *Bounds) cellsOf(src hyper.Source) hyper.Region {
	region := b.cells(src.Heights())
	if own, ok := traits.Bounds(src); ok {
		for a := range own.Min {
			region.Min[a], region.Max[a] = max(region.Min[a], own.Min[a]), min(region.Max[a], own.Max[a])
		}
	}
	return region
}

// Steps returns about how many steps [Build] reports.
func (b *Bounds) Steps(src hyper.Source) int64 {
	return b.cellsOf(src).Size()[hyper.W]/hyper.BrickSide + 1
}

// Build returns the surface of a world's opaque cells within some bounds, where it is capped. What is outside the world's
// heights counts as air, and no surface at all is an error. It tells progress of each step that it has done.
func Build(ctx context.Context, src hyper.Source, b Bounds, layout Layout, progress func(steps int64)) (*Surface, error) {
	if err := b.Check(src); err != nil {
		return nil, err
	}
	region := b.cellsOf(src)
	if region.Min[hyper.Y] >= region.Max[hyper.Y] {
		return nil, errEmpty
	}
	w, origin := b.welder(layout)
	builder := newBuilder(src, b, w)
	s, err := builder.build(ctx, region, progress)
	switch {
	case errors.Is(err, errTooManyTriangles):
		return nil, fmt.Errorf("an export has at most %d triangles; %s", MaxTriangles, exportAdvice)
	case err != nil:
		return nil, err
	case s.Count == 0:
		return nil, errEmpty
	}
	s.Origin = origin
	return s, nil
}

// welder returns one whose corners count from a whole point near the middle of the bounds, and where that point is in
// the file.
func (b *Bounds) welder(layout Layout) (w welder, origin slice.Vec) {
	w.layout = layout
	for a, v := range b.Centre() {
		origin[a] = math.Round(v)
		w.shift[a] = v - origin[a]
	}
	if layout.Centred {
		origin = slice.Vec{}
	}
	low, high := b.low.Add(w.shift), b.high.Add(w.shift)
	reach := reachOf(low, high)
	if !layout.OriginApart {
		reach = max(reach, reachOf(low.Add(origin), high.Add(origin)))
	}
	w.grain = layout.grain(cellGrain, reach)
	for a, v := range layout.apply(origin) {
		// Adding 0 turns a negative zero into a positive one.
		origin[a] = math.Round(v/w.grain)*w.grain + 0
	}
	return w, origin
}
