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

// pickForLight picks the bricks that may shade a receiver, and those that may stand over one.
func (s *Builder) pickForLight() {
	v := s.view
	s.receivers.finish()
	s.listLit()
	light := v.Cut.Lift(s.request.Light)
	fronts, backs := dirsFacing(light), dirsFacing(light.Scale(-1))
	for some := range slices.Chunk(s.lit, warmed) {
		var stacks [warmed]*cache.Stack
		for i := range some {
			stacks[i] = v.Stacks[some[i].entry]
		}
		cache.Warm(stacks[:len(some)])
		for i := range some {
			s.pickLit(stacks[i], &some[i], fronts, backs)
		}
	}
}

// litStack is one that bears on the light of a receiver.
type litStack struct {
	entry int32
	// It may stand over one from coverLow up to high, and shade one from castLow up to castHigh.
	coverLow, high, castLow, castHigh int64
	// daylit is a height under which no sunlight need be looked for.
	daylit int64
}

// listLit lists them, and reads none.
func (s *Builder) listLit() {
	v := s.view
	castReach, coverReach := s.request.lightReaches(v)
	outdoors, eye := isOutdoors(v), s.layout.eye
	// The filter reaches three texels past the picture, and what is lit at its vertices a cell or so.
	planes := s.request.shadingFrustum(&v.Cut, 1.5+s.geometry.Cascades[Cascades-1].Radius/128)
	s.lit = s.lit[:0]
	var middle offset
	for at := range v.Entries {
		entry, outline := &v.Entries[at], &v.Outlines[at]
		low, high := int64(entry.Low), int64(min(entry.High, outline.High))
		// A leaning cut meets most stacks only in the air.
		if low >= high {
			continue
		}
		lit := litStack{entry: int32(at), coverLow: high, high: high, daylit: low}
		if outdoors {
			lit.daylit = max(low, int64(outline.Daylit))
		}
		s.layout.place(&middle, &entry.Key)
		if float64(entry.Distance) < castReach {
			if from, to := planes.clip(&middle, float64(low)-eye, float64(high)-eye); from <= to {
				lit.castLow, lit.castHigh = s.receivers.shading(&middle, max(low, int64(from+eye)-1), min(high, int64(to+eye)+1))
			}
		}
		if lit.daylit < high && float64(entry.Distance) < coverReach && s.receivers.isOver(&middle) {
			lit.coverLow = lit.daylit
		}
		if lit.coverLow < high || lit.castLow < lit.castHigh {
			s.lit = append(s.lit, lit)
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

// pickLit picks a stack's bricks for light, given a bit for each direction that faces the light, and for each that faces away.
//
// Either half of a closed surface casts all its shadow. The half that faces away has no floors, and so half the triangles, but lets a
// texel of light in where a shadow meets its caster. So the last cascade alone takes that half.
func (s *Builder) pickLit(stack *cache.Stack, lit *litStack, fronts, backs uint8) {
	for layer, end := cache.LayersOf(lit.coverLow, lit.high); layer < end; layer++ {
		if heights := stack.Meshes[layer].Heights & cache.Between(lit.coverLow, lit.high, layer); heights != 0 {
			s.pick(coverList, stack, layer, heights, 1<<upward)
		}
	}
	var middle offset
	s.layout.place(&middle, &s.view.Entries[lit.entry].Key)
	for layer, end := cache.LayersOf(lit.castLow, lit.castHigh); layer < end; layer++ {
		heights := stack.Meshes[layer].Heights & cache.Between(lit.castLow, lit.castHigh, layer)
		if heights != 0 && s.request.cascadeCount() == Cascades {
			s.pick(casterList+Cascades-1, stack, layer, heights, backs)
		}
		// Light leaves the ground where it is daylit, but may go into it anywhere.
		heights &^= cache.Below(lit.daylit - int64(layer)*hyper.BrickHeight)
		if heights == 0 {
			continue
		}
		if first := s.firstCascade(&middle, layer, heights); first < min(s.request.cascadeCount(), Cascades-1) {
			s.pick(casterList+first, stack, layer, heights, fronts)
		}
	}
}

// cascadeCount returns how many cascades have casters.
func (r *Request) cascadeCount() int {
	if r.NearShadows || r.Subject.Radius > 0 {
		return 1
	}
	return Cascades
}

// casterShare is how much of the radius casts shadows. What is beyond has all but faded away.
const casterShare = 0.92

// dirsFacing returns a bit for each direction that faces a light.
func dirsFacing(light hyper.Vec) (dirs uint8) {
	for axis, v := range light {
		if v != 0 {
			dirs |= 1 << hyper.NewDir(axis, v < 0)
		}
	}
	return dirs
}

// firstCascade returns the first cascade that some heights of a stack's brick touch.
func (s *Builder) firstCascade(middle *offset, layer int, heights uint64) int {
	const halfWidth = cache.HalfDiagonal + 0.5
	if s.request.Subject.Radius > 0 {
		return 0
	}
	l, light := &s.layout, &s.request.Light
	first, end := spanOf(heights)
	foot := float64(layer*hyper.BrickHeight) - l.eye
	low, high := foot+float64(first), foot+float64(end)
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

// gatherForLight sorts the lists for light. Their ranges count from the start of their classes, until putLight.
func (s *Builder) gatherForLight() {
	g, t := &s.geometry, &s.forLight
	start := t.ends()
	s.gather(t, coverList)
	g.Cover, g.Covered = t.since(start), s.receivers.covered()
	for i := range g.Casters {
		if i == 0 || i == Cascades-1 {
			start = t.ends()
		}
		s.gather(t, casterList+i)
		g.Casters[i] = t.since(start)
	}
	clear(g.Casters[s.request.cascadeCount():])
}

// putLight moves those lists into the geometry.
func (s *Builder) putLight() {
	g, t := &s.geometry, &s.forLight
	t.putSlots(g)
	swaying := g.Casters[min(SwayCascades, s.request.cascadeCount())-1]
	g.FoliageCasters = List{s.foliage(swaying.Walls.of(t.sorted[walls])), s.foliage(swaying.Floors.of(t.sorted[floors]))}
	all := t.flushWith(&s.partner, g, walls)
	g.Cover.Floors.First += all.Floors.First
	for i := range g.Casters {
		g.Casters[i].Walls.First += all.Walls.First
		g.Casters[i].Floors.First += all.Floors.First
	}
}
