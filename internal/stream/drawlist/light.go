package drawlist

import (
	"math"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// Cascade is a ball within which one shadow map holds.
type Cascade struct {
	// Centre is from the eye.
	Centre slice.Vec
	Radius float64
}

// CoverRadius is how far from the eye the height map for sky light reaches, and CoverMargin how far outside
// the picture it must be right for its filter.
const (
	CoverRadius = 128
	CoverMargin = 12
)

// firstRadius is that of the first cascade.
const firstRadius = 22.4

// CascadeCore is the share of its radius within which a cascade does not blend into the next.
const CascadeCore = 0.86

// cascades returns the balls for a view, or for its subject if that has a radius.
func cascades(v *cache.View, subject Cascade) [Cascades]Cascade {
	if subject.Radius > 0 {
		// The first holds all of it.
		subject.Radius /= CascadeCore
		return [Cascades]Cascade{subject, subject, subject}
	}
	// The last holds the whole view wherever the eye is, so it is centred on the world's own heights.
	half := float64(v.Layers) * hyper.BrickHeight / 2
	middle := float64(v.Base)*hyper.BrickHeight + half - v.Pose.Eye[hyper.Y].Float()
	last := math.Hypot(v.Radius, half)
	return [Cascades]Cascade{
		{Radius: firstRadius},
		{Radius: math.Sqrt(0.75 * firstRadius * last)},
		{Centre: slice.Vec{0, middle * v.Cut.Frame().Up[hyper.Y], 0}, Radius: last},
	}
}

// pickForLight picks the bricks that may shade a receiver, under the first cascade that they touch, and those that may stand
// over one.
func (s *Builder) pickForLight(v *cache.View, r *Request) {
	s.receivers.finish()
	l := &s.layout
	facing := lightFacing(v.Cut.Lift(r.Light))
	outdoors := isOutdoors(v)
	reach := casterShare * v.Radius
	switch {
	case r.Light == slice.Vec{}:
		reach = 0
	case r.NearShadows:
		reach = min(reach, 2*firstRadius)
	case !outdoors:
		reach = v.Radius
	}
	var middle offset
	bottom := v.Bottom()
	for at := range v.Entries {
		if at%warmed == 0 {
			cache.Warm(v.Stacks[at:min(at+warmed, len(v.Stacks))])
		}
		entry, stack := &v.Entries[at], v.Stacks[at]
		mayCover := r.Cover && outdoors && entry.Distance < CoverRadius
		mayCast := float64(entry.Distance) < reach
		if stack == nil || !mayCover && !mayCast {
			continue
		}
		low, high := int64(max(entry.Low, stack.Low)), int64(min(entry.High, stack.High))
		if outdoors {
			low = max(low, stack.Daylit-bottom)
		}
		// A leaning cut meets most stacks only in the air or deep in the ground.
		if low >= high {
			continue
		}
		l.place(&middle, &entry.Key)
		var castLow, castHigh int64
		if mayCast {
			castLow, castHigh = s.receivers.shading(&middle, low, high)
		}
		covers := mayCover && s.receivers.isOver(&middle)
		if !covers && castLow >= castHigh {
			continue
		}
		for layer, end := cache.LayersOf(low, high); layer < end; layer++ {
			if daylit := stack.Meshes[layer].Heights & cache.Between(low, high, layer); daylit != 0 {
				s.pickLit(stack, layer, &middle, daylit, daylit&cache.Between(castLow, castHigh, layer), facing, covers)
			}
		}
	}
}

// pickLit picks one brick for light, given the heights that the sky may see, and those of them that may cast a shadow.
func (s *Builder) pickLit(stack *cache.Stack, layer int, middle *offset, daylit, casting uint64, facing uint8, covers bool) {
	up := hyper.NewDir(hyper.Y, false)
	list := coverList
	if casting != 0 {
		low, high := spanOf(casting)
		foot := float64(layer*hyper.BrickHeight) - s.layout.eye
		list = casterList + s.firstCascade(middle, foot+float64(low), foot+float64(high))
	}
	if list == coverList || list > casterList && s.request.NearShadows {
		if covers {
			s.pick(coverList, stack, layer, daylit, 1<<up)
		}
		return
	}
	if list == farCasterList-1 && !covers {
		list = farCasterList
	}
	p := s.pick(list, stack, layer, casting, facing)
	if covers {
		p.heights[up] = daylit
	}
}

// casterShare is how much of the radius casts shadows. What is beyond has all but faded away.
const casterShare = 0.92

// lightFacing returns a bit for each direction that faces a light. One half of a closed surface casts all its shadow.
func lightFacing(light hyper.Vec) (dirs uint8) {
	for axis, v := range light {
		if v != 0 {
			dirs |= 1 << hyper.NewDir(axis, v < 0)
		}
	}
	return dirs
}

// firstCascade returns the first cascade that some heights of a stack touch. They are above the eye.
func (s *Builder) firstCascade(middle *offset, low, high float64) int {
	const halfWidth = cache.HalfDiagonal + 0.5
	l, light := &s.layout, &s.request.Light
	a, b, c := l.x.at(middle), l.y.at(middle)+l.y.rise*(low+high)/2, l.z.at(middle)
	along := a*light[0] + b*light[1] + c*light[2]
	half := math.Abs(l.y.rise) * (high - low) / 2 * math.Sqrt(light[0]*light[0]+light[2]*light[2])
	aside := math.Sqrt(math.Abs(a*a+b*b+c*c-along*along)) - halfWidth - half
	for i := range Cascades - 1 {
		// What is behind the ball, seen from the sun, shades nothing in it.
		if radius := s.geometry.Cascades[i].Radius; aside < radius && along+halfWidth+(high-low)/2 > -radius {
			return i
		}
	}
	return Cascades - 1
}

// gatherForLight makes lists that overlap. The nearer casters' floors are the sky's too.
func (s *Builder) gatherForLight(r *Request) {
	g := &s.geometry
	s.gather(coverList)
	coverOnly := len(s.sorted[floors])
	for i := range g.Casters {
		s.gather(casterList + i)
		if i == Cascades-1 {
			g.Cover.Floors.Count = len(s.sorted[floors])
			s.gather(farCasterList)
		}
		if i == SwayCascades-1 {
			g.FoliageCasters = s.foliage(r)
		}
		g.Casters[i] = List{Range{Count: len(s.sorted[walls])}, Range{Count: len(s.sorted[floors]) - coverOnly}}
	}
	firstWall := s.flush(walls).First
	g.Cover.Floors.First = s.flush(floors).First
	for i := range g.Casters {
		g.Casters[i].Walls.First = firstWall
		g.Casters[i].Floors.First = g.Cover.Floors.First + coverOnly
	}
	if r.Subject.Radius > 0 {
		g.Casters = [Cascades]List{g.Casters[Cascades-1]}
	}
	if r.NearShadows {
		clear(g.Casters[1:])
	}
	if !r.Cover || !isOutdoors(s.view) {
		g.Cover = List{}
	}
}
