package scene

import (
	"math"
	"math/bits"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/stream"
	"github.com/hypercut/hypercut/slice"
)

// Cascade is a disc that faces the light, within which one shadow map holds.
type Cascade struct {
	// Height is its centre's, above the eye.
	Height, Radius float64
}

// CoverRadius is how far from the eye the height map for sky light reaches at most, and CoverMargin how far outside
// the picture it must be right for its filter.
const (
	CoverRadius = 240
	CoverMargin = 14
)

func cascades(v *stream.View) [Cascades]Cascade {
	// The last holds the whole view wherever the eye is, so it is centred on the world's own heights.
	half := float64(v.Layers) * hyper.BrickHeight / 2
	middle := float64(v.Base)*hyper.BrickHeight + half - v.Pose.Eye[hyper.Y].Float()
	last := math.Hypot(v.Radius, half)
	return [Cascades]Cascade{{0, 20}, {0, math.Sqrt(20 * last)}, {middle, last}}
}

// pickForLight picks the bricks whose shadows may fall in the picture, under the first cascade that they touch, and
// those that may stand over something in it.
func (s *Scene) pickForLight(v *stream.View, r Request) {
	planes := r.Camera.frustum()
	slack := planes.slack(&v.Cut)
	facing := lightFacing(v.Cut.Lift(r.Light))
	g, eye := &s.geometry, v.Pose.Eye[hyper.Y].Float()
	g.Cascades = cascades(v)
	bottom := float64(v.Base) * hyper.BrickHeight
	var margin [4]float64
	for i, n := range planes {
		margin[i] = slack[i] + CoverMargin*(math.Abs(n[0])+math.Abs(n[2]))
	}

	for at := range v.Entries {
		entry, stack := &v.Entries[at], v.Stacks[at]
		if stack == nil {
			continue
		}
		a, c := float64(entry.A), float64(entry.C)
		low, high := planes.heights(a, c, &margin)
		covers := low <= high && entry.Distance < CoverRadius
		casts := r.Light != (slice.Vec{}) && float64(entry.Distance) < casterShare*v.Radius
		for layer := 0; layer < len(stack.Meshes) && (covers || casts); layer++ {
			m := &stack.Meshes[layer]
			y := bottom + float64(layer*hyper.BrickHeight)
			heights := m.Heights &^ below(stack.Daylit-int64(y))
			if heights == 0 {
				continue
			}
			low, high := y+float64(bits.TrailingZeros64(heights))-eye, y+float64(bits.Len64(heights))+1-eye
			switch {
			case casts && planes.shadedBy(slice.Vec{a, low, c}, high-low, r.Light, high+eye-bottom, &slack):
				s.pick(casterList+firstCascade(&g.Cascades, slice.Vec{a, (low + high) / 2, c}, (high-low)/2, r.Light), m, heights, facing)
			case covers:
				s.pick(coverList, m, heights, 1<<hyper.NewDir(hyper.Y, false))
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

// shadedBy reports whether the shadow of an upright prism, which falls at most drop cells, may enter the frustum.
func (f *frustum) shadedBy(foot slice.Vec, height float64, light slice.Vec, drop float64, slack *[4]float64) bool {
	length := drop / light[1]
	for i, n := range f {
		// Shadows are filtered, so one just outside the picture counts too.
		const blur = 3
		if n.Dot(foot)+slack[i]+blur+max(0, n[1]*height)+max(0, -n.Dot(light)*length) < 0 {
			return false
		}
	}
	return true
}

func firstCascade(all *[Cascades]Cascade, middle slice.Vec, halfHeight float64, light slice.Vec) int {
	const halfWidth = 7.5
	aside := middle.Cross(light).Len() - halfWidth - halfHeight*math.Sqrt(max(0, 1-light[1]*light[1]))
	for i, c := range all[:Cascades-1] {
		if aside < c.Radius {
			return i
		}
	}
	return Cascades - 1
}
