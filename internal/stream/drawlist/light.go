package drawlist

import (
	"math"
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// Cascade is a disc that faces the light, within which one shadow map holds.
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

// cascades returns the discs for a view, or for its subject if that has a radius.
func cascades(v *cache.View, subject Cascade) [Cascades]Cascade {
	if subject.Radius > 0 {
		// The first holds all of it, short of where it would blend into the next.
		subject.Radius *= 1.4
		return [Cascades]Cascade{subject, subject, subject}
	}
	// The last holds the whole view wherever the eye is, so it is centred on the world's own heights.
	half := float64(v.Layers) * hyper.BrickHeight / 2
	middle := float64(v.Base)*hyper.BrickHeight + half - v.Pose.Eye[hyper.Y].Float()
	last := math.Hypot(v.Radius, half)
	const first = 28
	return [Cascades]Cascade{
		{Radius: first},
		{Radius: math.Sqrt(0.75 * first * last)},
		{Centre: slice.Vec{0, middle * v.Cut.Frame().Up[hyper.Y], 0}, Radius: last},
	}
}

// pickForLight picks the bricks whose shadows may fall in the picture, under the first cascade that they touch, and
// those that may stand over something in it.
func (s *Builder) pickForLight(v *cache.View, r Request) {
	planes := r.frustum()
	slack := planes.slack(&v.Cut)
	facing := lightFacing(v.Cut.Lift(r.Light))
	g := &s.geometry
	eye := v.Pose.Eye[hyper.Y].Float()
	bottom := float64(v.Base) * hyper.BrickHeight
	shades := planes.shadeTest(r.Light, &slack)
	lit := r.Light != slice.Vec{}
	var margin [4]float64
	for i, n := range planes {
		margin[i] = slack[i] + CoverMargin*(math.Abs(n[0])+math.Abs(n[2]))
	}

	for at := range v.Entries {
		entry := &v.Entries[at]
		stack := v.Stacks[at]
		if stack == nil {
			continue
		}
		a, c := float64(entry.A), float64(entry.C)
		covers := false
		if entry.Distance < CoverRadius {
			low, high := planes.heights(a, c, &margin)
			covers = low <= high
		}
		casts := lit && float64(entry.Distance) < casterShare*v.Radius
		if !covers && !casts {
			continue
		}
		for layer := range stack.Meshes {
			m := &stack.Meshes[layer]
			y := bottom + float64(layer*hyper.BrickHeight)
			heights := m.Heights &^ below(stack.Daylit-int64(y))
			if heights == 0 {
				continue
			}
			low := y + float64(bits.TrailingZeros64(heights)) - eye
			high := y + float64(bits.Len64(heights)) + 1 - eye
			switch {
			case casts && shades.passes(a, low, c, high-low, high+eye-bottom):
				list := casterList + firstCascade(&g.Cascades, &r.Light, a, (low+high)/2, c, (high-low)/2)
				if list == farCasterList-1 && !covers {
					list = farCasterList
				}
				s.pick(list, stack, layer, heights, facing)
			case covers:
				s.pick(coverList, stack, layer, heights, 1<<hyper.NewDir(hyper.Y, false))
			}
		}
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

// shadeTest says whether a shadow may enter a frustum. For each plane it holds the normal, and how much nearer to
// the inside a prism's shadow may be than its foot: by its width, for each cell of its height, and for each of drop.
type shadeTest [4]struct{ a, b, c, width, height, drop float64 }

func (f *frustum) shadeTest(light slice.Vec, slack *[4]float64) (t shadeTest) {
	// Shadows are filtered, so one just outside the picture counts too.
	const blur = 3
	for i, n := range f {
		p := &t[i]
		p.a, p.b, p.c = n[0], n[1], n[2]
		p.width = slack[i] + blur
		p.height = max(0, n[1])
		p.drop = max(0, -n.Dot(light)/light[1])
	}
	return t
}

// passes reports whether an upright prism's shadow may enter, given its foot, its height and how far the shadow can fall.
func (t *shadeTest) passes(a, b, c, height, drop float64) bool {
	for i := range t {
		if p := &t[i]; p.a*a+p.b*b+p.c*c+p.width+p.height*height+p.drop*drop < 0 {
			return false
		}
	}
	return true
}

// firstCascade returns the first cascade that an upright prism touches, given its middle and half its height.
func firstCascade(all *[Cascades]Cascade, light *slice.Vec, a, b, c, half float64) int {
	const halfWidth = 7.5
	along := a*light[0] + b*light[1] + c*light[2]
	aside := math.Sqrt(math.Abs(a*a+b*b+c*c-along*along)) - halfWidth - half*math.Sqrt(light[0]*light[0]+light[2]*light[2])
	for i := range Cascades - 1 {
		if aside < all[i].Radius {
			return i
		}
	}
	return Cascades - 1
}

// gatherForLight makes lists that overlap. The light is always above, so the casters' floors are the sky's too.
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
	if !r.Cover || s.view.Cut.Frame().Up[hyper.Y] <= 0.5 {
		g.Cover = List{}
	}
}
