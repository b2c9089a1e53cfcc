package volume

import (
	"math"

	"github.com/hypercut/hypercut/internal/base/config"
)

// spotsAmongCounts returns the survey of bright spots over a background of less than one count to an element.
// That has too few levels to be known for noise by its spread, so it is known by Poisson's law.
func (m measurements) spotsAmongCounts() (Survey, bool) {
	const fewestSpots, fewestLevels = 4, 8
	mean, ok := m.sparseMean()
	if !ok {
		return Survey{}, false
	}
	top := greatestCount(mean, float64(m.count()))
	m.countOutside(0, top)
	// A real detector's tail is longer than the law's.
	for next := m.values.countOf(top + 1); next > 0 && next <= m.values.countOf(top); next = m.values.countOf(top + 1) {
		top++
	}
	_, spots := m.values.split(top)
	if spots.total() < (fewestSpots-0.5)*m.rare || spots.median() < 2*top {
		return Survey{}, false
	}
	// With no 2 and few other values, it may as well be a speckled mask beside other labels.
	if m.values.countOf(2) == 0 && len(m.values) < fewestLevels {
		return Survey{}, false
	}
	survey := Survey{Values: config.Continuous}
	survey.Threshold.Low = (top + spots.least()) / 2
	survey.Threshold.High = m.ceiling
	_, survey.High = spots.middle(0.001)
	return survey, true
}

// sparseMean returns the mean of a background of scattered counts that are mostly 0. It reports false for any other.
func (m measurements) sparseMean() (float64, bool) {
	zeros, ones, twos := m.values.countOf(0), m.values.countOf(1), m.values.countOf(2)
	low, _ := m.values.split(2)
	if m.values.least() != 0 || ones == 0 || low.total() != zeros+ones+twos || ones > 1.1*zeros {
		return 0, false
	}
	// Zeros may also pad the array, which makes the mean seem less than it is.
	mean := max(ones/zeros, 2*twos/ones)
	expectedTwos := ones * ones / zeros / 2
	const slack = 5
	if twos < expectedTwos/3-slack || twos > 10*expectedTwos+slack || mean > 1.5 {
		return 0, false
	}
	return mean, m.onesAreScattered()
}

// onesAreScattered reports whether, along every axis, most elements that hold 1 are followed by another value.
func (s *sample) onesAreScattered() bool {
	const fewestOnes = 10
	ones := 0
	var followed [4]int
	for _, place := range s.places {
		if s.valueOf(place) != 1 {
			continue
		}
		ones++
		s.eachPair([]int{place}, func(_, next float64, axis int) {
			if next == 1 {
				followed[axis]++
			}
		})
	}
	return ones >= fewestOnes && 2*max(followed[0], followed[1], followed[2], followed[3]) < ones
}

// greatestCount returns a count that Poisson noise with a mean is unlikely to pass in any of some elements.
func greatestCount(mean, elements float64) (count float64) {
	for chance := mean * math.Exp(-mean); chance*elements > 0.01; chance *= mean / (count + 1) {
		count++
	}
	return count
}
