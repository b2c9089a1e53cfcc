package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
)

// fan is spokes that spread evenly around the eye, level in the cut. The far land's heights are sampled along them.
type fan struct {
	eye   hyper.Point
	frame hyper.Frame
	// The first spoke is half a step from the cut's x axis, towards its z. Their number is a power of two.
	spokes []spoke
	// spread is how far a level unit disc of the cut reaches along each of a key's axes.
	spread [3]float32
}

// spoke is a unit vector along a key's axes, and the inverse of each of its parts.
type spoke struct{ along, inverse [3]float32 }

func (f *fan) set(eye hyper.Point, frame hyper.Frame, spokes int) {
	f.eye, f.frame = eye, frame
	f.spokes = f.spokes[:0]
	sinStep, cosStep := math.Sincos(2 * math.Pi / float64(spokes))
	sin, cos := math.Sincos(math.Pi / float64(spokes))
	for range spokes {
		var s spoke
		for i, a := range cache.Axes {
			along := frame.U[a]*cos + frame.V[a]*sin
			s.along[i] = float32(along)
			s.inverse[i] = float32(math.Copysign(1/(math.Abs(along)+1e-12), along))
		}
		f.spokes = append(f.spokes, s)
		sin, cos = sin*cosStep+cos*sinStep, cos*cosStep-sin*sinStep
	}
	for i, a := range cache.Axes {
		f.spread[i] = float32(math.Hypot(frame.U[a], frame.V[a]))
	}
}

// wrap returns the place of a spoke whose number may be past either end.
func (f *fan) wrap(number int) int { return number & (len(f.spokes) - 1) }

// footprint is where a coarse stack lies in a fan. Lengths are in the stack's own cells, unless they say otherwise.
type footprint struct {
	ground *cache.Ground
	// corner is the stack's, from the eye.
	corner [3]float32
	// side and height are a cell's, and foot the stack's height above the view's bottom, all in the world's cells.
	side, height, foot float32
	// These bound its section. The spokes' numbers are not wrapped.
	nearest, farthest     float32
	firstSpoke, lastSpoke int
}

func (f *fan) footprintOf(stack *cache.Stack, bottom int64) (p footprint) {
	side := stack.Level.Side()
	corner := stack.Level.Corner(stack.Meshes[0].Brick.Min())
	p.ground, p.foot = stack.Ground, float32(corner[hyper.Y]-bottom)
	p.side, p.height = float32(side), float32(stack.Level.Size()[hyper.Y])
	var a, c, off float64
	for i, axis := range cache.Axes {
		from := float64(hyper.Fixed(corner[axis])*hyper.Unit-f.eye[axis]) / (float64(hyper.Unit) * side)
		p.corner[i] = float32(from)
		middle := from + hyper.BrickSide/2
		a, c, off = a+middle*f.frame.U[axis], c+middle*f.frame.V[axis], off+middle*f.frame.N[axis]
	}
	distance := math.Sqrt(a*a + c*c)
	radius := math.Sqrt(max(cache.HalfDiagonal*cache.HalfDiagonal-off*off, 0))
	p.nearest, p.farthest = float32(max(distance-radius, 0)), float32(distance+radius)
	bearing, width := math.Atan2(c, a), math.Pi
	if radius < 0.9*distance {
		// The tangent is more than the angle.
		width = radius / math.Sqrt(distance*distance-radius*radius)
	}
	perRadian := float64(len(f.spokes)) / (2 * math.Pi)
	p.firstSpoke, p.lastSpoke = int(math.Floor((bearing-width)*perRadian)), int(math.Floor((bearing+width)*perRadian))
	return p
}

// crossing returns the distances at which a spoke enters and leaves the stack. It misses unless the first is less.
func (p *footprint) crossing(s *spoke) (enter, leave float32) {
	enter, leave = p.nearest, p.farthest
	for a, inverse := range &s.inverse {
		from, to := p.corner[a]*inverse, (p.corner[a]+hyper.BrickSide)*inverse
		if inverse < 0 {
			from, to = to, from
		}
		if from > enter {
			enter = from
		}
		if to < leave {
			leave = to
		}
	}
	return enter, leave
}

// groundAt returns the height above the view's bottom up to which the stack is solid at a distance along a spoke. That holds within a
// cell of a corner, and the rest is how far from that the place is along each axis.
func (p *footprint) groundAt(s *spoke, distance float32) (height, offX, offZ, offW float32) {
	x, offX := nearestCorner(s.along[0]*distance - p.corner[0])
	z, offZ := nearestCorner(s.along[1]*distance - p.corner[1])
	w, offW := nearestCorner(s.along[2]*distance - p.corner[2])
	return p.foot + p.height*float32(p.ground[w][z][x]), offX, offZ, offW
}

// nearestCorner returns the index in a [cache.Ground] that is nearest to a coordinate, and how far past its corner that is.
func nearestCorner(at float32) (index int, off float32) {
	corner := min(max(int(at+0.5), 1), hyper.BrickSide-1)
	return corner - 1, at - float32(corner)
}
