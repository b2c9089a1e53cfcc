package contour

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/slice"
)

// spot is a point of the surface, as a place in the grid.
type spot struct {
	at, normal slice.Vec
	block      hyper.Block
	// creased is set if the surface has a sharp edge there, so that the normal and the block depend on the side.
	creased, rounded bool
}

// bisections find a crossing to a two-thousandth of a step.
const bisections = 10

// bisect draws together two places, of which the shape holds the first.
func (g *grid) bisect(f Field, in, out slice.Vec) (inner, outer slice.Vec) {
	for range bisections {
		if middle := in.Add(out).Scale(0.5); f.Holds(g.inLattice(middle)) {
			in = middle
		} else {
			out = middle
		}
	}
	return in, out
}

// cross returns where the surface is between two places, of which the shape holds the first.
func (g *grid) cross(f Field, in, out slice.Vec) spot {
	way := out.Sub(in)
	in, out = g.bisect(f, in, out)
	within := g.inLattice(in)
	n := f.Normal(within, g.inLattice(out))
	normal := slice.Vec{n.Outward.Dot(g.axes[0]), n.Outward.Dot(g.axes[1]), n.Outward.Dot(g.axes[2])}
	if length := normal.Len(); !(length > 0) || math.IsInf(length, 0) {
		normal = way
	}
	return spot{at: in.Add(out).Scale(0.5), normal: normal.Unit(), block: f.Block(within), rounded: n.Rounded}
}

// creaseCosine is that of the least angle, 25 degrees, between two normals in one cube that makes a sharp edge.
const creaseCosine = 0.906

// vertexOf returns the vertex of a cube with some crossings.
func (j *job) vertexOf(cube index, crossings []spot) spot {
	v := spot{block: crossings[0].block}
	share, isOneBlock := 1/float64(len(crossings)), true
	for i := range crossings {
		c := &crossings[i]
		v.at = v.at.Add(c.at.Scale(share))
		v.normal = v.normal.Add(c.normal.Scale(share))
		v.rounded = v.rounded || c.rounded
		isOneBlock = isOneBlock && c.block == v.block
		for k := range i {
			other := &crossings[k]
			v.creased = v.creased || (!c.rounded || !other.rounded) && c.normal.Dot(other.normal) < creaseCosine
		}
	}
	if v.creased {
		v.at = onCrease(cube, v.at, crossings)
		return v
	}
	// Two sheets of a thin part face opposite ways, and each keeps its own normal.
	if v.normal.Len() < 0.3 {
		v.creased = true
		return v
	}
	v.normal = v.normal.Unit()
	if !v.rounded {
		// The mean of the crossings is inside a bulge, by half as much as it is inside their tangent planes. The vertex goes a
		// little past the surface, as the triangles cut back inside.
		depth := 0.0
		for i := range crossings {
			depth += share * crossings[i].normal.Dot(crossings[i].at.Sub(v.at))
		}
		v.at = v.at.Add(v.normal.Scale(0.8 * depth))
	}
	if !isOneBlock {
		v.block = j.blockAt(v.at, v.normal, v.block)
	}
	return v
}

// onCrease returns the point that is nearest to all the crossings' tangent planes. Along a crease it keeps by their mean.
func onCrease(cube index, mean slice.Vec, crossings []spot) slice.Vec {
	const pull = 0.004
	rows := [3]slice.Vec{{pull, 0, 0}, {0, pull, 0}, {0, 0, pull}}
	var wanted slice.Vec
	for _, c := range crossings {
		for a := range rows {
			rows[a] = rows[a].Add(c.normal.Scale(c.normal[a]))
		}
		wanted = wanted.Add(c.normal.Scale(c.normal.Dot(c.at.Sub(mean))))
	}
	// This is Cramer's rule.
	volume := rows[0].Dot(rows[1].Cross(rows[2]))
	at := mean
	for a := range at {
		at[a] += wanted.Dot(rows[(a+1)%3].Cross(rows[(a+2)%3])) / volume
		// A crease may pass just beside the cube, but planes that are nearly parallel meet far off.
		at[a] = min(max(at[a], float64(cube[a])-1), float64(cube[a])+2)
	}
	return at
}

// blockAt returns the block of the surface near a place, or a guess if the normal leads to none.
func (j *job) blockAt(at, normal slice.Vec, guess hyper.Block) hyper.Block {
	in, out := at.Sub(normal.Scale(0.4)), at.Add(normal.Scale(0.4))
	if !j.field.Holds(j.inLattice(in)) || j.field.Holds(j.inLattice(out)) {
		return guess
	}
	in, _ = j.bisect(j.field, in, out)
	return j.field.Block(j.inLattice(in))
}
