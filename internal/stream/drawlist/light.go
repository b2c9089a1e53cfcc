package drawlist

import (
	"math"
	"slices"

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
const CascadeCore = 0.9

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
func (s *Builder) pickForLight() {
	v := s.view
	s.receivers.finish()
	s.listLit()
	facing := lightFacing(v.Cut.Lift(s.request.Light))
	var leaning uint8
	if s.geometry.Slanted && s.request.NearShadows {
		leaning = lightFacing(v.Cut.Frame().Up) &^ (1<<upward | 1<<downward)
	}
	var middle offset
	for some := range slices.Chunk(s.lit, warmed) {
		var stacks [warmed]*cache.Stack
		for i := range some {
			stacks[i] = v.Stacks[some[i].entry]
		}
		cache.Warm(stacks[:len(some)])
		for i := range some {
			lit := &some[i]
			s.layout.place(&middle, &v.Entries[lit.entry].Key)
			for layer, end := cache.LayersOf(lit.low, lit.high); layer < end; layer++ {
				if daylit := stacks[i].Meshes[layer].Heights & cache.Between(lit.low, lit.high, layer); daylit != 0 {
					s.pickLit(stacks[i], layer, &middle, daylit, daylit&cache.Between(lit.castLow, lit.castHigh, layer), facing, lit.covers)
					if lit.covers && leaning != 0 {
						s.pick(leaningList, stacks[i], layer, daylit, leaning)
					}
				}
			}
		}
	}
}

// litStack is one that bears on the light of a receiver.
type litStack struct {
	entry int32
	// covers is set if it may stand over one.
	covers bool
	// Daylight may reach it from low up to high, and it may shade a receiver from castLow up to castHigh.
	low, high, castLow, castHigh int64
}

// listLit lists them, and reads none.
func (s *Builder) listLit() {
	v := s.view
	castReach, coverReach := s.request.lightReaches(v)
	outdoors, eye := isOutdoors(v), s.layout.eye
	// The filter reaches three texels past the picture, and what is lit at its vertices a cell or so.
	radius := s.geometry.Cascades[Cascades-1].Radius
	planes := s.request.shadingFrustum(&v.Cut, 1.5+radius/128+2*radius*lightError)
	s.lit = s.lit[:0]
	var middle offset
	for at := range v.Entries {
		entry, outline := &v.Entries[at], &v.Outlines[at]
		low, high := int64(entry.Low), int64(min(entry.High, outline.High))
		if outdoors {
			low = max(low, int64(outline.Daylit))
		}
		// A leaning cut meets most stacks only in the air or deep in the ground.
		if low >= high {
			continue
		}
		s.layout.place(&middle, &entry.Key)
		var castLow, castHigh int64
		if float64(entry.Distance) < castReach {
			if from, to := planes.clip(&middle, float64(low)-eye, float64(high)-eye); from <= to {
				castLow, castHigh = s.receivers.shading(&middle, max(low, int64(from+eye)-1), min(high, int64(to+eye)+1))
			}
		}
		if covers := float64(entry.Distance) < coverReach && s.receivers.isOver(&middle); covers || castLow < castHigh {
			s.lit = append(s.lit, litStack{int32(at), covers, low, high, castLow, castHigh})
		}
	}
}

// lightReaches returns how far from the eye stacks cast shadows, and how far they keep the sky's light off.
func (r *Request) lightReaches(v *cache.View) (cast, cover float64) {
	outdoors := isOutdoors(v)
	if r.Cover && outdoors {
		cover = CoverRadius
	}
	switch {
	case r.Light == slice.Vec{}:
		return 0, cover
	case r.NearShadows:
		return min(casterShare*v.Radius, 2*firstRadius), cover
	case !outdoors:
		return v.Radius, cover
	}
	return casterShare * v.Radius, cover
}

// pickLit picks one brick for light, given the heights that the sky may see, and those of them that may cast a shadow.
func (s *Builder) pickLit(stack *cache.Stack, layer int, middle *offset, daylit, casting uint64, facing uint8, covers bool) {
	list := coverList
	if casting != 0 {
		low, high := spanOf(casting)
		foot := float64(layer*hyper.BrickHeight) - s.layout.eye
		list = casterList + s.firstCascade(middle, foot+float64(low), foot+float64(high))
	}
	if list == coverList || list > casterList && s.request.NearShadows {
		if covers {
			s.pick(coverList, stack, layer, daylit, 1<<upward)
		}
		return
	}
	if list == farCasterList-1 && !covers {
		list = farCasterList
	}
	p := s.pick(list, stack, layer, casting, facing)
	if covers {
		p.floors = daylit
	}
}

// casterShare is how much of the radius casts shadows. What is beyond has all but faded away.
const casterShare = 0.92

// lightFacing returns a bit for each direction that may face a light. One half of a closed surface casts all its shadow.
func lightFacing(light hyper.Vec) (dirs uint8) {
	for axis, v := range light {
		if v > -lightError {
			dirs |= 1 << hyper.NewDir(axis, false)
		}
		if v < lightError {
			dirs |= 1 << hyper.NewDir(axis, true)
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

// gatherForLight sorts lists that overlap: the nearer casters' floors are the sky's too. Their ranges count from the
// start of their classes, until putLight.
func (s *Builder) gatherForLight() {
	g, t := &s.geometry, &s.forLight
	g.Covered = s.receivers.covered()
	s.gather(t, coverList)
	coverOnly := len(t.sorted[floors])
	for i := range g.Casters {
		s.gather(t, casterList+i)
		if i == Cascades-1 {
			g.Cover = List{Floors: Range{Count: len(t.sorted[floors])}}
			s.gather(t, farCasterList)
		}
		g.Casters[i] = List{Range{Count: len(t.sorted[walls])}, Range{coverOnly, len(t.sorted[floors]) - coverOnly}}
	}
	casting := len(t.sorted[walls])
	s.gather(t, leaningList)
	g.Cover.Walls = Range{casting, len(t.sorted[walls]) - casting}
}

// putLight moves those lists into the geometry.
func (s *Builder) putLight() {
	g, t, r := &s.geometry, &s.forLight, &s.request
	t.putSlots(g)
	swaying := g.Casters[SwayCascades-1]
	g.FoliageCasters = List{s.foliage(swaying.Walls.of(t.sorted[walls])), s.foliage(swaying.Floors.of(t.sorted[floors]))}
	all := t.flushWith(&s.partner, g, walls)
	g.Cover.Walls.First += all.Walls.First
	g.Cover.Floors.First = all.Floors.First
	for i := range g.Casters {
		g.Casters[i].Walls.First += all.Walls.First
		g.Casters[i].Floors.First += all.Floors.First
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
