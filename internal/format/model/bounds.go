// Package model makes a closed surface of the cut's opaque cells, and writes it for other programs. It needs no GL.
package model

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// Bounds are a convex part of a cut, with its corners counted from a lattice corner nearby.
type Bounds struct {
	cut    slice.Cut
	anchor hyper.Cell
	// low and high are a box around it.
	low, high slice.Vec
	planes    []plane
	// Within inner of the box's upright axis, no plane is near.
	inner float64
}

// plane keeps what has normal . p <= offset.
type plane struct {
	normal slice.Vec
	offset float64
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
	middle, half := b.cut.Lift(b.low.Add(b.high).Scale(0.5)), b.high.Sub(b.low).Scale(0.5)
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
	if off := p.Sub(b.low.Add(b.high).Scale(0.5)); len(planes) == len(b.planes) && math.Hypot(off[0], off[2])+radius < b.inner {
		planes = planes[:2]
	}
	for _, pl := range planes {
		if d := pl.normal.Dot(p) - pl.offset; d > radius {
			return dst, false
		} else if d > -radius {
			dst = append(dst, pl)
		}
	}
	return dst, true
}

// face is one side of a cell's section. It is hidden if another opaque cell lies against it.
type face struct {
	corners slice.Polygon
	hidden  bool
}

// clip cuts a convex solid by a plane, and caps it. Two solids that share an edge get the very same new corner on it,
// so their caps meet without a T-junction.
func (pl *plane) clip(solid []face) (kept []face) {
	// The cap runs from where a face's edge comes back inside to where it went out.
	var from, to []slice.Vec
	for _, f := range solid {
		var corners slice.Polygon
		entry := -1
		crossings := len(from)
		for i, p := range f.corners {
			q := f.corners[(i+1)%len(f.corners)]
			dp, dq := pl.normal.Dot(p)-pl.offset, pl.normal.Dot(q)-pl.offset
			switch {
			case dp <= 0 && dq <= 0:
				corners = append(corners, p)
			case dp <= 0:
				corners = append(corners, p, crossing(p, q, dp, dq))
				to = append(to, corners[len(corners)-1])
			case dq <= 0:
				if corners = append(corners, crossing(q, p, dq, dp)); len(to) > len(from) {
					from = append(from, corners[len(corners)-1])
				} else if len(to) == crossings {
					entry = len(corners) - 1
				}
			}
		}
		if entry >= 0 {
			from = append(from, corners[entry])
		}
		if len(corners) > 0 {
			kept = append(kept, face{corners, f.hidden})
		}
	}
	for len(from) > 0 {
		var lid slice.Polygon
		for i := 0; i >= 0; {
			next, last := to[i], len(from)-1
			lid = append(lid, from[i])
			from[i], to[i] = from[last], to[last]
			from, to, i = from[:last], to[:last], -1
			for k := range from {
				if from[k] == next {
					i = k
				}
			}
		}
		kept = append(kept, face{corners: lid})
	}
	return kept
}

func crossing(inside, outside slice.Vec, in, out float64) slice.Vec {
	return inside.Add(outside.Sub(inside).Scale(in / (in - out)))
}
