package drawlist

import (
	"image"
	"math"
	"math/bits"

	"github.com/hypercut/hypercut/internal/stream/cache"
	"github.com/hypercut/hypercut/slice"
)

// receivers is where the camera may see light fall. Only what stands over that, or between it and the sun, is drawn for light.
type receivers struct {
	eye float64 // above the stacks' feet
	// under has a bit for each square of the cut's x and z that needs sky light.
	under          [64]uint64
	alongX, alongZ ruler
	// Seen from the sun, the cut is a grid: across and upward. shaded has a bit for each of its squares that holds a receiver, at
	// each step towards the sun or any before.
	shaded                  [64][2 * 64]uint64
	towards, across, upward ruler
}

// ruler marks stacks off along a direction, in steps from 0 to last. What is past either end counts as being at it.
type ruler struct {
	gauge
	start float64
	last  int
}

// rulerOf returns one that reaches as far as a radius each way from a centre.
func rulerOf(cut *slice.Cut, direction, centre slice.Vec, radius float64, steps int) ruler {
	perCell := float64(steps) / (2 * radius)
	r := ruler{gauge: gaugeOf(cut.Lift(direction).Scale(perCell)), last: steps - 1}
	r.start = (radius - centre.Dot(direction)) * perCell
	return r
}

// steps returns the first and last that a stack touches. More steps each way may be asked for, and less.
func (r *ruler) steps(middle *offset, less, more float64) (first, last int) {
	at := r.start + r.at(middle)
	return min(max(int(at-r.slack+less), 0), r.last), min(max(int(at+r.slack+more), 0), r.last)
}

func bitsOf(first, last int) uint64 { return 2<<(last&63) - 1<<(first&63) }

// blur is how many steps across a shadow's filter reaches. It covers a few texels of the last cascade, and the light's error.
const blur = 0.5 + 2*64*lightError

// coverMargin is how many steps the sky light's filter reaches.
const coverMargin = CoverMargin * 64 / (2 * CoverRadius)

func (r *receivers) reset(v *cache.View, light slice.Vec, last Cascade) {
	r.eye = v.EyeHeight()
	r.alongX = rulerOf(&v.Cut, slice.Vec{1, 0, 0}, slice.Vec{}, CoverRadius, len(r.under))
	r.alongZ = rulerOf(&v.Cut, slice.Vec{0, 0, 1}, slice.Vec{}, CoverRadius, len(r.under))
	clear(r.under[:])
	// The exposure goes by the sky light at the eye.
	r.addUnder(new(offset))

	bearing, level := slice.Vec{1, 0, 0}, math.Hypot(light[0], light[2])
	if level > 1e-9 {
		bearing = slice.Vec{light[0] / level, 0, light[2] / level}
	}
	r.towards = rulerOf(&v.Cut, bearing, last.Centre, last.Radius, len(r.shaded))
	r.across = rulerOf(&v.Cut, slice.Vec{-bearing[2], 0, bearing[0]}, last.Centre, last.Radius, len(r.shaded[0]))
	r.upward = rulerOf(&v.Cut, slice.Vec{0, level, 0}.Sub(bearing.Scale(light[1])), last.Centre, last.Radius, 64)
	clear(r.shaded[:])
}

// add notes some heights of a stack, above its foot.
func (r *receivers) add(middle *offset, low, high int64) {
	r.addUnder(middle)
	from, to := (float64(low)-r.eye)*r.upward.rise, (float64(high)-r.eye)*r.upward.rise
	if from > to {
		from, to = to, from
	}
	squares := bitsOf(r.upward.steps(middle, from-blur/2.0, to+blur/2.0))
	step, _ := r.towards.steps(middle, -blur/2.0, 0)
	first, last := r.across.steps(middle, -blur, blur)
	for i := first; i <= last; i++ {
		r.shaded[step][i] |= squares
	}
}

func (r *receivers) addUnder(middle *offset) {
	squares := bitsOf(r.alongX.steps(middle, -coverMargin, coverMargin))
	first, last := r.alongZ.steps(middle, -coverMargin, coverMargin)
	for i := first; i <= last; i++ {
		r.under[i] |= squares
	}
}

// finish carries each receiver on towards the sun.
func (r *receivers) finish() {
	for step := 1; step < len(r.shaded); step++ {
		for i, squares := range &r.shaded[step-1] {
			r.shaded[step][i] |= squares
		}
	}
}

// covered returns the bounds of the squares that need sky light, in cells from the eye.
func (r *receivers) covered() (bounds image.Rectangle) {
	for z, squares := range &r.under {
		if squares != 0 {
			bounds = bounds.Union(image.Rect(bits.TrailingZeros64(squares), z, bits.Len64(squares), z+1))
		}
	}
	const side = 2 * CoverRadius / len(r.under)
	return image.Rectangle{bounds.Min.Mul(side), bounds.Max.Mul(side)}.Sub(image.Pt(CoverRadius, CoverRadius))
}

// isOver reports whether a stack may bear on the sky light of a receiver.
func (r *receivers) isOver(middle *offset) bool {
	var squares uint64
	first, last := r.alongZ.steps(middle, 0, 0)
	for i := first; i <= last; i++ {
		squares |= r.under[i]
	}
	return squares&bitsOf(r.alongX.steps(middle, 0, 0)) != 0
}

// shading narrows some heights of a stack to those that may shade a receiver.
func (r *receivers) shading(middle *offset, low, high int64) (int64, int64) {
	var squares uint64
	_, step := r.towards.steps(middle, 0, 0)
	first, last := r.across.steps(middle, 0, 0)
	for i := first; i <= last; i++ {
		squares |= r.shaded[step][i]
	}
	if squares == 0 {
		return 0, 0
	}
	// With the sun overhead, or the cut on its side, all heights are alike.
	if r.upward.rise < 1e-3 {
		return low, high
	}
	at := r.upward.start + r.upward.at(middle)
	if squares&1 == 0 {
		low = max(low, int64((float64(bits.TrailingZeros64(squares))-at-r.upward.slack)/r.upward.rise+r.eye)-2)
	}
	if squares>>63 == 0 {
		high = min(high, int64((float64(bits.Len64(squares))-at+r.upward.slack)/r.upward.rise+r.eye)+1)
	}
	return low, high
}
