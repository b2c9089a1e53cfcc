package volume

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// Nothing in a CT scan is below air, so a fill that is can only be padding.
	air = -1024
	// Fills from air up to this one are padding in some scans, and the air itself in others.
	greatestLowFill = -999
	// Above, padding is the largest value of its type, or 1e20 or more.
	leastHighPadding = math.MaxInt16
)

// withoutPadding leaves out the values that fill what was not measured, and the stray ones beyond them. Padding stands
// well apart from the other values, is too large to be one of them, and lies at the array's corners.
func (s *sample) withoutPadding() measurements {
	m := measurements{sample: s, values: s.values, floor: math.Inf(-1), ceiling: math.Inf(1), rare: 1}
	fills := s.fills()
	if len(fills) == 0 || len(s.values) < len(fills)+2 {
		return m
	}
	measured := slices.DeleteFunc(slices.Clone(s.values), func(t tally) bool { return slices.Contains(fills, t.value) })
	low, high := measured.middle(0.02)
	for _, fill := range fills {
		switch {
		case fill < 0 && low-fill > 0.1*(high-low):
			// If the rest is all alike, it is a subject in air.
			if fill < air || measured.hasTwoClasses() {
				m.floor = fill
			}
		case fill > 0 && fill-high > 4*(high-low):
			below, _ := measured.split(fill)
			gap := fill - below.greatest()
			m.ceiling = min(m.ceiling, Round(fill-gap/2, gap))
		}
	}
	m.values = s.values.within(m.floor, m.ceiling)
	return m
}

// fills returns the values that lie as padding does, in order.
func (s *sample) fills() (fills []float64) {
	const leastShare, fewestCorners = 0.005, corners / 4
	near, total := s.cornersNear(), s.values.total()
	for i, t := range s.values {
		reached := bits.OnesCount16(near[t.value])
		if reached == 0 {
			continue
		}
		var isFill bool
		if t.value < air || t.value >= leastHighPadding {
			isExtreme := i == 0 || i == len(s.values)-1
			isOutermost := isExtreme && s.cornerShare(func(v float64) bool { return v == t.value }) >= 0.25
			isFill = isOutermost || reached >= fewestCorners && t.count >= leastShare*total && s.values.isSpike(t)
		} else {
			// Air would fill the other corners too.
			isFill = s.fillsACorner(t.value) && s.cornerShare(func(v float64) bool { return v > t.value }) >= 0.25
		}
		if isFill {
			fills = append(fills, t.value)
		}
	}
	return fills
}

// fillsACorner reports whether a value is as low as a fill, and is at one of the array's corners.
func (s *sample) fillsACorner(value float64) bool {
	return value <= greatestLowFill && s.cornerShare(func(v float64) bool { return v == value }) > 0
}

// isSpike reports whether a value is commoner than all those within a hundredth of it, as a level of noise is not.
func (h histogram) isSpike(t tally) bool {
	reach := math.Abs(t.value) / 100
	return h.within(t.value-reach, t.value+reach).total() < 2*t.count
}

// cornersNear returns, for each of some values near the array's corners, a bit for each corner that it is near.
// One padding may lie behind another, so the corners themselves are not enough.
func (a *Array) cornersNear() map[float64]uint16 {
	depths := [...]float64{0, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4}
	const points = len(depths) * len(depths) * len(depths) * len(depths)
	near := map[float64]uint16{}
	for corner := range corners {
		for point := range points {
			at := 0
			for axis, side := range a.Shape {
				index := int(depths[point%len(depths)] * float64(side))
				if corner>>axis&1 == 1 {
					index = side - 1 - index
				}
				at += index * a.strides[axis]
				point /= len(depths)
			}
			near[a.value(a.bits(at))] |= 1 << corner
		}
	}
	return near
}
