package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// offset is from the eye to a stack's axis, along a key's axes.
type offset [3]float64

func offsetOf(v hyper.Vec) offset { return offset{v[hyper.X], v[hyper.Z], v[hyper.W]} }

// gauge measures stacks along a direction of the lattice.
type gauge struct {
	along offset
	// rise is the direction's y, and slack how far a stack reaches along the rest of it from its axis.
	rise, slack float64
}

func gaugeOf(direction hyper.Vec) gauge {
	g := gauge{along: offsetOf(direction), rise: direction[hyper.Y]}
	for _, v := range g.along {
		g.slack += math.Abs(v) * (hyper.BrickSide/2 + 0.01)
	}
	return g
}

// at returns the measure of a stack's axis, at the eye's height.
func (g *gauge) at(o *offset) float64 { return g.along[0]*o[0] + g.along[1]*o[1] + g.along[2]*o[2] }

// frustum is the four planes through the eye that bound the picture, by their inward normals in a lattice. A zero plane
// holds everything.
type frustum [4]plane

type plane struct {
	gauge
	// run is the inverse of the rise, or 0 if that is all but 0.
	run float64
}

func planeOf(normal hyper.Vec) plane {
	p := plane{gauge: gaugeOf(normal)}
	if math.Abs(p.rise) > 1e-15 {
		p.run = 1 / p.rise
	}
	return p
}

// sides returns the inward normals of the picture's sides in the cut, in turn around it. They are zero if nothing is outside it.
func (r *Request) sides() (normals [4]slice.Vec) {
	if r.Camera.Ortho() || r.Culling == None {
		return normals
	}
	forward, right, up := r.Camera.Axes()
	sx, sy := r.Camera.Spread(r.Aspect)
	wide, tall := forward.Scale(sx), forward.Scale(sy)
	return [...]slice.Vec{wide.Add(right), tall.Add(up), wide.Sub(right), tall.Sub(up)}
}

// frustumIn returns the camera's frustum, given a cut and the size of the lattice's cells.
func (r *Request) frustumIn(cut *slice.Cut, size hyper.Cell) (f frustum) {
	for i, normal := range r.sides() {
		lifted := cut.Lift(normal)
		for a := range lifted {
			lifted[a] *= float64(size[a])
		}
		f[i] = planeOf(lifted)
	}
	return f
}

// shadingFrustum returns one that holds all which is between the picture and the light, and some cells more.
func (r *Request) shadingFrustum(cut *slice.Cut, margin float64) (f frustum) {
	sides := r.sides()
	for i, normal := range sides {
		// A side that the light is outside of turns about its edge with one that it is inside of, until it holds the light.
		// There may be two such edges, and either plane alone is a true bound.
		if outside := -normal.Dot(r.Light); outside > 0 {
			next := sides[(i+1)%4]
			if before := sides[(i+3)%4]; before.Dot(r.Light) > next.Dot(r.Light) {
				next = before
			}
			inside := next.Dot(r.Light)
			if inside < 0 {
				continue
			}
			normal = normal.Scale(inside).Add(next.Scale(outside))
		}
		f[i] = planeOf(cut.Lift(normal))
		f[i].slack += margin * normal.Len()
	}
	return f
}

// clip narrows some heights of a stack to those that may be in the picture. They are above the eye. Nothing is left unless the
// first is the less.
func (f *frustum) clip(middle *offset, low, high float64) (float64, float64) {
	for i := range f {
		plane := &f[i]
		inside := plane.at(middle) + plane.slack
		atLow, atHigh := inside+plane.rise*low, inside+plane.rise*high
		switch {
		case atLow >= 0 && atHigh >= 0:
		case atLow < 0 && atHigh < 0:
			return 1, 0
		case plane.run > 0:
			low = -inside * plane.run
		case plane.run < 0:
			high = -inside * plane.run
		}
	}
	return low, high
}

// layout places a view's stacks about the eye.
type layout struct {
	centre cache.Key
	middle offset // the centre's
	// eye is its height above the stacks' feet.
	eye float64
	// x, y and z are the cut's own axes.
	x, y, z gauge
}

func layoutOf(v *cache.View) layout {
	frame := v.Cut.Frame()
	return layout{
		centre: v.Centre, middle: offsetOf(v.Centre.Middle(v.Pose.Eye)), eye: v.EyeHeight(),
		x: gaugeOf(frame.U), y: gaugeOf(frame.Up), z: gaugeOf(frame.V),
	}
}

// place sets the offset of a stack's axis.
func (l *layout) place(middle *offset, key *cache.Key) {
	middle[0] = l.middle[0] + float64((key[0]-l.centre[0])*hyper.BrickSide)
	middle[1] = l.middle[1] + float64((key[1]-l.centre[1])*hyper.BrickSide)
	middle[2] = l.middle[2] + float64((key[2]-l.centre[2])*hyper.BrickSide)
}
