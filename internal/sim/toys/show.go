package toys

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/base/scene"
	"github.com/hypercut/hypercut/internal/sim/rigid"
	"github.com/hypercut/hypercut/internal/voxel/block"
	"github.com/hypercut/hypercut/slice"
)

// A body has a ghost while it is within GhostDepth of the cut and ghostRange of the eye.
const GhostDepth, ghostRange = 6, 48

// shown is the last frame's, which is kept so that the next allocates nothing.
type shown struct {
	scene.Toys
	cut   slice.Cut
	frame hyper.Frame
}

// Seen returns what a cut shows of the toys within some cells of an eye, as they were some share of a step ago. It is good until
// the next call.
func (t *Toys) Seen(pose slice.Pose, reach, ago float64) scene.Toys {
	s := &t.shown
	s.Toys = scene.Toys{Solids: s.Solids[:0], Ghosts: s.Ghosts[:0], Bounds: s.Bounds[:0], Lights: s.Lights[:0]}
	if len(t.bodies)+len(t.lights) == 0 {
		return s.Toys
	}
	s.cut = pose.Cut()
	s.frame = s.cut.Frame()
	// The cut may miss the eye by a little.
	eye := pose.Eye.Add(s.frame.N.Scale(-s.cut.Distance(pose.Eye)))
	for _, b := range t.bodies {
		position, rotor := b.Between(1 - ago)
		offset := position.Sub(eye)
		if offset.Len() > reach+b.Shape().Radius()+b.Glow {
			continue
		}
		s.addLight(offset, b.Glow, b.Colour)
		if math.Abs(offset.Dot(s.frame.N)) < b.Shape().Radius()+GhostDepth {
			s.addBody(b, offset, rotor.Axes())
		}
	}
	for _, l := range t.lights {
		if offset := l.Position.Sub(eye).Sub(l.Velocity.Scale(ago * rigid.StepSeconds)); offset.Len() < reach+l.Radius {
			s.addLight(offset, l.Radius, l.Colour)
		}
	}
	return s.Toys
}

func (s *shown) addLight(offset hyper.Vec, radius float64, colour block.RGB) {
	if off := offset.Dot(s.frame.N); math.Abs(off) < radius {
		s.Lights = append(s.Lights, scene.PointLight{Place: s.cut.Project(offset), Off: off, Radius: radius, Colour: colour.Linear()})
	}
}

func (s *shown) addBody(b *Body, offset hyper.Vec, axes [4]hyper.Vec) {
	own := func(v hyper.Vec) hyper.Vec {
		return hyper.Vec{v.Dot(axes[0]), v.Dot(axes[1]), v.Dot(axes[2]), v.Dot(axes[3])}
	}
	shape, normal, off := b.Shape(), own(s.frame.N), offset.Dot(s.frame.N)
	solid := scene.Convex{
		Centre: s.cut.Project(offset), Axes: [3]hyper.Vec{own(s.frame.U), own(s.frame.Up), own(s.frame.V)},
		Colour: b.Colour.Linear(), Glows: b.Glow > 0, Plain: b.State().Fixed,
	}
	for a, axis := range solid.Axes {
		solid.Half[a] = max(shape.Reach(axis), shape.Reach(axis.Scale(-1)))
	}
	// depth is how far it reaches from its centre towards the cut.
	depth := shape.Reach(normal.Scale(-math.Copysign(1, off)))
	// As with cells, a facet that lies in the cut belongs to what is ana of it.
	if off <= depth && -off < depth {
		s.Solids = append(s.Solids, s.bound(solid, shape, normal, -off))
	}
	past := math.Abs(off) - depth
	strength := 0.8 * scene.Ramp(-0.15*depth, 0.15*depth, past) * scene.Ramp(GhostDepth, 1, past)
	strength *= scene.Ramp(ghostRange, 0.6*ghostRange, offset.Len())
	if strength > 0 && b.HasGhost() {
		// A ghost is what the parallel cut through its centre would show.
		solid.Ghost, solid.Plain = math.Copysign(strength, off), false
		s.Ghosts = append(s.Ghosts, s.bound(solid, shape, normal, 0))
	}
}

// bound gives a solid the bounds of a shape that matter in the cut at a height along a normal, from its centre.
func (s *shown) bound(solid scene.Convex, shape *rigid.Shape, normal hyper.Vec, height float64) scene.Convex {
	solid.Origin, solid.First = normal.Scale(height), len(s.Bounds)
	radius := math.Sqrt(max(shape.Radius()*shape.Radius()-height*height, 0))
	for a := range solid.Half {
		solid.Half[a] = min(solid.Half[a], radius)
	}
	for facing, offset := range shape.Facets() {
		// Most of a polytope's facets pass clear of the ball that holds the section.
		lean := facing.Dot(normal)
		if offset-lean*height < radius*math.Sqrt(max(1-lean*lean, 0)) && math.Abs(lean) < 1-1e-12 {
			s.Bounds = append(s.Bounds, scene.Bound{Vec: facing, Limit: offset})
		}
	}
	for axes, radius := range shape.Rounds() {
		solid.IsRound = true
		s.Bounds = append(s.Bounds, scene.Bound{Vec: axes, Limit: radius})
	}
	solid.Count = len(s.Bounds) - solid.First
	return solid
}
