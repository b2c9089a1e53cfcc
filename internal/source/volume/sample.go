package volume

import (
	"math"
	"slices"
)

// At most maxRuns runs of runLength elements are sampled, spread evenly through the file.
const maxRuns, runLength = 8192, 128

// maxPlaces is about the most elements whose neighbours are looked at.
const maxPlaces = 1 << 14

// sample is a first look at an array.
type sample struct {
	*Array
	// values holds the finite ones, and at least one.
	values histogram
	// share is how much of the array was looked at.
	share float64
	// places are the numbers in the file of some of the elements.
	places []int
	// background is the value of most elements, or else 0.
	background float64
	// isExcerpt is set if the array is only a few chunks of another.
	isExcerpt bool
}

func (a *Array) valueOf(place int) float64 { return a.value(a.bits(place * a.element.Size)) }

func (a *Array) sample() *sample {
	count := a.count()
	runs := min((count+runLength-1)/runLength, maxRuns)
	s := &sample{Array: a, share: min(float64(runs*runLength)/float64(count), 1)}
	values := make([]float64, 0, runs*runLength)
	// It is odd, so that it does not fall in step with the runs.
	placeEvery := runs*runLength/maxPlaces | 1
	for run := range runs {
		// The runs are shifted about in their stretches, so that they do not fall in step with the array's rows.
		first, end := count*run/runs, count*(run+1)/runs
		first += int(uint32(run)*2654435761>>8) % max(end-first-runLength+1, 1)
		for i := first; i < min(end, first+runLength); i++ {
			v := a.valueOf(i)
			if !isFinite(v) {
				continue
			}
			if len(values)%placeEvery == 0 {
				s.places = append(s.places, i)
			}
			values = append(values, v)
		}
	}
	if len(values) == 0 {
		values = append(values, 0)
	}
	slices.Sort(values)
	for _, v := range values {
		s.values = s.values.add(tally{v, 1})
	}
	if most := s.values.commonest(); most.count > float64(len(values))/2 {
		s.background = most.value
	}
	return s
}

// isForeground reports whether a value is finite, and neither 0 nor the background.
func (s *sample) isForeground(v float64) bool { return v != 0 && v != s.background && isFinite(v) }

// foregroundPlaces returns places from all of the foreground, for when the sample has little of it.
func (s *sample) foregroundPlaces() (places []int) {
	type found struct {
		places []int
		seen   int
		// One in every 2^thinned is kept.
		thinned int
	}
	parts, _ := scan(s.Array, func(f *found, b *batch) bool {
		for i, bits := range b.bits {
			if i > 0 && bits == b.bits[i-1] || !s.isForeground(s.value(bits)) {
				continue
			}
			if f.seen%(1<<f.thinned) == 0 {
				f.places = append(f.places, b.first+i)
			}
			f.seen++
			if len(f.places) == maxPlaces {
				f.places = everyOther(f.places)
				f.thinned++
			}
		}
		return true
	})
	for _, part := range parts {
		places = append(places, part.places...)
	}
	return places
}

func everyOther(list []int) []int {
	for i := range len(list) / 2 {
		list[i] = list[2*i]
	}
	return list[:len(list)/2]
}

// fastestAxis returns the one along which elements follow one another in the file.
func (a *Array) fastestAxis() int {
	for axis, side := range a.Shape {
		if side > 1 && a.strides[axis] == a.element.Size {
			return axis
		}
	}
	return 0
}

// eachPair calls visit with the values at some places and at the next along each axis, where both are foreground.
// The end of a row of the file is next to the start of another.
func (s *sample) eachPair(places []int, visit func(a, b float64, axis int)) {
	fastest, count := s.fastestAxis(), s.count()
	for _, place := range places {
		here := s.valueOf(place)
		if !s.isForeground(here) {
			continue
		}
		for axis, side := range s.Shape[:s.Rank] {
			step := s.strides[axis] / s.element.Size
			if place+step >= count || axis != fastest && place/step%side == side-1 {
				continue
			}
			if next := s.valueOf(place + step); s.isForeground(next) {
				visit(here, next, axis)
			}
		}
	}
}

// isNoise reports whether neighbours with values from low to high differ about as much as any two of those do.
func (s *sample) isNoise(low, high float64) bool {
	var pairs, differences float64
	s.eachPair(s.places, func(a, b float64, _ int) {
		if min(a, b) >= low && max(a, b) <= high {
			pairs++
			differences += math.Abs(a - b)
		}
	})
	// For the middle 90% of white noise, the mean difference is 0.27 of the range.
	return differences > 0.2*pairs*(high-low)
}

// corners is how many an array of four dimensions has.
const corners = 16

// cornerShare returns the share of the array's corners whose values pass a test. A subject seldom reaches them.
func (a *Array) cornerShare(test func(float64) bool) float64 {
	passed := 0.0
	for corner := range corners {
		at := 0
		for axis, side := range a.Shape {
			at += corner >> axis & 1 * (side - 1) * a.strides[axis]
		}
		if test(a.value(a.bits(at))) {
			passed++
		}
	}
	return passed / corners
}
